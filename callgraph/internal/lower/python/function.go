package python

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// definition lowers a def or class statement, and binds its name.
func (l *lowerer) definition(n syntax.Node, decorators []syntax.Node) {
	for _, decorator := range decorators {
		l.Statement(decorator.Span())
	}
	l.Statement(n.SpanBefore(n.Field("body")))
	at, name := n.Span(), n.Field("name").Text()
	var value ir.Expr
	switch {
	case slices.ContainsFunc(decorators, func(d syntax.Node) bool { return decoratorName(d) == "overload" }) && isStub(n):
		return
	case n.Is("class_definition"):
		value = l.classValue(n)
	case l.class != nil:
		l.method(n, decorators)
		return
	default:
		value = &ir.Closure{Span: at, Func: l.function(n)}
	}
	value = l.decorate(decorators, value)
	l.Emit(lower.Assign(at, l.write(at, name), value))
}

func decoratorName(decorator syntax.Node) string { return lastName(part(decorator, 0)) }

// isStub reports whether a function's body does nothing.
func isStub(n syntax.Node) bool {
	return !slices.ContainsFunc(parts(n.Field("body")), func(s syntax.Node) bool {
		return !s.Is("pass_statement") && !isDocumentation(s) && s.Text() != "..."
	})
}

func (l *lowerer) decorate(decorators []syntax.Node, value ir.Expr) ir.Expr {
	for _, decorator := range slices.Backward(decorators) {
		value = lower.Call(decorator.Span(), l.expr(part(decorator, 0)), value)
	}
	return value
}

func (l *lowerer) closure(lambda syntax.Node) ir.Expr {
	return l.Sequence(lambda.Span(), func() ir.Expr { return &ir.Closure{Span: lambda.Span(), Func: l.function(lambda)} })
}

// function lowers a def or lambda, and emits what defining it evaluates.
func (l *lowerer) function(n syntax.Node) *ir.Func {
	fn := &ir.Func{Span: n.Span(), Name: n.Field("name").Text(), Async: n.Has("async"), Broken: n.HasError()}
	fn.Public = fn.Name != "" && !l.hidden && isPublic(fn.Name)
	parameters, body := parametersOf(n), n.Field("body")
	for _, p := range parameters {
		if l.isEvaluatedEarly(p.fallback) {
			p.Default = l.keep(l.expr(p.fallback))
		}
	}
	l.InFunc(fn, func() {
		l.deferred(func() { l.signature(fn, parameters, n.Field("return_type")) })
		inner := context{self: l.self, repeats: true, hidden: true}
		for _, p := range parameters {
			l.Bind(p.Var.Name, p.Var)
			inner.locals = append(inner.locals, p.Var.Name)
		}
		if l.class != nil && len(parameters) > 0 {
			inner.self = parameters[0].Var
		}
		own := bindingsOf(body)
		for _, p := range parameters {
			if isSequence(p.name) {
				own.names = append(own.names, targetNames(p.name)...)
			}
		}
		l.declare(own)
		inner.locals = slices.Compact(slices.Sorted(slices.Values(append(inner.locals, own.names...))))
		l.within(inner, func() { l.functionBody(n, parameters) })
	})
	return fn
}

func (l *lowerer) signature(fn *ir.Func, parameters []*parameter, result syntax.Node) {
	for _, p := range parameters {
		p.Var = &ir.Var{Name: p.name.Text(), Type: l.typeOf(p.annotation), Func: fn}
		if p.Default == nil {
			p.Default = l.optional(p.fallback)
		}
		fn.Params = append(fn.Params, &p.Param)
	}
	if result.Exists() {
		fn.Results = []*ir.Type{l.typeOf(result)}
	}
}

func (l *lowerer) functionBody(n syntax.Node, parameters []*parameter) {
	for _, p := range parameters {
		if isSequence(p.name) { // Python 2's def f((a, b))
			l.assign(p.name.Span(), p.name, lower.Local(p.name.Span(), p.Var))
		}
	}
	if body := n.Field("body"); n.Is("lambda") {
		l.Emit(&ir.Return{Span: body.Span(), Value: l.expr(body)})
	} else {
		l.stmt(body)
	}
}

// isEvaluatedEarly reports whether it matters that Python evaluates a default
// when the function is defined: it is a collection that the calls share, or it
// reads a name that may mean something else later.
func (l *lowerer) isEvaluatedEarly(fallback syntax.Node) bool {
	early := fallback.Is("list", "dictionary", "set")
	fallback.Walk(func(n syntax.Node) bool {
		if n.Is("identifier") && !slices.Contains([]string{"attribute", "name"}, n.FieldName()) {
			_, global := l.read(n.Span(), n.Text()).(*ir.Global)
			early = early || !global || l.repeats && !l.hidden || l.globals[n.Text()] > 1
		}
		return !early
	})
	return early
}

// parameter is a formal parameter and the syntax that it is made from.
type parameter struct {
	ir.Param
	name, annotation, fallback syntax.Node
}

func parametersOf(function syntax.Node) []*parameter {
	var parameters []*parameter
	kind := ir.Positional
	for _, n := range parts(function.Field("parameters")) {
		p := &parameter{Param: ir.Param{Kind: kind}, name: n, annotation: n.Field("type"), fallback: n.Field("value")}
		if n.Is("typed_parameter", "default_parameter", "typed_default_parameter") {
			p.name = part(n, 0)
		}
		switch p.name.Kind() {
		case "positional_separator", "ERROR":
			continue
		case "keyword_separator":
			kind = ir.KeywordOnly
			continue
		case "list_splat_pattern":
			p.name, p.Kind, kind = part(p.name, 0), ir.Rest, ir.KeywordOnly
		case "dictionary_splat_pattern":
			p.name, p.Kind = part(p.name, 0), ir.RestKeyword
		}
		parameters = append(parameters, p)
	}
	return parameters
}
