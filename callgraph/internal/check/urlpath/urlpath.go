// Package urlpath judges data that is joined to a URL as a segment of its path.
//
// This is a check and not a sink, because most URLs are built as plain text:
// to meet no function that joins segments proves nothing.
package urlpath

import (
	"fmt"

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
		for _, segment := range code.Arguments(call, usage.Segment) {
			v := run.ValueOf(segment, i)
			if v == nil || v.May(value.HasReference) {
				return nil
			}
			for _, f := range prove.Check(s.Analysis.Goal("url:segment", v, event.When)) {
				rulings = append(rulings, ruling(event, f))
			}
		}
	}
	return rulings
}

// ruling never confirms: a longer path does harm only if the URL is requested, and the caller was not meant to choose it.
func ruling(event flow.Event, f prove.Flow) check.Ruling {
	r := check.Ruling{Outcome: f.Outcome, Why: f.Why, Origin: f.Origin, Witness: f.Witness, At: event.At, Stack: event.Stack}
	if f.Outcome != schemas.Stopped {
		claim := fmt.Sprintf("an attacker can point the URL that is joined at %s:%d to a resource that they should not reach", event.At.Func.File.Path, event.At.Line)
		r.Outcome, r.Questions = schemas.Uncertain, []check.Question{{Claim: claim, LookAt: []ir.Site{event.At}}}
	}
	return r
}
