package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// What a crash can lose, as in [schemas.Recovery].
const (
	losesNothing = "nothing"
	losesRequest = "request"
	losesThread  = "thread"
	losesProcess = "process"
	losesUnknown = "unknown"
)

// exposure is a place that may crash, whose loss a handler further out may reduce.
type exposure struct {
	recovery *Recovery
	thrown   *term // nil for any failure
	thread   *task
	settled  bool
	visit    bool // it stands for a whole function
}

// crash records an operation that fails where the test holds.
func (m *machine) crash(what string, test, thrown *term) {
	if m.decide(test) == refuted {
		if what != "member" { // so that a finding about the operation has its proof
			for _, sink := range m.sink(what, schemas.Crash, "holds", value.False) {
				sink.When = value.Condition{}
			}
		}
		return
	}
	for _, sink := range m.sink(what, schemas.Crash, "holds", test) {
		m.exposures = append(m.exposures, &exposure{recovery: &sink.Recovery, thrown: thrown, thread: m.thread})
	}
}

// handlerOutcome is how a handler ends.
type handlerOutcome uint8

const (
	handlerContinues handlerOutcome = iota
	handlerRethrows
	handlerExits
)

// watchHandler is called before a handler runs, and its result after.
func (m *machine) watchHandler() func() handlerOutcome {
	exitCalls, mark, exposed := m.exitCalls, len(m.frame.exits), len(m.exposures)
	return func() handlerOutcome {
		goesOn := slices.ContainsFunc(m.frame.exits[mark:], func(e exit) bool { return e.kind != throwing })
		switch {
		case m.exitCalls > exitCalls:
			return handlerExits
		case m.dead && !goesOn && len(m.exposures) > exposed:
			return handlerRethrows
		}
		return handlerContinues
	}
}

func (m *machine) recoverCaught(exposed []*exposure, types []*term, at ir.Site, outcome handlerOutcome) {
	if !m.frame.own {
		return
	}
	everything := len(types) == 0 || slices.ContainsFunc(types, m.catchesEverything)
	for _, e := range exposed {
		if everything {
			m.reduceLoss(e, m.containedLoss(), "a handler of every exception", at, outcome)
		} else if e.thrown != nil && m.decide(m.matchesAny(e.thrown, types)) == proven {
			m.reduceLoss(e, losesNothing, "a handler of this exception", at, outcome)
		}
	}
}

// catchesEverything reports whether a type covers failures that have nothing else in common.
func (m *machine) catchesEverything(t *term) bool {
	name, ok := t.Ref.(libraryName)
	return ok && m.Traits.IndexFailure != "" && m.extends(m.Traits.IndexFailure, string(name)) && m.extends(m.Traits.DivisionFailure, string(name))
}

func (m *machine) recoverDeferred(exposed []*exposure, at ir.Site, outcome handlerOutcome) {
	if !m.frame.own {
		return
	}
	if m.frame.visit.exposure != nil {
		m.reduceLoss(m.frame.visit.exposure, m.containedLoss(), "a deferred recover", at, outcome)
	}
	for _, e := range exposed {
		m.reduceLoss(e, m.containedLoss(), "a deferred recover", at, outcome)
	}
}

// containedLoss is what is lost when the project's own code stops a crash.
func (m *machine) containedLoss() string {
	if m.thread == nil && (m.run.Entry.Kind == entryHTTP || m.run.Entry.Kind == entryRPC) {
		return losesRequest
	}
	return losesThread
}

func (m *machine) reduceLoss(e *exposure, loses, by string, at ir.Site, outcome handlerOutcome) {
	if e.settled || e.thread != m.thread || outcome == handlerRethrows {
		return
	}
	if outcome == handlerExits {
		loses, by = losesProcess, by+" ends the process"
	}
	*e.recovery, e.settled = Recovery{Loses: loses, By: by, At: at}, true
}

// protect calls a function whose crashes a library recovers.
func (m *machine) protect(loses, by string, body *term) *term {
	outer, exposed := m.recovery, len(m.exposures)
	m.recovery = Recovery{Loses: loses, By: by}
	before, mark := m.snapshot(), len(m.frame.exits)
	result := m.call(body, arguments{})
	m.recovery = outer
	for _, e := range m.exposures[exposed:] {
		e.settled = e.settled || e.thread == m.thread
	}
	if m.land(m.takeExits(mark, exitTarget{kind: throwing}), nil); m.dead {
		m.state, result = before, nothing
	}
	return result
}
