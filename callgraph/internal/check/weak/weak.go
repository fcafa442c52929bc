// Package weak judges hashes, ciphers, keys and random numbers by the role that
// they play. A weak one is dismissed only if every use of its value is seen and
// is harmless; otherwise it stands, at least as a hardening gap.
package weak

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Crypto judges hashes, ciphers and key sizes, and Random the sources of random values.
var (
	Crypto = check.Check{Ran: func(s check.Subject, run *flow.Run) []check.Ruling {
		j := judge{s, run}
		return j.withUnmodelled(slices.Concat(j.hashes(), j.slowHashes(), j.ciphers(), j.keys()))
	}}
	Random = check.Check{Ran: func(s check.Subject, run *flow.Run) []check.Ruling {
		j := judge{s, run}
		return j.withUnmodelled(j.draws())
	}}
)

// judge is the work on one run.
type judge struct {
	check.Subject
	run *flow.Run
}

// events returns the indices of the events of some kinds.
func (j judge) events(kinds ...string) (found []int) {
	for i, e := range j.run.Events {
		if slices.Contains(kinds, e.Kind) {
			found = append(found, i)
		}
	}
	return found
}

// reported reports whether the event happens at the place, or in a call that is made there.
func (j judge) reported(e flow.Event) bool {
	for s := e.Stack; s != nil; s = s.Caller {
		if j.Place.Covers(s.From) {
			return true
		}
	}
	return j.Place.Covers(e.At)
}

// withUnmodelled adds a question to a dismissal if the place also calls code
// that has no model, since that may be the primitive that was meant.
func (j judge) withUnmodelled(rulings []check.Ruling) []check.Ruling {
	if rulings == nil || slices.ContainsFunc(rulings, func(r check.Ruling) bool { return r.Outcome != schemas.Stopped }) {
		return rulings
	}
	for _, e := range j.run.Events {
		if call := j.run.Calls[e.At]; e.Node != nil && call != nil && call.Unknown != nil && slowHashOf(call.Unknown) == nil && j.Place.Covers(e.At) {
			return append(rulings, ask(e, "%s is, or applies, a weak primitive in a security role", call.Unknown[0]))
		}
	}
	return rulings
}

func stopped(e flow.Event, format string, args ...any) check.Ruling {
	return check.Ruling{Outcome: schemas.Stopped, At: e.At, Stack: e.Stack, Why: fmt.Sprintf(format, args...)}
}

func open(e flow.Event, format string, args ...any) check.Ruling {
	return check.Ruling{Outcome: schemas.Open, At: e.At, Stack: e.Stack, Why: fmt.Sprintf(format, args...)}
}

// gap is a weakness for which no attack is shown.
func gap(e flow.Event, format string, args ...any) check.Ruling {
	r := open(e, format, args...)
	r.Cause = schemas.CauseHardeningGap
	return r
}

func ask(e flow.Event, format string, args ...any) check.Ruling {
	claim := fmt.Sprintf(format, args...)
	return check.Ruling{
		Outcome: schemas.Uncertain, At: e.At, Stack: e.Stack, Why: "it is not known whether " + claim,
		Questions: []check.Question{{Claim: claim, LookAt: []ir.Site{e.At}}},
	}
}

// constants lists what v may be. It reports false if it may also be something else.
func constants(v *value.Value) (found []value.Const, all bool) {
	all = true
	for _, leaf := range usage.Alternatives(v) {
		if leaf.Kind == value.Constant {
			found = append(found, *leaf.Const)
		} else {
			all = false
		}
	}
	return found, all && found != nil
}

func hasOrigin(v *value.Value, origins ...value.Origin) bool {
	return value.NewSearch(func(v *value.Value) bool { return v.Kind == value.Input && slices.Contains(origins, v.Source.Origin) }).In(v)
}

func where(site ir.Site) string {
	if !program.InProject(site) {
		return "an unknown place"
	}
	return fmt.Sprintf("%s:%d", site.Func.File.Path, site.Line)
}
