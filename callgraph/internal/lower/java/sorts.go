package java

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// sort is as much of a static type as decides what an operator does.
type sort uint8

const (
	unsorted sort = iota
	char
	number
	text
	boolean
	chars // an array of them
)

var typeSorts = map[string]sort{
	"char": char, "Character": char, "char[]": chars, "String": text, "boolean": boolean, "Boolean": boolean,
	"byte": number, "short": number, "int": number, "long": number, "float": number, "double": number,
}

// resultSorts are those of the library's commonest methods.
var resultSorts = map[string]sort{"charAt": char, "toCharArray": chars, "length": number, "size": number, "indexOf": number, "toString": text}

func sortOfType(n syntax.Node) sort { return typeSorts[n.Text()] }

func (m member) sort() sort {
	if m.declarator.Field("dimensions").Exists() {
		return unsorted
	}
	return sortOfType(m.declaration.Field("type"))
}

// sortOf tells what the file alone says of an expression's type.
func (l *lowering) sortOf(n syntax.Node) sort {
	s, ok := l.sorted[n]
	if !ok && l.Descend() {
		s = l.inferSort(n)
		l.sorted[n] = s
		l.Ascend()
	}
	return s
}

func (l *lowering) inferSort(n syntax.Node) sort {
	switch n.Kind() {
	case "character_literal":
		return char
	case "string_literal":
		return text
	case "true", "false", "instanceof_expression":
		return boolean
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal", "decimal_floating_point_literal":
		return number
	case "parenthesized_expression", "update_expression", "assignment_expression":
		return l.sortOf(n.Child(0))
	case "cast_expression":
		return sortOfType(n.Field("type"))
	case "unary_expression":
		if n.Has("!") {
			return boolean
		}
		return number
	case "identifier":
		if v := l.Lookup(n.Text()); v != nil {
			return l.sorts[v]
		}
		return l.fieldSort(n.Text())
	case "field_access":
		if n.Field("object").Is("this") {
			return l.fieldSort(n.Field("field").Text())
		}
	case "method_invocation":
		if n.Field("object").Exists() {
			return resultSorts[n.Field("name").Text()]
		}
	case "array_access":
		if l.sortOf(n.Field("array")) == chars {
			return char
		}
	case "ternary_expression":
		if s := l.sortOf(n.Field("consequence")); s == l.sortOf(n.Field("alternative")) {
			return s
		}
	case "binary_expression":
		return resultSort(n.Field("operator").Text(), l.sortOf(n.Field("left")), l.sortOf(n.Field("right")))
	}
	return unsorted
}

func (l *lowering) fieldSort(name string) sort {
	for _, e := range l.enclosingClasses(ir.Span{}) {
		if m, ok := e.class.member(name, false); ok {
			return m.sort()
		}
	}
	return unsorted
}

func resultSort(operator string, x, y sort) sort {
	switch operator {
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return boolean
	case "+", "&", "|", "^":
		switch {
		case x == text || y == text:
			return text
		case x == boolean || y == boolean:
			return boolean
		case operator == "+" && (x == unsorted || y == unsorted), x == unsorted && y == unsorted:
			return unsorted
		}
	}
	return number
}

// exprAs lowers an expression whose value goes where a sort is declared.
func (l *lowering) exprAs(n syntax.Node, wanted sort) ir.Expr {
	switch x, given := l.expr(n), l.sortOf(n); {
	case wanted == number && given == char:
		return l.numeric(x, given)
	case wanted == char && given == number:
		return lower.Primitive(n.Span(), "from_code", x)
	default:
		return x
	}
}

// numeric gives an operand as a number: a char becomes its code point.
func (l *lowering) numeric(x ir.Expr, s sort) ir.Expr {
	at := x.Range()
	switch literal, isLiteral := x.(*ir.Const); {
	case s == char && isLiteral:
		return lower.Int(at, literal.Int)
	case s == char:
		return lower.Primitive(at, "char_code", x)
	case s != unsorted:
		return x
	}
	return l.Sequence(at, func() ir.Expr {
		saved := l.Save(x)
		return &ir.Cond{Span: at, If: isKind(saved, "text"), Then: lower.Primitive(at, "char_code", saved), Else: saved}
	})
}
