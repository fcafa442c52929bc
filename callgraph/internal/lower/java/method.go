package java

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// inMember runs build inside a function of the current class.
func (l *lowering) inMember(fn *ir.Func, build func()) {
	outer, yields := l.within, l.yields
	l.within, l.yields = &context{class: outer.class, outer: outer.outer}, nil
	l.InFunc(fn, func() {
		if fn.Binding != ir.BindStatic {
			l.within.this = &ir.Var{Name: "this", Func: fn}
			fn.Receiver = &ir.Param{Var: l.within.this}
		}
		build()
	})
	l.within, l.yields = outer, yields
}

func (l *lowering) methods(c *class, decl *ir.Class) {
	for _, m := range c.members {
		if m.Is("method_declaration", "constructor_declaration", "compact_constructor_declaration", "annotation_type_element_declaration") {
			decl.Methods = append(decl.Methods, l.method(c, m))
		}
	}
	g := generator{l, c, decl}
	switch {
	case c.node.Is("enum_declaration"):
		g.enumMembers()
	case c.node.Is("record_declaration"):
		g.recordMembers()
	case l.lombok:
		g.lombokMembers()
	}
	if (c.inner || c.late) && !slices.ContainsFunc(decl.Methods, func(fn *ir.Func) bool { return fn.Name == ir.Constructor }) {
		g.constructor(nil)
	}
}

func (l *lowering) method(c *class, n syntax.Node) *ir.Func {
	at, body := n.Span(), n.Field("body")
	fn := &ir.Func{
		Span: at, Name: n.Field("name").Text(), Owner: c.name, Annotations: l.annotations(n),
		Public: isPublic(n, c), Private: modifiers(n).Has("private"), Abstract: !body.Exists(), Broken: n.HasError(),
	}
	if n.Is("constructor_declaration", "compact_constructor_declaration") {
		fn.Name = ir.Constructor
	}
	if modifiers(n).Has("static") {
		fn.Binding = ir.BindStatic
	}
	l.Statement(n.SpanBefore(body))
	l.inMember(fn, func() {
		l.within.code = body
		for _, parameter := range n.Field("type_parameters").Children() {
			l.Bind(typeKey(parameter.ChildOf("type_identifier").Text()), &ir.Var{})
		}
		if result := n.Field("type"); result.Exists() && !result.Is("void_type") {
			fn.Results, l.within.result = []*ir.Type{l.declaredType(result, n.Field("dimensions"))}, sortOfType(result)
		}
		compact := n.Is("compact_constructor_declaration")
		if l.parameters(n.Field("parameters")); compact {
			l.parameters(c.node.Field("parameters"))
		}
		statements := body.Children()
		if fn.Name == ir.Constructor {
			statements = l.startConstructor(c, statements)
		}
		if modifiers(n).Has("synchronized") {
			l.synchronized(n.SpanBefore(body), at, l.monitor(n.SpanBefore(body), fn, c), func() { l.statements(statements) })
		} else if l.statements(statements); compact {
			l.storeParameters(at, fn.Params)
		}
		if modifiers(n).Has("native") {
			fn.Abstract = false
			l.Emit(&ir.Return{Span: at, Value: nativeBody(fn)})
		}
	})
	if isMain(fn) && l.File.Main == nil {
		l.File.Main = fn
	}
	return fn
}

func isMain(fn *ir.Func) bool {
	if fn.Name != "main" || fn.Binding != ir.BindStatic || len(fn.Results) > 0 || len(fn.Params) > 1 {
		return false
	}
	return len(fn.Params) == 0 || fn.Params[0].Kind == ir.Rest || fn.Params[0].Var.Type != nil && fn.Params[0].Var.Type.Kind == ir.ListType
}

func parameterName(n syntax.Node) string {
	switch n.Kind() {
	case "identifier":
		return n.Text()
	case "spread_parameter":
		n = n.ChildOf("variable_declarator")
	}
	return n.Field("name").Text()
}

func (l *lowering) parameters(list syntax.Node) {
	for _, n := range list.Children() {
		if n.Is("identifier", "formal_parameter", "spread_parameter") {
			l.parameter(n)
		}
	}
}

func (l *lowering) parameter(n syntax.Node) {
	param := &ir.Param{Annotations: l.annotations(n)}
	l.Func.Params = append(l.Func.Params, param)
	if !n.Is("spread_parameter") {
		param.Var = l.declareVariable(parameterName(n), n.Field("type"), n.Field("dimensions"))
		return
	}
	at := n.Span()
	param.Kind, param.Var = ir.Rest, l.Declare(parameterName(n), l.arrayOf(n.Child(-2), 1))
	// One array stands for all of the arguments.
	rest := lower.Local(at, param.Var)
	first := lower.Primitive(at, "at", rest, lower.Int(at, 0), lower.Nil(at))
	single := lower.Binary(at, "eq", lower.Primitive(at, "len", rest), lower.Int(at, 1))
	l.Emit(&ir.If{Span: at, Cond: lower.Binary(at, "and", isKind(first, "list"), single), Then: []ir.Stmt{lower.Assign(at, rest, first)}})
}

func (l *lowering) declareVariable(name string, declared, dimensions syntax.Node) *ir.Var {
	v := l.Declare(name, l.declaredType(declared, dimensions))
	if !dimensions.Exists() {
		l.sorts[v] = sortOfType(declared)
	}
	return v
}

// startConstructor emits what precedes a constructor's own statements, and returns those.
func (l *lowering) startConstructor(c *class, statements []syntax.Node) []syntax.Node {
	at := l.Func.Span
	at.EndLine, at.EndCol = at.Line, at.Col
	this := l.this(at, "")
	var outer ir.Expr
	if c.inner {
		param := &ir.Param{Var: l.Declare(outerField, nil), Kind: ir.KeywordOnly, Default: lower.Primitive(at, "unknown", lower.Text(at, "the enclosing instance"))}
		l.Func.Params, outer = append(l.Func.Params, param), lower.Local(at, param.Var)
		l.Emit(lower.Assign(at, field(at, this, outerField), outer))
	}
	var explicit syntax.Node
	if len(statements) > 0 && statements[0].Is("explicit_constructor_invocation") {
		explicit, statements, at = statements[0], statements[1:], statements[0].Span()
		l.Statement(at)
	}
	call := &ir.Call{Span: at, Fn: &ir.Super{Span: at, Self: this, Name: ir.Constructor}, Args: l.arguments(explicit.Field("arguments"))}
	delegates, base := explicit.Field("constructor").Is("this"), c.node.ChildOf("superclass")
	target := l.findClass(dotted(base))
	if delegates {
		call.Fn, target = lower.Primitive(at, "bind", field(at, c.value(at), ir.Constructor), this), c
	}
	if c.base != nil { // a class without a name hands its arguments on
		rest := l.Temp()
		l.Func.Params = append(l.Func.Params, &ir.Param{Var: rest, Kind: ir.Rest})
		call.Args, target = []ir.Arg{{Value: lower.Local(at, rest), Spread: ir.SpreadList}}, l.findClass(dotted(c.node.Field("type")))
	}
	if l.passOuter(call, target); delegates || base.Exists() || c.base != nil {
		l.Emit(lower.Eval(call))
	}
	if c.late && !delegates {
		l.Emit(lower.Eval(lower.Call(at, field(at, this, c.initializerName()))))
	}
	return statements
}

// passOuter gives the constructor of an inner class the enclosing instance.
func (l *lowering) passOuter(call *ir.Call, c *class) {
	if c != nil && c.inner {
		_, parent := cutLast(c.parent.name)
		call.Args = append(call.Args, ir.Arg{Name: outerField, Value: l.this(call.Span, parent)})
	}
}

// storeParameters assigns each parameter to the field of its name.
func (l *lowering) storeParameters(at ir.Span, params []*ir.Param) {
	for _, param := range params {
		l.Emit(lower.Assign(at, l.ownField(at, param.Var.Name), lower.Local(at, param.Var)))
	}
}

func (l *lowering) lambda(n syntax.Node) ir.Expr {
	fn := &ir.Func{Span: n.Span(), Broken: n.HasError()}
	result, yields := l.within.result, l.yields
	l.within.result, l.yields = unsorted, nil
	l.InFunc(fn, func() {
		if parameters := n.Field("parameters"); parameters.Is("identifier") {
			l.parameter(parameters)
		} else {
			l.parameters(parameters)
		}
		if body := n.Field("body"); body.Is("block") {
			l.statements(body.Children())
		} else {
			l.Emit(&ir.Return{Span: body.Span(), Value: l.expr(body)})
		}
	})
	l.within.result, l.yields = result, yields
	return &ir.Closure{Span: n.Span(), Func: fn}
}

// methodReference is a lambda that passes its arguments on. Where it names an
// instance method through a type, the first of them is the receiver.
func (l *lowering) methodReference(n syntax.Node) ir.Expr {
	at, target := n.Span(), n.Child(0)
	return l.Sequence(at, func() ir.Expr {
		var callee ir.Expr
		switch {
		case target.Is("array_type"):
			callee = &ir.Primitive{Span: at, Name: "many"}
		case target.Is("super"):
			callee = &ir.Super{Span: at, Self: l.this(at, ""), Name: n.Child(-1).Text()}
		case target.Is("type_identifier", "scoped_type_identifier", "generic_type"):
			callee = l.typeValue(target)
		default:
			callee = l.Save(l.qualifier(target))
		}
		if !n.Has("new") && !target.Is("super", "array_type") {
			callee = l.methodOf(at, callee, n.Child(-1).Text())
		}
		fn := &ir.Func{Span: at}
		l.InFunc(fn, func() {
			rest := l.Temp()
			fn.Params = []*ir.Param{{Var: rest, Kind: ir.Rest}}
			call := &ir.Call{Span: at, Fn: callee, New: n.Has("new"), Args: []ir.Arg{{Value: lower.Local(at, rest), Spread: ir.SpreadList}}}
			l.Emit(&ir.Return{Span: at, Value: call})
		})
		return &ir.Closure{Span: at, Func: fn}
	})
}

// nativeBody may do anything with what the method is given.
func nativeBody(fn *ir.Func) ir.Expr {
	body := &ir.Opaque{Span: fn.Span, What: "native method"}
	for _, param := range fn.Params {
		body.Uses = append(body.Uses, lower.Local(fn.Span, param.Var))
	}
	if fn.Receiver != nil {
		body.Uses = append(body.Uses, lower.Local(fn.Span, fn.Receiver.Var))
	}
	return body
}
