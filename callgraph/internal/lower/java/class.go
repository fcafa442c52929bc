package java

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// class is what a file says of one of its types, gathered before any code is lowered.
type class struct {
	node     syntax.Node
	name     string  // with those of the classes that it is a member of
	parent   *class  // the class that it is a member of
	inner    bool    // its instances have an enclosing one
	variable *ir.Var // holds a local class; others are globals
	base     ir.Expr // what a class without a name extends
	defined  bool    // its bases have been lowered, so code may name it
	late     bool    // its constructors run its fields' initialisers
	members  []syntax.Node
	nested   []*class
	fields   []*member
	methods  []*member
}

// member is a field or method.
type member struct {
	name        string
	declaration syntax.Node
	declarator  syntax.Node // a field's name and value
	static      bool
}

func isTypeDeclaration(n syntax.Node) bool {
	return n.Is("class_declaration", "interface_declaration", "enum_declaration", "record_declaration", "annotation_type_declaration")
}

// maxClassName bounds how deeply classes nest.
const maxClassName = 1000

func newClass(n syntax.Node, name string, parent *class) *class {
	c := &class{node: n, name: name, parent: parent}
	c.inner = parent != nil && n.Is("class_declaration") && !modifiers(n).Has("static") && !parent.isInterface()
	for _, m := range n.ChildOf("class_body", "interface_body", "enum_body", "annotation_type_body").Children() {
		if m.Is("enum_body_declarations") {
			c.members = append(c.members, m.Children()...)
		} else {
			c.members = append(c.members, m)
		}
	}
	for _, component := range n.Field("parameters").Children() {
		f := &member{name: parameterName(component), declaration: component, declarator: component}
		c.fields, c.methods = append(c.fields, f), append(c.methods, f)
	}
	for _, m := range c.members {
		own, static := m.Field("name").Text(), modifiers(m).Has("static")
		switch {
		case m.Is("field_declaration", "constant_declaration"):
			for _, d := range m.Fields("declarator") {
				c.fields = append(c.fields, &member{d.Field("name").Text(), m, d, static || c.isInterface()})
			}
		case m.Is("enum_constant"):
			c.fields = append(c.fields, &member{own, m, m, true})
		case m.Is("method_declaration"):
			c.methods = append(c.methods, &member{name: own, declaration: m, static: static})
		case isTypeDeclaration(m) && len(name) < maxClassName:
			c.nested = append(c.nested, newClass(m, name+"."+own, c))
		}
	}
	if logger, _ := loggerOf(n); logger != "" {
		c.fields = append(c.fields, &member{name: loggerField, static: true})
	}
	return c
}

func (c *class) isInterface() bool {
	return c.node.Is("interface_declaration", "annotation_type_declaration")
}

// baseTypes lists what it is declared to extend and implement.
func (c *class) baseTypes() []syntax.Node {
	return slices.Concat(c.node.ChildOf("superclass").Children(), c.node.ChildOf("super_interfaces", "extends_interfaces").Child(0).Children())
}

// inherits reports whether it may have members that it does not declare.
func (c *class) inherits() bool {
	return c.base != nil || c.node.Is("enum_declaration") || c.node.ChildOf("superclass", "super_interfaces", "extends_interfaces").Exists()
}

// member finds a field or method. Overloads are static only if all of them are.
func (c *class) member(name string, method bool) (found member, ok bool) {
	members := c.fields
	if method {
		members = c.methods
	}
	for _, m := range members {
		if m.name == name && (!ok || !m.static) {
			found, ok = *m, true
		}
	}
	return found, ok
}

func (c *class) nestedClass(name string) *class {
	for _, nested := range c.nested {
		if nested.node.Field("name").Text() == name {
			return nested
		}
	}
	return nil
}

func (c *class) initializerName() string { return "<fields of " + c.name + ">" }

func (c *class) value(at ir.Span) ir.Expr {
	if c.variable != nil {
		return lower.Local(at, c.variable)
	}
	return &ir.Global{Span: at, Name: c.name}
}

// declare makes a class, and each that is nested in it, a name of the package.
func (l *lowering) declare(c *class) {
	at := c.node.Span()
	init := &ir.Func{Span: at, Name: "<class " + c.name + ">"}
	l.InFunc(init, func() { l.Emit(lower.Assign(at, c.value(at), l.classValue(c))) })
	l.File.Decls = append(l.File.Decls, &ir.Decl{Names: []string{c.name}, Init: init})
	for _, nested := range c.nested {
		l.declare(nested)
	}
}

// defineLocal emits the definition of a class that is declared among statements.
func (l *lowering) defineLocal(c *class) {
	at := c.node.Span()
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		all[i].variable, all = l.Temp(), append(all, all[i].nested...)
		l.Emit(lower.Define(at, all[i].variable, lower.Nil(at)))
	}
	l.locals[c.variable] = c
	l.Bind(typeKey(c.name), c.variable)
	for _, each := range all {
		l.Emit(lower.Assign(at, each.value(at), l.classValue(each)))
	}
}

func (l *lowering) classValue(c *class) ir.Expr {
	n := c.node
	decl := &ir.Class{Span: n.Span(), Name: c.name, Interface: c.isInterface(), Public: isPublic(n, c.parent)}
	l.Statement(n.SpanBefore(n.ChildOf("class_body", "interface_body", "enum_body", "annotation_type_body")))
	l.within = &context{class: c, outer: l.within}
	l.bases(c, decl)
	c.defined = true
	decl.Annotations = append(l.annotations(n), decl.Annotations...)
	l.InScope(func() {
		for _, f := range c.fields {
			l.Bind(f.name, nil) // it hides a variable of the enclosing method
			decl.Fields = append(decl.Fields, l.fieldDeclaration(c, f))
		}
		l.initializers(c, decl)
		l.methods(c, decl)
	})
	l.within = l.within.outer
	return &ir.ClassValue{Span: n.Span(), Class: decl}
}

func isPublic(declaration syntax.Node, owner *class) bool {
	m := modifiers(declaration)
	return m.Has("public") || m.Has("protected") || owner != nil && owner.isInterface() && !m.Has("private")
}

func (l *lowering) bases(c *class, decl *ir.Class) {
	if c.base != nil {
		decl.Bases = append(decl.Bases, c.base)
	}
	for _, base := range c.baseTypes() {
		decl.Bases = append(decl.Bases, l.typeValue(base))
		if arguments := base.ChildOf("type_arguments").Children(); len(arguments) > 0 {
			generic := &ir.Annotation{Span: base.Span(), Name: lower.Text(base.Span(), "@extends")}
			for _, t := range append([]syntax.Node{base}, arguments...) {
				generic.Args = append(generic.Args, ir.Arg{Value: l.typeValue(t)})
			}
			decl.Annotations = append(decl.Annotations, generic)
		}
	}
	if c.node.Is("enum_declaration") {
		decl.Bases = append(decl.Bases, qualified(decl.Span, "java.lang.Enum"))
	}
}

func (l *lowering) fieldDeclaration(c *class, f *member) *ir.FieldDecl {
	return &ir.FieldDecl{
		Span: f.declaration.Span(), Name: f.name, Type: l.fieldType(f), Static: f.static,
		Public: isPublic(f.declaration, c), Annotations: l.annotations(f.declaration),
	}
}

func (l *lowering) fieldType(f *member) *ir.Type {
	return l.declaredType(f.declaration.Field("type"), f.declarator.Field("dimensions"))
}

// initializers lowers the code that runs for the class, and for each new instance.
func (l *lowering) initializers(c *class, decl *ir.Class) {
	at := decl.Span
	decl.Static = &ir.Func{Span: at, Name: "<static>", Owner: c.name, Binding: ir.BindStatic}
	l.inMember(decl.Static, func() {
		decl.Static.Receiver = &ir.Param{Var: l.Temp()}
		if c.variable != nil {
			l.Emit(lower.Assign(at, c.value(at), lower.Local(at, decl.Static.Receiver.Var)))
		}
		l.defineLogger(c)
		l.initialize(c, true)
	})
	init := &ir.Func{Span: at, Name: c.initializerName(), Owner: c.name}
	l.inMember(init, func() { l.initialize(c, false) })
	if len(init.Body) == 0 {
		return
	}
	// They may read the enclosing instance, or what a base's constructor has stored.
	if c.late = c.inner || c.node.Has("superclass") || c.base != nil && c.node.Field("arguments").Child(0).Exists(); c.late {
		decl.Methods = append(decl.Methods, init)
	} else {
		decl.Init = init
	}
}

// initialize emits the static or the other initialisers, in their order.
func (l *lowering) initialize(c *class, static bool) {
	for _, m := range c.members {
		switch {
		case m.Is("static_initializer") && static:
			l.statement(m.ChildOf("block"))
		case m.Is("block") && !static:
			l.statement(m)
		case m.IsError() && static, isTypeDeclaration(m) && static && len(c.name) >= maxClassName:
			l.EmitOpaque(m)
		}
		for _, f := range c.fields {
			if f.declaration == m && f.static == static {
				l.initializeField(c, f)
			}
		}
	}
}

func (l *lowering) initializeField(c *class, f *member) {
	at := f.declaration.Span()
	l.Statement(at)
	var value ir.Expr
	switch given := f.declarator.Field("value"); {
	case f.declaration.Is("enum_constant"):
		value = l.enumConstant(c, f)
	case given.Exists():
		value = l.exprAs(given, f.sort())
	case f.static:
		value = &ir.Zero{Span: at, Type: l.fieldType(f)}
	default:
		return
	}
	l.Emit(lower.Assign(at, l.member(f.declarator.Field("name").Span(), f.name, false), value))
}
