package tools

import (
	"context"
	"strings"

	"assay/schemas"
)

type listRoutesInput struct {
	scope
	cursor
	Prefix string `json:"prefix"`
}

type listRoutesOutput struct {
	Routes []schemas.Route `json:"routes"`
	paging
}

func listRoutes(ctx context.Context, code subject, in listRoutesInput) (out listRoutesOutput, err error) {
	all, err := code.project.Routes(ctx)
	if err != nil {
		return out, err
	}
	var routes []schemas.Route
	for _, route := range all {
		if strings.HasPrefix(route.Path, in.Prefix) {
			routes = append(routes, route)
		}
	}
	out.Routes, out.paging, err = page(routes, in.cursor, size(out))
	return out, err
}
