package tools

import (
	"context"

	"assay/schemas"
	"assay/tools/internal/mask"
)

type checkRouteReachableInput struct {
	scope
	cursor
	schemas.Target
	Route string `json:"route"`
}

type checkRouteReachableOutput struct {
	schemas.Reachability
	paging
}

func checkRouteReachable(ctx context.Context, code subject, in checkRouteReachableInput) (out checkRouteReachableOutput, err error) {
	target, err := code.target(in.Target)
	if err != nil {
		return out, err
	}
	found, err := code.project.Reachability(ctx, target, in.Route)
	if err != nil {
		return out, err
	}
	var routes []schemas.ReachingRoute
	for _, route := range found.Routes {
		route.Chain = mask.Steps(route.Chain)
		routes = append(routes, route)
	}
	found.Routes, found.Unknowns = nil, mask.Unknowns(found.Unknowns)
	out.Reachability = abridge(found, maxReply/3, (*abridger).reachability)
	out.Routes, out.paging, err = page(routes, in.cursor, size(out))
	return out, err
}

func (a *abridger) reachability(r schemas.Reachability) schemas.Reachability {
	r.Unknowns = a.unknowns(r.Unknowns)
	r.Why += " (" + a.note() + ")"
	return r
}
