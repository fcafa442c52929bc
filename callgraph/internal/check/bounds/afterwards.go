package bounds

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// caughtAfterwards returns the test that refuses a wrapped result before anything uses it, if there is one.
// The function must go on to use the result: otherwise the test itself is what the overflow defeats.
func (j judgement) caughtAfterwards() *ir.Site {
	if j.width == untold {
		return nil
	}
	made := value.NewSearch(func(v *value.Value) bool { return v.ID == j.result.ID })
	later := j.run.Events[j.index+1:]
	for i, e := range later {
		branch, isBranch := e.Node.(*ir.If)
		switch {
		case e.Stack != j.Stack || !implies(j.When, e.When) || keeps(e.Node):
			return nil
		case !isBranch:
			continue
		}
		end := slices.IndexFunc(later[i:], func(e flow.Event) bool { return e.Node == branch.Cond && e.Stack == j.Stack })
		if end < 0 || !leaves(branch.Then) {
			return nil
		}
		test, used := later[i+end].Values[0], false
		for _, after := range later[i+end+1:] {
			if _, reads := after.Node.(*ir.Local); reads && after.Stack == j.Stack && made.In(after.Values[0]) {
				inRefusal := slices.ContainsFunc(branch.Then, func(s ir.Stmt) bool { return s.Range().Contains(after.At.Span) })
				if used = !inRefusal; inRefusal {
					return nil
				}
			}
		}
		if used && j.refuses(test) {
			return &e.At
		}
		return nil
	}
	return nil
}

// keeps reports whether a step may let a value out of the function.
func keeps(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Assign:
		return slices.ContainsFunc(n.Targets, func(target ir.Expr) bool {
			local, ok := target.(*ir.Local)
			return target != nil && (!ok || local.Var.Boxed)
		})
	case *ir.If, *ir.Local, *ir.Const, *ir.Convert, *ir.Binary, *ir.Global, *ir.Field:
		return false
	}
	return true
}

func leaves(body []ir.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	switch body[len(body)-1].(type) {
	case *ir.Return, *ir.Throw, *ir.Continue:
		return true
	}
	return false
}

// refuses reports whether a test holds whenever the operation overflows.
func (j judgement) refuses(test *value.Value) bool {
	for _, o := range j.outcomes(j.operation, test) {
		for _, wrong := range outside(o.number, j.width.values()) {
			if len(j.assume(wrong.world, &value.Literal{Test: test})) > 0 {
				return false
			}
		}
	}
	return true
}
