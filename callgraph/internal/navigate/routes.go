// Package navigate answers questions about code that are not about a finding:
// its routes, its calls, and what a guard or a recovery does.
package navigate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// served are the kinds of entry that a project registers.
var served = []string{"http", "rpc", "job", "command"}

// Routes lists the registered entries of every language, by kind, path and method.
func Routes(ctx context.Context, p *program.Program) ([]schemas.Route, error) {
	analyses, err := p.Analyses(ctx)
	if err != nil {
		return nil, err
	}
	routes := []schemas.Route{}
	for _, analysis := range analyses {
		for _, run := range analysis.Runs {
			entry := run.Entry
			named := entry.Path != "" || entry.Kind != "http" && entry.Handler != nil
			if named && entry.Doubt == nil && slices.Contains(served, entry.Kind) {
				routes = append(routes, routesOf(p, entry)...)
			}
		}
	}
	slices.SortStableFunc(routes, compareRoutes)
	return slices.CompactFunc(routes, func(a, b schemas.Route) bool { return compareRoutes(a, b) == 0 }), nil
}

// routesOf returns one route for each method of an entry.
func routesOf(p *program.Program, entry flow.Entry) []schemas.Route {
	worded := p.Entry(entry)
	var routes []schemas.Route
	for method := range strings.SplitSeq(cmp.Or(worded.Method, "*"), ",") {
		routes = append(routes, schemas.Route{
			Kind: worded.Kind, Method: method, Path: worded.Route, Handler: worded.Handler,
			File: worded.File, Line: worded.Line, Middleware: append([]string{}, worded.Middleware...),
		})
	}
	return routes
}

func compareRoutes(a, b schemas.Route) int {
	rank := func(r schemas.Route) int { return slices.Index(append(slices.Clip(served), r.Kind), r.Kind) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.Kind, b.Kind), strings.Compare(a.Path, b.Path),
		strings.Compare(a.Method, b.Method), strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// subject is a place in parsed code, with the analysis that covers it.
type subject struct {
	*program.Program
	analysis *program.Analysis
	place    *locate.Place
}

func find(ctx context.Context, p *program.Program, target schemas.Target) (subject, error) {
	p, err := p.Including(ctx, target.File)
	if err != nil {
		return subject{}, err
	}
	place, err := locate.Target(p.Codebase, target)
	switch {
	case err != nil:
		return subject{}, err
	case place.File == nil:
		return subject{}, fmt.Errorf("%s is not in a language that assay parses", place.Path)
	case p.Codebase.File(place.Path) == nil:
		return subject{}, fmt.Errorf("%s is vendored or minified code, which is not analysed", place.Path)
	}
	analysis, err := p.Analysis(ctx, p.Codebase.UnitOf(place.Path))
	return subject{p, analysis, place}, err
}

// Reachability says which entries lead to a target, or which of the routes that match a path.
func Reachability(ctx context.Context, p *program.Program, target schemas.Target, path string) (schemas.Reachability, error) {
	s, err := find(ctx, p, target)
	if err != nil {
		return schemas.Reachability{}, err
	}
	runs := s.analysis.Runs
	if path != "" {
		method, url, ok := strings.Cut(path, " ")
		if !ok {
			method, url = "", path
		}
		if runs, err = locate.Routes(s.Codebase, runs, method, url); err != nil {
			return schemas.Reachability{}, err
		}
	}
	name := program.Name(s.place.Func)
	answer := schemas.Reachability{Function: name, Routes: []schemas.ReachingRoute{}, Unknowns: s.Unseen(s.analysis, s.place)}
	for _, arrival := range program.Arrivals(runs, s.place) {
		doubts := program.Doubts(arrival.Run, arrival.Visit.Stack)
		if arrival.Run.Entry.Kind == "export" {
			doubts = append(doubts, flow.Doubt{Kind: schemas.UnknownCaller, Subject: program.Name(arrival.Run.Entry.Handler), At: program.Start(arrival.Run.Entry.Handler)})
		}
		for _, doubt := range doubts {
			answer.Unknowns = program.AddUnknowns(answer.Unknowns, s.Unknown(doubt, s.place.Site()))
		}
		if len(doubts) > 0 {
			continue
		}
		for _, route := range routesOf(s.Program, arrival.Run.Entry) {
			answer.Routes = append(answer.Routes, schemas.ReachingRoute{Route: route, Chain: s.Chain(arrival.Visit.Stack)})
		}
	}
	slices.SortStableFunc(answer.Routes, func(a, b schemas.ReachingRoute) int { return compareRoutes(a.Route, b.Route) })
	answer.Routes = slices.CompactFunc(answer.Routes, func(a, b schemas.ReachingRoute) bool { return compareRoutes(a.Route, b.Route) == 0 })
	switch {
	case len(answer.Routes) > 0:
		answer.Reachable, answer.Why = schemas.Yes, label(answer.Routes[0].Route)+" leads to "+name
	case s.analysis.IsTestCode(s.place.File):
		answer.Reachable, answer.Why, answer.Unknowns = schemas.No, s.place.Path+" is test code, which no shipped code loads", nil
	case answer.Unknowns != nil:
		answer.Reachable, answer.Why = schemas.Undecided, "no entry is known to lead to "+name+", but code that the analysis cannot see may call it"
	case path != "":
		answer.Reachable, answer.Why = schemas.No, path+" does not lead to "+name
	default:
		answer.Reachable, answer.Why = schemas.No, s.analysis.WhyUnreached(s.place)
	}
	return answer, nil
}

func label(route schemas.Route) string {
	switch {
	case route.Path != "":
		return strings.TrimPrefix(route.Method+" "+route.Path, "* ")
	case route.Kind == "startup":
		return "the program's start"
	}
	return strings.TrimSpace("the " + route.Kind + " entry " + route.Handler)
}
