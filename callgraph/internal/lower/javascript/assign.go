package javascript

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// assign stores value in a target or pattern. With first, its names are being declared.
func (l *lowerer) assign(at ir.Span, target syntax.Node, value ir.Expr, first bool) {
	if !l.Descend() {
		l.Emit(lower.Eval(lower.Primitive(at, "escape", value, l.Opaque(target))))
		return
	}
	defer l.Ascend()
	switch target = bare(target); target.Kind() {
	case "identifier", "shorthand_property_identifier_pattern", "undefined":
		if first {
			l.initialize(at, target.Text(), value)
		} else {
			l.Emit(lower.Assign(at, l.name(target.Span(), target.Text()), value))
		}
	case "member_expression", "subscript_expression":
		l.Emit(l.property(target, l.expr(target.Field("object"))).write(at, value))
	case "assignment_pattern", "object_assignment_pattern":
		l.assign(at, target.Field("left"), lower.Binary(target.Span(), "coalesce", value, l.expr(target.Field("right"))), first)
	case "object_pattern":
		l.destructureObject(target, l.Save(value), first)
	case "array_pattern":
		l.destructureArray(target, value, first)
	default:
		l.Emit(lower.Eval(lower.Primitive(at, "escape", value, l.Opaque(target))))
	}
}

func (l *lowerer) destructureObject(pattern syntax.Node, object ir.Expr, first bool) {
	var taken []ir.Expr
	for _, item := range pattern.Children() {
		at, key, target := item.Span(), item, item
		switch item.Kind() {
		case "rest_pattern":
			rest := l.Save(record(at, ir.Item{Value: object, Spread: true}))
			for _, key := range taken {
				l.Emit(lower.Eval(lower.Primitive(at, "remove", rest, key)))
			}
			l.assign(at, item.Child(0), rest, first)
			continue
		case "pair_pattern":
			key, target = item.Field("key"), item.Field("value")
		case "object_assignment_pattern":
			key = item.Field("left")
		}
		p := property{at: at, object: object, key: l.keep(l.key(key))}
		taken = append(taken, p.key)
		l.assign(at, target, p.read(), first)
	}
}

func (l *lowerer) destructureArray(pattern syntax.Node, value ir.Expr, first bool) {
	at := pattern.Span()
	if _, literal := value.(*ir.Composite); !first && !literal {
		// A generator goes on between the assignments, and may write to their targets.
		value = l.Save(value)
		defer l.Emit(lower.Eval(lower.Primitive(at, "refresh", value)))
	}
	if pattern.Has("rest_pattern") {
		value = l.Save(&ir.Composite{Span: at, Kind: ir.List, Items: []ir.Item{{Value: value, Spread: true}}})
	}
	targets := elementsOf(pattern)
	unpack := &ir.Assign{Span: at, Value: value, Unpack: true, Targets: make([]ir.Expr, len(targets))}
	l.Emit(unpack)
	for i, target := range targets {
		switch {
		case target.Is("rest_pattern"):
			l.assign(at, target.Child(0), &ir.Slice{Span: at, X: value, Low: lower.Int(at, int64(i))}, first)
		case target.Exists():
			unpack.Targets[i] = lower.Local(at, l.Temp())
			l.assign(at, target, unpack.Targets[i], first)
		}
	}
}

// elementsOf lists the elements of an array or its pattern, with the zero Node for a hole.
func elementsOf(array syntax.Node) (elements []syntax.Node) {
	var current syntax.Node
	for _, n := range array.AllChildren() {
		if n.Named() {
			current = n
		} else if n.Is(",") || current.Exists() {
			elements, current = append(elements, current), syntax.Node{}
		}
	}
	return elements
}

// assignment lowers one whose value is used.
func (l *lowerer) assignment(n syntax.Node) ir.Expr {
	at, target := n.Span(), n.Field("left")
	if !bare(target).Is("member_expression", "subscript_expression") {
		value := l.Save(l.assignedValue(n))
		l.assign(at, target, value, false)
		return value
	}
	_, write := l.place(target)
	value := l.Save(l.assignedValue(n))
	write(value)
	return value
}

func (l *lowerer) assignedValue(assignment syntax.Node) ir.Expr {
	target := assignment.Field("left")
	root := target
	for root.Is("member_expression") {
		root = root.Field("object")
	}
	if isExportsTarget(target) || root != target && l.isExported(root.Text()) {
		return l.exportedValue(assignment.Field("right"))
	}
	return l.expr(assignment.Field("right"))
}

// place evaluates a target's operands once, and returns how to read and write it.
func (l *lowerer) place(n syntax.Node) (read ir.Expr, write func(ir.Expr)) {
	at := n.Span()
	if n = bare(n); !n.Is("member_expression", "subscript_expression") {
		return l.expr(n), func(value ir.Expr) { l.assign(at, n, value, false) }
	}
	p := l.property(n, l.keep(l.expr(n.Field("object"))))
	p.key = l.keep(p.key)
	return p.read(), func(value ir.Expr) { l.Emit(p.write(at, value)) }
}

func (l *lowerer) compoundAssignment(n syntax.Node) ir.Expr {
	at, op := n.Span(), binaryOps[strings.TrimSuffix(n.Field("operator").Kind(), "=")]
	if op == "" {
		return l.Opaque(n)
	}
	read, write := l.place(n.Field("left"))
	result := l.Save(lower.Binary(at, op, read, l.expr(n.Field("right"))))
	write(result)
	return result
}

func (l *lowerer) update(n syntax.Node) ir.Expr {
	at, step := n.Span(), int64(1)
	if n.Has("++") {
		step = -1 // subtraction, unlike addition, makes a number of text
	}
	read, write := l.place(n.Field("argument"))
	before := l.Save(read)
	after := lower.Binary(at, "sub", before, lower.Int(at, step))
	if write(after); n.AllChildren()[0].Named() {
		return before
	}
	return after
}
