package java

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// yieldTarget is a switch that is used as a value.
type yieldTarget struct {
	result *ir.Var
	end    *ir.Label
}

func (l *lowering) switchExpression(n syntax.Node) ir.Expr {
	at, outer := n.Span(), l.yields
	target := &yieldTarget{l.Save(lower.Nil(at)).Var, &ir.Label{}}
	l.yields = target
	l.Emit(&ir.Block{Span: at, Label: target.end, Body: l.Collect(func() { l.switchStatement(n, target) })})
	l.yields = outer
	return lower.Local(at, target.result)
}

func (l *lowering) yield(n, value syntax.Node) {
	if l.yields == nil {
		l.EmitOpaque(n)
		return
	}
	at := n.Span()
	l.Emit(lower.Assign(at, lower.Local(at, l.yields.result), l.expr(value)), &ir.Break{Span: at, Label: l.yields.end})
}

// switchStatement lowers a switch to nested blocks. The innermost holds the tests,
// and each case's statements follow the block that its test leaves, so that they
// fall through to the next.
func (l *lowering) switchStatement(n syntax.Node, yields *yieldTarget) {
	at, condition := n.Span(), n.Field("condition")
	l.Statement(n.SpanBefore(n.Field("body")))
	subject := l.operand(condition)
	if _, isLocal := subject.Expr.(*ir.Local); !isLocal {
		subject.Expr = l.Save(subject.Expr)
	}
	var tests []ir.Stmt
	var entries []*ir.Label
	var bodies [][]ir.Stmt
	var otherwise *ir.Label
	end := l.InTarget(lower.SwitchTarget, "", func() {
		l.InScope(func() {
			for _, clause := range n.Field("body").Children() {
				entry := &ir.Label{}
				for _, label := range clause.Children() {
					if !label.Is("switch_label") {
						continue
					}
					l.Statement(label.Span())
					if isDefault(label) {
						otherwise = entry
						continue
					}
					tests = append(tests, &ir.If{Span: label.Span(), Cond: l.caseTest(label, subject), Then: []ir.Stmt{&ir.Break{Span: label.Span(), Label: entry}}})
				}
				entries, bodies = append(entries, entry), append(bodies, l.Collect(func() { l.caseBody(clause, yields) }))
			}
		})
	})
	switch {
	case otherwise != nil:
	case yields != nil && len(entries) > 0: // the compiler has checked that some case matches
		otherwise = entries[len(entries)-1]
	default:
		otherwise = end
	}
	inner := append(tests, &ir.Break{Span: condition.Span(), Label: otherwise})
	for i, entry := range entries {
		inner = append([]ir.Stmt{&ir.Block{Span: at, Label: entry, Body: inner}}, bodies[i]...)
	}
	l.Emit(&ir.Block{Span: at, Label: end, Body: inner})
}

func isDefault(label syntax.Node) bool {
	return slices.ContainsFunc(label.AllChildren(), func(n syntax.Node) bool { return n.Text() == "default" })
}

func (l *lowering) caseBody(clause syntax.Node, yields *yieldTarget) {
	if clause.IsError() {
		l.EmitOpaque(clause)
		return
	}
	for _, n := range clause.Children() {
		switch {
		case n.Is("switch_label"):
		case yields != nil && clause.Is("switch_rule") && n.Is("expression_statement"):
			l.Statement(n.Span())
			l.yield(n, n.Child(0))
		default:
			l.statement(n)
		}
	}
	if clause.Is("switch_rule") {
		l.Emit(&ir.Break{Span: clause.Span(), Label: l.BreakLabel("")})
	}
}

func (l *lowering) caseTest(label syntax.Node, subject operand) ir.Expr {
	at := label.Span()
	var test ir.Expr = lower.Bool(at, false)
	for i, n := range label.Children() {
		switch {
		case n.Is("guard"):
			test = lower.Binary(at, "and", test, l.expr(n.Child(0)))
		case i == 0:
			test = l.caseMatch(n, subject)
		default:
			test = lower.Binary(at, "or", test, l.caseMatch(n, subject))
		}
	}
	return test
}

func (l *lowering) caseMatch(n syntax.Node, subject operand) ir.Expr {
	at := n.Span()
	if n.Is("pattern") {
		return l.Sequence(at, func() ir.Expr { return l.pattern(n.Child(0), subject.Expr) })
	}
	value := l.operand(n)
	if n.Is("identifier") && subject.sort == unsorted {
		// An enum's constant is named without its type.
		class := lower.Primitive(at, "class_of", subject.Expr)
		value.Expr = firstDeclared(at, []ir.Expr{class}, n.Text(), value.Expr)
	}
	return l.equal(at, subject, value)
}

func (l *lowering) instanceOf(n syntax.Node) ir.Expr {
	x := l.Save(l.expr(n.Field("left")))
	if pattern := n.Field("pattern"); pattern.Exists() {
		return l.pattern(pattern, x)
	}
	return l.typePattern(n.Field("right"), n.Field("name"), x)
}

// pattern returns the test that x matches, which assigns the pattern's variables.
func (l *lowering) pattern(n syntax.Node, x ir.Expr) ir.Expr {
	at := n.Span()
	switch n.Kind() {
	case "underscore_pattern":
		return lower.Bool(at, true)
	case "type_pattern":
		return l.typePattern(n.Child(0), n.Child(1), x)
	case "record_pattern_component":
		// It may be of the component's own type, which also matches null.
		test := l.typePattern(n.Child(0), n.Child(1), x)
		return lower.Binary(at, "or", test, lower.Binary(at, "same", x, lower.Nil(at)))
	case "record_pattern":
		var test ir.Expr = &ir.IsType{Span: at, X: x, Type: &ir.Type{Kind: ir.NamedType, Name: l.typeValue(n.Child(0))}}
		for i, component := range n.Child(1).Children() {
			test = lower.Binary(at, "and", test, l.Sequence(at, func() ir.Expr {
				fields := field(at, lower.Primitive(at, "describe", l.typeValue(n.Child(0))), "fields")
				name := field(at, &ir.Index{Span: at, X: fields, Key: lower.Int(at, int64(i))}, "name")
				return l.pattern(component, l.Save(lower.Primitive(at, "get", x, name)))
			}))
		}
		return test
	}
	return l.Opaque(n)
}

func (l *lowering) typePattern(declared, name syntax.Node, x ir.Expr) ir.Expr {
	at := declared.Span()
	test := &ir.IsType{Span: at, X: x, Type: l.testedType(declared)}
	if !name.Exists() {
		return test
	}
	bind := lower.Define(name.Span(), l.declareVariable(name.Text(), declared, syntax.Node{}), x)
	return lower.Binary(at, "and", test, &ir.Sequence{Span: at, Stmts: []ir.Stmt{bind}, Result: lower.Bool(at, true)})
}
