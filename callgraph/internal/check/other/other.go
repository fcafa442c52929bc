// Package other judges the findings that have no class of their own: logic
// bugs, weaknesses that are not known, and flaws inside a dependency. It shows
// how the place is reached and whose data is there. The rest is asked: clean
// data flow refutes nothing about a rule that only people know.
package other

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Check never dismisses.
var Check = check.Check{Ran: judge}

// inDependency are the weaknesses that say no more than "a component has a known flaw".
var inDependency = []schemas.CWE{937, 1035, 1104, 1395}

// BlamesDependency reports a finding whose flaw is said to be inside a library.
func BlamesDependency(f schemas.Finding) bool { return slices.Contains(inDependency, f.CWE) }

func judge(s check.Subject, run *flow.Run) []check.Ruling {
	at := fmt.Sprintf("%s:%d", s.Place.Path, s.Place.Line)
	ruling := check.Ruling{Outcome: schemas.Uncertain, Origin: schemas.OriginConstant, Why: "the line runs, and uses only the program's own values"}
	if origin, root := gravestInput(s, run); root != nil {
		name := program.Describe(root)
		ruling.Origin, ruling.Source, ruling.Why = origin, &check.Mark{At: root.At, Name: name}, "the line runs, and uses "+name
	}
	claims := []string{
		"the code at " + at + " is meant to keep a rule, which the report names",
		"an attacker can bring about a state at " + at + " that breaks that rule",
		"no second check, before or after " + at + ", keeps that state from doing harm",
	}
	if BlamesDependency(s.Finding) {
		library := calledLibrary(s, run)
		claims = []string{
			fmt.Sprintf("the version of %s that is deployed has the reported flaw", library),
			fmt.Sprintf("the call at %s can trigger that flaw, with what it passes to %s", at, library),
		}
		ruling.Precondition = fmt.Sprintf("a version of %s that has the flaw is deployed", library)
	}
	for _, claim := range claims {
		ruling.Questions = append(ruling.Questions, check.Question{Claim: claim, LookAt: []ir.Site{s.Place.Site()}})
	}
	return []check.Ruling{ruling}
}

// origins are in order of how directly an attacker controls them.
var origins = []schemas.Origin{
	schemas.OriginRequest, schemas.OriginStored, schemas.OriginUnknown, schemas.OriginCaller,
	schemas.OriginUpstream, schemas.OriginOperator, schemas.OriginGenerated,
}

// gravestInput finds, among all that the place computes with, the input that an attacker controls most directly.
func gravestInput(s check.Subject, run *flow.Run) (schemas.Origin, *value.Value) {
	var used []*value.Value
	for _, event := range run.Events {
		if s.Place.Covers(event.At) {
			used = append(used, event.Values...)
		}
	}
	for _, handover := range run.Handovers {
		if s.Place.Covers(handover.At) {
			used = append(used, handover.Value)
		}
	}
	for _, origin := range origins {
		// What unmodelled code returns at the place is its result, not its input.
		search := value.NewSearch(func(v *value.Value) bool {
			return originOf(v) == origin && (v.Kind != value.Unknown || !s.Place.Covers(v.At))
		})
		for _, v := range used {
			if root := search.Find(v); root != nil {
				return origin, root
			}
		}
	}
	return "", nil
}

// originOf is empty for a term that brings in no data itself.
func originOf(v *value.Value) schemas.Origin {
	switch {
	case v.Kind == value.Unknown:
		return schemas.OriginUnknown
	case v.Kind == value.Stored, v.Kind == value.Input && v.Source.Origin == value.File:
		return schemas.OriginStored
	case v.Kind == value.Input:
		return schemas.Origin(v.Source.Origin)
	}
	return ""
}

// calledLibrary names the outermost call of a library at the place.
func calledLibrary(s check.Subject, run *flow.Run) string {
	name := ""
	s.Place.Inspect(func(site ir.Site, _ ir.Node) {
		if call := run.Calls[site]; call != nil && name == "" {
			if callees := slices.Concat(call.Unknown, call.Modelled); len(callees) > 0 {
				name = callees[0]
			}
		}
	})
	if name == "" {
		return "the dependency"
	}
	return "the library of `" + name + "`"
}
