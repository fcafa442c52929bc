package java

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

var operators = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "&": "bitand", "|": "bitor", "^": "bitxor", "<<": "shl", ">>": "shr",
	"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "&&": "and", "||": "or",
}

// operand is a lowered expression with its static sort.
type operand struct {
	ir.Expr
	sort sort
}

func (l *lowering) operand(n syntax.Node) operand { return operand{l.expr(n), l.sortOf(n)} }

// binary lowers a chain of operators from its left end, so that its length costs no depth.
func (l *lowering) binary(n syntax.Node) ir.Expr {
	chain := []syntax.Node{n}
	for left := n.Field("left"); left.Is("binary_expression") && left.Has("+"); left = left.Field("left") {
		chain = append(chain, left)
	}
	x := l.operand(chain[len(chain)-1].Field("left"))
	for i := len(chain) - 1; i >= 0; i-- {
		operator, y := chain[i].Field("operator").Text(), l.operand(chain[i].Field("right"))
		x = operand{l.apply(chain[i].Span(), operator, x, y), resultSort(operator, x.sort, y.sort)}
	}
	return x.Expr
}

func (l *lowering) apply(at ir.Span, operator string, x, y operand) ir.Expr {
	switch result := resultSort(operator, x.sort, y.sort); {
	case operator == "==":
		return l.equal(at, x, y)
	case operator == "!=", operator == "^" && result == boolean:
		return &ir.Unary{Span: at, Op: "not", X: l.equal(at, x, y)}
	case result == text:
		if joined, ok := x.Expr.(*ir.Concat); ok {
			return &ir.Concat{Span: at, Parts: append(joined.Parts, y.Expr)}
		}
		return &ir.Concat{Span: at, Parts: []ir.Expr{x.Expr, y.Expr}}
	case result == boolean && (operator == "&" || operator == "|"):
		return l.Sequence(at, func() ir.Expr {
			return lower.Binary(at, operators[operator+operator], l.Save(x.Expr), l.Save(y.Expr))
		})
	case operator == ">>>":
		return lower.Primitive(at, "number", x.Expr, y.Expr)
	case operators[operator] == "":
		return &ir.Opaque{Span: at, What: "operator", Uses: []ir.Expr{x.Expr, y.Expr}}
	case result != unsorted && (x.sort == char || y.sort == char):
		return lower.Binary(at, operators[operator], l.numeric(x.Expr, x.sort), l.numeric(y.Expr, y.sort))
	}
	return lower.Binary(at, operators[operator], x.Expr, y.Expr)
}

// equal compares two values. A char is compared with a number by its code point.
func (l *lowering) equal(at ir.Span, x, y operand) ir.Expr {
	switch {
	case x.sort == y.sort || x.sort != char && y.sort != char:
		return lower.Binary(at, "same", x.Expr, y.Expr)
	case x.sort == number || y.sort == number:
		return lower.Binary(at, "same", l.numeric(x.Expr, x.sort), l.numeric(y.Expr, y.sort))
	}
	return l.Sequence(at, func() ir.Expr {
		character, other := l.Save(x.Expr), l.Save(y.Expr)
		if y.sort == char {
			character, other = other, character
		}
		byCode := lower.Binary(at, "same", other, l.numeric(character, char))
		return &ir.Cond{Span: at, If: isKind(other, "int"), Then: byCode, Else: lower.Binary(at, "same", other, character)}
	})
}

func (l *lowering) unary(n syntax.Node) ir.Expr {
	x := l.operand(n.Field("operand"))
	if x.sort == char {
		x.Expr = l.numeric(x.Expr, char)
	}
	op := map[string]string{"!": "not", "-": "neg", "~": "bitnot"}[n.Field("operator").Text()]
	if op == "" {
		return x.Expr
	}
	return &ir.Unary{Span: n.Span(), Op: op, X: x.Expr}
}

// place lowers what is assigned to, so that it can be read and written without
// repeating its operands' effects. It is nil if n names no place.
func (l *lowering) place(n syntax.Node) ir.Expr {
	stable := func(x ir.Expr) ir.Expr {
		if _, isLocal := x.(*ir.Local); isLocal {
			return x
		}
		return l.Save(x)
	}
	for n.Is("parenthesized_expression") {
		n = n.Child(0)
	}
	if n.Is("field_access") {
		return l.selected(n, stable(l.receiver(n.Field("object"))))
	}
	switch target := l.expr(n).(type) {
	case *ir.Local, *ir.Global, *ir.Field:
		return target
	case *ir.Index:
		return &ir.Index{Span: target.Span, X: stable(target.X), Key: l.Save(target.Key)}
	}
	return nil
}

// assignment emits an assignment, increment or decrement. If its value is used, it returns that.
func (l *lowering) assignment(n syntax.Node, used bool) (result ir.Expr) {
	at, left := n.Span(), n.Child(0)
	target := operand{l.place(left), l.sortOf(left)}
	if target.Expr == nil {
		return l.Save(l.Opaque(n))
	}
	var value ir.Expr
	switch operator := strings.TrimSuffix(n.Field("operator").Text(), "="); {
	case n.Is("update_expression"):
		if operator = "-"; n.Has("++") {
			operator = "+"
		}
		if used && n.AllChildren()[0] == left {
			result = l.Save(target.Expr)
		}
		value = l.update(at, operator, target, operand{lower.Int(at, 1), number})
	case operator == "":
		value = l.exprAs(n.Field("right"), target.sort)
	default:
		value = l.update(at, operator, target, l.operand(n.Field("right")))
	}
	if _, isLocal := target.Expr.(*ir.Local); used && result == nil && isLocal {
		result = target.Expr // so that a test of the result is one of the variable
	} else if used && result == nil {
		value = l.Save(value)
		result = value
	}
	l.Emit(lower.Assign(at, target.Expr, value))
	return result
}

func (l *lowering) update(at ir.Span, operator string, target, by operand) ir.Expr {
	if target.sort != char {
		return l.apply(at, operator, target, by)
	}
	return lower.Primitive(at, "from_code", l.apply(at, operator, operand{l.numeric(target.Expr, char), number}, operand{l.numeric(by.Expr, by.sort), number}))
}

func (l *lowering) cast(n syntax.Node) ir.Expr {
	at, to, x := n.Span(), n.Field("type"), l.operand(n.Field("value"))
	t := l.typeOf(to)
	switch {
	case to.Text() == "char" && x.sort == unsorted:
		return l.Sequence(at, func() ir.Expr {
			saved := l.Save(x.Expr)
			return &ir.Cond{Span: at, If: isKind(saved, "int"), Then: lower.Primitive(at, "from_code", saved), Else: saved}
		})
	case to.Text() == "char" && x.sort == number:
		return lower.Primitive(at, "from_code", x.Expr)
	case sortOfType(to) == number:
		return &ir.Convert{Span: at, X: l.numeric(x.Expr, x.sort), Type: t}
	}
	// Any other cast changes no value: it only says what the value is.
	return l.Sequence(at, func() ir.Expr {
		saved := l.Save(x.Expr)
		saved.Var.Type = t
		return saved
	})
}
