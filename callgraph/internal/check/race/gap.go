package race

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/sqltext"
)

// gap is an act, with the reads of the same state that it relies on.
type gap struct {
	act    *access
	reads  []*access // in their order; empty for an act that is its own check
	checks []*test   // the branches on those reads, superseded ones included
	// earlier are reads that were checked too, and that no later check is known to repeat.
	earlier []*access
	// last is the act, or a later read that expects to find what the act left.
	last *access
}

func (g *gap) first() *access {
	if len(g.reads) == 0 {
		return g.act
	}
	return g.reads[0]
}

// gapBefore returns nil for an access that relies on no read.
func (t *timeline) gapBefore(act *access) *gap {
	if !act.acts {
		return nil
	}
	g := &gap{act: act, last: act}
	checkedBy := map[*access]*test{}
	var checked []*access
	for _, c := range t.tests {
		if !c.guards(act.moment) {
			continue
		}
		for _, read := range c.on {
			if g.reliesOn(read) {
				if g.checks = append(g.checks, c); checkedBy[read] == nil {
					checkedBy[read], checked = c, append(checked, read)
				}
			} else if !read.acts && read.medium == Memory && act.medium == Memory && c.Stack == act.Stack && !read.sameCall(act.moment) {
				g.earlier = append(g.earlier, read)
			}
		}
	}
	for _, read := range checked {
		last := checkedBy[checked[len(checked)-1]]
		repeats := func(later *access) bool {
			return checkedBy[later].index > checkedBy[read].index && later.index > checkedBy[read].index && form(checkedBy[later].Node) == form(checkedBy[read].Node)
		}
		switch {
		case slices.ContainsFunc(checked, repeats):
		case slices.Contains(last.on, read) || act.medium == File:
			g.reads = append(g.reads, read)
		default:
			g.earlier = append(g.earlier, read)
		}
	}
	for _, read := range act.feeds {
		if g.reliesOn(read) && !slices.Contains(g.reads, read) {
			g.reads = append(g.reads, read)
		}
	}
	slices.SortFunc(g.reads, func(a, b *access) int { return a.index - b.index })
	if g.reads == nil && !t.completes(g) {
		return nil
	}
	return g
}

func (g *gap) reliesOn(read *access) bool {
	inSameOperation := read.sameCall(g.act.moment) && g.act.Name != ""
	return !read.acts && read.index < g.act.index && read.sameState(g.act) && !inSameOperation
}

// completes finds the other end of a gap whose act depends on no branch, and reports whether there is one.
func (t *timeline) completes(g *gap) bool {
	act := g.act
	for _, other := range t.accesses {
		switch {
		case act.medium == File && g.reliesOn(other) && compatible(other.When, act.When): // a test may fail by throwing
			g.reads = []*access{other}
		case act.medium == Memory && !other.acts && other.index > act.index && other.sameState(act) && !other.sameCall(act.moment) &&
			compatible(act.When, other.When) && (within(other.Stack, act.Stack) || within(act.Stack, other.Stack)):
			g.last = other
		}
	}
	if act.medium == Memory {
		_, atomic := t.atomicity(act)
		return atomic && g.last == act || !atomic && g.last != act && act.Name == ""
	}
	if act.orm && act.row.Verb == "update" {
		return slices.ContainsFunc(act.row.Tests, func(test sqltext.Clause) bool { return judge{timeline: t, gap: g}.changes(test.Column) })
	}
	return g.reads != nil || act.medium == Row && conditional(act.row)
}

// guards reports whether a later moment comes only if the branch went one way.
func (c *test) guards(m moment) bool {
	if c.index > m.index || !compatible(c.When, m.When) {
		return false
	}
	for id, literal := range m.When.All() {
		if c.When.Get(id) == nil && c.taken.Get(id) != nil || literal.At.Func == c.At.Func && c.At.Contains(literal.At.Span) {
			return true
		}
	}
	// A branch that an earlier one has decided leaves no literal.
	if at, ok := siteIn(c.Stack, m.Event); ok && c.statement.Range().Contains(at.Span) {
		return true
	}
	branch, ok := c.statement.(*ir.If)
	return ok && (leaves(branch.Then) || leaves(branch.Else))
}

func leaves(stmts []ir.Stmt) bool {
	return slices.ContainsFunc(stmts, func(stmt ir.Stmt) bool {
		switch stmt.(type) {
		case *ir.Return, *ir.Throw, *ir.Break, *ir.Continue:
			return true
		}
		return false
	})
}

// siteIn returns where a call is when an event happens, if it is still in progress.
func siteIn(call *flow.Stack, e *flow.Event) (ir.Site, bool) {
	for at, stack := e.At, e.Stack; stack != nil; at, stack = stack.From, stack.Caller {
		if stack == call {
			return at, true
		}
	}
	return ir.Site{}, false
}

var opposites = map[string]string{"ne": "eq", "same": "eq", "ge": "lt", "gt": "le", "or": "and"}

// form is the same for two conditions that make the same comparisons, whichever way they branch.
func form(condition ir.Node) (text string) {
	ir.Inspect(condition, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Binary:
			text += " " + cmp.Or(opposites[n.Op], n.Op)
		case *ir.Const:
			text += fmt.Sprint(" ", n.Text, n.Int)
		}
		return true
	})
	return text
}
