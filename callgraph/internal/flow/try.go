package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// throw raises a value.
func (m *machine) throw(thrown *term) {
	if m.dead {
		return
	}
	if c := asClass(thrown); c != nil {
		thrown = m.instantiate(thrown, arguments{})
	}
	if m.frame.own || !m.Traits.Exceptions {
		m.crash("throw", value.True, thrown)
	}
	if m.handlers == 0 {
		m.stop()
	}
	m.leave(throwing, nil, thrown)
}

// mayThrow lets the handlers of the current function start from this state,
// since library code can fail in ways that no model lists.
func (m *machine) mayThrow() {
	f := m.frame
	// A caller's handler can tell only what this call has done to older objects.
	if m.dead || f.guarded == 0 && (m.guards == 0 || m.oldestWritten > f.firstSerial) {
		return
	}
	if n := len(f.exits); n > 0 {
		last := f.exits[n-1]
		if last.kind == throwing && last.state.heap == m.heap && (f.guarded == 0 || last.state.when == m.when && slices.Equal(last.state.locals, m.locals)) {
			return
		}
	}
	f.exits = append(f.exits, exit{exitTarget: exitTarget{kind: throwing}, state: m.snapshot(), value: m.anyException()})
}

const anyExceptionName = "an exception"

func (m *machine) anyException() *term {
	thrown := m.unknown(anyExceptionName)
	thrown.ID = m.frame.context.WithText(anyExceptionName)
	return thrown
}

func isAnyException(v *term) bool { return v.Kind == value.Unknown && v.Name == anyExceptionName }

func (m *machine) try(s *ir.Try) {
	mark := len(m.frame.exits)
	watched := 0 // whatever fails, the final statements run
	if len(s.Finally) > 0 && m.Traits.Exceptions {
		watched = 1
	}
	m.handlers++
	m.frame.guarded += watched
	if len(s.Catches) == 0 {
		m.block(s.Body)
		m.block(s.Else)
	} else {
		m.tryCatch(s, mark)
	}
	m.frame.guarded -= watched
	if m.handlers--; len(s.Finally) > 0 {
		m.finally(s.Finally, mark)
	}
}

func (m *machine) tryCatch(s *ir.Try, mark int) {
	exposed := len(m.exposures)
	m.frame.guarded++
	m.guards++
	m.mayThrow()
	m.block(s.Body)
	m.mayThrow()
	m.frame.guarded--
	m.guards--
	raised, inBody := m.takeExits(mark, exitTarget{kind: throwing}), len(m.exposures)
	m.block(s.Else)
	finished := m.snapshot()
	m.dead = true
	thrown := m.land(raised, nil)
	m.catch(s.Catches, thrown, m.exposures[exposed:inBody])
	m.join(finished, nil, m.snapshot(), nil)
}

// catch runs the first handler that matches.
func (m *machine) catch(catches []*ir.Catch, thrown *term, exposed []*exposure) {
	if m.dead {
		return
	}
	if len(catches) == 0 {
		m.fork(mapAlternatives(thrown, func(leaf *term) *term {
			return value.OfBool(isAnyException(leaf) && m.frame.guarded == 0 && m.guards == 0)
		}),
			func() *term { m.dead = true; return nil },
			func() *term { m.leave(throwing, nil, thrown); return nil })
		return
	}
	c := catches[0]
	var types []*term
	for _, t := range c.Types {
		types = append(types, m.eval(t))
	}
	m.moveTo(c.Span)
	m.fork(m.matchesAny(thrown, types), func() *term {
		if c.Var != nil {
			m.setVar(c.Var, m.settle(thrown))
		}
		outcome := m.watchHandler()
		m.block(c.Body)
		m.recoverCaught(exposed, types, ir.Site{Func: m.frame.fn(), Span: c.Span}, outcome())
		return nil
	}, func() *term {
		m.catch(catches[1:], thrown, exposed)
		return nil
	})
}

func (m *machine) matchesAny(thrown *term, types []*term) *term {
	if len(types) == 0 {
		return value.True
	}
	return mapAlternatives(thrown, func(leaf *term) *term {
		if isData(leaf) && slices.ContainsFunc(types, func(t *term) bool { return t.ID != newTuple().ID }) {
			return m.maybe()
		}
		return m.isInstance(leaf, newTuple(types...))
	})
}

// finally runs statements on each way out, and then lets that way go on.
func (m *machine) finally(stmts []ir.Stmt, mark int) {
	pending := slices.Clone(m.frame.exits[mark:])
	m.frame.exits = m.frame.exits[:mark]
	m.block(stmts)
	finished := m.snapshot()
	for len(pending) > 0 {
		first := pending[0]
		var same, others []exit
		for _, e := range pending {
			if e.exitTarget == first.exitTarget {
				same = append(same, e)
			} else {
				others = append(others, e)
			}
		}
		pending, m.dead = others, true
		v := m.land(same, nil)
		if first.kind != pausing {
			m.block(stmts)
		}
		m.frame.site = first.at
		if first.kind == throwing {
			m.catch(nil, v, nil)
		} else {
			m.leave(first.kind, first.label, v)
		}
	}
	m.state = finished
}

// attempt calls body, and handler if that throws.
func (m *machine) attempt(body, handler *term) *term {
	mark := len(m.frame.exits)
	m.handlers++
	m.frame.guarded++
	m.mayThrow()
	result := m.call(body, arguments{})
	m.frame.guarded--
	m.handlers--
	finished := m.snapshot()
	m.dead = true
	thrown := m.land(m.takeExits(mark, exitTarget{kind: throwing}), nil)
	var handled *term
	if !m.dead {
		handled = m.call(handler, positional(thrown))
	}
	return m.join(finished, result, m.snapshot(), handled)
}

// deferredCall is a call that runs when its function is left.
type deferredCall struct {
	preparedCall
	when    value.Condition
	exposed int // how many crash sites there were when it was deferred
}

func (m *machine) deferCall(call preparedCall) {
	f := m.frame
	if len(f.deferred) == 0 {
		m.handlers++
	}
	f.deferred = append(f.deferred, deferredCall{call, m.when, len(m.exposures)})
}

// runDeferred makes the deferred calls. It reports whether one stopped the panic, if there is one.
func (m *machine) runDeferred(panicking *term) (recovered bool) {
	outer := m.unwinding
	defer func() { m.unwinding = outer }()
	for _, call := range slices.Backward(m.frame.deferred) {
		if m.dead {
			break
		}
		m.unwinding = &unwinding{panicking: panicking}
		exposed, outcome := m.exposures[min(call.exposed, len(m.exposures)):], m.watchHandler()
		run := func() { m.perform(call.preparedCall) }
		if gate, _ := m.gateBetween(call.when, m.when); len(gate.Sides[0]) == 0 {
			run()
		} else {
			m.perhaps(run)
		}
		if m.unwinding.recovered {
			recovered, panicking = true, nil
			m.recoverDeferred(exposed, ir.Site{Func: m.frame.fn(), Span: call.at}, outcome())
		}
	}
	return recovered
}

// unwinding is what a deferred call can learn of a panic.
type unwinding struct {
	panicking *term
	recovered bool
}

func (m *machine) recoverPanic() *term {
	if m.unwinding == nil {
		return nothing
	}
	m.unwinding.recovered = true
	if m.unwinding.panicking != nil {
		return m.unwinding.panicking
	}
	return m.oneOf(nothing, m.anyException()) // the run time panics too
}
