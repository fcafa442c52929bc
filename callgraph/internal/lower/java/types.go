package java

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

var primitiveTypes = map[string]ir.Type{
	"byte": {Kind: ir.IntType, Bits: -8}, "short": {Kind: ir.IntType, Bits: -16},
	"int": {Kind: ir.IntType, Bits: -32}, "long": {Kind: ir.IntType, Bits: -64},
	"float": {Kind: ir.FloatType}, "double": {Kind: ir.FloatType}, "boolean": {Kind: ir.BoolType}, "char": {Kind: ir.TextType},
}

// boxes are the library's types whose values are plain data, with the primitive type of each.
var boxes = map[string]string{
	"Byte": "byte", "Short": "short", "Integer": "int", "Long": "long", "Float": "float", "Double": "double",
	"Boolean": "boolean", "Character": "char", "String": "char",
}

// shapes are the library's types that say no more of a value than its form.
var shapes = map[string]ir.TypeKind{
	"Object": ir.AnyType, "CharSequence": ir.AnyType, "Serializable": ir.AnyType, "Comparable": ir.AnyType,
	"List": ir.ListType, "ArrayList": ir.ListType, "LinkedList": ir.ListType,
	"Map": ir.MapType, "HashMap": ir.MapType, "LinkedHashMap": ir.MapType,
}

// standardName returns the simple name of a type, unless it is known not to be the standard library's.
func (l *lowering) standardName(name string) string {
	if l.findClass(name) != nil {
		return ""
	}
	if imported := l.imports[name]; imported != "" {
		name = imported
	}
	switch owner, simple := cutLast(name); owner {
	case "", "java.lang", "java.util", "java.io":
		return simple
	}
	return ""
}

// declaredType lowers the type of a declaration, whose name may be followed by dimensions.
func (l *lowering) declaredType(n, dimensions syntax.Node) *ir.Type {
	return l.arrayOf(n, strings.Count(dimensions.Text(), "["))
}

func (l *lowering) arrayOf(element syntax.Node, rank int) *ir.Type {
	switch {
	case rank == 0:
		return l.typeOf(element)
	case rank == 1 && (element.Text() == "byte" || element.Text() == "char"):
		return &ir.Type{} // text, or a list
	}
	return &ir.Type{Kind: ir.ListType, Args: []*ir.Type{l.arrayOf(element, rank-1)}}
}

func (l *lowering) typeOf(n syntax.Node) *ir.Type {
	if !n.Exists() || n.Text() == "var" || !l.Descend() {
		return nil
	}
	defer l.Ascend()
	if primitive, ok := primitiveTypes[n.Text()]; ok {
		return &primitive
	}
	switch n.Kind() {
	case "array_type":
		return l.declaredType(n.Field("element"), n.Field("dimensions"))
	case "annotated_type":
		return l.typeOf(n.Child(-1))
	case "wildcard":
		if n.Has("extends") {
			return l.typeOf(n.Child(-1))
		}
	case "type_identifier", "scoped_type_identifier", "generic_type":
		return l.referenceType(n)
	}
	return &ir.Type{}
}

func (l *lowering) referenceType(n syntax.Node) *ir.Type {
	name := dotted(n)
	if first, _, _ := strings.Cut(name, "."); l.Lookup(typeKey(first)) != nil || l.isTypeParameter(name) {
		return &ir.Type{}
	}
	standard := l.standardName(name)
	if primitive, ok := primitiveTypes[boxes[standard]]; ok {
		primitive.Name = qualified(n.Span(), "java.lang."+standard)
		return &primitive
	}
	t := &ir.Type{Kind: ir.NamedType}
	if kind, ok := shapes[standard]; ok {
		t.Kind = kind
	}
	if t.Kind != ir.AnyType {
		t.Name = l.typeName(n.Span(), name)
	}
	for _, arg := range n.ChildOf("type_arguments").Children() {
		t.Args = append(t.Args, l.typeOf(arg))
	}
	return t
}

func (l *lowering) isTypeParameter(name string) bool {
	for _, e := range l.enclosingClasses(ir.Span{}) {
		for _, parameter := range e.class.node.Field("type_parameters").Children() {
			if parameter.ChildOf("type_identifier").Text() == name {
				return true
			}
		}
	}
	return false
}

// testedType is a type as a run-time test means it.
func (l *lowering) testedType(n syntax.Node) *ir.Type {
	switch t := l.typeOf(n); {
	case t == nil:
		return &ir.Type{}
	case n.Is("array_type") && t.Kind != ir.AnyType, t.Name != nil && t.Kind != ir.ListType && t.Kind != ir.MapType:
		return t
	}
	if l.standardName(dotted(n)) == "Object" {
		return &ir.Type{}
	}
	return &ir.Type{Kind: ir.NamedType, Name: l.typeValue(n)}
}

// typeValue evaluates a type to a class or a library's name.
func (l *lowering) typeValue(n syntax.Node) ir.Expr {
	if n.Is("type_identifier", "scoped_type_identifier", "generic_type", "annotated_type", "identifier", "scoped_identifier") {
		return l.typeName(n.Span(), dotted(n))
	}
	return &ir.Global{Span: n.Span(), Name: n.Text()}
}

func modifiers(declaration syntax.Node) syntax.Node { return declaration.ChildOf("modifiers") }

func annotationsOf(declaration syntax.Node) (found []syntax.Node) {
	for _, n := range modifiers(declaration).Children() {
		if n.Is("annotation", "marker_annotation") {
			found = append(found, n)
		}
	}
	return found
}

// annotations lowers those of a declaration. They see no instance.
func (l *lowering) annotations(declaration syntax.Node) (lowered []*ir.Annotation) {
	within := l.within
	l.within = withoutInstances(within)
	for _, n := range annotationsOf(declaration) {
		lowered = append(lowered, &ir.Annotation{Span: n.Span(), Name: l.typeValue(n.Field("name")), Args: l.annotationArguments(n)})
	}
	l.within = within
	return lowered
}

func withoutInstances(ctx *context) *context {
	if ctx == nil {
		return nil
	}
	return &context{class: ctx.class, outer: withoutInstances(ctx.outer)}
}

func (l *lowering) annotationArguments(n syntax.Node) (args []ir.Arg) {
	for _, arg := range n.Field("arguments").Children() {
		if arg.Is("element_value_pair") {
			args = append(args, ir.Arg{Name: arg.Field("key").Text(), Value: l.expr(arg.Field("value"))})
		} else {
			args = append(args, ir.Arg{Name: "value", Value: l.expr(arg)})
		}
	}
	return args
}

// nestedAnnotation is an annotation that is the argument of another.
func (l *lowering) nestedAnnotation(n syntax.Node) ir.Expr {
	at := n.Span()
	named := &ir.Composite{Span: at, Kind: ir.Map}
	for _, arg := range l.annotationArguments(n) {
		named.Items = append(named.Items, ir.Item{Key: lower.Text(at, arg.Name), Value: arg.Value})
	}
	name := field(at, lower.Primitive(at, "describe", l.typeValue(n.Field("name"))), "name")
	return &ir.Composite{Span: at, Kind: ir.Record, Items: []ir.Item{{Name: "name", Value: name}, {Name: "named", Value: named}}}
}
