// Package usage follows a value forward through the program's text.
//
// A run cannot do that for a literal, since equal constants are one term, and a
// literal matters even where no run goes. Globals and fields are matched by name,
// so there may be more uses than really happen.
package usage

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/link"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
)

// Index knows what holds each node of the shipped code, and where each name is read.
type Index struct {
	analysis *program.Analysis
	parents  map[ir.Node]ir.Node
	locals   map[*ir.Var][]ir.Expr
	reads    map[string][]ir.Expr
	writes   map[string][]*ir.Assign
	literals map[string][]*ir.Const
}

// Of returns the index of an analysis.
func Of(a *program.Analysis) *Index {
	return program.Derived(a, func() *Index {
		x := &Index{
			analysis: a, parents: map[ir.Node]ir.Node{}, locals: map[*ir.Var][]ir.Expr{},
			reads: map[string][]ir.Expr{}, writes: map[string][]*ir.Assign{}, literals: map[string][]*ir.Const{},
		}
		for _, file := range a.Unit.Files {
			if !a.IsTestCode(file) {
				ir.InspectFile(file, func(root ir.Node) bool { x.add(root); return false })
			}
		}
		return x
	})
}

func (x *Index) add(parent ir.Node) {
	ir.Inspect(parent, func(node ir.Node) bool {
		if node == parent {
			return true
		}
		if _, seen := x.parents[node]; seen {
			return false
		}
		x.parents[node] = parent
		if e, ok := node.(ir.Expr); ok {
			x.note(e, parent)
		}
		x.add(node)
		return false
	})
}

func (x *Index) note(e ir.Expr, parent ir.Node) {
	if assign, ok := parent.(*ir.Assign); ok && slices.Contains(assign.Targets, e) {
		x.writes[Name(e)] = append(x.writes[Name(e)], assign)
	} else if local, ok := e.(*ir.Local); ok {
		x.locals[local.Var] = append(x.locals[local.Var], e)
	} else if text, ok := Text(e); ok {
		x.literals[text] = append(x.literals[text], e.(*ir.Const))
	} else if name := Name(e); name != "" {
		x.reads[name] = append(x.reads[name], e)
	}
}

// Name returns the variable, member or literal key that an expression names, if it does.
func Name(e ir.Expr) string {
	switch e := e.(type) {
	case *ir.Local:
		return e.Var.Name
	case *ir.Index:
		key, _ := Text(e.Key)
		return key
	}
	return link.NameOf(e)
}

// Label returns the field or literal key under which an item is kept, if it has one.
func Label(item ir.Item) string {
	if key, ok := Text(item.Key); ok {
		return key
	}
	return item.Name
}

// Text returns the text of a string literal.
func Text(e ir.Node) (string, bool) {
	if c, ok := e.(*ir.Const); ok && c.Kind == ir.TextConst {
		return c.Text, true
	}
	return "", false
}

// Parent returns the node that holds another, or nil.
func (x *Index) Parent(node ir.Node) ir.Node { return x.parents[node] }

// Literals returns the string literals that have a text.
func (x *Index) Literals(text string) []*ir.Const { return x.literals[text] }

// Reads returns the reads of any global or member of a name.
func (x *Index) Reads(name string) []ir.Expr { return x.reads[name] }

// Writes returns the assignments to anything of a name.
func (x *Index) Writes(name string) []*ir.Assign { return x.writes[name] }

// Site returns the place of a node.
func (x *Index) Site(node ir.Node) ir.Site {
	for outer := x.parents[node]; outer != nil; outer = x.parents[outer] {
		if fn, ok := outer.(*ir.Func); ok {
			return ir.Site{Func: fn, Span: node.Range()}
		}
	}
	return ir.Site{}
}

// Callees is what a call was seen to call.
type Callees struct {
	Own     []*ir.Func
	Library []string
}

// Callees resolves a call by the runs that make it, or else by a run of its function alone.
func (x *Index) Callees(call *ir.Call) (found Callees) {
	site := x.Site(call)
	if site.Func == nil {
		return found
	}
	add := func(run *flow.Run) {
		if seen := run.Calls[site]; seen != nil {
			found.Own = union(found.Own, seen.Funcs, seen.Possible)
			found.Library = union(found.Library, seen.Modelled, seen.Unknown)
		}
	}
	for _, run := range x.analysis.Visiting(site.Func) {
		add(run)
	}
	if found.Own == nil && found.Library == nil {
		add(x.analysis.Alone(site.Func, value.Caller))
	}
	return found
}

func union[T comparable](set []T, lists ...[]T) []T {
	for _, element := range slices.Concat(lists...) {
		if !slices.Contains(set, element) {
			set = append(set, element)
		}
	}
	return set
}

// maxObserved bounds the runs that are repeated to see the values of one expression.
const maxObserved = 3

// Values returns what an expression is in its function alone, which covers every caller.
func (x *Index) Values(e ir.Expr) []*value.Value {
	if fn := x.Site(e).Func; fn != nil {
		return ValuesIn(x.analysis.Alone(fn, value.Caller), e)
	}
	return nil
}

// Samples returns some of the values that an expression has in the runs of entries.
func (x *Index) Samples(e ir.Expr) (values []*value.Value) {
	runs := x.analysis.Visiting(x.Site(e).Func)
	for _, run := range runs[:min(len(runs), maxObserved)] {
		values = append(values, ValuesIn(x.analysis.Observed(run), e)...)
	}
	return values
}

// ValuesIn returns the values of an expression in an observed run.
func ValuesIn(run *flow.Run, e ir.Expr) (values []*value.Value) {
	for _, event := range run.Events {
		if event.Node == e && event.Values[0] != nil && event.Values[0].Sort != value.Absent {
			values = append(values, event.Values[0])
		}
	}
	return values
}

// Alternatives returns all that values may be, with their choices taken apart.
func Alternatives(values ...*value.Value) (leaves []*value.Value) {
	seen := map[*value.Value]bool{}
	for pending := slices.Clone(values); len(pending) > 0; pending = pending[1:] {
		switch v := pending[0]; {
		case v == nil || seen[v] || v.Sort == value.Absent:
		case v.Kind == value.Choice:
			pending = append(pending, v.Args...)
		case v.Kind == value.Pick:
			for _, alternative := range v.Pool.Alternatives {
				pending = append(pending, alternative.Value)
			}
		default:
			leaves = append(leaves, v)
		}
		seen[pending[0]] = true
	}
	return leaves
}

// Find returns a term that matches, among all that values are made from, or nil.
func Find(values []*value.Value, matches func(*value.Value) bool) *value.Value {
	search := value.NewSearch(matches)
	for _, v := range values {
		if found := search.Find(v); found != nil {
			return found
		}
	}
	return nil
}

// From matches the inputs of an origin.
func From(origin value.Origin) func(*value.Value) bool {
	return func(v *value.Value) bool { return v.Kind == value.Input && v.Source.Origin == origin }
}
