package python

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/syntax"
)

var typeKinds = map[string]ir.TypeKind{
	"Any": ir.AnyType, "object": ir.AnyType,
	"str": ir.TextType, "bytes": ir.TextType, "int": ir.IntType, "float": ir.FloatType, "bool": ir.BoolType,
	"list": ir.ListType, "List": ir.ListType, "set": ir.ListType, "Set": ir.ListType,
	"frozenset": ir.ListType, "FrozenSet": ir.ListType, "Sequence": ir.ListType, "Iterable": ir.ListType,
	"tuple": ir.ListType, "Tuple": ir.ListType,
	"dict": ir.MapType, "Dict": ir.MapType, "Mapping": ir.MapType, "MutableMapping": ir.MapType,
	"Callable": ir.FuncType,
}

// typeOf lowers an annotation, and gives nil for none.
func (l *lowerer) typeOf(n syntax.Node) *ir.Type {
	if !n.Exists() {
		return nil
	}
	return typeReader{lowerer: l}.typeOf(n)
}

type typeReader struct {
	*lowerer
	quoted *ir.Span // the string that the annotation was parsed from, if it was
}

func (r typeReader) typeOf(n syntax.Node) *ir.Type {
	if !r.Descend() {
		return &ir.Type{}
	}
	defer r.Ascend()
	head, args := splitGeneric(n)
	name := lastName(head)
	switch {
	case head.Is("string") && r.quoted == nil:
		at := head.Span()
		statement := parser.Parse([]byte(head.ChildOf("string_content").Text())).Root().Child(0)
		return typeReader{r.lowerer, &at}.typeOf(statement.Child(0))
	case head.Is("binary_operator", "union_type"):
		return r.union(parts(head))
	case name == "":
		return &ir.Type{}
	case len(args) == 0:
	case name == "Union":
		return r.union(args)
	case name == "Optional":
		return &ir.Type{Kind: ir.PointerType, Args: r.types(args[:1])}
	case name == "Literal":
		return &ir.Type{Kind: ir.NamedType, Name: r.name(head), Meta: r.values(args)}
	case slices.Contains([]string{"Annotated", "ClassVar", "Final", "Required", "NotRequired", "InitVar"}, name):
		inner := r.typeOf(args[0])
		inner.Meta = append(inner.Meta, r.values(args[1:])...)
		return inner
	}
	kind, known := typeKinds[name]
	if !known {
		return &ir.Type{Kind: ir.NamedType, Name: r.name(head), Args: r.types(args)}
	}
	t := &ir.Type{Kind: kind}
	switch {
	case kind == ir.ListType && len(args) > 0:
		t.Args = []*ir.Type{r.union(slices.DeleteFunc(args, func(arg syntax.Node) bool { return arg.Text() == "..." }))}
	case kind == ir.MapType && len(args) == 2:
		t.Args = r.types(args)
	}
	return t
}

// union gives an optional for X | None, and any type, with the alternatives as its Args, for X | Y.
func (r typeReader) union(alternatives []syntax.Node) *ir.Type {
	present := slices.DeleteFunc(slices.Clone(alternatives), func(n syntax.Node) bool { return n.Text() == "None" })
	t := &ir.Type{Args: r.types(present)}
	if len(present) == 1 {
		t = t.Args[0]
	}
	if len(present) < len(alternatives) {
		return &ir.Type{Kind: ir.PointerType, Args: []*ir.Type{t}}
	}
	return t
}

func (r typeReader) types(nodes []syntax.Node) []*ir.Type {
	var types []*ir.Type
	for _, n := range nodes {
		types = append(types, r.typeOf(n))
	}
	return types
}

// name lowers the name of a type. One that was quoted is placed at its string.
func (r typeReader) name(n syntax.Node) ir.Expr {
	if r.quoted == nil {
		return r.expr(n)
	}
	var name ir.Expr
	n.Walk(func(d syntax.Node) bool {
		if d.Is("identifier") && name == nil {
			name = r.read(*r.quoted, d.Text())
		} else if d.Is("identifier") {
			name = &ir.Field{Span: *r.quoted, X: name, Name: d.Text()}
		}
		return true
	})
	return name
}

func (r typeReader) values(nodes []syntax.Node) []ir.Expr {
	if r.quoted != nil || len(nodes) == 0 {
		return nil
	}
	return r.exprs(nodes)
}

// splitGeneric returns A and its arguments for A[B, C], and any other annotation whole.
func splitGeneric(n syntax.Node) (head syntax.Node, args []syntax.Node) {
	for n.Is("type", "parenthesized_expression") {
		n = part(n, 0)
	}
	switch n.Kind() {
	case "generic_type":
		return part(n, 0), parts(part(n, 1))
	case "subscript":
		return n.Field("value"), n.Fields("subscript")
	}
	return n, nil
}
