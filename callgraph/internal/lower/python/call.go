package python

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) call(n syntax.Node) ir.Expr {
	callee, arguments := n.Field("function"), n.Field("arguments")
	nodes := []syntax.Node{arguments}
	if arguments.Is("argument_list") {
		nodes = parts(arguments)
	}
	if len(nodes) == 1 && nodes[0].Is("generator_expression", "list_comprehension") && l.isBuiltin(callee, "any", "all") {
		return l.quantifier(n.Span(), nodes[0], callee.Text() == "all")
	}
	call := &ir.Call{Span: n.Span(), Fn: l.expr(callee)}
	for _, argument := range nodes {
		call.Args = append(call.Args, l.argument(argument))
	}
	if len(nodes) == 0 && l.isBuiltin(callee, "globals", "locals", "vars") {
		return l.namespace(n.Span(), callee.Text() == "globals")
	}
	return call
}

// namespace lowers globals() and locals(), which read the scope of their caller.
func (l *lowerer) namespace(at ir.Span, global bool) ir.Expr {
	if global || l.Func == l.File.Body {
		return builtin(at, "vars", &ir.Import{Span: at, Path: ownModule})
	}
	locals := &ir.Composite{Span: at, Kind: ir.Map}
	for _, name := range l.locals {
		locals.Items = append(locals.Items, ir.Item{Key: lower.Text(at, name), Value: l.read(at, name)})
	}
	return locals
}

func (l *lowerer) argument(n syntax.Node) ir.Arg {
	switch {
	case n.Is("keyword_argument"):
		return ir.Arg{Name: n.Field("name").Text(), Value: l.expr(n.Field("value"))}
	case n.Is("dictionary_splat"):
		return ir.Arg{Value: l.keywords(n), Spread: ir.SpreadMap}
	case starred(n):
		return ir.Arg{Value: l.expr(n), Spread: ir.SpreadList}
	}
	return ir.Arg{Value: l.expr(n)}
}

// keywords lowers the operand of **, which may be any mapping, to a map.
func (l *lowerer) keywords(splat syntax.Node) ir.Expr {
	operand := l.expr(part(splat, 0))
	if local, ok := operand.(*ir.Local); ok && slices.ContainsFunc(local.Var.Func.Params, func(p *ir.Param) bool {
		return p.Var == local.Var && p.Kind == ir.RestKeyword
	}) {
		return operand
	}
	return builtin(splat.Span(), "@keywords", operand)
}
