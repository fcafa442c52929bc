package golang

import (
	gotoken "go/token"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowering) file(root syntax.Node) {
	l.dropFalseErrors(root)
	l.File.Package = root.ChildOf("package_clause").Child(0).Text()
	for _, n := range root.Children() {
		for _, spec := range append(specs(n), n) {
			for _, name := range spec.Fields("name") {
				if !spec.Is("method_declaration") {
					l.declared[name.Text()] = spec.Kind()
				}
			}
		}
	}
	l.importAll(root)
	if root.IsError() {
		l.EmitOpaque(root)
	}
	for _, n := range root.Children() {
		switch n.Kind() {
		case "package_clause", "import_declaration":
		case "function_declaration":
			l.functionDeclaration(n)
		case "method_declaration":
			l.File.Methods = append(l.File.Methods, l.function(n))
		case "type_declaration":
			for _, spec := range specs(n) {
				l.declareType(spec.Field("name").Text(), spec)
			}
		case "var_declaration", "const_declaration":
			l.valueSpecs(n, l.globals)
		default:
			l.EmitOpaque(n)
		}
		if n.Is("type_declaration", "var_declaration", "const_declaration") && l.broken(n) {
			l.EmitOpaque(n)
		}
	}
}

// specs returns the parts of a declaration of types, variables or constants.
func specs(declaration syntax.Node) []syntax.Node {
	if list := declaration.ChildOf("var_spec_list"); list.Exists() {
		declaration = list
	}
	return slices.DeleteFunc(declaration.Children(), func(n syntax.Node) bool {
		return !n.Is("var_spec", "const_spec", "type_spec", "type_alias")
	})
}

// declare adds a Decl whose initialiser assigns what build gives to the names.
func (l *lowering) declare(at ir.Span, names []string, build func() ir.Expr) {
	decl := &ir.Decl{Init: &ir.Func{Span: at, Name: "<init>"}}
	assign := &ir.Assign{Span: at, Unpack: len(names) > 1, Targets: make([]ir.Expr, len(names))}
	for i, name := range names {
		if name != "_" {
			decl.Names = append(decl.Names, name)
			assign.Targets[i] = &ir.Global{Span: at, Name: name}
		}
	}
	if decl.Names == nil {
		l.Emit(lower.Eval(build()))
		return
	}
	l.InFunc(decl.Init, func() {
		assign.Value = build()
		l.Emit(assign)
	})
	l.File.Decls = append(l.File.Decls, decl)
}

func (l *lowering) functionDeclaration(n syntax.Node) {
	name := n.Field("name").Text()
	if name == "init" {
		l.Emit(lower.Eval(lower.Call(n.Span(), l.closure(n))))
		return
	}
	l.declare(n.Span(), []string{name}, func() ir.Expr {
		closure := l.closure(n)
		if name == "main" && l.File.Package == "main" {
			l.File.Main = closure.Func
		}
		return closure
	})
}

// valueSpec is one line of a declaration of variables or constants.
type valueSpec struct {
	at       ir.Span
	names    []string
	declared syntax.Node
	values   []syntax.Node
	constant bool
}

func (l *lowering) valueSpecs(declaration syntax.Node, define func(valueSpec)) {
	outer := l.iota
	spec := valueSpec{constant: declaration.Is("const_declaration")}
	for i, n := range specs(declaration) {
		l.Statement(n.Span())
		l.iota, spec.at, spec.names = int64(i), n.Span(), texts(n.Fields("name"))
		// A constant without a value repeats the one before it.
		if !spec.constant || n.Field("value").Exists() {
			spec.declared, spec.values = n.Field("type"), n.Field("value").Children()
		}
		define(spec)
	}
	l.iota = outer
}

func texts(nodes []syntax.Node) []string {
	var all []string
	for _, n := range nodes {
		all = append(all, n.Text())
	}
	return all
}

func (l *lowering) globals(spec valueSpec) {
	if len(spec.values) == 1 && len(spec.names) > 1 {
		l.declare(spec.at, spec.names, func() ir.Expr { return l.several(spec.values[0], len(spec.names)) })
		return
	}
	for i := range spec.names {
		l.declare(spec.at, spec.names[i:i+1], func() ir.Expr { return l.withWidth(spec, l.initial(spec, i)) })
	}
}

// withWidth keeps the width that a global integer is declared with.
func (l *lowering) withWidth(spec valueSpec, value ir.Expr) ir.Expr {
	if t := l.typeOf(spec.declared); t != nil && t.Kind == ir.IntType && len(spec.values) > 0 {
		return &ir.Convert{Span: value.Range(), X: value, Type: t}
	}
	return value
}

func (l *lowering) locals(spec valueSpec) {
	var values []ir.Expr
	if len(spec.values) == 1 && len(spec.names) > 1 {
		values = append(values, l.several(spec.values[0], len(spec.names)))
	} else {
		for i := range spec.names {
			values = append(values, l.initial(spec, i))
		}
	}
	assign := &ir.Assign{Span: spec.at, Value: tuple(spec.at, values), Unpack: len(spec.names) > 1, Fresh: true}
	declared := l.typeOf(spec.declared)
	for _, name := range spec.names {
		var target ir.Expr
		if name != "_" {
			target = lower.Local(spec.at, l.Declare(name, declared))
		}
		assign.Targets = append(assign.Targets, target)
	}
	l.noteBuffers(assign)
	l.Emit(assign)
}

// initial gives the first value of a spec's name.
func (l *lowering) initial(spec valueSpec, index int) ir.Expr {
	if index >= len(spec.values) {
		return l.zero(spec.at, spec.declared)
	}
	value := l.expr(spec.values[index])
	_, literal := value.(*ir.Const)
	if t := l.typeOf(spec.declared); t != nil && (literal || spec.constant) && (t.Kind == ir.NamedType || t.Kind == ir.FloatType) {
		return &ir.Convert{Span: value.Range(), X: value, Type: t}
	}
	return value
}

func (l *lowering) closure(n syntax.Node) *ir.Closure {
	return &ir.Closure{Span: n.Span(), Func: l.function(n)}
}

// function lowers a function, a method, a literal or a method of an interface.
func (l *lowering) function(n syntax.Node) *ir.Func {
	name, body := n.Field("name").Text(), n.Field("body")
	fn := &ir.Func{Span: n.Span(), Name: name, Public: gotoken.IsExported(name), Abstract: !body.Exists(), Broken: l.broken(n)}
	if name != "" {
		l.Statement(n.SpanBefore(body))
	}
	gotos := l.gotos
	l.gotos = nil
	l.InFunc(fn, func() {
		l.typeParameters(n.Field("type_parameters"))
		l.receiver(n.Field("receiver"))
		fn.Params = l.parameters(n.Field("parameters"))
		l.results(n.Field("result"))
		for _, param := range append([]*ir.Param{fn.Receiver}, fn.Params...) {
			if param != nil {
				l.Bind(param.Var.Name, param.Var)
			}
		}
		for _, v := range fn.ResultVars {
			l.Bind(v.Name, v)
		}
		l.statements(body.Children())
		if fn.Abstract && n.Is("function_declaration", "method_declaration") {
			fn.Abstract = false // its body is in assembly, or linked from elsewhere
			l.Emit(&ir.Return{Span: n.Span(), Value: l.foreign(n, fn)})
		}
	})
	l.gotos = gotos
	return fn
}

func (l *lowering) foreign(n syntax.Node, fn *ir.Func) ir.Expr {
	opaque := &ir.Opaque{Span: n.Span(), What: "function without a body"}
	for _, param := range fn.Params {
		opaque.Uses = append(opaque.Uses, lower.Local(n.Span(), param.Var))
	}
	return opaque
}

func (l *lowering) receiver(list syntax.Node) {
	list.Child(0).Field("type").Walk(func(n syntax.Node) bool {
		if n.Is("type_identifier") && l.Func.Owner == "" {
			l.Func.Owner = n.Text()
		} else if n.Is("type_identifier") {
			l.bindType(n.Text(), &ir.Type{})
		}
		return true
	})
	if params := l.parameters(list); len(params) > 0 {
		l.Func.Receiver = params[0]
	}
}

// parameters binds no name, because a parameter may be named like a later one's package.
func (l *lowering) parameters(list syntax.Node) []*ir.Param {
	var params []*ir.Param
	for _, n := range list.Children() {
		kind, declared := ir.Positional, l.typeOf(n.Field("type"))
		if n.Is("variadic_parameter_declaration") {
			kind, declared = ir.Rest, &ir.Type{Kind: ir.ListType, Args: []*ir.Type{declared}}
		}
		names := texts(n.Fields("name"))
		if names == nil {
			names = []string{"_"}
		}
		for _, name := range names {
			params = append(params, &ir.Param{Var: &ir.Var{Name: name, Type: declared, Func: l.Func}, Kind: kind})
		}
	}
	return params
}

func (l *lowering) results(n syntax.Node) {
	fn := l.Func
	if !n.Is("parameter_list") {
		if n.Exists() {
			fn.Results = []*ir.Type{l.typeOf(n)}
		}
		return
	}
	for _, result := range l.parameters(n) {
		fn.Results = append(fn.Results, result.Var.Type)
		if n.Child(0).Field("name").Exists() {
			fn.ResultVars = append(fn.ResultVars, result.Var)
			l.Emit(lower.Assign(n.Span(), lower.Local(n.Span(), result.Var), &ir.Zero{Span: n.Span(), Type: result.Var.Type}))
		}
	}
}
