package javascript

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// property is an object and a key in it.
type property struct {
	at          ir.Span
	object, key ir.Expr
	own         bool // the key is known to be one of the object's
}

func (l *lowerer) property(n syntax.Node, object ir.Expr) property {
	if n.Is("member_expression") {
		return property{at: n.Span(), object: object, key: lower.Text(n.Span(), n.Field("property").Text())}
	}
	return property{n.Span(), object, l.expr(n.Field("index")), l.hasOwnKey(n)}
}

// direct returns the access as the IR has it, or nil if the key is computed.
func (p property) direct() ir.Expr {
	switch key, literal := p.key.(*ir.Const); {
	case !literal:
		return nil
	case key.Kind == ir.TextConst && (key.Text == "" || strings.Trim(key.Text, "0123456789") != ""):
		return member(p.at, p.object, key.Text)
	}
	return &ir.Index{Span: p.at, X: p.object, Key: p.key}
}

func (p property) read() ir.Expr {
	if direct := p.direct(); direct != nil {
		return direct
	}
	return builtin(p.at, "@read", p.object, p.key, lower.Bool(p.at, p.own))
}

func (p property) write(at ir.Span, value ir.Expr) ir.Stmt {
	if direct := p.direct(); direct != nil {
		return lower.Assign(at, direct, value)
	}
	return lower.Eval(builtin(at, "@write", p.object, p.key, value, lower.Bool(at, p.own)))
}

func (p property) remove(at ir.Span) ir.Stmt {
	if _, named := p.direct().(*ir.Field); named {
		return lower.Eval(lower.Primitive(at, "remove", p.object, p.key))
	}
	return lower.Eval(builtin(at, "@delete", p.object, p.key))
}

// link makes the remainder of a chain of accesses and calls from its start.
type link func(ir.Expr) ir.Expr

// chain lowers n and hands it to rest, which a "?." in n skips.
func (l *lowerer) chain(n syntax.Node, rest link) ir.Expr {
	for n.Is("non_null_expression") {
		n = n.Child(0)
	}
	if !n.Is("member_expression", "subscript_expression", "call_expression") || !l.Descend() {
		return rest(l.expr(n))
	}
	defer l.Ascend()
	at, object := n.Span(), n.Field("object")
	switch name := n.Field("property").Text(); {
	case n.Is("call_expression"):
		return l.call(n, rest)
	case object.Is("import"):
		return rest(l.meta(n))
	case object.Is("super") && name != "":
		return rest(&ir.Super{Span: at, Self: l.self(at), Name: name})
	case name == "default" && l.isRequire(object):
		return rest(l.require(object, "@default"))
	}
	return l.chain(object, l.unlessMissing(n, func(x ir.Expr) ir.Expr { return rest(l.property(n, x).read()) }))
}

func (l *lowerer) unlessMissing(n syntax.Node, rest link) link {
	if !isOptional(n) {
		return rest
	}
	return func(x ir.Expr) ir.Expr {
		at, kept := n.Span(), l.keep(x)
		return &ir.Cond{Span: at, If: missing(kept), Then: lower.Nil(at), Else: l.Sequence(at, func() ir.Expr { return rest(kept) })}
	}
}

func (l *lowerer) call(n syntax.Node, rest link) ir.Expr {
	at, callee, args := n.Span(), n.Field("function"), n.Field("arguments")
	switch method := callee.Field("property").Text(); {
	case l.isRequire(n):
		return rest(l.require(n, "@exports"))
	case callee.Is("import"):
		return rest(l.require(n, "@namespace"))
	case callee.Is("super"):
		l.Emit(lower.Eval(&ir.Call{Span: at, Fn: &ir.Super{Span: at, Self: l.self(at), Name: "constructor"}, Args: l.arguments(args)}))
		l.initializeInstance()
		return rest(l.self(at))
	case callee.Is("await_expression"): // the grammar's reading of `await f<T>(x)`
		return &ir.Await{Span: at, X: l.invoke(n, callee.Child(0), rest)}
	case (method == "then" || method == "catch" || method == "finally") && args.Is("arguments") && !args.Has("spread_element"):
		return rest(l.Sequence(at, func() ir.Expr { return l.settle(n, method) }))
	}
	return l.invoke(n, callee, rest)
}

func (l *lowerer) invoke(n, callee syntax.Node, rest link) ir.Expr {
	return l.chain(callee, l.unlessMissing(n, func(fn ir.Expr) ir.Expr {
		return rest(&ir.Call{Span: n.Span(), Fn: fn, Args: l.arguments(n.Field("arguments"))})
	}))
}

func (l *lowerer) arguments(n syntax.Node) (args []ir.Arg) {
	if n.Is("template_string") {
		return l.tagArguments(n)
	}
	for _, child := range n.Children() {
		item, spread := l.item(child), ir.NoSpread
		if item.Spread {
			spread = ir.SpreadList
		}
		args = append(args, ir.Arg{Value: item.Value, Spread: spread})
	}
	return args
}

// settle lowers then, catch and finally as the await and try that they stand for.
func (l *lowerer) settle(call syntax.Node, method string) ir.Expr {
	callee, args := call.Field("function"), call.Field("arguments")
	at := call.Span()
	start := callee.Field("property").Span()
	at.Line, at.Col = start.Line, start.Col
	result := lower.Local(at, l.Temp())
	try := &ir.Try{Span: call.Span()}
	try.Body = []ir.Stmt{lower.Assign(callee.Span(), result, &ir.Await{Span: callee.Span(), X: l.expr(callee.Field("object"))})}
	handle := func(handler syntax.Node, value ir.Expr) []ir.Stmt {
		if !handler.Exists() || isNil(handler) {
			return nil
		}
		return []ir.Stmt{lower.Assign(at, result, lower.Call(at, l.expr(handler), value))}
	}
	failed := args.Child(0)
	switch method {
	case "then":
		try.Else, failed = handle(args.Child(0), result), args.Child(1)
	case "finally":
		try.Finally, failed = []ir.Stmt{lower.Eval(lower.Call(at, l.expr(args.Child(0))))}, syntax.Node{}
	}
	catch := &ir.Catch{Span: at, Var: l.Temp()}
	if catch.Body = handle(failed, lower.Local(at, catch.Var)); catch.Body != nil {
		try.Catches = []*ir.Catch{catch}
	}
	if try.Catches == nil && try.Finally == nil {
		l.Emit(append(try.Body, try.Else...)...)
	} else {
		l.Emit(try)
	}
	return result
}
