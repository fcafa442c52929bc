package java

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowering) statements(nodes []syntax.Node) {
	for _, n := range nodes {
		l.statement(n)
	}
}

// body lowers a statement in a scope of its own.
func (l *lowering) body(n syntax.Node) []ir.Stmt {
	return l.Collect(func() { l.InScope(func() { l.statement(n) }) })
}

func (l *lowering) statement(n syntax.Node) { l.labelled(n, "") }

func (l *lowering) labelled(n syntax.Node, label string) {
	if !n.Named() {
		return
	}
	if !l.Descend() {
		l.EmitOpaque(n)
		return
	}
	defer l.Ascend()
	switch n.Kind() {
	case "block":
		l.InScope(func() { l.statements(n.Children()) })
	case "if_statement":
		l.ifStatement(n)
	case "while_statement", "for_statement":
		l.InScope(func() { l.loop(n, label) })
	case "do_statement":
		l.doWhile(n, label)
	case "enhanced_for_statement":
		l.InScope(func() { l.forEach(n, label) })
	case "switch_expression":
		l.switchStatement(n, nil)
	case "try_statement", "try_with_resources_statement":
		l.try(n)
	case "synchronized_statement":
		l.Statement(n.SpanBefore(n.Field("body")))
		l.synchronized(n.SpanBefore(n.Field("body")), n.Span(), l.expr(n.Child(0)), func() { l.statement(n.Field("body")) })
	case "labeled_statement":
		name, block := n.Child(0).Text(), &ir.Block{Span: n.Span()}
		block.Label = l.InTarget(lower.LabeledTarget, name, func() { block.Body = l.Collect(func() { l.labelled(n.Child(1), name) }) })
		l.Emit(block)
	default:
		if isTypeDeclaration(n) {
			l.defineLocal(newClass(n, n.Field("name").Text(), nil))
			return
		}
		l.Statement(n.Span())
		l.simple(n)
	}
}

func (l *lowering) simple(n syntax.Node) {
	switch at := n.Span(); n.Kind() {
	case "local_variable_declaration":
		for _, d := range n.Fields("declarator") {
			l.defineVariable(at, n.Field("type"), d)
		}
	case "expression_statement":
		l.effect(n.Child(0))
	case "return_statement":
		ret := &ir.Return{Span: at}
		if value := n.Child(0); value.Exists() {
			ret.Value = l.exprAs(value, l.within.result)
		}
		l.Emit(ret)
	case "throw_statement":
		l.Emit(&ir.Throw{Span: at, Value: l.expr(n.Child(0))})
	case "yield_statement":
		l.yield(n, n.Child(0))
	case "break_statement", "continue_statement":
		l.jump(n)
	case "assert_statement":
		l.assert(n)
	default:
		l.EmitOpaque(n)
	}
}

// assert guards nothing, since assertions are off by default. Its message is computed only if it fails.
func (l *lowering) assert(n syntax.Node) {
	at, parts := n.Span(), l.exprs(n.Children())
	failed := &ir.Binary{Span: at, Op: "and", X: lower.Primitive(at, "maybe"), Y: &ir.Unary{Span: at, Op: "not", X: parts[0]}}
	failure := construct(at, qualified(at, "java.lang.AssertionError"), parts[1:]...)
	l.Emit(&ir.If{Span: at, Cond: failed, Then: []ir.Stmt{&ir.Throw{Span: at, Value: failure}}})
}

func (l *lowering) jump(n syntax.Node) {
	name := n.Child(0).Text()
	if label := l.BreakLabel(name); label != nil && n.Is("break_statement") {
		l.Emit(&ir.Break{Span: n.Span(), Label: label})
	} else if label := l.ContinueLabel(name); label != nil {
		l.Emit(&ir.Continue{Span: n.Span(), Label: label})
	} else {
		l.EmitOpaque(n)
	}
}

// effect emits an expression whose value is not used.
func (l *lowering) effect(n syntax.Node) {
	switch n.Kind() {
	case "assignment_expression", "update_expression":
		l.assignment(n, false)
	case "switch_expression":
		l.statement(n)
	default:
		l.Emit(lower.Eval(l.expr(n)))
	}
}

func (l *lowering) defineVariable(at ir.Span, declared, declarator syntax.Node) *ir.Var {
	v := l.declareVariable(declarator.Field("name").Text(), declared, declarator.Field("dimensions"))
	var value ir.Expr = lower.Nil(at)
	if given := declarator.Field("value"); given.Exists() {
		if value = l.exprAs(given, l.sorts[v]); v.Type == nil {
			l.sorts[v] = l.sortOf(given)
		}
		if lengthOf(given).Exists() {
			l.lengths[v] = given
		}
	}
	l.Emit(lower.Define(at, v, value))
	return v
}

func (l *lowering) ifStatement(n syntax.Node) {
	l.Statement(n.SpanBefore(n.Field("consequence")))
	condition, branch := n.Field("condition"), &ir.If{Span: n.Span()}
	test := func() { branch.Cond, branch.Then = l.expr(condition), l.body(n.Field("consequence")) }
	// The variables of a negated pattern are in scope where the test has failed.
	if text := strings.ReplaceAll(condition.Text(), " ", ""); strings.Contains(text, "!(") {
		test()
	} else {
		l.InScope(test)
	}
	branch.Else = l.body(n.Field("alternative"))
	l.Emit(branch)
}

func (l *lowering) loop(n syntax.Node, label string) {
	l.Statement(n.SpanBefore(n.Field("body")))
	for _, init := range n.Fields("init") {
		if init.Is("local_variable_declaration") {
			l.simple(init)
		} else {
			l.effect(init)
		}
	}
	if l.characterLoop(n, label) {
		return
	}
	loop := &ir.Loop{Span: n.Span()}
	if condition := n.Field("condition"); condition.Exists() {
		loop.Cond = l.expr(condition)
	}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.body(n.Field("body")) })
	loop.Post = l.Collect(func() {
		for _, update := range n.Fields("update") {
			l.effect(update)
		}
	})
	l.Emit(loop)
}

func (l *lowering) doWhile(n syntax.Node, label string) {
	at, condition := n.Span(), n.Field("condition")
	l.Statement(condition.Span())
	again := l.Save(lower.Bool(at, true))
	loop := &ir.Loop{Span: at, Cond: again}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.body(n.Field("body")) })
	loop.Post = []ir.Stmt{lower.Assign(condition.Span(), again, l.expr(condition))}
	l.Emit(loop)
}

func (l *lowering) forEach(n syntax.Node, label string) {
	l.Statement(n.SpanBefore(n.Field("body")))
	loop := &ir.ForEach{Span: n.Span(), Over: l.expr(n.Field("value"))}
	loop.Value = l.declareVariable(n.Field("name").Text(), n.Field("type"), n.Field("dimensions"))
	loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.body(n.Field("body")) })
	l.Emit(loop)
}

func (l *lowering) try(n syntax.Node) {
	l.Statement(n.SpanBefore(n.Field("body")))
	try := &ir.Try{Span: n.Span()}
	try.Body = l.Collect(func() { l.InScope(func() { l.withResources(n.Field("resources").Children(), n.Field("body")) }) })
	for _, clause := range n.Children() {
		if clause.Is("catch_clause") {
			l.InScope(func() { try.Catches = append(try.Catches, l.catch(clause)) })
		}
	}
	try.Finally = l.body(n.ChildOf("finally_clause").Child(0))
	l.Emit(try)
}

// withResources emits a body inside the lifetime of each resource.
func (l *lowering) withResources(resources []syntax.Node, body syntax.Node) {
	if len(resources) == 0 {
		l.statement(body)
		return
	}
	n, at := resources[0], resources[0].Span()
	var resource ir.Expr
	if n.Field("value").Exists() {
		resource = lower.Local(at, l.defineVariable(at, n.Field("type"), n))
	} else {
		resource = l.Save(l.expr(n.Child(0)))
	}
	closing := &ir.If{Span: at, Cond: declares(at, resource, "close"), Then: []ir.Stmt{lower.Eval(lower.Call(at, field(at, resource, "close")))}}
	l.Emit(&ir.Try{Span: body.Span(), Body: l.Collect(func() { l.withResources(resources[1:], body) }), Finally: []ir.Stmt{closing}})
}

func (l *lowering) catch(n syntax.Node) *ir.Catch {
	l.Statement(n.SpanBefore(n.Field("body")))
	parameter := n.ChildOf("catch_formal_parameter")
	types := parameter.ChildOf("catch_type").Children()
	catch := &ir.Catch{Span: n.Span(), Var: l.Declare(parameter.Field("name").Text(), nil)}
	if len(types) == 1 {
		catch.Var.Type = l.typeOf(types[0])
	}
	if !slices.ContainsFunc(types, func(t syntax.Node) bool { return t.Text() == "Throwable" || t.Text() == "Exception" }) {
		for _, t := range types {
			catch.Types = append(catch.Types, l.typeValue(t))
		}
	}
	catch.Body = l.body(n.Field("body"))
	return catch
}
