package lower

import "assay/callgraph/internal/ir"

// Nil returns the literal nil.
func Nil(at ir.Span) *ir.Const { return &ir.Const{Span: at, Kind: ir.NilConst} }

// Bool returns a boolean literal.
func Bool(at ir.Span, truth bool) *ir.Const {
	c := &ir.Const{Span: at, Kind: ir.BoolConst}
	if truth {
		c.Int = 1
	}
	return c
}

// Int returns an integer literal.
func Int(at ir.Span, n int64) *ir.Const { return &ir.Const{Span: at, Kind: ir.IntConst, Int: n} }

// Text returns a string literal.
func Text(at ir.Span, text string) *ir.Const {
	return &ir.Const{Span: at, Kind: ir.TextConst, Text: text}
}

// Local returns a read of, or a target for, v.
func Local(at ir.Span, v *ir.Var) *ir.Local { return &ir.Local{Span: at, Var: v} }

// Not negates x.
func Not(x ir.Expr) *ir.Unary { return &ir.Unary{Span: x.Range(), Op: "not", X: x} }

// Binary applies op to x and y.
func Binary(at ir.Span, op string, x, y ir.Expr) *ir.Binary {
	return &ir.Binary{Span: at, Op: op, X: x, Y: y}
}

// Call calls fn with positional arguments.
func Call(at ir.Span, fn ir.Expr, args ...ir.Expr) *ir.Call {
	call := &ir.Call{Span: at, Fn: fn}
	for _, arg := range args {
		call.Args = append(call.Args, ir.Arg{Value: arg})
	}
	return call
}

// Primitive calls a primitive of the interpreter.
func Primitive(at ir.Span, name string, args ...ir.Expr) *ir.Call {
	return Call(at, &ir.Primitive{Span: at, Name: name}, args...)
}

// Collection builds a list, tuple or set.
func Collection(at ir.Span, kind ir.CompositeKind, elements ...ir.Expr) *ir.Composite {
	composite := &ir.Composite{Span: at, Kind: kind}
	for _, element := range elements {
		composite.Items = append(composite.Items, ir.Item{Value: element})
	}
	return composite
}

// Assign stores value in one target.
func Assign(at ir.Span, target, value ir.Expr) *ir.Assign {
	return &ir.Assign{Span: at, Targets: []ir.Expr{target}, Value: value}
}

// Define makes v a fresh variable that holds value.
func Define(at ir.Span, v *ir.Var, value ir.Expr) *ir.Assign {
	return &ir.Assign{Span: at, Targets: []ir.Expr{Local(at, v)}, Value: value, Fresh: true}
}

// Eval evaluates x for its effects.
func Eval(x ir.Expr) *ir.Eval { return &ir.Eval{Span: x.Range(), X: x} }
