// Package urlpath judges data that becomes a segment of a URL's path.
//
// This is a check and not a sink, because a URL can be built in many ways:
// to meet none of those that are known proves nothing.
package urlpath

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Check asks whether an attacker can add a segment, or climb out of one.
var Check = check.Check{Ran: judge}

func judge(s check.Subject, run *flow.Run) (rulings []check.Ruling) {
	code := usage.Of(s.Analysis)
	for i, event := range run.Events {
		call, ok := event.Node.(*ir.Call)
		if !ok || !s.Place.Covers(event.At) {
			continue
		}
		judgeText := func(context string, v *value.Value) {
			for _, f := range prove.Check(s.Analysis.Goal(context, v, event.When)) {
				rulings = append(rulings, ruling(event, f))
			}
		}
		for _, segment := range code.Arguments(call, usage.Segment) {
			v := run.ValueOf(segment, i)
			if v == nil || v.May(value.HasReference) {
				return nil
			}
			judgeText("url:segment", v)
		}
		for _, sink := range run.Sinks {
			if sink.Class == schemas.SSRF && sink.At == event.At && sink.Stack == event.Stack {
				if !isWholeURL(run, i, call, sink.Value) {
					return nil
				}
				judgeText("url:path", sink.Value)
			}
		}
	}
	return rulings
}

// isWholeURL reports whether a client is given the URL as an argument, and no other that may add to its path.
// A model need only know the host, so the URL that it reports may lack the rest.
func isWholeURL(run *flow.Run, event int, call *ir.Call, url *value.Value) bool {
	var given []*value.Value
	for _, arg := range call.Args {
		given = append(given, run.ValueOf(arg.Value, event))
	}
	return slices.Contains(given, url) && !url.May(value.HasReference) && !slices.ContainsFunc(given, func(v *value.Value) bool {
		return v != url && (v == nil || v.Kind != value.Constant)
	})
}

// ruling never confirms: a longer path does harm only if the URL is requested, and the caller was not meant to choose it.
func ruling(event flow.Event, f prove.Flow) check.Ruling {
	r := check.Ruling{Outcome: f.Outcome, Why: f.Why, Origin: f.Origin, Witness: f.Witness, At: event.At, Stack: event.Stack}
	if f.Outcome != schemas.Stopped {
		claim := fmt.Sprintf("an attacker can point the URL at %s:%d to a resource that they should not reach", event.At.Func.File.Path, event.At.Line)
		r.Outcome, r.Questions = schemas.Uncertain, []check.Question{{Claim: claim, LookAt: []ir.Site{event.At}}}
	}
	return r
}
