package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/schemas"
)

// InProject reports whether the site lies in one of the project's files.
func InProject(site ir.Site) bool {
	return site.Func != nil && site.Func.File != nil && !site.Func.File.Model && site.Func.File.Path != "" && site.Line > 0
}

// Start returns the site at which a function, which may be nil, is declared.
func Start(fn *ir.Func) ir.Site {
	if fn == nil {
		return ir.Site{}
	}
	site := ir.Site{Func: fn, Span: fn.Span}
	site.Line = max(site.Line, 1)
	return site
}

// Name names a function, which may be nil, for people. Code outside any goes by its file.
func Name(fn *ir.Func) string {
	for outer := fn; outer != nil; outer = outer.Parent {
		if !outer.Synthetic() {
			return outer.QualifiedName()
		}
	}
	if fn == nil || fn.File == nil {
		return ""
	}
	return path.Base(fn.File.Path)
}

// CompareSites orders the project's sites by file and position.
func CompareSites(a, b ir.Site) int {
	return cmp.Or(
		strings.Compare(a.Func.File.Path, b.Func.File.Path),
		cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col),
		cmp.Compare(a.EndLine, b.EndLine), cmp.Compare(a.EndCol, b.EndCol),
		cmp.Compare(a.Func.ID, b.Func.ID))
}

// Location quotes the first of the sites that lies in the project.
func (p *Program) Location(sites ...ir.Site) schemas.Location {
	if i := slices.IndexFunc(sites, InProject); i >= 0 {
		return p.Tree.Quote(sites[i].Func.File.Path, int(sites[i].Line))
	}
	return schemas.Location{}
}

// Unknown words a doubt. It points to fallback if the doubt has no place of its own.
func (p *Program) Unknown(doubt flow.Doubt, fallback ...ir.Site) schemas.Unknown {
	unknown := schemas.Unknown{Kind: doubt.Kind, Subject: doubt.Subject, LookAt: []schemas.Location{}}
	if at := p.Location(append([]ir.Site{doubt.At}, fallback...)...); at.File != "" {
		unknown.LookAt = append(unknown.LookAt, at)
	}
	return unknown
}

// Entry words where a run starts.
func (p *Program) Entry(entry flow.Entry) schemas.Entry {
	at := p.Location(Start(entry.Handler))
	return schemas.Entry{
		Kind: entry.Kind, Method: strings.Join(entry.Methods, ","), Route: entry.Path,
		Handler: Name(entry.Handler), File: at.File, Line: at.Line, Middleware: slices.Clone(entry.Middleware),
	}
}

// Chain lists the calls that make up a stack, outermost first.
func (p *Program) Chain(stack *flow.Stack) []schemas.Step {
	steps := []schemas.Step{}
	for frame := stack; frame != nil; frame = frame.Caller {
		if InProject(frame.From) {
			steps = append(steps, p.Step("call", frame.From))
		}
	}
	slices.Reverse(steps)
	return slices.Compact(steps)
}

// Step words a site of the project as a step with the given role.
func (p *Program) Step(role string, site ir.Site) schemas.Step {
	return schemas.Step{Location: p.Location(site), Function: Name(site.Func), Role: role}
}

// Recovery words what a crash loses.
func (p *Program) Recovery(recovery flow.Recovery) schemas.Recovery {
	worded := schemas.Recovery{Loses: cmp.Or(recovery.Loses, "unknown"), By: recovery.By}
	switch {
	case worded.By != "":
	case worded.Loses == "unknown":
		worded.By = "what runs this code is not known"
	default:
		worded.By = "nothing recovers it"
	}
	if at := p.Location(recovery.At); at.File != "" {
		worded.Where = &at
	}
	return worded
}

// CompareLosses orders what crashes lose, the worst first.
func CompareLosses(a, b schemas.Recovery) int {
	order := []string{"process", "unknown", "thread", "connection", "request", "nothing"}
	return cmp.Compare(slices.Index(order, a.Loses), slices.Index(order, b.Loses))
}

// Doubts returns the reasons why a run's entry, or a chain of calls in it, may not be real.
func Doubts(run *flow.Run, stack *flow.Stack) []flow.Doubt {
	var doubts []flow.Doubt
	if run.Entry.Doubt != nil {
		doubts = append(doubts, *run.Entry.Doubt)
	}
	if stack != nil && stack.Doubt != nil {
		doubts = append(doubts, *stack.Doubt)
	}
	return slices.Compact(doubts)
}
