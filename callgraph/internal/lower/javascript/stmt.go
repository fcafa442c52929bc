package javascript

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) stmt(n syntax.Node) {
	if !l.Descend() {
		l.EmitOpaque(n)
		return
	}
	defer l.Ascend()
	switch at := n.Span(); n.Kind() {
	case "", "empty_statement", "debugger_statement", "hash_bang_line", "function_declaration", "generator_function_declaration",
		"function_signature", "interface_declaration", "type_alias_declaration", "ambient_declaration":
	case "import_statement":
		l.Statement(at)
	case "import_alias":
		l.initialize(at, n.Child(0).Text(), l.typeName(n.Child(1)))
	case "export_statement":
		l.export(n)
	case "expression_statement":
		l.expressionStatement(n)
	case "lexical_declaration", "variable_declaration":
		l.Statement(at)
		l.variables(n)
	case "class_declaration", "abstract_class_declaration":
		l.initialize(at, n.Field("name").Text(), l.classValue(n))
	case "enum_declaration":
		l.enum(n)
	case "internal_module", "module":
		l.namespace(n)
	case "statement_block":
		l.block(at, n.Children())
	case "else_clause":
		l.stmt(n.Child(0))
	case "if_statement":
		l.Statement(n.SpanBefore(n.Field("consequence")))
		l.Emit(&ir.If{Span: at, Cond: l.expr(n.Field("condition")), Then: l.body(n.Field("consequence")), Else: l.body(n.Field("alternative"))})
	case "switch_statement":
		l.switchStatement(n)
	case "for_statement", "for_in_statement", "while_statement", "do_statement":
		l.loop(n, "")
	case "labeled_statement":
		l.labeled(n)
	case "break_statement", "continue_statement":
		l.jump(n)
	case "try_statement":
		l.try(n)
	case "return_statement":
		l.Statement(at)
		l.Emit(&ir.Return{Span: at, Value: l.optional(n.Child(0))})
	case "throw_statement":
		l.Statement(at)
		l.Emit(&ir.Throw{Span: at, Value: l.expr(n.Child(0))})
	default:
		l.Statement(at)
		l.EmitOpaque(n)
	}
}

func (l *lowerer) body(n syntax.Node) []ir.Stmt { return l.Collect(func() { l.stmt(n) }) }

func (l *lowerer) expressionStatement(n syntax.Node) {
	if inner := unwrapped(n); inner != n {
		l.stmt(inner)
		return
	}
	l.Statement(n.Span())
	l.effect(n.Child(0))
}

// effect lowers an expression whose value is not used.
func (l *lowerer) effect(n syntax.Node) {
	switch n = bare(n); n.Kind() {
	case "", "string":
	case "assignment_expression":
		l.assign(n.Span(), n.Field("left"), l.assignedValue(n), false)
	default:
		l.Emit(lower.Eval(l.expr(n)))
	}
}

func blockNames(statements []syntax.Node) (names []string) {
	for _, n := range statements {
		if !unwrapped(n).Is("variable_declaration", "function_declaration") {
			names = append(names, declaredNames(n)...)
		}
	}
	return names
}

func (l *lowerer) block(at ir.Span, statements []syntax.Node) {
	l.inBlock(at, blockNames(statements), func() {
		l.hoistFunctions(statements)
		for _, n := range statements {
			l.stmt(n)
		}
	})
}

func (l *lowerer) hoistFunctions(statements []syntax.Node) {
	for _, n := range statements {
		if n = unwrapped(n); isFunction(n) {
			at := n.SpanBefore(n.Field("body"))
			l.Statement(at)
			l.Emit(lower.Assign(at, l.name(at, n.Field("name").Text()), l.closure(n)))
		}
	}
}

func (l *lowerer) variables(n syntax.Node) {
	lexical := n.Is("lexical_declaration")
	for _, declarator := range n.Children() {
		at, name, value := declarator.Span(), declarator.Field("name"), declarator.Field("value")
		switch {
		case !declarator.Is("variable_declarator"):
			l.EmitOpaque(declarator)
		case value.Exists() && l.isExported(name.Text()):
			l.assign(at, name, l.exportedValue(value), lexical)
		case value.Exists() || lexical:
			l.assign(at, name, l.expr(value), lexical)
		}
	}
}

func (l *lowerer) isExported(name string) bool { return l.exported[name] && l.Lookup(name) == nil }

func (l *lowerer) labeled(n syntax.Node) {
	name, body := n.Field("label").Text(), n.Field("body")
	if body.Is("for_statement", "for_in_statement", "while_statement", "do_statement") {
		l.loop(body, name)
		return
	}
	block := &ir.Block{Span: n.Span()}
	block.Label = l.InTarget(lower.LabeledTarget, name, func() { block.Body = l.body(body) })
	l.Emit(block)
}

func (l *lowerer) jump(n syntax.Node) {
	at, name := n.Span(), n.Field("label").Text()
	l.Statement(at)
	if label := l.BreakLabel(name); label != nil && n.Is("break_statement") {
		l.Emit(&ir.Break{Span: at, Label: label})
	} else if label := l.ContinueLabel(name); label != nil && n.Is("continue_statement") {
		l.Emit(&ir.Continue{Span: at, Label: label})
	} else {
		l.EmitOpaque(n)
	}
}

func (l *lowerer) loop(n syntax.Node, label string) {
	at, body := n.Span(), n.Field("body")
	l.Statement(n.SpanBefore(body))
	if n.Is("for_in_statement") {
		l.forEach(n, label)
		return
	}
	start, test := n.Field("initializer"), n.Field("condition")
	l.inBlock(at, blockNames([]syntax.Node{start}), func() {
		if start.Is("lexical_declaration", "variable_declaration") {
			l.variables(start)
		} else {
			l.effect(clause(start))
		}
		loop := &ir.Loop{Span: at, Cond: l.optional(clause(test))}
		loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.body(body) })
		loop.Post = l.Collect(func() {
			for _, name := range blockNames([]syntax.Node{start}) {
				if v := l.Lookup(name); l.captured[v] { // each round has its own, for closures to keep
					l.Emit(lower.Define(start.Span(), v, lower.Local(start.Span(), v)))
				}
			}
			l.effect(n.Field("increment"))
		})
		if n.Is("do_statement") {
			l.Statement(test.Span())
			again := l.Save(lower.Bool(test.Span(), true))
			loop.Cond, loop.Post = again, []ir.Stmt{lower.Assign(test.Span(), again, l.expr(test))}
		}
		l.Emit(loop)
	})
}

// clause returns the expression in a part of a for statement's header, if it has one.
func clause(n syntax.Node) syntax.Node {
	if n.Is("expression_statement", "empty_statement", ";") {
		return n.Child(0)
	}
	return n
}

func (l *lowerer) forEach(n syntax.Node, label string) {
	left, lexical := n.Field("left"), n.Has("let") || n.Has("const")
	loop := &ir.ForEach{Span: n.Span(), Value: l.Temp(), Over: l.expr(n.Field("right"))}
	if n.Has("in") {
		loop.Over = lower.Primitive(loop.Over.Range(), "keys", loop.Over)
	}
	var names []string
	if lexical {
		names = patternNames(left)
	}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() {
		loop.Body = l.Collect(func() {
			l.inBlock(left.Span(), names, func() {
				l.assign(left.Span(), left, lower.Local(left.Span(), loop.Value), lexical)
				l.stmt(n.Field("body"))
			})
		})
	})
	l.Emit(loop)
}

// switchStatement nests a block for each case, so that leaving one starts that
// case's statements, which fall through to those of the next.
func (l *lowerer) switchStatement(n syntax.Node) {
	at, cases := n.Span(), n.Field("body").Children()
	l.Statement(n.SpanBefore(n.Field("body")))
	subject := l.Save(l.expr(n.Field("value")))
	var statements []syntax.Node
	for _, c := range cases {
		statements = append(statements, c.Fields("body")...)
	}
	l.inBlock(at, blockNames(statements), func() {
		l.hoistFunctions(statements)
		whole := &ir.Block{Span: at}
		whole.Label = l.InTarget(lower.SwitchTarget, "", func() {
			otherwise := &ir.Break{Span: subject.Span, Label: l.BreakLabel("")}
			labels := make([]*ir.Label, len(cases))
			var earlier ir.Expr // the test of the cases just before, which have no statements
			for i, c := range cases {
				labels[i] = &ir.Label{}
				header := c.SpanBefore(c.Field("body"))
				if l.Statement(header); c.Is("switch_default") {
					otherwise.Label = labels[i]
					continue
				}
				test := lower.Binary(header, "eq", subject, l.expr(c.Field("value")))
				if earlier != nil {
					test, earlier = lower.Binary(header, "or", earlier, test), nil
				}
				if !c.Field("body").Exists() && i+1 < len(cases) && cases[i+1].Is("switch_case") {
					earlier = test
					continue
				}
				whole.Body = append(whole.Body, &ir.If{Span: header, Cond: test, Then: []ir.Stmt{&ir.Break{Span: header, Label: labels[i]}}})
			}
			whole.Body = append(whole.Body, otherwise)
			for i, c := range cases {
				whole.Body = []ir.Stmt{&ir.Block{Span: at, Label: labels[i], Body: whole.Body}}
				for _, statement := range c.Fields("body") {
					whole.Body = append(whole.Body, l.body(statement)...)
				}
			}
		})
		if slices.ContainsFunc(cases, syntax.Node.IsError) {
			l.EmitOpaque(n)
		}
		l.Emit(whole)
	})
}

func (l *lowerer) try(n syntax.Node) {
	try := &ir.Try{Span: n.Span(), Body: l.body(n.Field("body"))}
	if handler := n.Field("handler"); handler.Exists() {
		header, parameter := handler.SpanBefore(handler.Field("body")), handler.Field("parameter")
		l.Statement(header)
		catch := &ir.Catch{Span: handler.Span(), Var: l.Temp()}
		catch.Body = l.Collect(func() {
			l.inBlock(header, patternNames(parameter), func() {
				if parameter.Exists() {
					l.assign(header, parameter, lower.Local(header, catch.Var), true)
				}
				l.stmt(handler.Field("body"))
			})
		})
		try.Catches = []*ir.Catch{catch}
	}
	try.Finally = l.body(n.Field("finalizer").Field("body"))
	l.Emit(try)
}
