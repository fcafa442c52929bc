package models

import (
	"go/ast"
	"go/token"

	"assay/callgraph/internal/ir"
)

func (c *compiler) stmts(list []ast.Stmt) []ir.Stmt {
	var body []ir.Stmt
	for _, stmt := range list {
		body = append(body, c.stmt(stmt)...)
	}
	return body
}

func (c *compiler) block(list []ast.Stmt) []ir.Stmt {
	c.openScope()
	defer c.closeScope()
	return c.stmts(list)
}

func (c *compiler) stmt(stmt ast.Stmt) []ir.Stmt {
	switch s := stmt.(type) {
	case nil, *ast.EmptyStmt:
		return nil
	case *ast.BlockStmt:
		return c.block(s.List)
	case *ast.ExprStmt:
		return []ir.Stmt{&ir.Eval{Span: c.span(s), X: c.expr(s.X)}}
	case *ast.AssignStmt:
		return []ir.Stmt{c.assign(s)}
	case *ast.IncDecStmt:
		return []ir.Stmt{c.update(c.span(s), s.X, s.Tok, &ir.Const{Span: c.span(s), Kind: ir.IntConst, Int: 1})}
	case *ast.IfStmt:
		return c.ifStmt(s)
	case *ast.SwitchStmt:
		return c.switchStmt(s)
	case *ast.ForStmt:
		return c.forStmt(s)
	case *ast.RangeStmt:
		return []ir.Stmt{c.rangeStmt(s)}
	case *ast.BranchStmt:
		return c.branch(s)
	case *ast.ReturnStmt:
		return []ir.Stmt{&ir.Return{Span: c.span(s), Value: c.tuple(s.Results)}}
	}
	c.errorf(c.span(stmt), "models do not have this kind of statement")
	return nil
}

func (c *compiler) assign(s *ast.AssignStmt) ir.Stmt {
	span, value := c.span(s), c.tuple(s.Rhs)
	if len(s.Rhs) > 1 && len(s.Rhs) != len(s.Lhs) {
		c.errorf(span, "%d values are assigned to %d targets", len(s.Rhs), len(s.Lhs))
	}
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		return c.update(span, s.Lhs[0], s.Tok, value)
	}
	c.checkFunctionNames(s)
	assign := &ir.Assign{Span: span, Value: value, Unpack: len(s.Lhs) > 1, Fresh: s.Tok == token.DEFINE}
	for _, target := range s.Lhs {
		if name, ok := target.(*ast.Ident); ok && s.Tok == token.DEFINE && name.Name != "_" {
			if c.scopes[len(c.scopes)-1][unescape(name.Name)] == nil {
				c.declare(name.Name)
			} else {
				assign.Fresh = false // closures may already share it
			}
		}
		assign.Targets = append(assign.Targets, c.target(target))
	}
	return assign
}

// checkFunctionNames refuses a local function that no call could reach, because
// calling its name calls a primitive.
func (c *compiler) checkFunctionNames(s *ast.AssignStmt) {
	for i := range min(len(s.Lhs), len(s.Rhs)) {
		_, isFunction := ast.Unparen(s.Rhs[i]).(*ast.FuncLit)
		if name, ok := s.Lhs[i].(*ast.Ident); ok && isFunction && isPrimitive(name.Name) {
			c.errorf(c.span(name), "the local function %s has the name of a primitive", name.Name)
		}
	}
}

var updateOps = map[token.Token]string{token.ADD_ASSIGN: "add", token.INC: "add", token.SUB_ASSIGN: "sub", token.DEC: "sub"}

func (c *compiler) update(span ir.Span, target ast.Expr, tok token.Token, operand ir.Expr) ir.Stmt {
	op, ok := updateOps[tok]
	if !ok {
		c.errorf(span, "models do not have the operator %s", tok)
	}
	return &ir.Assign{Span: span, Targets: []ir.Expr{c.target(target)}, Value: &ir.Binary{Span: span, Op: op, X: c.expr(target), Y: operand}}
}

func (c *compiler) target(target ast.Expr) ir.Expr {
	switch t := target.(type) {
	case *ast.Ident:
		if t.Name == "_" {
			return nil
		}
		if c.lookup(t.Name) == nil {
			c.errorf(c.span(t), "%s is not declared; use := for a new variable", t.Name)
			return nil
		}
	case *ast.SelectorExpr, *ast.IndexExpr:
	default:
		c.errorf(c.span(t), "only a variable, field or element can be assigned")
	}
	return c.expr(target)
}

func (c *compiler) ifStmt(s *ast.IfStmt) []ir.Stmt {
	c.openScope()
	defer c.closeScope()
	init := c.stmt(s.Init)
	return append(init, &ir.If{Span: c.span(s), Cond: c.expr(s.Cond), Then: c.block(s.Body.List), Else: c.stmt(s.Else)})
}

// switchStmt builds a chain of ifs in a block that break can leave.
func (c *compiler) switchStmt(s *ast.SwitchStmt) []ir.Stmt {
	c.openScope()
	defer c.closeScope()
	block := &ir.Block{Span: c.span(s), Label: &ir.Label{Name: "switch"}, Body: c.stmt(s.Init)}
	defer c.within(block.Label, c.continues)()
	var tag *ir.Var
	if s.Tag != nil {
		span, value := c.span(s.Tag), c.expr(s.Tag)
		tag = c.declare("<tag>")
		block.Body = append(block.Body, &ir.Assign{Span: span, Targets: []ir.Expr{&ir.Local{Span: span, Var: tag}}, Value: value})
	}
	tail := &block.Body
	var otherwise []ir.Stmt
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CaseClause)
		if clause.List == nil {
			otherwise = c.block(clause.Body)
			continue
		}
		branch := &ir.If{Span: c.span(clause), Cond: c.caseTest(tag, clause.List), Then: c.block(clause.Body)}
		*tail = append(*tail, branch)
		tail = &branch.Else
	}
	*tail = append(*tail, otherwise...)
	return []ir.Stmt{block}
}

func (c *compiler) caseTest(tag *ir.Var, cases []ast.Expr) ir.Expr {
	span, test := c.span(cases[0]), c.expr(cases[0])
	if tag != nil {
		test = &ir.Binary{Span: span, Op: "eq", X: &ir.Local{Span: span, Var: tag}, Y: test}
	}
	if len(cases) == 1 {
		return test
	}
	return &ir.Binary{Span: span, Op: "or", X: test, Y: c.caseTest(tag, cases[1:])}
}

func (c *compiler) forStmt(s *ast.ForStmt) []ir.Stmt {
	c.openScope()
	defer c.closeScope()
	init := c.stmt(s.Init)
	label := &ir.Label{Name: "for"}
	defer c.within(label, label)()
	return append(init, &ir.Loop{Span: c.span(s), Label: label, Cond: c.expr(s.Cond), Body: c.block(s.Body.List), Post: c.stmt(s.Post)})
}

func (c *compiler) rangeStmt(s *ast.RangeStmt) ir.Stmt {
	loop := &ir.ForEach{Span: c.span(s), Label: &ir.Label{Name: "for"}, Over: c.expr(s.X)}
	if s.Tok == token.ASSIGN {
		c.errorf(loop.Span, "a range declares its variables with :=")
	}
	c.openScope()
	defer c.closeScope()
	defer c.within(loop.Label, loop.Label)()
	loop.Key, loop.Value = c.loopVar(s.Key), c.loopVar(s.Value)
	loop.Body = c.block(s.Body.List)
	return loop
}

func (c *compiler) loopVar(expr ast.Expr) *ir.Var {
	if name, ok := expr.(*ast.Ident); ok && name.Name != "_" {
		return c.declare(name.Name)
	}
	return nil
}

// within sets the targets of break and continue, until restore is called.
func (c *compiler) within(breaks, continues *ir.Label) (restore func()) {
	outerBreaks, outerContinues := c.breaks, c.continues
	c.breaks, c.continues = breaks, continues
	return func() { c.breaks, c.continues = outerBreaks, outerContinues }
}

func (c *compiler) branch(s *ast.BranchStmt) []ir.Stmt {
	switch {
	case s.Label == nil && s.Tok == token.BREAK && c.breaks != nil:
		return []ir.Stmt{&ir.Break{Span: c.span(s), Label: c.breaks}}
	case s.Label == nil && s.Tok == token.CONTINUE && c.continues != nil:
		return []ir.Stmt{&ir.Continue{Span: c.span(s), Label: c.continues}}
	}
	c.errorf(c.span(s), "%s is not allowed here", s.Tok)
	return nil
}
