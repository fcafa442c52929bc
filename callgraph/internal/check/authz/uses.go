package authz

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// uses returns the events at which what a read gave is sent on, or changed. Testing it is no use.
func (r *reader) uses(a *access) (found []int) {
	events, carries := r.run.Events, r.carriers(a)
	steps, touched := latest{}, map[ir.Node]bool{}
	holds := func(expr ir.Expr) (held bool) {
		ir.Inspect(expr, func(node ir.Node) bool {
			_, isLiteral := node.(*ir.Closure)
			held = held || touched[node]
			return !held && !isLiteral && (steps[node] == nil || steps[node].Sort != value.Bool)
		})
		return held
	}
	statements := map[*flow.Stack]ir.Node{}
	for i, e := range events {
		if e.Kind == "reply" && i > a.index && within(e.Stack, r.run.Entry.Handler) && slices.ContainsFunc(e.Values, carries) {
			found = append(found, i)
		}
		if e.Kind != "" {
			continue
		} else if len(e.Values) == 0 {
			statements[e.Stack] = e.Node
			continue
		}
		v := e.Values[0]
		if steps[e.Node], touched[e.Node] = v, i >= a.index && carries(v); i < a.index {
			continue
		}
		switch node := e.Node.(type) {
		case *ir.Composite:
			if holds(node) {
				r.attribute(v, a)
			}
		case *ir.Call:
			if slices.ContainsFunc(node.Args, func(arg ir.Arg) bool { return holds(arg.Value) }) && r.sends(e, statements[e.Stack], steps) {
				found = append(found, i)
			}
		}
		if returned, ok := statements[e.Stack].(*ir.Return); ok && e.At.Func == r.run.Entry.Handler && returned.Value == e.Node && holds(returned.Value) {
			found = append(found, i)
		}
	}
	found = append(found, r.edits(a)...)
	for _, later := range r.accesses {
		if later.index > a.index && later.changes() && slices.ContainsFunc(later.keys, func(p predicate) bool { return r.recordOf(p.value) == a }) {
			found = append(found, later.index)
		}
	}
	return found
}

// edits returns the events at which a field of a record is assigned, which may be saved with no further access.
func (r *reader) edits(a *access) (found []int) {
	carries := r.carriers(a)
	for i := a.index; i < len(r.run.Events); i++ {
		assign, ok := r.run.Events[i].Node.(*ir.Assign)
		if !ok || len(assign.Targets) == 0 {
			continue
		}
		if field, ok := assign.Targets[0].(*ir.Field); ok {
			if whole := r.next(i, field.X); whole != nil && carries(whole) {
				found = append(found, i)
			}
		}
	}
	return found
}

// carriers returns a test for the values that hold some of a record: data made from it, and the objects that such data is read from.
func (r *reader) carriers(a *access) func(*value.Value) bool {
	objects := map[value.ID]bool{}
	search := value.NewSearch(func(v *value.Value) bool {
		return objects[v.ID] || v.Kind != value.Constant && sameRows(a, r.records[v.ID]) || v.Kind == value.Stored && a.gave(v)
	})
	carries := func(v *value.Value) bool {
		return objects[v.ID] || r.records[v.ID] == a && v.Kind != value.Constant || search.In(v)
	}
	for i := len(r.run.Events) - 1; i > a.index; i-- {
		var whole ir.Expr
		switch node := r.run.Events[i].Node.(type) {
		case *ir.Field:
			whole = node.X
		case *ir.Index:
			whole = node.X
		default:
			continue
		}
		if !carries(r.run.Events[i].Values[0]) || r.run.Events[i].Node == a.Node {
			continue
		}
		if v := r.run.ValueOf(whole, i); v != nil && (v.Type == "" || r.recordOf(r.run.Events[i].Values[0]) == a && !a.inMemory) {
			eachAlternative(v, func(part *value.Value) { objects[part.ID] = part.Kind != value.Constant })
		}
	}
	return carries
}

// sends reports whether a call may hand its arguments to the caller: it is a library's,
// and is made for its effect or works on one of the library's objects, such as a response.
func (r *reader) sends(e flow.Event, statement ir.Node, steps latest) bool {
	call := e.Node.(*ir.Call)
	if record := r.run.Calls[e.At]; record != nil && len(record.Funcs) > 0 && len(record.Modelled)+len(record.Unknown) == 0 {
		return false
	}
	isLog := func(s *flow.Sink) bool { return s.At == e.At && s.Class == schemas.LogInjection }
	isQuery := func(a *access) bool { return a.At == e.At }
	if slices.ContainsFunc(r.run.Sinks, isLog) || slices.ContainsFunc(r.accesses, isQuery) {
		return false
	}
	if effect, ok := statement.(*ir.Eval); ok && effect.X == call {
		return true
	}
	isObject := func(expr ir.Expr) bool {
		v := steps[expr]
		return v != nil && v.Kind == value.Reference && v.Type != ""
	}
	method, ok := call.Fn.(*ir.Field)
	return e.Values[0].Sort != value.Bool && (ok && isObject(method.X) || slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return isObject(arg.Value) }))
}

// ownerTest returns a comparison of a record with the caller that the run makes anywhere, whatever comes of it.
func (r *reader) ownerTest(a *access) (Guard, bool) {
	for _, e := range r.run.Events[a.index:] {
		for _, l := range e.When.All() {
			for _, g := range slices.Concat(r.proves(l.Test, true), r.proves(l.Test, false)) {
				if g.Kind == owner && sameRows(g.record, a) {
					g.At = l.At
					return g, true
				}
			}
		}
	}
	return Guard{}, false
}
