package javascript

import (
	"path"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

var binaryOps = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "**": "pow",
	"&": "bitand", "|": "bitor", "^": "bitxor", "<<": "shl", ">>": "shr", ">>>": "shr",
	"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "&&": "and", "||": "or", "??": "coalesce",
}

// operate applies an operator. An unsigned shift first reads its operand as unsigned.
func operate(at ir.Span, operator string, x, y ir.Expr) ir.Expr {
	if operator == ">>>" {
		x = &ir.Convert{Span: x.Range(), X: x, Type: &ir.Type{Kind: ir.IntType, Bits: 32}}
	}
	return lower.Binary(at, binaryOps[operator], x, y)
}

// expr lowers an expression, and emits nothing. An absent one is nil.
func (l *lowerer) expr(n syntax.Node) ir.Expr {
	if !l.Descend() {
		return l.Opaque(n)
	}
	defer l.Ascend()
	return l.Sequence(n.Span(), func() ir.Expr { return l.value(bare(n)) })
}

func (l *lowerer) optional(n syntax.Node) ir.Expr {
	if !n.Exists() {
		return nil
	}
	return l.expr(n)
}

func (l *lowerer) value(n syntax.Node) ir.Expr {
	switch at := n.Span(); n.Kind() {
	case "", "null", "undefined":
		return lower.Nil(at)
	case "true", "false":
		return lower.Bool(at, n.Is("true"))
	case "number":
		return number(n)
	case "string":
		return lower.Text(at, stringValue(n))
	case "template_string":
		return l.template(n)
	case "regex":
		return builtin(at, "RegExp", lower.Text(at, n.Field("pattern").Text()), lower.Text(at, n.Field("flags").Text()))
	case "identifier", "shorthand_property_identifier":
		return l.name(at, n.Text())
	case "private_property_identifier":
		return lower.Text(at, n.Text())
	case "this", "super":
		return l.self(at)
	case "meta_property":
		return l.meta(n)
	case "array":
		return l.array(n)
	case "object":
		return l.object(n)
	case "function", "function_expression", "generator_function", "arrow_function":
		return l.functionValue(n)
	case "class":
		return l.classValue(n)
	case "member_expression", "subscript_expression", "call_expression":
		return l.chain(n, func(x ir.Expr) ir.Expr { return x })
	case "new_expression":
		return &ir.Call{Span: at, Fn: l.expr(n.Field("constructor")), Args: l.arguments(n.Field("arguments")), New: true}
	case "await_expression":
		return &ir.Await{Span: at, X: l.expr(n.Child(0))}
	case "yield_expression":
		return &ir.Yield{Span: at, X: l.expr(n.Child(0)), Each: n.Has("*")}
	case "unary_expression":
		return l.unary(n)
	case "binary_expression":
		return l.binary(n)
	case "ternary_expression":
		return &ir.Cond{Span: at, If: l.expr(n.Field("condition")), Then: l.expr(n.Field("consequence")), Else: l.expr(n.Field("alternative"))}
	case "assignment_expression":
		return l.assignment(n)
	case "augmented_assignment_expression":
		return l.compoundAssignment(n)
	case "update_expression":
		return l.update(n)
	case "sequence_expression":
		parts := n.Children()
		for _, part := range parts[:len(parts)-1] {
			l.effect(part)
		}
		return l.expr(parts[len(parts)-1])
	case "jsx_element", "jsx_self_closing_element":
		return l.element(n)
	case "jsx_expression":
		return l.expr(n.Child(0))
	}
	return l.Opaque(n)
}

func (l *lowerer) self(at ir.Span) ir.Expr {
	if l.this == nil {
		return l.name(at, "exports")
	}
	return lower.Local(at, l.this)
}

// meta lowers import.meta and new.target.
func (l *lowerer) meta(n syntax.Node) ir.Expr {
	at, file := n.Span(), projectRoot+l.File.Path
	if n.Has("new") {
		return lower.Primitive(at, "unknown", lower.Text(at, n.Text()))
	}
	return record(at,
		ir.Item{Name: "url", Value: lower.Text(at, "file://"+file)},
		ir.Item{Name: "filename", Value: lower.Text(at, file)},
		ir.Item{Name: "dirname", Value: lower.Text(at, path.Dir(file))},
		ir.Item{Name: "main", Value: lower.Primitive(at, "maybe")},
		ir.Item{Name: "env", Value: member(at, lower.Primitive(at, "lib", lower.Text(at, traits.Builtins+"process")), "env")})
}

func (l *lowerer) unary(n syntax.Node) ir.Expr {
	at, operand := n.Span(), bare(n.Field("argument"))
	if n.Has("delete") && operand.Is("member_expression", "subscript_expression") {
		l.Emit(l.property(operand, l.expr(operand.Field("object"))).remove(at))
		return lower.Bool(at, true)
	}
	switch x := l.expr(operand); n.Field("operator").Kind() {
	case "!":
		return &ir.Unary{Span: at, Op: "not", X: x}
	case "-":
		return &ir.Unary{Span: at, Op: "neg", X: x}
	case "~":
		return &ir.Unary{Span: at, Op: "bitnot", X: x}
	case "+":
		return builtin(at, "Number", x)
	case "typeof":
		return builtin(at, "@typeof", x)
	default:
		l.Emit(lower.Eval(x))
		return lower.Nil(at)
	}
}

func (l *lowerer) binary(n syntax.Node) ir.Expr {
	at, left, right := n.Span(), bare(n.Field("left")), bare(n.Field("right"))
	switch op := n.Field("operator").Kind(); op {
	case "===", "==":
		return l.equality(at, left, right, op == "===")
	case "!==", "!=":
		return lower.Not(l.equality(at, left, right, op == "!=="))
	case "instanceof":
		return lower.Primitive(at, "is", l.expr(left), l.expr(right))
	case "in":
		return builtin(at, "@in", l.expr(left), l.expr(right))
	default:
		if binaryOps[op] == "" {
			return l.Opaque(n)
		}
		return operate(at, op, l.expr(left), l.expr(right))
	}
}

func (l *lowerer) equality(at ir.Span, left, right syntax.Node, strict bool) ir.Expr {
	if left.Is("string") && right.Has("typeof") {
		left, right = right, left
	}
	switch {
	case left.Text() == "require.main" || right.Text() == "require.main":
		l.File.Program = true
		return lower.Primitive(at, "maybe")
	case left.Has("typeof") && right.Is("string") && stringValue(right) == "string":
		return &ir.IsType{Span: at, X: l.expr(left.Field("argument")), Type: &ir.Type{Kind: ir.TextType}}
	case isNil(left) || isNil(right):
		return lower.Binary(at, "same", l.expr(left), l.expr(right))
	case strict || left.Has("typeof"):
		return lower.Binary(at, "eq", l.expr(left), l.expr(right))
	}
	return builtin(at, "@loose_eq", l.expr(left), l.expr(right))
}

func (l *lowerer) array(n syntax.Node) ir.Expr {
	list := &ir.Composite{Span: n.Span(), Kind: ir.List}
	for _, element := range elementsOf(n) {
		list.Items = append(list.Items, l.item(element))
	}
	return list
}

func (l *lowerer) item(n syntax.Node) ir.Item {
	if n.Is("spread_element") {
		return ir.Item{Value: l.expr(n.Child(0)), Spread: true}
	}
	return ir.Item{Value: l.expr(n)}
}

// object lowers an object literal. One with accessors is the instance of a class that has them.
func (l *lowerer) object(n syntax.Node) ir.Expr {
	at := n.Span()
	object, accessors := record(at), &ir.Class{Span: at, Name: "Object"}
	for _, item := range n.Children() {
		switch {
		case item.Is("pair") && setsPrototype(item.Field("key")):
			object.Items = append(object.Items, ir.Item{Key: lower.Text(at, "@prototype"), Value: l.expr(item.Field("value"))})
		case item.Is("pair"):
			object.Items = append(object.Items, ir.Item{Key: l.key(item.Field("key")), Value: l.expr(item.Field("value"))})
		case item.Is("shorthand_property_identifier"):
			object.Items = append(object.Items, ir.Item{Key: l.key(item), Value: l.expr(item)})
		case item.Is("method_definition") && (item.Has("get") || item.Has("set")):
			accessors.Methods = append(accessors.Methods, l.method(item, accessors, nil))
		case item.Is("method_definition"):
			object.Items = append(object.Items, ir.Item{Key: l.key(item.Field("name")), Value: l.closure(item)})
		case item.Is("spread_element"):
			object.Items = append(object.Items, l.item(item))
		default:
			object.Items = append(object.Items, ir.Item{Value: l.Opaque(item), Spread: true})
		}
	}
	if len(accessors.Methods) == 0 {
		return object
	}
	return builtin(at, "@with_accessors", object, &ir.ClassValue{Span: at, Class: accessors})
}

// element lowers JSX to a call with the tag or component, its properties and its children.
func (l *lowerer) element(n syntax.Node) ir.Expr {
	at, opening := n.Span(), n
	children := lower.Collection(at, ir.List)
	if n.Is("jsx_element") {
		opening = n.Field("open_tag")
		for _, child := range n.Children() {
			if child.Is("jsx_element", "jsx_self_closing_element", "jsx_expression") {
				children.Items = append(children.Items, ir.Item{Value: l.expr(child)})
			}
		}
	}
	props := record(at, ir.Item{Name: "children", Value: children})
	for _, attribute := range opening.Fields("attribute") {
		switch {
		case attribute.Is("jsx_expression"):
			props.Items = append(props.Items, l.item(attribute.Child(0)))
		case attribute.Child(1).Exists():
			props.Items = append(props.Items, ir.Item{Name: attribute.Child(0).Text(), Value: l.expr(attribute.Child(1))})
		default:
			props.Items = append(props.Items, ir.Item{Name: attribute.Text(), Value: lower.Bool(at, true)})
		}
	}
	name := opening.Field("name")
	if tag := name.Text(); tag == "" || !name.Is("member_expression") && 'a' <= tag[0] && tag[0] <= 'z' {
		return builtin(at, "@jsx", lower.Text(at, tag), props)
	}
	return builtin(at, "@jsx", l.expr(name), props)
}
