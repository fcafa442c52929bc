package python

import (
	"unicode"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) ifStmt(n syntax.Node) {
	l.branches(append([]syntax.Node{n}, n.Fields("alternative")...), n.Span())
}

// branches lowers the clauses of an if statement from the first one given.
func (l *lowerer) branches(clauses []syntax.Node, whole ir.Span) {
	if len(clauses) == 0 {
		return
	}
	clause := clauses[0]
	if clause.Is("else_clause") {
		l.stmt(clause.Field("body"))
		return
	}
	if !l.Descend() {
		for _, rest := range clauses {
			l.EmitOpaque(rest)
		}
		return
	}
	defer l.Ascend()
	at, body := clause.Span(), clause.Field("consequence")
	at.EndLine, at.EndCol = whole.EndLine, whole.EndCol
	l.Statement(clause.SpanBefore(body))
	l.Emit(&ir.If{
		Span: at,
		Cond: l.expr(clause.Field("condition")),
		Then: l.block(body),
		Else: l.Collect(func() { l.branches(clauses[1:], whole) }),
	})
}

func (l *lowerer) forStmt(n syntax.Node) {
	target := n.Field("left")
	loop := &ir.ForEach{Span: n.Span(), Value: l.Temp(), Over: l.expr(n.Field("right")), KeysOfMap: true}
	l.loop(n, loop, &loop.Label, func() {
		loop.Body = l.Collect(func() {
			l.assign(target.Span(), target, lower.Local(target.Span(), loop.Value))
			l.stmt(n.Field("body"))
		})
	})
}

func (l *lowerer) whileStmt(n syntax.Node) {
	loop := &ir.Loop{Span: n.Span()}
	if test := n.Field("condition"); !test.Is("true") {
		loop.Cond = l.expr(test)
	}
	l.loop(n, loop, &loop.Label, func() { loop.Body = l.block(n.Field("body")) })
}

// loop builds a loop's body and emits the loop. One with an else clause is put
// in a block with it, which a break leaves.
func (l *lowerer) loop(n syntax.Node, loop ir.Stmt, label **ir.Label, body func()) {
	l.Statement(n.SpanBefore(n.Field("body")))
	otherwise := n.Field("alternative")
	if !otherwise.Exists() {
		*label = l.InTarget(lower.LoopTarget, "", func() { l.repeating(body) })
		l.Emit(loop)
		return
	}
	block := &ir.Block{Span: n.Span()}
	*label = l.InTarget(lower.LoopTarget, "", func() {
		block.Label = l.InTarget(lower.SwitchTarget, "", func() { l.repeating(body) })
	})
	block.Body = append([]ir.Stmt{loop}, l.block(otherwise.Field("body"))...)
	l.Emit(block)
}

func (l *lowerer) tryStmt(n syntax.Node) {
	l.Statement(n.SpanBefore(n.Field("body")))
	try := &ir.Try{Span: n.Span(), Body: l.block(n.Field("body"))}
	for _, clause := range parts(n) {
		switch clause.Kind() {
		case "except_clause", "except_group_clause":
			try.Catches = append(try.Catches, l.catch(clause))
		case "else_clause":
			try.Else = l.block(clause.Field("body"))
		case "finally_clause":
			try.Finally = l.block(clause.ChildOf("block"))
		}
	}
	l.Emit(try)
}

// noteSwallowed annotates a generator with the exceptions that a clause around a
// yield catches for good. As a context manager, it swallows those of its block.
func (l *lowerer) noteSwallowed(clause syntax.Node, types []syntax.Node) {
	if !holds(clause.Parent().Field("body"), "yield") || holds(clause, "raise_statement") {
		return
	}
	at := clause.Span()
	annotation := &ir.Annotation{Span: at, Name: lower.Text(at, "swallows")}
	for _, caught := range l.exprs(types) {
		annotation.Args = append(annotation.Args, ir.Arg{Value: caught})
	}
	if len(types) == 0 {
		annotation.Args = []ir.Arg{{Value: &ir.Global{Span: at, Name: "BaseException"}}}
	}
	l.Func.Annotations = append(l.Func.Annotations, annotation)
}

func (l *lowerer) catch(clause syntax.Node) *ir.Catch {
	body := clause.ChildOf("block")
	l.Statement(clause.SpanBefore(body))
	catch := &ir.Catch{Span: clause.Span(), Var: l.Temp()}
	alias := oldStyleAlias(clause)
	var types []syntax.Node
	for _, caught := range parts(clause) {
		if caught == body || caught == alias {
			continue
		}
		if name := aliasOf(caught); name.Exists() {
			alias = name
		}
		types = append(types, exceptionTypes(caught)...)
	}
	catch.Types = l.exprs(types)
	l.noteSwallowed(clause, types)
	c := l.context
	c.caught = catch.Var
	catch.Body = l.Collect(func() {
		if alias.Exists() {
			l.assign(alias.Span(), alias, lower.Local(alias.Span(), catch.Var))
		}
		l.within(c, func() { l.stmt(body) })
	})
	return catch
}

// oldStyleAlias returns e in Python 2's `except E, e`, which Python 3.14 reads
// as two types. Exception classes start with a capital.
func oldStyleAlias(clause syntax.Node) syntax.Node {
	if name := part(clause, 1); name.Is("identifier") && name.Text() != "" && !unicode.IsUpper(rune(name.Text()[0])) {
		return name
	}
	return syntax.Node{}
}

func exceptionTypes(n syntax.Node) []syntax.Node {
	var types []syntax.Node
	n.Walk(func(d syntax.Node) bool {
		switch {
		case d.Is("as_pattern", "parenthesized_expression", "binary_operator"), d.Is("tuple") && part(d, 0).Exists():
			return true
		case d.Named() && !d.Is("as_pattern_target", "line_continuation"):
			types = append(types, d)
		}
		return false
	})
	return types
}

// with enters the first of the items around the others and the statement's body.
func (l *lowerer) with(items []syntax.Node, n syntax.Node) {
	if len(items) == 0 {
		l.stmt(n.Field("body"))
		return
	}
	item := items[0]
	if item.Is("with_item") {
		item = item.Field("value")
	}
	if item.Is("tuple") { // the grammar's reading of some parenthesised lists of items
		l.with(append(parts(item), items[1:]...), n)
		return
	}
	at, manager := item.Span(), l.once(l.expr(item))
	if target, entered := aliasOf(item), builtin(at, "@enter", manager()); target.Exists() {
		l.assign(at, target, entered)
	} else {
		l.Emit(lower.Eval(entered))
	}
	l.Emit(&ir.Try{
		Span:    n.Span(),
		Body:    l.Collect(func() { l.with(items[1:], n) }),
		Catches: []*ir.Catch{{Span: at, Types: []ir.Expr{builtin(at, "@swallowed", manager())}}},
		Finally: []ir.Stmt{lower.Eval(builtin(at, "@leave", manager()))},
	})
}
