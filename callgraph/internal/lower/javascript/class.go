package javascript

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// classBody is a class, and what its constructor gives each instance.
type classBody struct {
	*ir.Class
	properties []parameter
	members    []syntax.Node // fields with a value, and methods with a computed name
}

func (l *lowerer) classValue(n syntax.Node) ir.Expr {
	at, body := n.Span(), n.Field("body")
	l.Statement(n.SpanBefore(body))
	class := &classBody{Class: &ir.Class{Span: at, Name: nameOf(n), Public: l.public || l.isExported(nameOf(n))}}
	class.Annotations = l.annotations(append(decoratorsOf(n.Parent()), decoratorsOf(n)...))
	if heritage := n.ChildOf("class_heritage"); heritage.Has("extends_clause") {
		class.Bases = []ir.Expr{l.expr(heritage.ChildOf("extends_clause").Field("value"))}
	} else if heritage.Has("extends") {
		class.Bases = []ir.Expr{l.expr(heritage.Child(0))}
	}
	var own []string
	if n.Is("class") && n.Field("name").Exists() {
		own = []string{class.Name}
	}
	l.inBlock(at, own, func() { l.classMembers(class, n) })
	return &ir.ClassValue{Span: at, Class: class.Class}
}

func (l *lowerer) classMembers(class *classBody, n syntax.Node) {
	var statics, decorators []syntax.Node
	var constructor syntax.Node
	members := n.Field("body").Children()
	for _, m := range members {
		if m.Is("decorator") {
			decorators = append(decorators, m)
			continue
		}
		annotations := l.annotations(append(decorators, decoratorsOf(m)...))
		decorators = nil
		name, named := propertyName(keyOf(m))
		static, isField := isStatic(m), m.Is("field_definition", "public_field_definition")
		if isField {
			l.Statement(m.Span())
			class.Fields = append(class.Fields, &ir.FieldDecl{
				Span: m.Span(), Name: name, Type: l.typeOf(m.Field("type")), Static: static, Public: isVisible(m), Annotations: annotations,
			})
		}
		switch {
		case m.Is("method_signature", "abstract_method_signature", "index_signature"), isField && !m.Field("value").Exists():
		case m.Is("method_definition") && name == "constructor":
			constructor = m
		case m.Is("method_definition") && named && name != "" && !(static && hasInstanceMember(members, name)):
			method := l.method(m, class.Class, nil)
			method.Annotations = annotations
			class.Methods = append(class.Methods, method)
		case static || !isField && !m.Is("method_definition"):
			statics = append(statics, m)
		default:
			class.members = append(class.members, m)
		}
	}
	l.constructor(class, constructor)
	if len(statics) > 0 || n.Is("class") && n.Field("name").Exists() {
		class.Static = l.classFunction(class, "<class>", func() {
			if name := n.Field("name"); name.Exists() {
				l.Emit(lower.Assign(name.Span(), l.name(name.Span(), class.Name), l.self(name.Span())))
			}
			l.defineMembers(statics)
		})
	}
}

func keyOf(member syntax.Node) syntax.Node {
	if member.Is("field_definition") {
		return member.Field("property")
	}
	return member.Field("name")
}

func isStatic(member syntax.Node) bool { return member.Has("static") || member.Has("static get") }

func isVisible(member syntax.Node) bool {
	return member.ChildOf("accessibility_modifier").Text() != "private" && !strings.HasPrefix(keyOf(member).Text(), "#")
}

func hasInstanceMember(members []syntax.Node, name string) bool {
	return slices.ContainsFunc(members, func(m syntax.Node) bool { return !isStatic(m) && keyOf(m).Text() == name })
}

func (l *lowerer) method(n syntax.Node, class *ir.Class, constructed *classBody) *ir.Func {
	l.Statement(n.SpanBefore(n.Field("body")))
	fn := l.function(n, constructed)
	fn.Owner, fn.Public = class.Name, class.Public && isVisible(n)
	switch {
	case n.Has("get") || n.Has("static get"):
		fn.Binding = ir.BindGetter
	case n.Has("set"):
		fn.Binding = ir.BindSetter
	case isStatic(n):
		fn.Binding = ir.BindClass
	}
	return fn
}

// constructor lowers the one that is declared, or else what sets the fields.
func (l *lowerer) constructor(class *classBody, n syntax.Node) {
	switch {
	case n.Exists():
		class.properties = slices.DeleteFunc(parametersOf(n), func(p parameter) bool { return !p.isProperty() })
		class.Methods = append(class.Methods, l.method(n, class.Class, class))
	case len(class.members) == 0:
	case len(class.Bases) == 0:
		class.Init = l.classFunction(class, "<fields>", l.initializeInstance)
	default: // the fields are set after the inherited constructor has run
		at := ir.Span{Line: class.Line, Col: class.Col, EndLine: class.Line, EndCol: class.Col}
		class.Methods = append(class.Methods, l.classFunction(class, "constructor", func() {
			args := &ir.Var{Name: "arguments", Func: l.Func}
			l.Func.Params = []*ir.Param{{Var: args, Kind: ir.Rest}}
			inherited := &ir.Super{Span: at, Self: l.self(at), Name: "constructor"}
			l.Emit(lower.Eval(&ir.Call{Span: at, Fn: inherited, Args: []ir.Arg{{Value: lower.Local(at, args), Spread: ir.SpreadList}}}))
			l.initializeInstance()
		}))
	}
}

// classFunction makes a method that the source does not spell.
func (l *lowerer) classFunction(class *classBody, name string, build func()) *ir.Func {
	fn := &ir.Func{Span: class.Span, Name: name, Owner: class.Name}
	l.InFunc(fn, func() { l.within(context{this: receiver(fn), class: class, public: class.Public}, build) })
	return fn
}

// initializeInstance sets the fields of the object under construction.
func (l *lowerer) initializeInstance() {
	class := l.class
	if class == nil {
		return
	}
	for _, p := range class.properties {
		at, name := p.Span(), p.pattern.Text()
		l.Emit(lower.Assign(at, member(at, l.self(at), name), l.name(at, name)))
	}
	l.within(context{this: l.this, public: class.Public}, func() { l.defineMembers(class.members) })
}

// defineMembers assigns members to this, and runs the static blocks among them.
func (l *lowerer) defineMembers(members []syntax.Node) {
	for _, m := range members {
		switch at := m.Span(); m.Kind() {
		case "class_static_block":
			l.declare(hoistedNames(m))
			l.stmt(m.Field("body"))
		case "method_definition":
			l.Emit(property{at: at, object: l.self(at), key: l.key(keyOf(m))}.write(at, l.closure(m)))
		case "field_definition", "public_field_definition":
			l.Emit(property{at: at, object: l.self(at), key: l.key(keyOf(m))}.write(at, l.expr(m.Field("value"))))
		default:
			l.EmitOpaque(m)
		}
	}
}
