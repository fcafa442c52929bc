package template

import (
	"maps"
	"path"
	"slices"
	"text/template/parse"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// dot names the cursor among the template's variables.
const dot = "."

// golang lowers one of a Go file's templates.
type golang struct {
	*builder
	html  htmlState // where the text so far has left a browser
	depth int
}

// lowerGo defines each of the file's templates. The file's own is named by its
// base name, or by "" if the template is no file.
func lowerGo(b *builder) ir.Expr {
	name := ""
	if b.file.Path != "" {
		name = path.Base(b.file.Path)
	}
	tree, trees := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(b.source, "", "", trees); err != nil {
		return b.unreadable("a syntax error")
	}
	b.file.NamedCalls = map[string][]*ir.Call{}
	var stmts []ir.Stmt
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		root := trees[name].Root
		body := b.renderer("<template "+name+">", func() ir.Expr {
			b.names[dot] = b.context
			top := b.bind("$", b.read(b.context))
			return b.after((&golang{builder: b}).list(root), top)
		})
		stmts = append(stmts, lower.Eval(b.ask("define", b.text(name), body, lower.Bool(b.at, parse.IsEmptyTree(root)))))
	}
	return b.silently(stmts...)
}

func (g *golang) list(list *parse.ListNode) ir.Expr {
	if list == nil {
		return g.text("")
	}
	return g.nested(func() ir.Expr {
		return g.scoped(func() ir.Expr {
			var parts []ir.Expr
			for _, n := range list.Nodes {
				parts = append(parts, g.node(n))
			}
			return g.concat(parts...)
		})
	})
}

func (g *golang) nested(build func() ir.Expr) ir.Expr {
	if g.depth == maxDepth {
		return g.unreadable("deep nesting")
	}
	g.depth++
	defer func() { g.depth-- }()
	return build()
}

func (g *golang) moveToNode(n parse.Node) { g.moveTo(int(n.Position()), int(n.Position())+1) }

func (g *golang) node(node parse.Node) ir.Expr {
	g.moveToNode(node)
	switch n := node.(type) {
	case *parse.TextNode:
		g.html.read(string(n.Text))
		return g.text(string(n.Text))
	case *parse.ActionNode:
		g.file.Statements = append(g.file.Statements, g.at)
		if len(n.Pipe.Decl) > 0 {
			return g.silently(lower.Eval(g.pipeline(n.Pipe)))
		}
		return g.ask("print", g.pipeline(n.Pipe), g.text(g.html.print()))
	case *parse.IfNode:
		return g.branch(&n.BranchNode, false)
	case *parse.WithNode:
		return g.branch(&n.BranchNode, true)
	case *parse.RangeNode:
		return g.loop(n)
	case *parse.TemplateNode:
		return lower.Call(g.at, g.ask("find", g.text(n.Name)), g.pipeline(n.Pipe), g.read(g.env))
	case *parse.BreakNode, *parse.ContinueNode:
		return g.text("") // going on shows all that stopping would
	}
	return g.unreadable("an action")
}

// branch lowers if, or with, which also moves the cursor.
func (g *golang) branch(n *parse.BranchNode, moves bool) ir.Expr {
	return g.scoped(func() ir.Expr {
		tested, before := g.temp("<tested>"), g.html
		save := g.define(tested, g.pipeline(n.Pipe))
		otherwise := g.list(n.ElseList)
		g.html = before // html/template refuses branches that end in different contexts
		if moves {
			g.names[dot] = tested
		}
		return g.after(g.cond(g.ask("truth", g.read(tested)), g.list(n.List), otherwise), save)
	})
}

func (g *golang) loop(n *parse.RangeNode) ir.Expr {
	var otherwise func() ir.Expr
	if before := g.html; n.ElseList != nil {
		otherwise = func() ir.Expr {
			g.html = before
			return g.list(n.ElseList)
		}
	}
	return g.repeat(g.commands(n.Pipe), func(key, element *ir.Var) ir.Expr {
		g.names[dot] = element
		var stmts []ir.Stmt
		values := []*ir.Var{key, element}[2-len(n.Pipe.Decl):]
		for i, variable := range n.Pipe.Decl {
			stmts = append(stmts, g.store(variable, g.read(values[i]), n.Pipe.IsAssign))
		}
		return g.after(g.list(n.List), stmts...)
	}, otherwise)
}

func (g *golang) store(variable *parse.VariableNode, value ir.Expr, assigns bool) ir.Stmt {
	if v := g.names[variable.Ident[0]]; assigns && v != nil {
		return lower.Assign(g.at, g.read(v), value)
	}
	return g.bind(variable.Ident[0], value)
}

// pipeline gives a pipeline's value, and stores it in the variable that it declares.
func (g *golang) pipeline(pipe *parse.PipeNode) ir.Expr {
	if pipe == nil {
		return lower.Nil(g.at)
	}
	value := g.commands(pipe)
	if len(pipe.Decl) == 0 {
		return value
	}
	stored := g.store(pipe.Decl[0], value, pipe.IsAssign)
	return g.after(g.read(g.names[pipe.Decl[0].Ident[0]]), stored)
}

func (g *golang) commands(pipe *parse.PipeNode) ir.Expr {
	if len(pipe.Cmds) > maxDepth {
		return g.unreadable("a long pipeline")
	}
	var piped []ir.Expr
	for _, command := range pipe.Cmds {
		var args []ir.Expr
		for _, arg := range command.Args[1:] {
			args = append(args, g.operand(arg, nil))
		}
		piped = []ir.Expr{g.operand(command.Args[0], append(args, piped...))}
	}
	return piped[0]
}

// operand gives a value, calling it with args if it is a function or method.
func (g *golang) operand(node parse.Node, args []ir.Expr) ir.Expr {
	g.moveToNode(node)
	switch n := node.(type) {
	case *parse.DotNode:
		return g.read(g.names[dot])
	case *parse.NilNode:
		return lower.Nil(g.at)
	case *parse.BoolNode:
		return lower.Bool(g.at, n.True)
	case *parse.StringNode:
		return g.text(n.Text)
	case *parse.NumberNode:
		if n.IsInt {
			return lower.Int(g.at, n.Int64)
		}
		return &ir.Const{Span: g.at, Kind: ir.FloatConst, Float: n.Float64}
	case *parse.PipeNode:
		return g.nested(func() ir.Expr { return g.pipeline(n) })
	case *parse.IdentifierNode:
		call := lower.Call(g.at, g.ask("function", g.text(n.Ident)), args...)
		g.file.NamedCalls[n.Ident] = append(g.file.NamedCalls[n.Ident], call)
		return g.ask("result", call)
	case *parse.FieldNode:
		return g.fields(g.read(g.names[dot]), n.Ident, args)
	case *parse.ChainNode:
		return g.fields(g.operand(n.Node, nil), n.Field, args)
	case *parse.VariableNode:
		if v := g.names[n.Ident[0]]; v != nil {
			return g.fields(g.read(v), n.Ident[1:], args)
		}
	}
	return g.unreadable("an operand")
}

func (g *golang) fields(x ir.Expr, names []string, args []ir.Expr) ir.Expr {
	if len(names) > maxDepth {
		return g.unreadable("a long chain of fields")
	}
	for i, name := range names {
		operands := []ir.Expr{x, g.text(name)}
		if i == len(names)-1 {
			operands = append(operands, args...)
		}
		x = g.ask("member", operands...)
	}
	return x
}
