// Package authz judges who may reach an operation. It reads guards from the
// condition under which the operation runs, so their order, their scope and the
// project's own helpers count as they do at run time. What should be guarded is
// learnt from the sibling routes.
package authz

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// Check judges missing and wrong authorization.
var Check = check.Check{Ran: judge}

const (
	missingAuthentication schemas.CWE = 306
	userControlledKey     schemas.CWE = 639
	massAssignment        schemas.CWE = 915
)

// operation is one arrival at the place. Its action is empty if it is no access.
type operation struct {
	*reader
	*access
	passed   []Guard
	siblings []*Route
}

func judge(s check.Subject, run *flow.Run) (rulings []check.Ruling) {
	if run.Entry.Kind != "http" {
		return nil
	}
	r, place := read(s.Analysis, run), s.Place.WithLiterals()
	siblings := Siblings(s.Analysis, run)
	at := func(a *access) operation { return operation{r, a, r.guards(a.When, a.index), siblings} }
	if s.Finding.CWE == massAssignment {
		return r.judgeAssignments(place, at)
	}
	ruleOn := func(accesses []*access) (rulings []check.Ruling) {
		for _, a := range accesses {
			rulings = append(rulings, at(a).rule(s.Finding.CWE))
		}
		return rulings
	}
	if caused := r.causedBy(place); caused != nil {
		return ruleOn(caused)
	}
	// The place is a heading, or a line near the access: what its function does decides.
	rulings = ruleOn(r.firstSteps(place))
	nearby := ruleOn(slices.DeleteFunc(slices.Clone(r.accesses), func(a *access) bool { return a.authenticates || !within(a.Stack, place.Func) }))
	switch {
	case slices.ContainsFunc(nearby, is(schemas.Open)) && slices.ContainsFunc(rulings, is(schemas.Uncertain)):
		return nearby
	case nearby != nil && slices.ContainsFunc(rulings, is(schemas.Uncertain)) && !r.actsOtherwise(place.Func):
		return nearby
	}
	return rulings
}

func is(outcome schemas.Outcome) func(check.Ruling) bool {
	return func(r check.Ruling) bool { return r.Outcome == outcome }
}

// Guards returns those that an observed run has passed when it comes to a place, and who can pass them.
func Guards(a *program.Analysis, place *locate.Place, run *flow.Run) (guards []Guard, attackers string) {
	r, place := read(a, run), place.WithLiterals()
	found := append(r.causedBy(place), r.firstSteps(place)...)
	if found == nil {
		return nil, "unknown"
	}
	op := operation{reader: r, access: found[0], passed: r.guards(found[0].When, found[0].index)}
	guards = slices.Concat(op.passed, r.hidden())
	attackers = attacker(guards)
	if g, ok := op.ownership(); ok && !slices.Contains(guards, g) {
		guards = append(guards, g)
	}
	return guards, attackers
}

// causes reports whether an event is in the place, or in a call that is made there.
func causes(place *locate.Place, e flow.Event) bool {
	covers := func(site ir.Site) bool { return program.InProject(site) && place.Covers(site) }
	inside := covers(e.At)
	for frame := e.Stack; frame != nil && !inside; frame = frame.Caller {
		inside = covers(frame.From)
	}
	return inside
}

func (r *reader) causedBy(place *locate.Place) (caused []*access) {
	for _, a := range r.accesses {
		if !a.authenticates && causes(place, a.Event) {
			caused = append(caused, a)
		}
	}
	return caused
}

// firstSteps returns the place's first step in each call, as an access to nothing.
func (r *reader) firstSteps(place *locate.Place) (steps []*access) {
	seen := map[*flow.Stack]bool{}
	for i, e := range r.run.Events {
		if e.Kind == "" && !seen[e.Stack] && program.InProject(e.At) && place.Covers(e.At) {
			steps, seen[e.Stack] = append(steps, &access{Event: e, index: i}), true
		}
	}
	return steps
}

// actsOtherwise reports whether a function lets the request steer anything but the accesses that are known.
func (r *reader) actsOtherwise(fn *ir.Func) bool {
	isAccess := func(at ir.Site) bool {
		return slices.ContainsFunc(r.accesses, func(a *access) bool { return a.At == at })
	}
	harmless := []schemas.Class{schemas.Crash, schemas.XSS, schemas.LogInjection, schemas.TrustBoundary}
	return slices.ContainsFunc(r.run.Handovers, func(h *flow.Handover) bool { return within(h.Stack, fn) }) ||
		slices.ContainsFunc(r.run.Sinks, func(s *flow.Sink) bool {
			return within(s.Stack, fn) && !slices.Contains(harmless, s.Class) && !isAccess(s.At)
		})
}

func (op operation) ruling(outcome schemas.Outcome, why string) check.Ruling {
	r := check.Ruling{Outcome: outcome, Why: why, At: op.At, Stack: op.Stack, Origin: schemas.OriginRequest}
	if outcome != schemas.Stopped {
		r.Attacker = attacker(slices.Concat(op.passed, op.hidden()))
	}
	if len(op.keys) > 0 {
		chosen := core(op.keys[0].value)
		r.Source = &check.Mark{At: chosen.At, Name: label(chosen)}
	}
	for _, e := range op.run.Events {
		if e.Kind == "assigns" && e.At == op.At {
			r.Handoffs = []check.Handoff{{Class: schemas.Authorization, Rule: "authz/mass-assignment", At: e.At, Note: "The request's data is written to the record as a whole."}}
		}
	}
	return r
}

func (op operation) stop(why string, by Guard) check.Ruling {
	r := op.ruling(schemas.Stopped, why)
	r.Layers = []check.Layer{{Mark: check.Mark{At: by.At, Name: cmp.Or(by.Name, by.Kind.String())}, Outcome: schemas.LayerStopped}}
	if by.Kind == role {
		r.Attacker = "admin" // a bug that grants the role opens this way
	}
	return r
}

func (op operation) open(rule, why string, compareWith ir.Site) check.Ruling {
	r := op.ruling(schemas.Open, why+" (authz/"+rule+")")
	r.Uses, r.Severity = []ir.Site{compareWith}, schemas.High
	if op.changes() || rule == "unscoped-write" {
		r.Severity = schemas.Critical
	}
	return r
}

func (op operation) ask(why, claim string) check.Ruling {
	r := op.ruling(schemas.Uncertain, why)
	question := check.Question{Claim: claim, LookAt: []ir.Site{op.At}}
	for _, g := range slices.Concat(op.passed, op.hidden()) {
		if program.InProject(g.At) && !slices.Contains(question.LookAt, g.At) {
			question.LookAt = append(question.LookAt, g.At)
		}
	}
	r.Questions = []check.Question{question}
	if op.changes() {
		r.Severity = schemas.Critical
	}
	return r
}
