package golang

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// block lowers statements in a scope of their own.
func (l *lowering) block(nodes []syntax.Node) []ir.Stmt {
	return l.Collect(func() { l.InScope(func() { l.statements(nodes) }) })
}

// statement lowers n, which has the label or none.
func (l *lowering) statement(n syntax.Node, label string) {
	if !l.Descend() {
		l.EmitOpaque(n)
		return
	}
	defer l.Ascend()
	switch n.Kind() {
	case "", "empty_statement", "fallthrough_statement":
	case "block":
		l.Emit(l.block(n.Children())...)
	case "labeled_statement":
		l.statement(n.Child(1), n.Field("label").Text())
	case "var_declaration", "const_declaration":
		l.valueSpecs(n, l.locals)
	case "type_declaration":
		for _, spec := range specs(n) {
			l.hoist(spec)
		}
	case "if_statement":
		l.InScope(func() { l.ifStatement(n) })
	case "for_statement":
		l.InScope(func() { l.forStatement(n, label) })
	case "expression_switch_statement", "type_switch_statement", "select_statement":
		l.InScope(func() { l.switchStatement(n, label) })
	default:
		l.Statement(n.Span())
		l.simple(n)
	}
}

func (l *lowering) simple(n syntax.Node) {
	at := n.Span()
	switch n.Kind() {
	case "":
	case "expression_statement":
		l.expressionStatement(n.Child(0))
	case "short_var_declaration", "assignment_statement", "receive_statement":
		l.assignment(n)
	case "inc_statement":
		l.update(at, n.Child(0), "+", lower.Int(at, 1))
	case "dec_statement":
		l.update(at, n.Child(0), "-", lower.Int(at, 1))
	case "send_statement":
		l.Emit(&ir.Send{Span: at, Chan: l.expr(n.Field("channel")), Value: l.expr(n.Field("value"))})
	case "return_statement":
		values := l.exprs(n.Child(0).Children())
		if values == nil {
			for _, v := range l.Func.ResultVars {
				values = append(values, lower.Local(at, v))
			}
		}
		l.Emit(&ir.Return{Span: at, Value: tuple(at, values)})
	case "go_statement":
		l.Emit(&ir.Spawn{Span: at, Call: l.laterCall(n.Child(0))})
	case "defer_statement":
		l.Emit(&ir.Defer{Span: at, Call: l.laterCall(n.Child(0))})
	case "break_statement", "continue_statement", "goto_statement":
		l.jump(n)
	default:
		l.EmitOpaque(n)
	}
}

func (l *lowering) expressionStatement(n syntax.Node) {
	if arg := n.Field("arguments").Child(0); n.Field("function").Text() == "panic" && l.predeclared("panic") && arg.Exists() {
		l.Emit(&ir.Throw{Span: n.Span(), Value: l.expr(arg)})
		return
	}
	l.Emit(lower.Eval(l.expr(n)))
}

func (l *lowering) assignment(n syntax.Node) {
	at, left, right := n.Span(), n.Field("left").Children(), []syntax.Node{n.Field("right")}
	if right[0].Is("expression_list") {
		right = right[0].Children()
	}
	switch operator := strings.TrimSuffix(n.Field("operator").Text(), "="); {
	case len(right) == 0:
		l.EmitOpaque(n)
	case len(left) == 0:
		l.Emit(lower.Eval(l.expr(right[0])))
	case operator != "":
		l.update(at, left[0], operator, l.expr(right[0]))
	case len(right) == 1:
		l.assign(at, left, l.several(right[0], len(left)), n.Has(":="))
	default:
		l.assign(at, left, tuple(at, l.exprs(right)), n.Has(":="))
	}
}

// assign stores value in the targets. With define, it declares those that are new.
func (l *lowering) assign(at ir.Span, targets []syntax.Node, value ir.Expr, define bool) {
	assign := &ir.Assign{Span: at, Value: value, Unpack: len(targets) > 1, Fresh: define}
	// A variable that := reuses must stay the one that closures share.
	reused := func(n syntax.Node) bool { return n.Text() != "_" && l.LookupHere(n.Text()) != nil }
	if define && slices.ContainsFunc(targets, reused) {
		assign.Fresh = false
	}
	for _, n := range targets {
		if define && n.Text() != "_" && !reused(n) {
			v := l.Declare(n.Text(), nil)
			if !assign.Fresh {
				l.Emit(lower.Define(at, v, lower.Nil(at)))
			}
		}
		assign.Targets = append(assign.Targets, l.target(n))
	}
	l.noteBuffers(assign)
	if target, ok := assign.Targets[0].(*ir.Index); ok {
		if local, ok := target.X.(*ir.Local); ok && (l.buffers[local.Var] || l.copies[local.Var]) && !assign.Unpack {
			assign = lower.Assign(at, local, builtin(at, "@setbyte", local, target.Key, value))
		}
	}
	l.Emit(assign)
}

// target lowers what is assigned to, and gives nil for what is discarded.
func (l *lowering) target(n syntax.Node) ir.Expr {
	switch {
	case n.Text() == "_":
		return nil
	case n.Is("index_expression"):
		return &ir.Index{Span: n.Span(), X: l.expr(n.Field("operand")), Key: l.expr(n.Field("index"))}
	}
	switch target := l.expr(n).(type) {
	case *ir.Local, *ir.Global, *ir.Field, *ir.Index, *ir.Deref:
		return target
	}
	l.EmitOpaque(n)
	return nil
}

// update lowers "target op= operand", evaluating the target's own operands once.
func (l *lowering) update(at ir.Span, n syntax.Node, operator string, operand ir.Expr) {
	target := l.target(n)
	switch t := target.(type) {
	case nil:
		l.Emit(lower.Eval(operand))
		return
	case *ir.Field:
		t.X = l.once(t.X)
	case *ir.Deref:
		t.X = l.once(t.X)
	case *ir.Index:
		t.X, t.Key = l.once(t.X), l.once(t.Key)
	}
	l.Emit(lower.Assign(at, target, binary(at, operator, target, operand)))
}

// once makes e safe to evaluate again. It copies no struct that e only names.
func (l *lowering) once(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Const, *ir.Local, *ir.Global, *ir.Import:
	case *ir.Field:
		e.X = l.once(e.X)
	case *ir.Deref:
		e.X = l.once(e.X)
	case *ir.Index:
		e.X, e.Key = l.once(e.X), l.once(e.Key)
	default:
		return l.Save(e)
	}
	return e
}

func (l *lowering) ifStatement(n syntax.Node) {
	l.Statement(n.SpanBefore(n.Field("consequence")))
	l.simple(n.Field("initializer"))
	l.Emit(&ir.If{
		Span: n.Span(),
		Cond: l.expr(n.Field("condition")),
		Then: l.block(n.Field("consequence").Children()),
		Else: l.Collect(func() { l.statement(n.Field("alternative"), "") }),
	})
}

func (l *lowering) forStatement(n syntax.Node, label string) {
	clause, body := n.Child(0), n.Field("body")
	l.Statement(n.SpanBefore(body))
	if clause.Is("range_clause") {
		l.rangeStatement(n, label)
		return
	}
	loop := &ir.Loop{Span: n.Span()}
	if clause.Is("for_clause") {
		l.simple(clause.Field("initializer"))
		loop.Cond = l.optional(clause.Field("condition"))
		loop.Post = l.Collect(func() { l.simple(clause.Field("update")) })
	} else if clause != body {
		loop.Cond = l.expr(clause)
	}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.block(body.Children()) })
	l.Emit(loop)
}

func (l *lowering) rangeStatement(n syntax.Node, label string) {
	clause := n.Child(0)
	loop := &ir.ForEach{Span: n.Span(), Over: l.expr(clause.Field("right"))}
	slots := []**ir.Var{&loop.Key, &loop.Value}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() {
		loop.Body = l.Collect(func() {
			for i, target := range clause.Field("left").Children() {
				switch {
				case i >= len(slots) || i > 0 && target.Text() == "_":
				case clause.Has(":=") || target.Text() == "_":
					*slots[i] = l.Declare(target.Text(), nil)
				default:
					*slots[i] = l.Temp()
					l.assign(clause.Span(), []syntax.Node{target}, lower.Local(target.Span(), *slots[i]), false)
				}
			}
			l.Emit(l.block(n.Field("body").Children())...)
		})
	})
	l.Emit(loop)
}
