package golang

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// composite lowers a literal. Its type is absent where only a named outer type tells it.
func (l *lowering) composite(at ir.Span, declared, body syntax.Node) ir.Expr {
	if !l.Descend() {
		return l.Opaque(body)
	}
	defer l.Ascend()
	if declared.Is("pointer_type") {
		return &ir.AddressOf{Span: at, X: l.composite(at, declared.Child(0), body)}
	}
	composite := &ir.Composite{Span: at, Kind: ir.Typed, Type: l.typeOf(declared)}
	var keyType, valueType syntax.Node
	switch declared.Kind() {
	case "slice_type", "array_type", "implicit_length_array_type":
		valueType = declared.Field("element")
	case "map_type":
		keyType, valueType = declared.Field("key"), declared.Field("value")
	}
	for _, element := range body.Children() {
		var item ir.Item
		if element.Is("keyed_element") {
			key := element.Child(0)
			if key.Child(0).Is("identifier") && !valueType.Exists() {
				item.Name = key.Text() // or the key of a named map
			}
			item.Key, element = l.element(key, keyType), element.Child(1)
		}
		item.Value = l.element(element, valueType)
		composite.Items = append(composite.Items, item)
	}
	switch {
	case isBytes(declared):
		composite.Kind, composite.Type = ir.List, nil
		for i := range composite.Items {
			composite.Items[i].Key = nil
		}
		return builtin(at, "@bytes", composite)
	case declared.Is("array_type") && composite.Items == nil:
		return l.zero(at, declared)
	}
	return composite
}

func (l *lowering) element(n, declared syntax.Node) ir.Expr {
	if body := n.Child(0); n.Is("literal_element") && body.Is("literal_value") {
		return l.composite(n.Span(), declared, body)
	}
	return l.expr(n)
}

// zero gives the zero value of a type.
func (l *lowering) zero(at ir.Span, declared syntax.Node) ir.Expr {
	if declared.Is("array_type") {
		return l.sized(at, declared, l.expr(declared.Field("length")))
	}
	return &ir.Zero{Span: at, Type: l.typeOf(declared)}
}

// sized gives a slice or array of length zero values.
func (l *lowering) sized(at ir.Span, declared syntax.Node, length ir.Expr) ir.Expr {
	if isBytes(declared) {
		return builtin(at, "@buffer", length)
	}
	return builtin(at, "@sized", length, &ir.Zero{Span: at, Type: l.typeOf(declared.Field("element"))})
}

// make lowers make(declared, sizes...).
func (l *lowering) make(at ir.Span, declared syntax.Node, sizes []syntax.Node) ir.Expr {
	return l.Sequence(at, func() ir.Expr {
		var made ir.Expr = &ir.Zero{Span: at, Type: l.exactType(declared), Make: true}
		for i, size := range sizes {
			switch {
			case i > 0 || size.Text() == "0" || declared.Is("map_type", "channel_type"):
				l.discard(size)
			case declared.Is("slice_type"):
				made = l.sized(at, declared, l.expr(size))
			default:
				made = builtin(at, "@grow", made, l.expr(size))
			}
		}
		return made
	})
}

// discard evaluates n for its effects, unless it is a literal.
func (l *lowering) discard(n syntax.Node) {
	if !n.Is("int_literal") {
		l.Emit(lower.Eval(l.expr(n)))
	}
}
