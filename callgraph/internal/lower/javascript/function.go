package javascript

import (
	"slices"
	"strconv"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) closure(n syntax.Node) ir.Expr {
	return &ir.Closure{Span: n.Span(), Func: l.function(n, nil)}
}

// functionValue lowers a function expression, in which its own name means itself.
func (l *lowerer) functionValue(n syntax.Node) (value ir.Expr) {
	at, name := n.Span(), n.Field("name").Text()
	if name == "" {
		return l.closure(n)
	}
	l.inBlock(at, []string{name}, func() {
		if value = l.closure(n); l.captured[l.Lookup(name)] {
			l.initialize(at, name, value)
			value = l.name(at, name)
		}
	})
	return value
}

// nameOf returns the name of a function or class, or else that of what it is assigned to.
func nameOf(n syntax.Node) string {
	key, parent := n.Field("name"), n.Parent()
	switch {
	case key.Exists():
	case parent.Is("variable_declarator", "public_field_definition"):
		key = parent.Field("name")
	case parent.Is("field_definition"):
		key = parent.Field("property")
	case parent.Is("pair"):
		key = parent.Field("key")
	case parent.Is("assignment_expression") && parent.Field("left").Is("identifier"):
		key = parent.Field("left")
	case parent.Is("assignment_expression"):
		key = parent.Field("left").Field("property")
	case parent.Is("export_statement"):
		return "default"
	}
	name, _ := propertyName(key)
	return name
}

// function lowers any kind of function. For a constructor, class is its class.
func (l *lowerer) function(n syntax.Node, class *classBody) *ir.Func {
	body := n.Field("body")
	fn := &ir.Func{Span: n.Span(), Name: nameOf(n), Async: n.Has("async"), Generator: n.Has("*"), Broken: n.HasError(), Abstract: !body.Exists()}
	fn.Public = l.public || l.Func == l.File.Body && l.isExported(n.Field("name").Text())
	inner, arrow := context{this: l.this, class: class}, n.Is("arrow_function")
	if !arrow && (n.Parent().Is("class_body") || n.Has("get") || n.Has("set") || mentions(n, "this")) {
		inner.this = receiver(fn)
	}
	if result := n.Field("return_type"); result.Exists() {
		fn.Results = []*ir.Type{l.typeOf(result)}
	}
	l.InFunc(fn, func() {
		l.within(inner, func() {
			l.parameters(parametersOf(n), !arrow && mentions(n, "arguments"))
			l.declare(hoistedNames(body))
			if class != nil && len(class.Bases) == 0 {
				l.initializeInstance()
			}
			if body.Is("statement_block") {
				l.stmt(body)
			} else if body.Exists() {
				l.Emit(&ir.Return{Span: body.Span(), Value: l.expr(body)})
			}
		})
	})
	return fn
}

func receiver(fn *ir.Func) *ir.Var {
	fn.Receiver = &ir.Param{Var: &ir.Var{Name: "this", Func: fn}}
	return fn.Receiver.Var
}

// parameter is the syntax of a formal parameter.
type parameter struct {
	syntax.Node
	pattern, fallback syntax.Node
	kind              ir.ParamKind
}

func parametersOf(function syntax.Node) (parameters []parameter) {
	nodes := function.Field("parameters").Children()
	if single := function.Field("parameter"); single.Exists() {
		nodes = []syntax.Node{single}
	}
	for _, n := range nodes {
		p := parameter{Node: n, pattern: n}
		switch n.Kind() {
		case "required_parameter", "optional_parameter":
			p.pattern, p.fallback = n.Field("pattern"), n.Field("value")
		case "assignment_pattern":
			p.pattern, p.fallback = n.Field("left"), n.Field("right")
		}
		if p.pattern.Is("rest_pattern") {
			p.pattern, p.kind = p.pattern.Child(0), ir.Rest
		}
		parameters = append(parameters, p)
	}
	return slices.DeleteFunc(parameters, func(p parameter) bool { return p.pattern.Is("this") })
}

// isProperty reports whether a constructor's parameter also declares a field.
func (p parameter) isProperty() bool {
	return p.ChildOf("accessibility_modifier", "override_modifier", "readonly").Exists()
}

// parameters declares the current function's. One that uses `arguments` takes that list, and reads the others from it.
func (l *lowerer) parameters(parameters []parameter, fromArguments bool) {
	fn := l.Func
	if fromArguments {
		fn.Params = []*ir.Param{{Var: l.Declare("arguments", nil), Kind: ir.Rest}}
	}
	for i, p := range parameters {
		at, name := p.Span(), p.pattern.Text()
		if !p.pattern.Is("identifier") {
			name = "argument " + strconv.Itoa(i+1)
		}
		param := &ir.Param{Kind: p.kind, Annotations: l.annotations(decoratorsOf(p.Node))}
		param.Var = l.Declare(name, l.typeOf(p.Field("type")))
		given := lower.Local(at, param.Var)
		switch all, index := l.Name(at, "arguments"), lower.Int(at, int64(i)); {
		case !fromArguments:
			fn.Params = append(fn.Params, param)
		case p.kind == ir.Rest:
			l.Emit(lower.Assign(at, given, &ir.Slice{Span: at, X: all, Low: index}))
		default:
			l.Emit(lower.Assign(at, given, &ir.Index{Span: at, X: all, Key: index}))
		}
		if p.fallback.Exists() {
			l.Emit(lower.Assign(at, given, lower.Binary(at, "coalesce", given, l.expr(p.fallback))))
		}
		if !p.pattern.Is("identifier") {
			l.declare(patternNames(p.pattern))
			l.assign(at, p.pattern, given, false)
		}
	}
}
