package flow

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// A promise is its value. A failure is thrown at once if the call is awaited or
// returned. Otherwise the caller goes on, with a rejection that throws when it is awaited.

func (m *machine) evalCall(e *ir.Call) *term {
	call := m.prepare(e)
	m.frame.unawaited, m.frame.use = m.frame.own && e.Use != ir.Awaited, e.Use
	result := m.perform(call)
	m.frame.unawaited = false
	return m.notePrint(e, result)
}

// start runs an async function that nothing waits for yet. If it is left to the
// event loop, it runs in turns with other code, so it runs again after that.
func (m *machine) start(f *function, args arguments) *term {
	caller := m.frame
	isTask := m.Traits.LazyCoroutines && caller.use == ir.Passed && caller.fn().Async
	isDropped := caller.use == ir.Dropped && !m.booting
	if !caller.own || !isTask && !isDropped {
		return m.keepOutcome(f, args)
	}
	before := m.snapshot()
	result := m.keepOutcome(f, args)
	if m.dead {
		m.state, result = before, m.unknown("a task that waits for another")
	} else if isDropped { // its effects may be yet to come
		m.heap = m.eitherHeap(m.heap, before.heap)
	}
	call := preparedCall{callee: f.value(), args: args, at: caller.site}
	doubt := &Doubt{Kind: schemas.UnknownEdge, Subject: "the event loop", At: m.at}
	if m.booting {
		doubt, m.doubt = m.doubt, doubt
		m.postponeThread(call, losesUnknown)
		m.doubt = doubt
	} else {
		m.waiting = append(m.waiting, &task{call: call, loses: losesUnknown, at: m.at, stack: caller.stack, doubt: doubt, heap: m.heap, when: before.when})
	}
	return result
}

// keepOutcome runs an async function, and puts off its failure until that is awaited.
func (m *machine) keepOutcome(f *function, args arguments) *term {
	mark := len(m.frame.exits)
	m.handlers++
	result := m.activateOwn(m.newFrame(f, true), args)
	m.handlers--
	if !m.dead && result.Sort == value.Bool && m.frame.use == ir.Held { // as a promise it is true, whatever it answers
		answer := m.newLibraryObject(m.Traits.Builtins + "@answer")
		m.setOwnField(answer, "value", result)
		result = answer
	}
	finished := m.snapshot()
	m.dead = true
	var rejection *term
	if reason := m.land(m.takeExits(mark, exitTarget{kind: throwing}), nil); !m.dead {
		rejection = m.rejection(reason)
	}
	return m.join(finished, result, m.snapshot(), rejection)
}

// reject fails the promise that a model gives to the project's code.
func (m *machine) reject(reason *term) *term {
	f := m.frame
	for !f.own && f.caller != nil {
		f = f.caller
	}
	if f.unawaited {
		return m.rejection(reason)
	}
	m.throw(reason)
	return absent
}

func (m *machine) rejection(reason *term) *term {
	rejection := m.newLibraryObject(m.Traits.Builtins + "@rejection")
	m.setOwnField(rejection, "reason", reason)
	return rejection
}

// await gives a promise's value, which is the promise itself unless its type says otherwise.
func (m *machine) await(promise *term) *term {
	if !promise.May(value.HasReference|value.HasTypes) && promise.Type == "" {
		return promise
	}
	return m.each(promise, func(leaf *term) *term {
		if method := m.special(leaf, "@await"); method != absent {
			return m.call(method, arguments{})
		}
		if then, ok := m.thenOf(leaf); ok {
			return m.call(libraryName(m.Traits.Builtins+"Promise").value(), positional(then))
		}
		return leaf
	})
}

// thenOf finds the method by which one of the project's objects stands for a promise.
func (m *machine) thenOf(v *term) (then *term, ok bool) {
	if _, isObject := v.Ref.(*object); !isObject || !m.Traits.OpenObjects || v.Type != "" {
		return nil, false
	}
	then = m.lookup(v, "then", true)
	f, ok := then.Ref.(*function)
	return then, ok && m.isOwn(f.fn)
}
