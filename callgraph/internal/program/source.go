package program

import (
	"cmp"
	"strconv"

	"assay/callgraph/internal/value"
)

// Describe names an input, or a stored or unknown value, for people.
func Describe(root *value.Value) string {
	switch {
	case root.Kind == value.Stored:
		return cmp.Or(root.Name, "data") + " as stored"
	case root.Source == nil:
		return "the result of " + cmp.Or(root.Name, "code that is not modelled")
	}
	source := root.Source
	what := cmp.Or(source.Channel, string(source.Origin)+" input")
	switch {
	case source.Origin == value.Upstream:
		return "the reply of another service"
	case source.Origin == value.File:
		return "the content of a file"
	case source.Origin == value.Caller:
		what = "parameter"
	case source.Origin == value.Request && source.Name == "":
		return "the request's " + what
	case what == "query" || what == "path":
		what += " parameter"
	case what == "form":
		what += " field"
	}
	if source.Name == "" || source.Name == what {
		return what
	}
	return what + " " + strconv.Quote(source.Name)
}
