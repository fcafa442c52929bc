package locate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/source"
	"assay/schemas"
)

var (
	// parameter matches a parameter or wildcard in a route's path.
	parameter = regexp.MustCompile(`\{[^}]*\}|\*`)
	// origin matches the scheme and host of a URL.
	origin = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:)?//[^/?#]*`)
)

// Routes returns the runs of the routes that a request may be sent to. An empty
// method is any. The error is a [*Miss].
func Routes(code *source.Codebase, runs []*flow.Run, method, url string) ([]*flow.Run, error) {
	path := origin.ReplaceAllString(url, "")
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	path = "/" + strings.Trim(path, "/")
	routes := slices.DeleteFunc(slices.Clone(runs), func(run *flow.Run) bool { return run.Entry.Kind != "http" || run.Entry.Path == "" })
	// A route that spells the path out wins over one with parameters, and that over one for a whole subtree.
	for _, matches := range []func(route, path string) bool{spells, fills("[^/]+"), fills(".+"), underlies} {
		found := slices.DeleteFunc(slices.Clone(routes), func(run *flow.Run) bool {
			return !takes(run.Entry, method) || !matches(run.Entry.Path, path)
		})
		if len(found) > 0 {
			return found, nil
		}
	}
	slices.SortStableFunc(routes, func(a, b *flow.Run) int {
		return cmp.Compare(editDistance(a.Entry.Path, path), editDistance(b.Entry.Path, path))
	})
	var near []schemas.Location
	for _, run := range routes {
		if handler := run.Entry.Handler; handler != nil {
			if at := code.Quote(handler.File.Path, int(handler.Line)); !slices.Contains(near, at) {
				near = append(near, at)
			}
		}
	}
	return nil, miss(near, "no route matches %s", strings.TrimSpace(strings.ToUpper(method)+" "+path))
}

func takes(entry flow.Entry, method string) bool {
	return method == "" || len(entry.Methods) == 0 || slices.Contains(entry.Methods, "*") || slices.Contains(entry.Methods, strings.ToUpper(method))
}

func spells(route, path string) bool {
	return parameter.ReplaceAllString("/"+strings.Trim(route, "/"), "{}") == parameter.ReplaceAllString(path, "{}")
}

// fills matches a path against a route whose parameters may be whatever pattern matches.
func fills(pattern string) func(route, path string) bool {
	return func(route, path string) bool {
		literals := parameter.Split("/"+strings.Trim(route, "/"), -1)
		for i, literal := range literals {
			literals[i] = regexp.QuoteMeta(literal)
		}
		matched, _ := regexp.MatchString("^"+strings.Join(literals, pattern)+"$", path)
		return matched
	}
}

func underlies(route, path string) bool {
	return route != "/" && strings.HasSuffix(route, "/") && strings.HasPrefix(path, route)
}
