package race

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
)

// involvesPlace reports whether the place reads, tests or changes the state, itself or by a call.
func (j judge) involvesPlace() bool {
	return j.atPlace(j.act.Event) ||
		slices.ContainsFunc(j.reads, func(read *access) bool { return j.atPlace(read.Event) }) ||
		slices.ContainsFunc(j.checks, func(c *test) bool { return j.atPlace(c.Event) })
}

func (j judge) atPlace(e *flow.Event) bool {
	for stack := e.Stack; stack != nil; stack = stack.Caller {
		if j.Place.Covers(stack.From) {
			return true
		}
	}
	return j.Place.Covers(e.At)
}

// guardsPlace reports whether the place runs only once a check in its own function has passed.
func (j judge) guardsPlace() bool {
	for i := j.first().index; i < len(j.run.Events); i++ {
		if e := &j.run.Events[i]; e.At.Func == j.Place.Func && j.Place.Covers(e.At) {
			return slices.ContainsFunc(j.checks, func(c *test) bool { return within(c.Stack, e.Stack) && c.guards(moment{i, e}) })
		}
	}
	return false
}

// unexplained finds a call of the place that may work on state which none of its gaps is about,
// so that a harmless counter or cache on the same line cannot dismiss the finding.
func (j judge) unexplained(own []judge) (ir.Site, bool) {
	for _, a := range j.accesses {
		if a.medium != Memory && j.atPlace(a.Event) && a.acts && !slices.ContainsFunc(own, func(g judge) bool { return g.act.medium == a.medium }) {
			return a.At, true
		}
	}
	external := slices.ContainsFunc(own, func(g judge) bool { return g.act.medium != Memory })
	direct := slices.ContainsFunc(own, judge.writtenAtPlace)
	for i := range j.run.Events {
		e := &j.run.Events[i]
		if !j.atPlace(e) {
			continue
		}
		switch e.Node.(type) {
		case *ir.Await:
			if !external {
				return e.At, true
			}
		case *ir.Call:
			call := j.run.Calls[e.At]
			if call != nil && !external && (len(call.Unknown) > 0 || !direct && len(call.Modelled) > 0 && !slices.ContainsFunc(own, func(g judge) bool { return g.encloses(e) })) {
				return e.At, true
			}
		}
	}
	return ir.Site{}, false
}

// writtenAtPlace reports whether a part of the gap is in the place's own text.
func (j judge) writtenAtPlace() bool {
	return j.Place.Covers(j.act.At) ||
		slices.ContainsFunc(j.reads, func(read *access) bool { return j.Place.Covers(read.At) }) ||
		slices.ContainsFunc(j.checks, func(c *test) bool { return j.Place.Covers(c.At) })
}

// encloses reports whether an event is within the call that makes the check or the act.
func (j judge) encloses(e *flow.Event) bool {
	return within(e.Stack, j.first().Stack) || within(e.Stack, j.act.Stack)
}
