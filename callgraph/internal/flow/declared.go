package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// indexDeclared sorts what the caller declared untrusted into parameters and other variables.
func (p *program) indexDeclared() {
	p.declarations, p.declaredLines = map[*ir.Var]*Declared{}, map[*ir.File][]Declared{}
	for i, d := range p.Declared {
		fn, param := p.locate(d)
		if param != nil {
			p.declarations[param] = &p.Declared[i]
		} else if fn != nil {
			p.declaredLines[fn.File] = append(p.declaredLines[fn.File], d)
		}
	}
}

// locate finds the function of a declaration, and its parameter if it names one.
func (p *program) locate(d Declared) (fn *ir.Func, param *ir.Var) {
	i := slices.IndexFunc(p.Files, func(file *ir.File) bool { return file.Path == d.File })
	if i < 0 {
		return nil, nil
	}
	fn = p.Files[i].Body
	for _, inner := range p.Files[i].Funcs {
		if inner.Synthetic() || !inner.HasLine(d.Line) {
			continue
		}
		if j := slices.IndexFunc(inner.Params, func(p *ir.Param) bool { return p.Var.Name == d.Name }); j >= 0 {
			fn, param = inner, inner.Params[j].Var
		} else if param == nil && (fn.Synthetic() || int(inner.Line) < d.Line) {
			fn = inner
		}
	}
	return fn, param
}

func (p *program) declaredEntries() (entries []*entry) {
	for _, d := range p.Declared {
		if fn, _ := p.locate(d); fn != nil && !fn.Synthetic() {
			f := p.functionFor(fn)
			entries = append(entries, &entry{
				base: value.ID(fn.ID).WithText(entryDeclared), info: Entry{Kind: entryDeclared, Handler: fn}, budget: entryBudget,
				start: func(m *machine) { m.callFromOutside(f, value.Caller, m.knownReceiver) },
			})
		}
	}
	return entries
}

func (m *machine) declaredInput(d Declared) *term {
	v := m.input(value.ID(d.Line).WithText(d.File).WithText(d.Name), value.Any, value.Source{Origin: value.Request, Channel: "declared", Name: d.Name})
	v.At = ir.Site{Func: m.frame.fn(), Span: ir.Span{Line: int32(d.Line), Col: 1, EndLine: int32(d.Line), EndCol: 1}}
	return v
}

// declaringStmt runs a statement, making untrusted what was declared so on its lines.
func (m *machine) declaringStmt(stmt ir.Stmt) {
	span := stmt.Range()
	assign, isAssign := stmt.(*ir.Assign)
	switch stmt.(type) {
	case *ir.If, *ir.Block, *ir.Loop, *ir.ForEach, *ir.Try:
		span.EndLine = span.Line
	}
	var after []func()
	for _, d := range m.declaredLines[m.frame.fn().File] {
		if !span.HasLine(d.Line) {
			continue
		}
		if isAssign {
			if i := slices.IndexFunc(assign.Targets, func(target ir.Expr) bool { return targetName(target) == d.Name }); i >= 0 {
				after = append(after, func() { m.assign(assign.Targets[i], m.declaredInput(d)) })
				continue
			}
		}
		ir.Inspect(stmt, func(node ir.Node) bool {
			use, ok := node.(ir.Expr)
			if ok && use.Range().HasLine(d.Line) && targetName(use) == d.Name {
				m.assign(use, m.declaredInput(d))
			}
			_, nested := node.(*ir.Closure)
			return !nested
		})
	}
	if m.stmt(stmt); !m.dead {
		for _, declare := range after {
			declare()
		}
	}
}

// targetName is the variable or field that an expression names.
func targetName(expr ir.Expr) string {
	switch e := expr.(type) {
	case *ir.Local:
		return e.Var.Name
	case *ir.Global:
		return e.Name
	case *ir.Field:
		return e.Name
	}
	return ""
}
