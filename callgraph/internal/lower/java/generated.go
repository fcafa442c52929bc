package java

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// The fields in which an enum's constant keeps what the compiler gives it.
const (
	nameField    = "@name"
	ordinalField = "@ordinal"
)

// generator adds the members that a class has without spelling them out.
type generator struct {
	*lowering
	class *class
	decl  *ir.Class
}

// here is an empty span at the start of the class: generated code is on no line of its own.
func (g generator) here() ir.Span {
	return ir.Span{Line: g.decl.Line, Col: g.decl.Col, EndLine: g.decl.Line, EndCol: g.decl.Col}
}

// add generates a method with a parameter for each field, unless the class has
// one like it. build emits its body and gives its result, if it has one.
func (g generator) add(name string, binding ir.Binding, params []*member, build func(at ir.Span) ir.Expr) *ir.Func {
	at := g.here()
	fn := &ir.Func{Span: at, Name: name, Owner: g.decl.Name, Binding: binding}
	if slices.ContainsFunc(g.decl.Methods, func(own *ir.Func) bool {
		return own.Name == name && len(own.Params) == len(params) && (name != ir.Constructor || hasParameters(own, params))
	}) {
		return fn
	}
	g.inMember(fn, func() {
		for _, f := range params {
			fn.Params = append(fn.Params, &ir.Param{Var: g.Declare(f.name, g.fieldType(f)), Annotations: g.annotations(f.declaration)})
		}
		if result := build(at); result != nil {
			g.Emit(&ir.Return{Span: at, Value: result})
		}
	})
	g.decl.Methods = append(g.decl.Methods, fn)
	return fn
}

func hasParameters(fn *ir.Func, fields []*member) bool {
	return slices.EqualFunc(fn.Params, fields, func(p *ir.Param, f *member) bool { return p.Var.Name == f.name })
}

func (g generator) constructor(fields []*member) {
	g.add(ir.Constructor, ir.BindInstance, fields, func(at ir.Span) ir.Expr {
		given := g.Func.Params
		g.startConstructor(g.class, nil)
		g.storeParameters(at, given)
		return nil
	})
}

func (g generator) getter(name, of string) *ir.Func {
	return g.add(name, ir.BindInstance, nil, func(at ir.Span) ir.Expr { return g.ownField(at, of) })
}

// printer generates a toString that shows every field.
func (g generator) printer(opening, closing string) {
	g.add("toString", ir.BindInstance, nil, func(at ir.Span) ir.Expr {
		_, simple := cutLast(g.decl.Name)
		text, separator := &ir.Concat{Span: at, Parts: []ir.Expr{lower.Text(at, simple+opening)}}, ""
		for _, f := range g.instanceFields() {
			text.Parts, separator = append(text.Parts, lower.Text(at, separator+f.name+"="), g.ownField(at, f.name)), ", "
		}
		text.Parts = append(text.Parts, lower.Text(at, closing))
		return text
	})
}

func (g generator) instanceFields() []*member {
	return slices.DeleteFunc(slices.Clone(g.class.fields), func(f *member) bool { return f.static })
}

func (g generator) recordMembers() {
	g.constructor(g.instanceFields())
	for _, f := range g.instanceFields() {
		g.getter(f.name, f.name).Results = []*ir.Type{g.fieldType(f)}
	}
	g.printer("[", "]")
}

func (g generator) enumMembers() {
	constants := slices.DeleteFunc(slices.Clone(g.class.fields), func(f *member) bool { return !f.declaration.Is("enum_constant") })
	g.getter("name", nameField)
	g.getter("toString", nameField)
	g.getter("ordinal", ordinalField)
	g.add("values", ir.BindStatic, nil, func(at ir.Span) ir.Expr {
		all := lower.Collection(at, ir.List)
		for _, f := range constants {
			all.Items = append(all.Items, ir.Item{Value: field(at, g.class.value(at), f.name)})
		}
		return all
	})
	g.add("valueOf", ir.BindStatic, []*member{{name: "name"}}, func(at ir.Span) ir.Expr {
		name := lower.Local(at, g.Func.Params[0].Var)
		for _, f := range constants {
			found := &ir.Return{Span: at, Value: field(at, g.class.value(at), f.name)}
			g.Emit(&ir.If{Span: at, Cond: lower.Binary(at, "eq", name, lower.Text(at, f.name)), Then: []ir.Stmt{found}})
		}
		message := &ir.Concat{Span: at, Parts: []ir.Expr{lower.Text(at, "No enum constant "+g.decl.Name+"."), name}}
		g.Emit(&ir.Throw{Span: at, Value: construct(at, qualified(at, "java.lang.IllegalArgumentException"), message)})
		return nil
	})
}

func (l *lowering) enumConstant(c *class, f *member) ir.Expr {
	at := f.declaration.Span()
	constant := l.Save(l.instantiate(f.declaration, c.value(at)))
	l.Emit(lower.Assign(at, field(at, constant, nameField), lower.Text(at, f.name)))
	l.Emit(lower.Assign(at, field(at, constant, ordinalField), lower.Int(at, int64(slices.Index(c.fields, f)))))
	return constant
}
