package template

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

var jinjaSyntax = tagSyntax{
	verbatim: map[string]bool{"raw": true},
	opens: func(n node, names map[string]bool) bool {
		if n.kind == "set" {
			targets, _, _ := strings.Cut(n.args, "|")
			return !strings.Contains(targets, "=")
		}
		return names["end"+n.kind]
	},
}

type jinja struct{ page }

func lowerJinja(b *builder) ir.Expr {
	j := &jinja{page{builder: b}}
	j.dialect = j
	return j.lower(jinjaSyntax.parse(b.source))
}

func (j *jinja) assigns(n node, t *tokens) []string {
	switch n.kind {
	case "set":
		if t.peek(1) != "." {
			return t.words()
		}
	case "macro":
		return []string{t.word()}
	case "import":
		j.value(t)
		t.expect("as")
		return []string{t.word()}
	case "from":
		j.value(t)
		_, aliases := j.imports(t)
		return aliases
	}
	return nil
}

func (j *jinja) tag(n node, t *tokens) ir.Expr {
	switch n.kind {
	case "for":
		return j.forTag(n, t)
	case "set":
		return j.set(n, t)
	case "with":
		return j.with(j.bindings(t), func() ir.Expr { return j.scope(n.body) })
	case "autoescape":
		return j.escaping(j.value(t), func() ir.Expr { return j.scope(n.body) })
	case "block":
		name := t.word()
		t.take("scoped")
		t.take("required")
		return j.block(n, name, func(inherited ir.Expr) []ir.Stmt {
			j.env = j.topEnv // a block escapes as its own template does, wherever it is shown
			return []ir.Stmt{j.bind("super", inherited)}
		})
	case "include":
		name := j.value(t)
		t.take("ignore", "missing")
		return j.output(j.render(name, j.passed(t, true), "enter"))
	case "import", "from":
		return j.importTag(n, t)
	case "macro":
		name := t.word()
		return j.silently(j.assign(name, j.macro("<macro "+name+">", n, t)))
	case "call":
		caller := j.macro("<caller>", n, t)
		call, ok := j.value(t).(*ir.Call)
		if !ok {
			return t.fail()
		}
		call.Args = append(call.Args, ir.Arg{Name: "caller", Value: caller})
		return j.output(call)
	case "filter":
		// Jinja prints the result as it is, whether or not it is markup.
		return j.output(lower.Primitive(j.at, "text", j.filters(t, j.filterCall(t, j.ask("markup", j.captured(n.body))))))
	case "trans":
		return j.translation(n, t)
	case "do":
		return j.silently(lower.Eval(j.value(t)))
	case "print":
		return j.output(j.ask("print", j.value(t)))
	case "break", "continue":
		return j.text("") // going on shows all that stopping would
	}
	return t.fail()
}

func (j *jinja) forTag(n node, t *tokens) ir.Expr {
	bracketed := t.take("(")
	targets := t.words()
	if bracketed {
		t.expect(")")
	}
	t.expect("in")
	over := j.condition(t)
	var filter func() ir.Expr
	if t.take("if") {
		filter = func() ir.Expr { return j.expression(t) }
	}
	loop := j.loop(n, targets, over, "loop", filter)
	t.take("recursive") // calling loop is unknown
	return loop
}

func (j *jinja) set(n node, t *tokens) ir.Expr {
	targets, member := t.words(), ""
	if t.take(".") {
		member = t.word()
	}
	var value ir.Expr
	if n.closed {
		value = j.ask("markup", j.filters(t, j.ask("markup", j.captured(n.body))))
	} else {
		t.expect("=")
		value = j.value(t)
	}
	if member != "" {
		return j.silently(lower.Assign(j.at, &ir.Field{Span: j.at, X: j.variable(targets[0]), Name: member}, value))
	}
	saved := j.temp("<value>")
	stmts := []ir.Stmt{j.define(saved, value)}
	for i, target := range targets {
		stmts = append(stmts, j.assign(target, j.part(j.read(saved), i, len(targets))))
	}
	return j.silently(stmts...)
}

// bindings reads "a=1, b=2", where a name alone stands for itself.
func (j *jinja) bindings(t *tokens) (bindings []ir.Arg) {
	for t.more() {
		name := t.word()
		value := j.variable(name)
		if t.take("=") {
			value = j.expression(t)
		}
		bindings = append(bindings, ir.Arg{Name: name, Value: value})
		t.take(",")
	}
	return bindings
}

func (j *jinja) translation(n node, t *tokens) ir.Expr {
	t.take("trimmed")
	return j.with(j.bindings(t), func() ir.Expr {
		text := j.nodes(n.body)
		for _, plural := range n.branches {
			text = j.cond(lower.Primitive(j.at, "maybe"), text, j.nodes(plural.body))
		}
		return text
	})
}

// passed reads "with context" or "without context", and gives what the other template sees.
func (j *jinja) passed(t *tokens, byDefault bool) ir.Expr {
	if t.take("with", "context") || !t.take("without", "context") && byDefault {
		return j.visible()
	}
	return j.read(j.context) // it holds the framework's globals, which are always seen
}

// imports reads "import a, b as c".
func (j *jinja) imports(t *tokens) (names, aliases []string) {
	t.expect("import")
	for more := true; more && t.peek(1) != "context"; more = t.take(",") {
		name := t.word()
		names = append(names, name)
		if t.take("as") {
			name = t.word()
		}
		aliases = append(aliases, name)
	}
	return names, aliases
}

func (j *jinja) importTag(n node, t *tokens) ir.Expr {
	name, module := j.temp("<name>"), j.temp("<module>")
	stmts := []ir.Stmt{j.define(name, j.value(t)), j.define(module, j.ask("enter", j.read(name)))}
	exports := func() ir.Expr { return &ir.Field{Span: j.at, X: j.read(module), Name: "exports"} }
	var bound []ir.Stmt
	if n.kind == "import" {
		t.expect("as")
		bound = append(bound, j.assign(t.word(), exports()))
	} else {
		names, aliases := j.imports(t)
		for i, alias := range aliases {
			bound = append(bound, j.assign(alias, j.ask("member", exports(), j.text(names[i]))))
		}
	}
	run := lower.Call(j.at, j.ask("find", j.read(name)), j.passed(t, false), j.read(module))
	return j.silently(slices.Concat(stmts, []ir.Stmt{lower.Eval(run)}, bound)...)
}

// macro reads a list of parameters, if there is one, and makes a function of the node's body.
func (j *jinja) macro(name string, n node, t *tokens) ir.Expr {
	return j.function(name, func() ir.Expr {
		if t.take("(") {
			for t.more() && t.peek(0) != ")" {
				param, fallback := t.word(), ir.Expr(j.ask("undefined"))
				if t.take("=") {
					fallback = j.expression(t)
				}
				j.param(j.declare(param), ir.Positional, fallback)
				t.take(",")
			}
			t.expect(")")
		}
		if n.kind == "macro" {
			j.param(j.declare("varargs"), ir.Rest, nil)
			j.param(j.declare("caller"), ir.KeywordOnly, lower.Nil(j.at))
			j.param(j.declare("kwargs"), ir.RestKeyword, nil)
		}
		return j.ask("markup", j.captured(n.body))
	})
}
