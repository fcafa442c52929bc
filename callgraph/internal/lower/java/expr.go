package java

import (
	"strconv"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowering) expr(n syntax.Node) ir.Expr {
	if n.IsError() || !l.Descend() {
		return l.Opaque(n)
	}
	defer l.Ascend()
	if character := l.characters[n]; character != nil {
		return lower.Local(n.Span(), character)
	}
	switch at := n.Span(); n.Kind() {
	case "identifier":
		return l.variable(at, n.Text())
	case "this":
		return l.this(at, "")
	case "null_literal":
		return lower.Nil(at)
	case "true", "false":
		return lower.Bool(at, n.Is("true"))
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		return integer(n)
	case "decimal_floating_point_literal", "hex_floating_point_literal":
		return float(n)
	case "character_literal":
		return character(n)
	case "string_literal":
		return stringLiteral(n)
	case "class_literal":
		return l.typeValue(n.Child(0))
	case "parenthesized_expression":
		return l.expr(n.Child(0))
	case "field_access":
		return l.fieldAccess(n)
	case "array_access":
		return &ir.Index{Span: at, X: l.expr(n.Field("array")), Key: l.exprAs(n.Field("index"), number)}
	case "method_invocation":
		return l.invocation(n)
	case "object_creation_expression":
		return l.Sequence(at, func() ir.Expr { return l.creation(n) })
	case "array_creation_expression":
		return l.arrayCreation(n)
	case "array_initializer", "element_value_array_initializer":
		return lower.Collection(at, ir.List, l.exprs(n.Children())...)
	case "annotation", "marker_annotation":
		return l.nestedAnnotation(n)
	case "unary_expression":
		return l.unary(n)
	case "binary_expression":
		return l.binary(n)
	case "ternary_expression":
		return &ir.Cond{Span: at, If: l.expr(n.Field("condition")), Then: l.expr(n.Field("consequence")), Else: l.expr(n.Field("alternative"))}
	case "assignment_expression", "update_expression":
		return l.Sequence(at, func() ir.Expr { return l.assignment(n, true) })
	case "cast_expression":
		return l.cast(n)
	case "instanceof_expression":
		return l.Sequence(at, func() ir.Expr { return l.instanceOf(n) })
	case "lambda_expression":
		return l.lambda(n)
	case "method_reference":
		return l.methodReference(n)
	case "switch_expression":
		return l.Sequence(at, func() ir.Expr { return l.switchExpression(n) })
	}
	return l.Opaque(n)
}

func (l *lowering) exprs(nodes []syntax.Node) (lowered []ir.Expr) {
	for _, n := range nodes {
		lowered = append(lowered, l.expr(n))
	}
	return lowered
}

func (l *lowering) arguments(list syntax.Node) (args []ir.Arg) {
	for _, x := range l.exprs(list.Children()) {
		args = append(args, ir.Arg{Value: x})
	}
	return args
}

// receiver lowers what a field is selected from. For fields, super is this in another scope.
func (l *lowering) receiver(n syntax.Node) ir.Expr {
	if n.Is("super") {
		return l.this(n.Span(), "")
	}
	return l.qualifier(n)
}

func (l *lowering) fieldAccess(n syntax.Node) ir.Expr {
	at, object, name := n.Span(), n.Field("object"), n.Field("field").Text()
	switch {
	case name == "":
		return l.Opaque(n)
	case name == "this":
		_, class := cutLast(dotted(object))
		return l.this(at, class)
	case l.namesType(n):
		return qualified(at, dotted(n))
	case name == "length":
		return l.Sequence(at, func() ir.Expr {
			x := l.Save(l.receiver(object))
			own := lower.Binary(at, "and", isKind(x, "object"), declares(at, x, name))
			return &ir.Cond{Span: at, If: own, Then: field(at, x, name), Else: lower.Primitive(at, "len", x)}
		})
	}
	return l.selected(n, l.receiver(object))
}

// selected is the field of x that a field access names.
func (l *lowering) selected(n syntax.Node, x ir.Expr) *ir.Field {
	f := field(n.Span(), x, n.Field("field").Text())
	if object := n.Field("object"); object.Is("this", "super") && l.within != nil {
		l.scoped(f).Scope.Super = object.Is("super")
	}
	return f
}

func (l *lowering) invocation(n syntax.Node) ir.Expr {
	object, name := n.Field("object"), n.Field("name")
	at := n.Span()
	at.EndLine, at.EndCol = name.Span().EndLine, name.Span().EndCol
	var callee ir.Expr
	switch {
	case name.Text() == "":
		return l.Opaque(n)
	case !object.Exists():
		callee = l.member(at, name.Text(), true)
	case n.Has("super"):
		callee = &ir.Super{Span: at, Self: l.this(at, ""), Name: name.Text()}
	default:
		callee = l.methodOf(at, l.qualifier(object), name.Text())
	}
	return &ir.Call{Span: n.Span(), Fn: callee, Args: l.arguments(n.Field("arguments"))}
}

func (l *lowering) creation(n syntax.Node) ir.Expr {
	at, created := n.Span(), n.Field("type")
	if n.AllChildren()[0].Is("new") {
		call := l.instantiate(n, l.typeValue(created))
		l.passOuter(call, l.findClass(dotted(created)))
		return call
	}
	outer := l.Save(l.expr(n.Child(0)))
	call := l.instantiate(n, field(at, outer, dotted(created)))
	call.Args = append(call.Args, ir.Arg{Name: outerField, Value: outer})
	return call
}

// instantiate constructs an instance of a class or, if n has a body, of a new subclass.
func (l *lowering) instantiate(n syntax.Node, class ir.Expr) *ir.Call {
	if n.Has("class_body") {
		l.anonymous++
		c := newClass(n, l.within.class.name+"$"+strconv.Itoa(l.anonymous), nil)
		c.base = class
		l.defineLocal(c)
		class = c.value(n.Span())
	}
	return &ir.Call{Span: n.Span(), Fn: class, Args: l.arguments(n.Field("arguments")), New: true}
}

// maxSpelledArray is the longest new array whose elements are told apart.
const maxSpelledArray = 32

func (l *lowering) arrayCreation(n syntax.Node) ir.Expr {
	if value := n.Field("value"); value.Exists() {
		return l.expr(value)
	}
	at, dimensions := n.Span(), n.Fields("dimensions")
	return l.Sequence(at, func() ir.Expr {
		var array ir.Expr = &ir.Zero{Span: at, Type: l.typeOf(n.Field("type"))}
		for i := len(dimensions) - 1; i >= 0; i-- {
			if !dimensions[i].Is("dimensions_expr") {
				array = lower.Nil(at)
				continue
			}
			size := l.expr(dimensions[i].Child(-1))
			if known, ok := size.(*ir.Const); ok && known.Int <= maxSpelledArray && i == 0 {
				list := lower.Collection(at, ir.List)
				for range known.Int {
					list.Items = append(list.Items, ir.Item{Value: array})
				}
				return list
			}
			array = lower.Primitive(at, "many", array, l.Save(size))
		}
		return array
	})
}
