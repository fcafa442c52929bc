package flow

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/ir"
)

// Middleware ends in several places with the same call of the next handler. Run
// one by one, a chain of such functions would run the handler a number of times
// that grows with its length. So those flows are joined first, and the call is
// made once.

// tailCall is a statement that makes a call after which its function returns.
type tailCall struct {
	call    *ir.Call
	returns bool      // the call's result
	group   *ir.Label // shared by the calls that are alike
}

// tailCalls finds the tail calls of a variable or field that a function makes more than once.
func (p *program) tailCalls(fn *ir.Func) map[ir.Stmt]tailCall {
	return p.tails.get(fn, func() map[ir.Stmt]tailCall {
		if fn.Generator || len(fn.ResultVars) > 0 {
			return nil
		}
		alike := map[string][]ir.Stmt{}
		calls := map[ir.Stmt]tailCall{}
		eachTailCall(fn.Body, true, func(stmt ir.Stmt, call tailCall) {
			if key := callShape(call); key != "" {
				alike[key], calls[stmt] = append(alike[key], stmt), call
			}
		})
		var repeated map[ir.Stmt]tailCall
		for key, stmts := range alike {
			if len(stmts) < 2 {
				continue
			}
			if repeated == nil {
				repeated = map[ir.Stmt]tailCall{}
			}
			group := &ir.Label{Name: key}
			for _, stmt := range stmts {
				repeated[stmt] = tailCall{calls[stmt].call, calls[stmt].returns, group}
			}
		}
		return repeated
	})
}

func eachTailCall(stmts []ir.Stmt, atEnd bool, visit func(ir.Stmt, tailCall)) {
	for i, stmt := range stmts {
		last := atEnd && i == len(stmts)-1
		if i+1 < len(stmts) {
			next, ok := stmts[i+1].(*ir.Return)
			last = ok && next.Value == nil
		}
		switch s := stmt.(type) {
		case *ir.If:
			eachTailCall(s.Then, last, visit)
			eachTailCall(s.Else, last, visit)
		case *ir.Block:
			eachTailCall(s.Body, last, visit)
		case *ir.Eval:
			if call := awaitedCall(s.X); call != nil && last {
				visit(s, tailCall{call: call})
			}
		case *ir.Return:
			if call := awaitedCall(s.Value); call != nil {
				visit(s, tailCall{call: call, returns: true})
			}
		}
	}
}

func awaitedCall(expr ir.Expr) *ir.Call {
	if await, ok := expr.(*ir.Await); ok {
		expr = await.X
	}
	call, _ := expr.(*ir.Call)
	return call
}

// callShape spells a call's callee and the form of its arguments, or gives "" if the callee is no variable's.
func callShape(tail tailCall) string {
	shape := fmt.Sprint(tail.returns)
	for _, arg := range tail.call.Args {
		shape += fmt.Sprint(",", arg.Name, arg.Spread)
	}
	for callee := tail.call.Fn; ; {
		switch e := callee.(type) {
		case *ir.Field:
			shape, callee = shape+"."+e.Name, e.X
		case *ir.Local:
			return fmt.Sprint(shape, ".", e.Var.Name, e.Var.Slot)
		default:
			return ""
		}
	}
}

// postponeTailCall leaves the function with a call's operands, if they are to be joined with others.
func (m *machine) postponeTailCall(stmt ir.Stmt) bool {
	tail, ok := m.frame.tails[stmt]
	if !ok {
		return false
	}
	operands, callee := make([]*term, 1, 1+len(tail.call.Args)), tail.call.Fn
	method, isMethod := callee.(*ir.Field)
	if isMethod {
		callee = method.X
	}
	operands[0] = m.eval(callee)
	for _, arg := range tail.call.Args {
		operands = append(operands, m.evalCopy(arg.Value))
	}
	if m.moveTo(tail.call.Span); !m.continuesChain(operands[0], method) {
		m.finishTailCall(tail, operands)
		return true
	}
	if !m.dead {
		m.frame.postponedTails = append(m.frame.postponedTails, tail)
	}
	m.leave(tailCalling, tail.group, newTuple(operands...))
	return true
}

// continuesChain reports whether a call may run much, and has no sink that must be told from its twin's.
func (m *machine) continuesChain(callee *term, method *ir.Field) bool {
	return slices.ContainsFunc(alternatives(callee), func(leaf *term) bool {
		if method != nil && leaf.Type != "" {
			model := m.findMember(leaf.Type, method.Name).function
			return model != nil && model.Scripted && len(model.Classes) == 0 && m.passesOn(leaf)
		}
		f, isFunction := leaf.Ref.(*function)
		return isFunction && f.model == nil || method != nil && m.passesOn(leaf)
	})
}

// passesOn reports whether an object is what the current closure wraps.
func (m *machine) passesOn(v *term) bool {
	return slices.ContainsFunc(m.frame.callee.cells, func(cell *term) bool {
		return slices.ContainsFunc(alternatives(m.ownField(cell, cellField)), func(held *term) bool { return held.ID == v.ID })
	})
}

func (m *machine) finishTailCall(tail tailCall, operands []*term) {
	call := preparedCall{callee: operands[0], at: tail.call.Span}
	if method, ok := tail.call.Fn.(*ir.Field); ok {
		call.method, call.scope = method.Name, method.Scope
	}
	call.args = m.arrange(tail.call.Args, true, func(i int) *term { return operands[1+i] })
	result := m.perform(call)
	if !tail.returns {
		result = nothing
	}
	m.frame.site = tail.call.Span
	m.leave(returning, nil, result)
}

// makeTailCalls makes each postponed call once, from all the flows that wait for it.
func (m *machine) makeTailCalls() {
	f := m.frame
	if len(f.postponedTails) == 0 {
		return
	}
	m.leave(returning, nil, nothing)
	for _, tail := range f.postponedTails {
		if operands := m.land(m.takeExits(0, exitTarget{tailCalling, tail.group}), nil); !m.dead {
			m.finishTailCall(tail, m.unpack(operands, 1+len(tail.call.Args)))
		}
	}
	f.postponedTails = nil
}
