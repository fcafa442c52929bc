package template

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// output knows where a script adds to its page.
//
// A text that grows through branches and loops soon loses its order in the interpreter, and with
// it the context of each value. So each of those gathers its own text, which is added at its end.
type output struct{ writes map[*ir.Call]*ir.Var }

func (o output) arrange(fn *ir.Func) {
	whole := fn.Vars[slices.IndexFunc(fn.Vars, func(v *ir.Var) bool { return v.Name == "$out" })]
	within(fn.Body, func(n ir.Node) {
		if early, ok := n.(*ir.Return); ok && early.Value == nil {
			early.Value = lower.Local(early.Span, whole)
		}
	})
	if len(find[*ir.Try](fn)) > 0 {
		return // a handler would go on without the text that was set aside
	}
	var lists []*[]ir.Stmt
	ir.Inspect(fn, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Func:
			lists = append(lists, &n.Body)
		case *ir.Block:
			lists = append(lists, &n.Body)
		case *ir.If:
			lists = append(lists, &n.Then, &n.Else)
		case *ir.Loop:
			lists = append(lists, &n.Body)
		case *ir.ForEach:
			lists = append(lists, &n.Body)
		}
		return true
	})
	for _, list := range lists {
		var arranged []ir.Stmt
		for _, stmt := range *list {
			arranged = append(arranged, o.gathered(stmt)...)
		}
		*list = arranged
	}
}

// gathered gives statements that do what stmt does.
func (o output) gathered(stmt ir.Stmt) []ir.Stmt {
	round := roundOf(stmt)
	if _, branches := stmt.(*ir.If); !branches && round == nil {
		return []ir.Stmt{stmt}
	}
	out := o.written(stmt)
	if out == nil || jumpsOut(stmt) {
		return []ir.Stmt{stmt}
	}
	at, before := stmt.Range(), &ir.Var{Name: "<before>"}
	read := func(v *ir.Var) ir.Expr { return lower.Local(at, v) }
	reset := func() ir.Stmt { return lower.Assign(at, read(out), lower.Text(at, "")) }
	stmts, parts := []ir.Stmt{lower.Define(at, before, read(out)), reset()}, []ir.Expr{read(before)}
	if round != nil {
		rounds := &ir.Var{Name: "<rounds>"}
		stmts = append(stmts, lower.Define(at, rounds, lower.Collection(at, ir.List)))
		*round = append(*round, lower.Eval(lower.Primitive(at, "push", read(rounds), read(out))), reset())
		parts = append(parts, lower.Primitive(at, "join", read(rounds), lower.Text(at, "")))
	}
	return append(stmts, stmt, lower.Assign(at, read(out), &ir.Concat{Span: at, Parts: append(parts, read(out))}))
}

// written gives the variable from outside stmt to which it writes, or nil.
func (o output) written(stmt ir.Stmt) *ir.Var {
	inner := find[*ir.Func](stmt)
	for _, call := range find[*ir.Call](stmt) {
		if out := o.writes[call]; out != nil && !slices.Contains(inner, out.Func) {
			return out
		}
	}
	return nil
}

// roundOf gives the statements that stmt repeats, or nil.
func roundOf(stmt ir.Stmt) *[]ir.Stmt {
	switch s := stmt.(type) {
	case *ir.Loop:
		return &s.Body
	case *ir.ForEach:
		return &s.Body
	case *ir.Eval:
		if call, ok := s.X.(*ir.Call); ok && len(call.Args) > 0 {
			method, isMethod := call.Fn.(*ir.Field)
			if callback, ok := call.Args[0].Value.(*ir.Closure); ok && isMethod && method.Name == "forEach" {
				return &callback.Func.Body
			}
		}
	}
	return nil
}

func jumpsOut(stmt ir.Stmt) (jumps bool) {
	inside := map[*ir.Label]bool{}
	within([]ir.Stmt{stmt}, func(node ir.Node) {
		switch n := node.(type) {
		case *ir.Block:
			inside[n.Label] = true
		case *ir.Loop:
			inside[n.Label] = true
		case *ir.ForEach:
			inside[n.Label] = true
		case *ir.Break:
			jumps = jumps || !inside[n.Label]
		case *ir.Continue:
			jumps = jumps || !inside[n.Label]
		case *ir.Return:
			jumps = true
		}
	})
	return jumps
}

// within visits the nodes of stmts, but not those of the functions in them.
func within(stmts []ir.Stmt, visit func(ir.Node)) {
	for _, stmt := range stmts {
		ir.Inspect(stmt, func(n ir.Node) bool {
			visit(n)
			_, isFunc := n.(*ir.Func)
			return !isFunc
		})
	}
}
