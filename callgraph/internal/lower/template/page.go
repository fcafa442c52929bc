package template

import (
	"maps"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// page lowers what Jinja and Django have in common: scopes, conditions, loops and inheritance.
type page struct {
	*builder
	dialect dialect

	top    *ir.Func
	topEnv *ir.Var
	// prologue defines the template's blocks, before anything is printed.
	prologue []ir.Stmt
	// parent holds the name of the template that this one extends, once it does.
	parent *ir.Var
	// muted is set where a template that extends another prints nothing of its own.
	muted bool
	// conditional is set inside an if.
	conditional bool
}

// dialect is the part of a page that differs.
type dialect interface {
	// value reads an expression.
	value(t *tokens) ir.Expr
	// condition reads the test of an if.
	condition(t *tokens) ir.Expr
	// tag lowers any tag but if and extends.
	tag(n node, t *tokens) ir.Expr
	// assigns lists the names that a tag sets in the scope around it.
	assigns(n node, t *tokens) []string
}

func (p *page) lower(nodes []node) ir.Expr {
	p.top, p.topEnv = p.fn, p.env
	whole := p.at
	printed := p.withAssigned(nodes, func() ir.Expr {
		parts := []ir.Expr{p.nodes(nodes)}
		p.at = whole
		parts = append(parts, p.silently(lower.Eval(p.ask("export", p.locals()))))
		if p.parent != nil {
			p.prologue = append(p.prologue, p.define(p.parent, lower.Nil(p.at)))
			extends := lower.Binary(p.at, "ne", p.read(p.parent), lower.Nil(p.at))
			parts = append(parts, p.cond(extends, p.render(p.read(p.parent), p.visible(), "inherit"), p.text("")))
		}
		return p.concat(parts...)
	})
	if len(p.file.Errors) > 0 {
		// The unread tag may have set a variable, even if its own output is never shown.
		printed = p.concat(printed, p.ask("unreadable", p.text("a tag in "+p.name()), p.read(p.context)))
	}
	return p.after(printed, p.prologue...)
}

// scope lowers nodes whose assignments end with them.
func (p *page) scope(nodes []node) ir.Expr {
	return p.withAssigned(nodes, func() ir.Expr { return p.nodes(nodes) })
}

// captured lowers nodes whose text becomes a value, and so counts even where the page is muted.
func (p *page) captured(nodes []node) ir.Expr {
	defer func(muted bool) { p.muted = muted }(p.muted)
	p.muted = false
	return p.scope(nodes)
}

// withAssigned declares, for build, each name that nodes assign. Until then it keeps its outer value.
func (p *page) withAssigned(nodes []node, build func() ir.Expr) ir.Expr {
	return p.scoped(func() ir.Expr {
		var stmts []ir.Stmt
		for _, name := range slices.Compact(slices.Sorted(slices.Values(p.assigned(nodes)))) {
			stmts = append(stmts, p.bind(name, p.variable(name)))
		}
		return p.after(build(), stmts...)
	})
}

func (p *page) assigned(nodes []node) (names []string) {
	for _, n := range nodes {
		switch n.kind {
		case textNode, printNode, errorNode:
		case "if", "elif", "else":
			names = slices.Concat(names, p.assigned(n.body), p.assigned(n.branches))
		default:
			names = append(names, p.dialect.assigns(n, p.tokenize(n.args))...)
		}
	}
	return names
}

// assign sets a name that [dialect.assigns] announced.
func (p *page) assign(name string, value ir.Expr) ir.Stmt {
	if v := p.names[name]; v != nil {
		return lower.Assign(p.at, p.read(v), value)
	}
	return p.bind(name, value)
}

func (p *page) nodes(nodes []node) ir.Expr {
	var parts []ir.Expr
	for _, n := range nodes {
		parts = append(parts, p.parsed(n, func(t *tokens) ir.Expr { return p.node(n, t) }))
	}
	return p.concat(parts...)
}

// parsed lowers a node with build, unless that fails or leaves tokens over.
func (p *page) parsed(n node, build func(*tokens) ir.Expr) ir.Expr {
	defer func(outer ir.Span) { p.at = outer }(p.at)
	p.moveTo(n.start, n.end)
	t := p.tokenize("")
	if n.kind != textNode {
		t = p.tokenize(n.args)
		p.file.Statements = append(p.file.Statements, p.at)
	}
	if lowered := build(t); !t.failed && !t.more() {
		return lowered
	}
	return p.unreadable("a tag")
}

func (p *page) node(n node, t *tokens) ir.Expr {
	switch n.kind {
	case errorNode:
		return t.fail()
	case textNode:
		return p.output(p.text(n.args))
	case printNode:
		return p.output(p.ask("print", p.dialect.value(t)))
	case "if":
		defer func(outer bool) { p.conditional = outer }(p.conditional)
		p.conditional = true
		return p.branch(n, t, n.branches)
	case "extends":
		if p.parent == nil {
			p.parent = &ir.Var{Name: "<parent>", Func: p.top}
		}
		p.muted = p.muted || !p.conditional
		return p.silently(lower.Assign(p.at, p.read(p.parent), p.dialect.value(t)))
	}
	return p.dialect.tag(n, t)
}

func (p *page) output(text ir.Expr) ir.Expr {
	if p.muted {
		return p.text("")
	}
	return text
}

func (p *page) branch(n node, t *tokens, rest []node) ir.Expr {
	if n.kind == "else" {
		return p.nodes(n.body)
	}
	test, then, otherwise := p.dialect.condition(t), p.nodes(n.body), p.text("")
	if len(rest) > 0 {
		otherwise = p.parsed(rest[0], func(t *tokens) ir.Expr { return p.branch(rest[0], t, rest[1:]) })
	}
	return p.cond(test, then, otherwise)
}

// loop lowers a for tag. Its counters are named counters; filter, which may be nil, reads a test on each element.
func (p *page) loop(n node, targets []string, over ir.Expr, counters string, filter func() ir.Expr) ir.Expr {
	var otherwise func() ir.Expr
	if len(n.branches) > 0 {
		otherwise = func() ir.Expr { return p.scope(n.branches[0].body) }
	}
	return p.repeat(p.ask("items", over), func(_, element *ir.Var) ir.Expr {
		stmts := []ir.Stmt{p.bind(counters, p.ask("counters"))}
		for i, target := range targets {
			stmts = append(stmts, p.bind(target, p.part(p.read(element), i, len(targets))))
		}
		if filter != nil {
			return p.after(p.cond(filter(), p.scope(n.body), p.text("")), stmts...)
		}
		return p.after(p.scope(n.body), stmts...)
	}, otherwise)
}

// part gives what the i-th of n targets takes from a value.
func (p *page) part(value ir.Expr, i, n int) ir.Expr {
	if n == 1 {
		return value
	}
	return p.ask("item", value, lower.Int(p.at, int64(i)))
}

// block defines a block, and prints whichever template's version of it wins.
// enter starts its body, and is given the function that prints the version it overrides.
func (p *page) block(n node, name string, enter func(inherited ir.Expr) []ir.Stmt) ir.Expr {
	level := &ir.Var{Name: "<level>", Func: p.top}
	version := func(level, context ir.Expr) ir.Expr {
		return lower.Call(p.at, p.ask("block", p.text(name), level), context, p.read(p.env))
	}
	p.scoped(func() ir.Expr {
		defer func(fn *ir.Func) { p.fn = fn }(p.fn)
		p.fn, p.env = p.top, p.topEnv
		body := p.renderer("<block "+name+">", func() ir.Expr {
			inherited := p.function("<super>", func() ir.Expr {
				return p.ask("markup", version(lower.Binary(p.at, "add", p.read(level), lower.Int(p.at, 1)), p.read(p.context)))
			})
			stmts := enter(inherited)
			return p.after(p.captured(n.body), stmts...)
		})
		// The body has captured level already, so this must not declare it anew.
		p.prologue = append(p.prologue, lower.Assign(p.at, p.read(level), p.ask("define", p.text(name), body)))
		return nil
	})
	return p.output(version(lower.Int(p.at, 0), p.visible()))
}

// render prints another template, with the env that the given method makes for it.
func (p *page) render(name, context ir.Expr, method string) ir.Expr {
	saved := p.temp("<name>")
	return p.after(lower.Call(p.at, p.ask("find", p.read(saved)), context, p.ask(method, p.read(saved))), p.define(saved, name))
}

// escaping lowers body with automatic escaping turned on or off.
func (p *page) escaping(on ir.Expr, body func() ir.Expr) ir.Expr {
	return p.scoped(func() ir.Expr {
		changed := p.ask("escaping", on)
		p.env = p.temp("<env>")
		return p.after(body(), p.define(p.env, changed))
	})
}

// visible gives the context with the template's own variables added.
func (p *page) visible() ir.Expr {
	if len(p.names) == 0 {
		return p.read(p.context)
	}
	return p.ask("scope", p.read(p.context), p.locals())
}

func (p *page) locals() ir.Expr {
	locals := &ir.Composite{Span: p.at, Kind: ir.Map}
	for _, name := range slices.Sorted(maps.Keys(p.names)) {
		locals.Items = append(locals.Items, ir.Item{Key: p.text(name), Value: p.read(p.names[name])})
	}
	return locals
}

// with lowers body in a scope that has further names. All values are computed before any is bound.
func (p *page) with(bindings []ir.Arg, body func() ir.Expr) ir.Expr {
	return p.scoped(func() ir.Expr {
		var stmts []ir.Stmt
		for _, binding := range bindings {
			stmts = append(stmts, p.bind(binding.Name, binding.Value))
		}
		return p.after(body(), stmts...)
	})
}

// filter applies a filter by name.
func (p *page) filter(name string, value ir.Expr, args ...ir.Arg) ir.Expr {
	call := lower.Call(p.at, p.ask("filter", p.text(name)), value)
	call.Args = append(call.Args, args...)
	return call
}
