package golang

import (
	"go/constant"
	gotoken "go/token"
	"slices"
	"strconv"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

var binaryOps = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod",
	"&": "bitand", "|": "bitor", "^": "bitxor", "<<": "shl", ">>": "shr",
	"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "&&": "and", "||": "or",
}

var unaryOps = map[string]string{"!": "not", "-": "neg", "^": "bitnot"}

// expr lowers an expression, which the parser may have taken for a type.
func (l *lowering) expr(n syntax.Node) ir.Expr {
	if !l.Descend() {
		return l.Opaque(n)
	}
	defer l.Ascend()
	at := n.Span()
	switch n.Kind() {
	case "identifier", "type_identifier", "package_identifier":
		return l.name(n)
	case "nil", "true", "false", "iota":
		return l.keyword(n)
	case "int_literal", "float_literal", "imaginary_literal", "rune_literal":
		return number(n)
	case "interpreted_string_literal", "raw_string_literal":
		return lower.Text(at, unquote(n.Text()))
	case "parenthesized_expression", "parenthesized_type", "literal_element", "type_elem":
		return l.expr(n.Child(0))
	case "selector_expression", "qualified_type":
		return l.selector(n)
	case "index_expression":
		return l.index(n, n.Field("operand"), n.Field("index"))
	case "generic_type":
		return l.index(n, n.Field("type"), n.Field("type_arguments").Child(0))
	case "type_instantiation_expression":
		return l.index(n, n.Child(0), n.Child(1))
	case "slice_expression":
		return &ir.Slice{Span: at, X: l.expr(n.Field("operand")), Low: l.optional(n.Field("start")), High: l.optional(n.Field("end"))}
	case "pointer_type":
		return &ir.Deref{Span: at, X: l.expr(n.Child(0))}
	case "unary_expression":
		return l.unary(n)
	case "binary_expression":
		if text, ok := joinedLiterals(n); ok {
			return lower.Text(at, text)
		}
		return binary(at, n.Field("operator").Text(), l.expr(n.Field("left")), l.expr(n.Field("right")))
	case "call_expression":
		return l.call(n, n.Field("function"), n.Field("arguments").Children())
	case "type_conversion_expression":
		return l.call(n, n.Field("type"), []syntax.Node{n.Field("operand")})
	case "type_assertion_expression":
		return &ir.Convert{Span: at, X: l.expr(n.Field("operand")), Type: l.exactType(n.Field("type"))}
	case "composite_literal":
		return l.composite(at, n.Field("type"), n.Field("body"))
	case "func_literal":
		return l.closure(n)
	}
	return l.Opaque(n)
}

func (l *lowering) optional(n syntax.Node) ir.Expr {
	if !n.Exists() {
		return nil
	}
	return l.expr(n)
}

func (l *lowering) exprs(nodes []syntax.Node) []ir.Expr {
	var all []ir.Expr
	for _, n := range nodes {
		all = append(all, l.expr(n))
	}
	return all
}

// several lowers an expression whose value goes to count targets.
func (l *lowering) several(n syntax.Node, count int) ir.Expr {
	value := l.expr(n)
	switch e := value.(type) {
	case *ir.Index:
		e.CommaOK = count == 2
	case *ir.Convert:
		e.CommaOK = count == 2
	case *ir.Receive:
		e.CommaOK = count == 2
	}
	return value
}

// tuple gives nil for no values, and a single one as it is.
func tuple(at ir.Span, values []ir.Expr) ir.Expr {
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	return lower.Collection(at, ir.Tuple, values...)
}

// keyword lowers a predeclared constant, whose name a program may reuse.
func (l *lowering) keyword(n syntax.Node) ir.Expr {
	switch {
	case !l.predeclared(n.Text()):
		return l.name(n)
	case n.Is("nil"):
		return lower.Nil(n.Span())
	case n.Is("iota"):
		return lower.Int(n.Span(), l.iota)
	}
	return lower.Bool(n.Span(), n.Is("true"))
}

var numberTokens = map[string]gotoken.Token{
	"int_literal": gotoken.INT, "float_literal": gotoken.FLOAT, "imaginary_literal": gotoken.IMAG, "rune_literal": gotoken.CHAR,
}

func number(n syntax.Node) ir.Expr {
	value := constant.MakeFromLiteral(n.Text(), numberTokens[n.Kind()], 0)
	switch value.Kind() {
	case constant.Int:
		if whole, exact := constant.Int64Val(value); exact && n.Is("rune_literal") {
			return &ir.Const{Span: n.Span(), Kind: ir.CharConst, Int: whole, Text: string(rune(whole))}
		} else if exact {
			return lower.Int(n.Span(), whole)
		}
	case constant.Float:
		real, _ := constant.Float64Val(value)
		return &ir.Const{Span: n.Span(), Kind: ir.FloatConst, Float: real}
	}
	return lower.Primitive(n.Span(), "number", lower.Text(n.Span(), n.Text()))
}

func unquote(literal string) string {
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return strings.Trim(literal, "\"`")
}

// joinedLiterals folds "a" + "b" + ..., which may be too long to nest.
func joinedLiterals(n syntax.Node) (text string, ok bool) {
	var parts []string
	for ; n.Is("binary_expression") && n.Has("+") && isString(n.Field("right")); n = n.Field("left") {
		parts = append(parts, unquote(n.Field("right").Text()))
	}
	if !isString(n) {
		return "", false
	}
	slices.Reverse(parts)
	return unquote(n.Text()) + strings.Join(parts, ""), true
}

func isString(n syntax.Node) bool { return n.Is("interpreted_string_literal", "raw_string_literal") }

func binary(at ir.Span, operator string, x, y ir.Expr) ir.Expr {
	if operator == "&^" {
		return lower.Binary(at, "bitand", x, &ir.Unary{Span: y.Range(), Op: "bitnot", X: y})
	}
	if op, ok := binaryOps[operator]; ok {
		return lower.Binary(at, op, x, y)
	}
	return &ir.Opaque{Span: at, What: "operator " + operator, Uses: []ir.Expr{x, y}}
}

func (l *lowering) unary(n syntax.Node) ir.Expr {
	at, operator, x := n.Span(), n.Field("operator").Text(), l.expr(n.Field("operand"))
	switch operator {
	case "&":
		return &ir.AddressOf{Span: at, X: x}
	case "*":
		return &ir.Deref{Span: at, X: x}
	case "<-":
		return &ir.Receive{Span: at, Chan: x}
	case "!", "-", "^":
		return &ir.Unary{Span: at, Op: unaryOps[operator], X: x}
	}
	return x
}

func (l *lowering) selector(n syntax.Node) ir.Expr {
	field := &ir.Field{Span: n.Span(), Name: n.Child(1).Text()}
	switch operand := n.Child(0); {
	case operand.Is("identifier", "package_identifier"):
		field.X = l.qualifier(operand)
	case operand.Is("parenthesized_expression") && l.isType(operand) && operand.Child(0).Has("*"):
		field.X = l.expr(operand.Child(0).Child(0)) // (*T).Method
	default:
		field.X = l.expr(operand)
	}
	return field
}

// index lowers x[key], which is also how a generic function is instantiated.
func (l *lowering) index(n, x, key syntax.Node) ir.Expr {
	for key.Is("type_elem") {
		key = key.Child(0)
	}
	if l.isType(key) || l.isType(x) || l.Lookup(x.Text()) == nil && l.declared[x.Text()] == "function_declaration" {
		return l.expr(x)
	}
	if l.mayBeGlobal(x) && l.declared[x.Text()] == "" && l.mayBeGlobal(key) {
		return builtin(n.Span(), "@instantiate", l.expr(x), l.expr(key))
	}
	return &ir.Index{Span: n.Span(), X: l.expr(x), Key: l.expr(key)}
}

// mayBeGlobal reports whether n could name a function or type of some package.
func (l *lowering) mayBeGlobal(n syntax.Node) bool {
	switch n.Kind() {
	case "identifier", "type_identifier":
		return l.Lookup(n.Text()) == nil && !strings.HasSuffix(l.declared[n.Text()], "_spec")
	case "selector_expression", "qualified_type":
		return l.Lookup(n.Child(0).Text()) == nil && l.imports[n.Child(0).Text()] != nil
	case "pointer_type", "unary_expression":
		return n.Has("*") && l.mayBeGlobal(n.Child(0))
	}
	return false
}
