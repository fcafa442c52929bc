package python

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) assignment(n syntax.Node) {
	at, targets, source := n.Span(), []syntax.Node{n.Field("left")}, n.Field("right")
	for ; source.Is("assignment"); source = source.Field("right") {
		targets = append(targets, source.Field("left"))
	}
	if l.class != nil && targets[0].Is("identifier") {
		if annotation := n.Field("type"); annotation.Exists() {
			l.field(at, targets[0].Text(), annotation)
		}
		if len(targets) == 1 && l.descriptor(targets[0].Text(), source) {
			return
		}
	}
	if !source.Exists() {
		return
	}
	if name := targets[0].Text(); l.Func == l.File.Body && targets[0].Is("identifier") &&
		!strings.HasPrefix(name, "_") && !slices.Contains(l.assigned, name) && len(l.assigned) < maxRebound {
		l.assigned = append(l.assigned, name)
	}
	if len(targets) == 1 {
		l.assign(at, targets[0], l.expr(source))
		return
	}
	value := l.once(l.expr(source))
	for _, target := range targets {
		l.assign(at, target, value())
	}
}

// maxRebound bounds the names that each wildcard import is taken to rebind.
const maxRebound = 1000

func isSequence(target syntax.Node) bool {
	return target.Is("pattern_list", "tuple_pattern", "list_pattern", "expression_list", "tuple", "list")
}

func isSlice(target syntax.Node) bool {
	keys := target.Fields("subscript")
	return len(keys) == 1 && keys[0].Is("slice")
}

// assign emits the assignment of value to any kind of target.
func (l *lowerer) assign(at ir.Span, target syntax.Node, value ir.Expr) {
	if !l.Descend() {
		l.Emit(lower.Eval(value), lower.Eval(l.Opaque(target)))
		return
	}
	defer l.Ascend()
	switch target = bare(target); {
	case isSequence(target):
		l.unpack(at, parts(target), value)
	case target.Is("list_splat_pattern", "list_splat"):
		l.assign(at, part(target, 0), value)
	case isSlice(target):
		l.Emit(lower.Eval(builtin(at, "@splice", l.expr(target.Field("value")), value)))
	case target.Is("identifier", "attribute", "subscript"):
		l.Emit(lower.Assign(at, l.place(target), value))
	default:
		l.Emit(lower.Eval(value), lower.Eval(l.Opaque(target)))
	}
}

// place lowers a name, attribute or element that is assigned.
func (l *lowerer) place(target syntax.Node) ir.Expr {
	switch at := target.Span(); target.Kind() {
	case "identifier":
		return l.write(at, target.Text())
	case "attribute":
		return &ir.Field{Span: at, X: l.expr(target.Field("object")), Name: target.Field("attribute").Text()}
	default:
		return &ir.Index{Span: at, X: l.expr(target.Field("value")), Key: l.key(target)}
	}
}

func (l *lowerer) unpack(at ir.Span, targets []syntax.Node, value ir.Expr) {
	if star := slices.IndexFunc(targets, starred); star >= 0 {
		l.unpackStarred(at, targets, star, value)
		return
	}
	assign := &ir.Assign{Span: at, Value: value, Unpack: true}
	if len(targets) == 0 {
		l.Emit(lower.Eval(value))
		return
	}
	nested := l.Collect(func() {
		for _, target := range targets {
			if target.Is("identifier", "attribute") {
				assign.Targets = append(assign.Targets, l.place(target))
				continue
			}
			temp := l.Temp()
			assign.Targets = append(assign.Targets, lower.Local(target.Span(), temp))
			l.assign(at, target, lower.Local(target.Span(), temp))
		}
	})
	l.Emit(assign)
	l.Emit(nested...)
}

func (l *lowerer) unpackStarred(at ir.Span, targets []syntax.Node, star int, value ir.Expr) {
	elements := l.once(builtin(at, "list", value))
	for i, target := range targets {
		l.assign(at, target, elementAt(at, elements(), i, star, len(targets)))
	}
}

// elementAt gives the part of a list that goes to the i-th of count targets, of
// which the one at star, if that is not negative, takes all that is left.
func elementAt(at ir.Span, list ir.Expr, i, star, count int) ir.Expr {
	switch {
	case star < 0 || i < star:
		return &ir.Index{Span: at, X: list, Key: lower.Int(at, int64(i))}
	case i > star:
		return &ir.Index{Span: at, X: list, Key: lower.Int(at, int64(i-count))}
	}
	rest := &ir.Slice{Span: at, X: list, Low: lower.Int(at, int64(i))}
	if after := count - 1 - i; after > 0 {
		rest.High = lower.Int(at, int64(-after))
	}
	return rest
}

func (l *lowerer) augmented(n syntax.Node) {
	at, target, source := n.Span(), bare(n.Field("left")), n.Field("right")
	operator := strings.TrimSuffix(n.Field("operator").Kind(), "=")
	if !target.Is("identifier", "attribute", "subscript") || isSlice(target) {
		l.assign(at, target, operate(at, operator, l.expr(target), l.expr(source)))
		return
	}
	current := l.stablePlace(target)
	var value ir.Expr
	if (operator == "+" || operator == "|") && !isScalar(source) {
		// A list, set or dict is changed in place, which its other names see.
		operand := l.once(l.expr(source))
		value = &ir.Cond{
			Span: at,
			If:   builtin(at, "@is_mutable", current()),
			Then: builtin(at, "@absorb", current(), operand()),
			Else: operate(at, operator, current(), operand()),
		}
	} else {
		value = operate(at, operator, current(), l.expr(source))
	}
	if target.Is("identifier") {
		l.assign(at, target, value)
	} else {
		l.Emit(lower.Assign(at, current(), value))
	}
}

// stablePlace evaluates the operands of a target once, and returns a maker of references to it.
func (l *lowerer) stablePlace(target syntax.Node) func() ir.Expr {
	at := target.Span()
	switch target.Kind() {
	case "attribute":
		object := l.once(l.expr(target.Field("object")))
		return func() ir.Expr { return &ir.Field{Span: at, X: object(), Name: target.Field("attribute").Text()} }
	case "subscript":
		object, key := l.once(l.expr(target.Field("value"))), l.once(l.key(target))
		return func() ir.Expr { return &ir.Index{Span: at, X: object(), Key: key()} }
	}
	return func() ir.Expr { return l.read(at, target.Text()) }
}

// isScalar reports whether n is plainly text or a number.
func isScalar(n syntax.Node) bool {
	for n = bare(n); n.Is("binary_operator"); {
		n = bare(n.Field("left"))
	}
	return n.Is("string", "concatenated_string", "integer", "float")
}

func (l *lowerer) delete(targets syntax.Node) {
	targets.Walk(func(n syntax.Node) bool {
		switch at := n.Span(); {
		case n.Is("identifier"):
			l.Emit(lower.Assign(at, l.write(at, n.Text()), lower.Nil(at)))
		case n.Is("attribute"):
			l.Emit(lower.Eval(builtin(at, "delattr", l.expr(n.Field("object")), lower.Text(at, lastName(n)))))
		case isSlice(n):
			l.assign(at, n, lower.Collection(at, ir.List))
		case n.Is("subscript"):
			l.Emit(lower.Eval(builtin(at, "@delete", l.expr(n.Field("value")), l.key(n))))
		default:
			return true
		}
		return false
	})
}
