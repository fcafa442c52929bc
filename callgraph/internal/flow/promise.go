package flow

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A promise is its value. A failure is thrown at once if the call is awaited or
// returned. Otherwise the caller goes on, with a rejection that throws when it is awaited.

// evalAwaited evaluates the operand of an await or a return.
func (m *machine) evalAwaited(expr ir.Expr) *term {
	m.frame.awaited, _ = expr.(*ir.Call)
	return m.evalCopy(expr)
}

func (m *machine) evalCall(e *ir.Call) *term {
	unawaited := m.frame.own && m.frame.awaited != e
	call := m.prepare(e)
	m.frame.unawaited = unawaited
	result := m.perform(call)
	m.frame.unawaited = false
	return m.notePrint(e, result)
}

// start runs an async function that nothing waits for yet.
func (m *machine) start(f *function, args arguments) *term {
	mark := len(m.frame.exits)
	m.handlers++
	result := m.activateOwn(m.newFrame(f, true), args)
	m.handlers--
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
