package models

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/ops"
)

var unaryOps = map[token.Token]string{token.NOT: "not", token.SUB: "neg", token.XOR: "bitnot"}

var binaryOps = map[token.Token]string{
	token.ADD: "add", token.SUB: "sub", token.MUL: "mul", token.QUO: "div", token.REM: "mod",
	token.AND: "bitand", token.OR: "bitor", token.XOR: "bitxor", token.SHL: "shl", token.SHR: "shr",
	token.EQL: "eq", token.NEQ: "ne", token.LSS: "lt", token.LEQ: "le", token.GTR: "gt", token.GEQ: "ge",
	token.LAND: "and", token.LOR: "or",
}

// expr compiles an expression, and gives nil for none.
func (c *compiler) expr(expr ast.Expr) ir.Expr {
	if expr == nil {
		return nil
	}
	span := c.span(expr)
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.BasicLit:
		return c.literal(e)
	case *ast.Ident:
		return c.name(e)
	case *ast.SelectorExpr:
		return &ir.Field{Span: span, X: c.expr(e.X), Name: unescape(e.Sel.Name)}
	case *ast.IndexExpr:
		return &ir.Index{Span: span, X: c.expr(e.X), Key: c.expr(e.Index)}
	case *ast.SliceExpr:
		return &ir.Slice{Span: span, X: c.expr(e.X), Low: c.expr(e.Low), High: c.expr(e.High)}
	case *ast.CallExpr:
		return c.call(e)
	case *ast.FuncLit:
		return &ir.Closure{Span: span, Func: c.closure(e)}
	case *ast.UnaryExpr:
		if op, ok := unaryOps[e.Op]; ok {
			return &ir.Unary{Span: span, Op: op, X: c.expr(e.X)}
		}
	case *ast.BinaryExpr:
		if op, ok := binaryOps[e.Op]; ok {
			return &ir.Binary{Span: span, Op: op, X: c.expr(e.X), Y: c.expr(e.Y)}
		}
	}
	c.errorf(span, "models do not have this kind of expression")
	return &ir.Const{Span: span}
}

// tuple compiles several expressions into a tuple, and one into itself.
func (c *compiler) tuple(exprs []ast.Expr) ir.Expr {
	switch len(exprs) {
	case 0:
		return nil
	case 1:
		return c.expr(exprs[0])
	}
	tuple := &ir.Composite{Span: c.span(exprs[0]), Kind: ir.Tuple}
	for _, expr := range exprs {
		tuple.Items = append(tuple.Items, ir.Item{Value: c.expr(expr)})
		tuple.EndLine, tuple.EndCol = c.span(expr).EndLine, c.span(expr).EndCol
	}
	return tuple
}

func (c *compiler) literal(e *ast.BasicLit) ir.Expr {
	literal := &ir.Const{Span: c.span(e)}
	parsed := constant.MakeFromLiteral(e.Value, e.Kind, 0)
	ok := true
	switch e.Kind {
	case token.STRING:
		literal.Kind, literal.Text = ir.TextConst, constant.StringVal(parsed)
	case token.INT:
		literal.Kind = ir.IntConst
		literal.Int, ok = constant.Int64Val(parsed)
	case token.FLOAT:
		literal.Kind = ir.FloatConst
		literal.Float, _ = constant.Float64Val(parsed)
	default:
		ok = false
	}
	if !ok {
		c.errorf(literal.Span, "%s is not a 64-bit number, or text in double quotes", e.Value)
	}
	return literal
}

func (c *compiler) name(e *ast.Ident) ir.Expr {
	span := c.span(e)
	if v := c.lookup(e.Name); v != nil {
		return &ir.Local{Span: span, Var: v}
	}
	switch name := e.Name; {
	case name == "nil":
	case name == "true":
		return &ir.Const{Span: span, Kind: ir.BoolConst, Int: 1}
	case name == "false":
		return &ir.Const{Span: span, Kind: ir.BoolConst}
	case name == "state", name == "local":
		return c.primitiveCall(span, name, nil)
	case isPrimitive(name):
		c.errorf(span, "the primitive %s can only be called", name)
	case c.visibleHelpers[name]:
		c.result.helpers = append(c.result.helpers, name)
		return &ir.Global{Span: span, Name: name}
	default:
		c.errorf(span, "%s is not a variable, helper or primitive", name)
	}
	return &ir.Const{Span: span}
}

func (c *compiler) call(e *ast.CallExpr) ir.Expr {
	var args []ir.Arg
	for _, arg := range e.Args {
		args = append(args, ir.Arg{Value: c.expr(arg)})
	}
	if e.Ellipsis.IsValid() {
		args[len(args)-1].Spread = ir.SpreadList
	}
	if callee, ok := e.Fun.(*ast.Ident); ok && isPrimitive(callee.Name) {
		return c.primitiveCall(c.span(e), callee.Name, args)
	}
	return &ir.Call{Span: c.span(e), Fn: c.expr(e.Fun), Args: args}
}

func (c *compiler) primitiveCall(span ir.Span, name string, args []ir.Arg) ir.Expr {
	spread := len(args) > 0 && args[len(args)-1].Spread != ir.NoSpread
	switch {
	case name == "cond" && len(args) == 3 && !spread:
		return &ir.Cond{Span: span, If: args[0].Value, Then: args[1].Value, Else: args[2].Value}
	case name == "cond":
		c.errorf(span, "cond takes a test and two values")
	case name == "sink":
		c.checkSink(span, args)
	case name == "event":
		c.checkEvent(span, args)
	case !spread && !slices.Contains(Primitives, name):
		if op := ops.Lookup(name); len(args) < op.MinArgs || op.MaxArgs >= 0 && len(args) > op.MaxArgs {
			c.errorf(span, "%s cannot take %d arguments", name, len(args))
		}
	}
	return &ir.Call{Span: span, Fn: &ir.Primitive{Span: span, Name: name}, Args: args}
}

func (c *compiler) closure(e *ast.FuncLit) *ir.Func {
	outer := c.fn
	c.fn = &ir.Func{Span: c.span(e)}
	c.openScope()
	defer func() { c.fn = outer }()
	defer c.closeScope()
	defer c.within(nil, nil)()
	var named []*ir.Param
	for _, field := range e.Type.Params.List {
		for _, param := range c.closureParams(field) {
			if param.Kind == ir.RestKeyword {
				named = append(named, param)
			} else {
				c.fn.Params = append(c.fn.Params, param)
			}
		}
	}
	c.fn.Params = append(c.fn.Params, named...)
	c.fn.Body = c.stmts(e.Body.List)
	return c.fn
}

// closureParams reads "a, b any", "rest ...any", "named keywords", or a name
// alone, which Go's parser takes for a type.
func (c *compiler) closureParams(field *ast.Field) []*ir.Param {
	names, kind := field.Names, ir.Positional
	switch declared := field.Type.(type) {
	case *ast.Ellipsis:
		kind = ir.Rest
	case *ast.Ident:
		if names == nil {
			names = []*ast.Ident{declared}
		} else if declared.Name == "keywords" {
			kind = ir.RestKeyword
		}
	}
	if names == nil {
		c.errorf(c.span(field), "the parameter has no name")
	}
	var params []*ir.Param
	for _, name := range names {
		param := &ir.Param{Var: c.declare(name.Name), Kind: kind}
		if kind == ir.Positional {
			param.Default = &ir.Const{Span: c.span(name)}
		}
		params = append(params, param)
	}
	return params
}
