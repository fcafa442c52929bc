package python

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// subject makes an expression for the value that a pattern is matched against.
type subject func() ir.Expr

func (l *lowerer) matchStmt(n syntax.Node) {
	body := n.Field("body")
	l.Statement(n.SpanBefore(body))
	l.cases(body.Fields("alternative"), l.once(l.oneOrTuple(n, n.Fields("subject"))), n.Span())
}

func (l *lowerer) cases(clauses []syntax.Node, value subject, whole ir.Span) {
	if len(clauses) == 0 {
		return
	}
	if !l.Descend() {
		for _, rest := range clauses {
			l.EmitOpaque(rest)
		}
		return
	}
	defer l.Ascend()
	clause := clauses[0]
	body := clause.Field("consequence")
	header := clause.SpanBefore(body)
	l.Statement(header)
	patterns := slices.DeleteFunc(parts(clause), func(p syntax.Node) bool { return !p.Is("case_pattern") })
	var test ir.Expr
	if len(patterns) == 1 && !clause.Has(",") {
		test = l.pattern(patterns[0], value)
	} else {
		test = l.sequencePattern(header, patterns, value)
	}
	if guard := clause.Field("guard"); guard.Exists() {
		test = both(header, test, l.expr(part(guard, 0)))
	}
	l.Emit(&ir.If{
		Span: ir.Span{Line: header.Line, Col: header.Col, EndLine: whole.EndLine, EndCol: whole.EndCol},
		Cond: test,
		Then: l.block(body),
		Else: l.Collect(func() { l.cases(clauses[1:], value, whole) }),
	})
}

func both(at ir.Span, x, y ir.Expr) ir.Expr { return lower.Binary(at, "and", x, y) }

// pattern returns the test of a pattern, which also binds what the pattern captures.
func (l *lowerer) pattern(n syntax.Node, value subject) ir.Expr {
	if !l.Descend() {
		return l.Opaque(n)
	}
	defer l.Ascend()
	switch at := n.Span(); {
	case n.Text() == "_":
		return lower.Bool(at, true)
	case n.Is("case_pattern"):
		return l.pattern(n.AllChildren()[len(n.AllChildren())-1], value)
	case isCapture(n):
		return l.capture(n.Child(0), value())
	case n.Is("splat_pattern"):
		return l.capture(n.Child(0), value())
	case n.Is("as_pattern"):
		return both(at, l.pattern(part(n, 0), value), l.capture(part(n, 1), value()))
	case n.Is("union_pattern"):
		test := l.pattern(part(n, 0), value)
		for _, alternative := range n.AllChildren()[1:] {
			if alternative != part(n, 0) && !alternative.Is("|", "-", "line_continuation") {
				test = lower.Binary(at, "or", test, l.pattern(alternative, value))
			}
		}
		return test
	case bare(n) != n:
		return l.pattern(bare(n), value)
	case n.Is("list_pattern", "tuple_pattern"):
		return l.sequencePattern(at, parts(n), value)
	case n.Is("dict_pattern"):
		return l.mappingPattern(n, value)
	case n.Is("class_pattern"):
		return l.classPattern(n, value)
	default:
		return lower.Binary(at, "eq", value(), l.patternValue(n))
	}
}

func isCapture(n syntax.Node) bool {
	return n.Is("dotted_name") && !n.Has(".") && !n.Parent().Is("class_pattern")
}

// captureNames returns the variables that a pattern binds.
func captureNames(pattern syntax.Node) []string {
	var names []string
	pattern.Walk(func(n syntax.Node) bool {
		if parent := n.Parent(); n.Is("identifier") && (isCapture(parent) || parent.Is("splat_pattern", "as_pattern")) {
			names = append(names, n.Text())
		}
		return true
	})
	return names
}

// capture binds name, if there is one, and is true.
func (l *lowerer) capture(name syntax.Node, value ir.Expr) ir.Expr {
	if !name.Exists() {
		return lower.Bool(value.Range(), true)
	}
	return l.Sequence(name.Span(), func() ir.Expr {
		l.assign(name.Span(), name, value)
		return lower.Bool(name.Span(), true)
	})
}

// patternValue lowers a literal or a dotted name in a pattern.
func (l *lowerer) patternValue(n syntax.Node) ir.Expr {
	at := n.Span()
	switch n.Kind() {
	case "dotted_name":
		value := l.expr(part(n, 0))
		for _, member := range parts(n)[1:] {
			value = &ir.Field{Span: at, X: value, Name: member.Text()}
		}
		return value
	case "complex_pattern":
		return builtin(at, "@number", lower.Text(at, n.Text()))
	}
	siblings := n.Parent().AllChildren()
	if i := slices.Index(siblings, n); i > 0 && siblings[i-1].Is("-") {
		return negate(at, l.expr(n))
	}
	return l.expr(n)
}

// subpattern matches a part of the subject, which is evaluated once.
func (l *lowerer) subpattern(n syntax.Node, value ir.Expr) ir.Expr {
	return l.Sequence(n.Span(), func() ir.Expr { return l.pattern(n, l.once(value)) })
}

func (l *lowerer) sequencePattern(at ir.Span, elements []syntax.Node, value subject) ir.Expr {
	star := slices.IndexFunc(elements, func(n syntax.Node) bool { return n.Has("splat_pattern") })
	comparison, count := "eq", len(elements)
	if star >= 0 {
		comparison, count = "ge", count-1
	}
	fits := lower.Binary(at, comparison, builtin(at, "len", value()), lower.Int(at, int64(count)))
	test := both(at, builtin(at, "@is_sequence", value()), fits)
	for i, element := range elements {
		test = both(at, test, l.subpattern(element, elementAt(element.Span(), value(), i, star, len(elements))))
	}
	return test
}

func (l *lowerer) mappingPattern(n syntax.Node, value subject) ir.Expr {
	at, keys, patterns := n.Span(), n.Fields("key"), n.Fields("value")
	var test ir.Expr = builtin(at, "@is_mapping", value())
	for i, key := range keys[:min(len(keys), len(patterns))] {
		test = both(at, test, lower.Binary(at, "in", l.patternValue(key), value()))
		test = both(at, test, l.subpattern(patterns[i], &ir.Index{Span: key.Span(), X: value(), Key: l.patternValue(key)}))
	}
	if rest := n.ChildOf("splat_pattern"); rest.Exists() {
		test = both(at, test, l.pattern(rest, value))
	}
	return test
}

func (l *lowerer) classPattern(n syntax.Node, value subject) ir.Expr {
	at := n.Span()
	var test ir.Expr = builtin(at, "isinstance", value(), l.patternValue(part(n, 0)))
	for i, argument := range parts(n)[1:] {
		inner, alias := argument.Child(0), syntax.Node{}
		if inner.Is("as_pattern") && inner.Child(0).Has("keyword_pattern") { // C(x=p as alias) captures x
			inner, alias = inner.Child(0).Child(0), part(inner, 1)
		}
		if !inner.Is("keyword_pattern") {
			test = both(at, test, l.subpattern(argument, builtin(at, "@positional", value(), lower.Int(at, int64(i)))))
			continue
		}
		member := func() ir.Expr { return &ir.Field{Span: inner.Span(), X: value(), Name: inner.Child(0).Text()} }
		tokens := inner.AllChildren()
		test = both(at, test, l.subpattern(tokens[len(tokens)-1], member()))
		if alias.Exists() {
			test = both(at, test, l.capture(alias, member()))
		}
	}
	return test
}
