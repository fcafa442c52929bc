package template

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

var djangoSyntax = tagSyntax{
	oneLine:  true,
	verbatim: map[string]bool{"verbatim": true, "comment": false},
	opens:    func(n node, names map[string]bool) bool { return names["end"+n.kind] },
}

type django struct{ page }

func lowerDjango(b *builder) ir.Expr {
	d := &django{page{builder: b}}
	d.dialect = d
	return d.lower(djangoSyntax.parse(b.source))
}

// assigns finds the "as name" of a tag, and looks inside those that open no scope.
func (d *django) assigns(n node, t *tokens) []string {
	var names []string
	if slices.Contains([]string{"for", "with", "block"}, n.kind) {
		return nil
	}
	for i, token := range t.rest {
		if token == "as" || token == "asvar" {
			names = append(names, t.peek(i+1))
		}
	}
	return append(names, d.assigned(n.body)...)
}

func (d *django) tag(n node, t *tokens) ir.Expr {
	switch n.kind {
	case "load":
		t.rest = nil // the model knows the project's libraries by their modules
		return d.text("")
	case "for":
		targets := t.words()
		t.expect("in")
		over := d.value(t)
		t.take("reversed")
		return d.loop(n, targets, over, "forloop", nil)
	case "with":
		return d.with(d.bindings(t), func() ir.Expr { return d.scope(n.body) })
	case "autoescape":
		return d.escaping(lower.Bool(d.at, t.word() == "on"), func() ir.Expr { return d.nodes(n.body) })
	case "block":
		t.rest = nil // a name may hold any character
		return d.block(n, strings.TrimSpace(n.args), func(inherited ir.Expr) []ir.Stmt {
			block := &ir.Composite{Span: d.at, Kind: ir.Map, Items: []ir.Item{{Key: d.text("super"), Value: inherited}}}
			return []ir.Stmt{d.bind("block", block)}
		})
	case "include":
		return d.include(t)
	case "filter":
		t.rest = append([]string{"|"}, t.rest...)
		return d.output(lower.Primitive(d.at, "text", d.filters(t, d.ask("markup", d.captured(n.body)))))
	case "blocktrans", "blocktranslate":
		return d.translation(n, t)
	case "ifchanged":
		t.rest = nil
		return d.either(n)
	}
	return d.libraryTag(n, t)
}

// libraryTag hands a tag to the model, with its arguments and the text of its body.
func (d *django) libraryTag(n node, t *tokens) ir.Expr {
	args, named := lower.Collection(d.at, ir.List), lower.Collection(d.at, ir.Map)
	for t.more() && t.peek(0) != "as" {
		if name := t.keyword(); name != "" {
			named.Items = append(named.Items, ir.Item{Key: d.text(name), Value: d.value(t)})
		} else {
			args.Items = append(args.Items, ir.Item{Value: d.value(t)})
		}
	}
	var body ir.Expr = lower.Nil(d.at)
	if n.closed {
		body = d.either(n)
	}
	result := lower.Call(d.at, d.ask("tag", d.text(n.kind)), d.visible(), args, named, body)
	if t.take("as") {
		name := t.word()
		stored := d.assign(name, result)
		if n.kind != "cycle" || t.take("silent") {
			return d.silently(stored)
		}
		return d.after(d.output(d.ask("print", d.variable(name))), stored)
	}
	return d.output(d.ask("print", result))
}

// either prints a node's body or any one of its branches.
func (d *django) either(n node) ir.Expr {
	text := d.nodes(n.body)
	for _, branch := range n.branches {
		text = d.cond(lower.Primitive(d.at, "maybe"), text, d.nodes(branch.body))
	}
	return text
}

func (d *django) include(t *tokens) ir.Expr {
	name := d.value(t)
	only := t.take("only")
	var bindings []ir.Arg
	if t.take("with") {
		bindings = d.bindings(t)
	}
	only = t.take("only") || only
	return d.output(d.scoped(func() ir.Expr {
		if only {
			clear(d.names)
		}
		return d.with(bindings, func() ir.Expr {
			if only {
				return d.render(name, d.locals(), "enter")
			}
			return d.render(name, d.visible(), "enter")
		})
	}))
}

func (d *django) translation(n node, t *tokens) ir.Expr {
	var bindings []ir.Arg
	var target string
	for t.more() {
		switch t.word() {
		case "with", "count":
			bindings = append(bindings, d.bindings(t)...)
		case "context":
			d.value(t)
		case "asvar":
			target = t.word()
		}
	}
	text := d.with(bindings, func() ir.Expr { return d.either(n) })
	if target != "" {
		return d.silently(d.assign(target, d.ask("markup", text)))
	}
	return text
}

// bindings reads "a=x b=y", or the older "x as a and y as b".
func (d *django) bindings(t *tokens) (bindings []ir.Arg) {
	if t.peek(1) == "=" {
		for name := t.keyword(); name != ""; name = t.keyword() {
			bindings = append(bindings, ir.Arg{Name: name, Value: d.value(t)})
		}
		return bindings
	}
	for more := true; more; more = t.take("and") {
		value := d.value(t)
		t.expect("as")
		bindings = append(bindings, ir.Arg{Name: t.word(), Value: value})
	}
	return bindings
}

func (d *django) condition(t *tokens) ir.Expr {
	return t.logic(func() ir.Expr {
		x := d.value(t)
		switch {
		case t.take("is", "not"):
			return lower.Not(lower.Binary(d.at, "same", x, d.value(t)))
		case t.take("is"):
			return lower.Binary(d.at, "same", x, d.value(t))
		}
		return x
	})
}

func (d *django) value(t *tokens) ir.Expr { return d.filters(t, d.operand(t)) }

func (d *django) filters(t *tokens, x ir.Expr) ir.Expr {
	for t.take("|") {
		if name := t.word(); t.take(":") {
			x = d.filter(name, x, ir.Arg{Value: d.operand(t)})
		} else {
			x = d.filter(name, x)
		}
	}
	return x
}

// operand reads a literal, or a variable with its lookups. Each lookup calls what it finds, if it can.
func (d *django) operand(t *tokens) ir.Expr {
	negative, translated := t.take("-"), t.take("_", "(")
	x := t.literal()
	switch {
	case x == nil && (negative || translated):
		return t.fail()
	case negative:
		return &ir.Unary{Span: d.at, Op: "neg", X: x}
	case translated:
		t.expect(")")
	}
	if x != nil {
		return x
	}
	x = d.variable(t.word())
	for t.take(".") {
		if isNumber(t.peek(0)) {
			x = d.ask("item", x, t.literal())
		} else {
			x = d.ask("member", x, d.text(t.word()))
		}
	}
	return x
}
