package javascript

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

var predefinedTypes = map[string]ir.TypeKind{"string": ir.TextType, "number": ir.FloatType, "boolean": ir.BoolType}

// typeOf keeps of a declared type what frameworks read. TypeScript enforces none of it.
func (l *lowerer) typeOf(n syntax.Node) *ir.Type {
	if !n.Exists() || !l.Descend() {
		return nil
	}
	defer l.Ascend()
	switch n.Kind() {
	case "type_annotation", "parenthesized_type", "readonly_type":
		return l.typeOf(n.Child(0))
	case "predefined_type":
		return &ir.Type{Kind: predefinedTypes[n.Text()]}
	case "type_identifier", "nested_type_identifier":
		return &ir.Type{Kind: ir.NamedType, Name: l.typeName(n)}
	case "array_type":
		return &ir.Type{Kind: ir.ListType, Args: []*ir.Type{l.typeOf(n.Child(0))}}
	case "function_type":
		return &ir.Type{Kind: ir.FuncType}
	case "generic_type":
		generic := &ir.Type{Kind: ir.ListType}
		if name := n.Field("name"); name.Text() != "Array" {
			generic = &ir.Type{Kind: ir.NamedType, Name: l.typeName(name)}
		}
		for _, arg := range n.Field("type_arguments").Children() {
			generic.Args = append(generic.Args, l.typeOf(arg))
		}
		return generic
	case "union_type":
		present := slices.DeleteFunc(n.Children(), func(t syntax.Node) bool { return t.Text() == "null" || t.Text() == "undefined" })
		if len(present) == 1 {
			return l.typeOf(present[0])
		}
	}
	return &ir.Type{}
}

// typeName resolves a dotted name at the top level, where descriptions evaluate it.
func (l *lowerer) typeName(n syntax.Node) (name ir.Expr) {
	n.Walk(func(part syntax.Node) bool {
		switch {
		case !part.Is("identifier", "type_identifier", "property_identifier"):
		case name != nil:
			name = member(n.Span(), name, part.Text())
		default:
			l.InScope(func() {
				l.Bind(part.Text(), nil)
				name = l.name(part.Span(), part.Text())
			})
		}
		return true
	})
	if name == nil {
		return lower.Nil(n.Span())
	}
	return name
}

func decoratorsOf(n syntax.Node) []syntax.Node {
	return slices.DeleteFunc(n.Children(), func(c syntax.Node) bool { return !c.Is("decorator") })
}

func (l *lowerer) annotations(decorators []syntax.Node) (annotations []*ir.Annotation) {
	for _, decorator := range decorators {
		l.Statement(decorator.Span())
		annotation, name := &ir.Annotation{Span: decorator.Span()}, bare(decorator.Child(0))
		if name.Is("call_expression") {
			for _, arg := range name.Field("arguments").Children() {
				if arg.Is("spread_element") {
					arg = arg.Child(0)
				}
				annotation.Args = append(annotation.Args, ir.Arg{Value: l.detached(arg)})
			}
			name = name.Field("function")
		}
		annotation.Name = l.typeName(name)
		annotations = append(annotations, annotation)
	}
	return annotations
}

// detached lowers an expression that is evaluated outside any call, where no temporary can live.
func (l *lowerer) detached(n syntax.Node) (value ir.Expr) {
	at := n.Span()
	fn := &ir.Func{Span: at, Name: "<decorator>"}
	l.InFunc(fn, func() { l.within(context{}, func() { value = l.expr(n) }) })
	needsFrame := false
	ir.Inspect(value, func(node ir.Node) bool {
		if local, ok := node.(*ir.Local); ok && local.Var.Func == fn {
			needsFrame = true
		}
		return !needsFrame
	})
	if !needsFrame {
		return value
	}
	fn.Body = []ir.Stmt{&ir.Return{Span: at, Value: value}}
	return lower.Call(at, &ir.Closure{Span: at, Func: fn})
}
