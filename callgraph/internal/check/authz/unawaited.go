package authz

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A run takes a promise for its value, so a check that nobody waits for seems to hold.

// unawaited is a call of an asynchronous function whose promise is tested, kept or dropped.
type unawaited struct {
	fn      *ir.Func
	answers bool // it gives true or false
}

// noteUnawaited looks at one step. The loose calls are those of the statements so far that nothing waits for.
func (r *reader) noteUnawaited(index int, loose map[*ir.Call]bool) {
	e := r.run.Events[index]
	var operand ir.Expr
	switch node := e.Node.(type) {
	case *ir.If:
		operand = node.Cond
	case *ir.Assign:
		operand = node.Value
	case *ir.Eval:
		operand = node.X
	case *ir.Call:
		if call := r.run.Calls[e.At]; loose[node] && call != nil {
			for _, fn := range call.Funcs {
				if fn.Async {
					r.unawaited = append(r.unawaited, unawaited{fn, e.Values[0].Sort == value.Bool})
				}
			}
		}
	}
	if operand == nil {
		return
	}
	ir.Inspect(operand, func(node ir.Node) bool {
		switch node := node.(type) {
		case *ir.Await, *ir.Closure:
			return false
		case *ir.Call:
			_, isOperator := node.Fn.(*ir.Primitive)
			loose[node] = true
			return isOperator
		}
		return true
	})
}

// isOvertaken reports whether the event with an index may run without waiting for a guard.
func (r *reader) isOvertaken(g Guard, index int) bool {
	return slices.ContainsFunc(r.unawaited, func(call unawaited) bool {
		inside := index < len(r.run.Events) && within(r.run.Events[index].Stack, call.fn)
		return !inside && (call.answers || g.At.Func == call.fn)
	})
}
