package bounds

import (
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/linear"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// caughtAfterwards returns the test that refuses a wrapped result before anything uses it, if there is one.
// The function must go on to use the result: otherwise the test itself is what the overflow defeats.
func (j judgement) caughtAfterwards() *ir.Site {
	if j.width == untold {
		return nil
	}
	made := j.made()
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

// made finds the result in a term.
func (j judgement) made() *value.Search {
	return value.NewSearch(func(v *value.Value) bool { return v.ID == j.result.ID })
}

// narrowedLater rules on the first library that gives the result a width which it is not shown to fit.
func (j judgement) narrowedLater() (check.Ruling, bool) {
	made := j.made()
	for i := j.index + 1; i < len(j.run.Events) && j.op != ""; i++ {
		if e := j.run.Events[i]; e.Kind == "narrow" && made.In(e.Values[0]) {
			later := judgement{newSolver(j.analysis, j.run.Events[:i], e.When), narrowing(i, e), j.subject, j.run}
			if ruling := later.rule(); ruling.Outcome != schemas.Stopped {
				ruling.Uses = append(ruling.Uses, e.At)
				return ruling, true
			}
		}
	}
	return check.Ruling{}, false
}

// cutLater rules on a result that fits its own type, but goes on into one that may be smaller.
func (j judgement) cutLater(reach linear.Range) (check.Ruling, bool) {
	if j.width == exactDouble {
		if ruling, found := j.narrowedLater(); found {
			return ruling, true
		}
	}
	made, cutting := j.made(), libraries[j.traits.Name].Cutting
	handed := slices.ContainsFunc(j.run.Handovers, func(h *flow.Handover) bool {
		return j.subject.Place.Covers(h.At) && made.In(h.Value) && slices.ContainsFunc(cutting, func(start string) bool { return strings.HasPrefix(h.Name, start) })
	})
	if !handed && !j.stored || reach.Within(linear.Between(0, 127)) {
		return check.Ruling{}, false
	}
	claim := fmt.Sprintf("%s at %s, which lies between %v and %v, is cut to a width that it does not fit", j.code(), j.where(), reach.Lo, reach.Hi)
	return check.Ruling{
		Outcome: schemas.Uncertain, Origin: originOf(j.terms()), Why: j.code() + " fits its own type, but goes into one of unknown width",
		Questions: []check.Question{{Claim: claim, LookAt: []ir.Site{j.At}}},
	}, true
}
