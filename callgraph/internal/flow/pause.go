package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A generator that yields once, outside any loop, can really be paused there. Its list keeps these fields meanwhile.
const (
	pausedFunction = "@function"
	pausedPlace    = "@place"
	pausedLocals   = "@locals"
)

// resumption is where a paused function goes on.
type resumption struct {
	locals []*term
	rest   []ir.Stmt
}

// pause calls a generator, and stops it at its first yield if it can.
func (m *machine) pause(callee *term, args arguments) *term {
	f := m.frame
	f.pausesCallee = true
	defer func() { f.pausesCallee = false }()
	return m.call(callee, args)
}

func (m *machine) pauseAt(e *ir.Yield) bool {
	f, place := m.frame, placeOf(e)
	if _, found := restAfter(f.fn().Body, place); !found || e.Each {
		return false
	}
	locals := slices.Clone(m.locals)
	for slot, held := range locals {
		if held == nil {
			locals[slot] = absent
		}
	}
	m.setOwnField(f.yields, pausedFunction, f.callee.value())
	m.setOwnField(f.yields, pausedPlace, value.OfInt(place))
	m.setOwnField(f.yields, pausedLocals, newTuple(locals...))
	if m.observing && f.own {
		m.observe(e, nothing)
	}
	m.leave(pausing, nil, nil)
	return true
}

func placeOf(e *ir.Yield) int64 { return int64(e.Line)<<32 | int64(e.Col) }

// resume runs the rest of a generator, if it was paused.
func (m *machine) resume(list *term) *term {
	return m.eachConstant(m.ownField(list, pausedPlace), func(at *term) *term {
		place, paused := at.AsInt()
		if !paused {
			return nothing
		}
		return m.eachPresent(m.ownField(list, pausedFunction), func(callee *term) *term {
			f := callee.Ref.(*function)
			locals := slices.Clone(m.unpack(m.ownField(list, pausedLocals), len(f.fn.Vars)))
			for slot, held := range locals {
				locals[slot] = nilIfAbsent(held)
			}
			rest, _ := restAfter(f.fn.Body, place)
			next := m.newFrame(f, m.isOwn(f.fn))
			next.resumed = &resumption{locals, rest}
			return m.activate(next, arguments{})
		})
	})
}

func (m *machine) runRest(from *resumption) *term {
	copy(m.locals, from.locals)
	m.block(from.rest)
	m.makeTailCalls()
	return m.land(m.takeExits(0, exitTarget{kind: returning}), nothing)
}

// restAfter returns what is left to run after a yield, unless that is in a loop, a finally block or an expression.
func restAfter(stmts []ir.Stmt, place int64) (rest []ir.Stmt, found bool) {
	for i, stmt := range stmts {
		if rest, found := restWithin(stmt, place); found {
			return slices.Concat(rest, stmts[i+1:]), true
		}
	}
	return nil, false
}

func restWithin(stmt ir.Stmt, place int64) (rest []ir.Stmt, found bool) {
	switch s := stmt.(type) {
	case *ir.Eval:
		e, ok := s.X.(*ir.Yield)
		return nil, ok && placeOf(e) == place
	case *ir.If:
		if rest, found = restAfter(s.Then, place); found {
			return rest, true
		}
		return restAfter(s.Else, place)
	case *ir.Block:
		block := *s
		block.Body, found = restAfter(s.Body, place)
		return []ir.Stmt{&block}, found
	case *ir.Try:
		try := *s
		try.Body, found = restAfter(s.Body, place)
		return []ir.Stmt{&try}, found
	}
	return nil, false
}
