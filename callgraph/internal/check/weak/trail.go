package weak

import (
	"maps"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// trail is where a value goes in the rest of a run.
//
// A model may drop what it is given, so terms alone cannot show that a value goes
// nowhere. Instead, each step that takes the value must pass it on or be listed as a use.
type trail struct {
	judge
	start int // the event that made the value
	uses  []use
	// presented is a comparison with what a request sent.
	presented *use
	// present is a variable that has just been told whether a table has the value as a key.
	present *ir.Var
	// shortest is the least constant length that the value is cut to, or 0.
	shortest int64

	tainted map[value.ID]bool // hold the value, although their terms may not show it
	spent   map[value.ID]bool // made from the value, but of no worth to an attacker
	clean   map[*value.Value]bool
	latest  map[step]*value.Value
	parents map[ir.Node]ir.Node
	// waiting are the expressions that have been given the value, with those of their operands that hold it.
	waiting map[step][]flow.Event
}

// step is an expression in one call of its function.
type step struct {
	expr  ir.Node
	stack *flow.Stack
}

// follow traces the value that the event at an index made.
func (j judge) follow(start int, made *value.Value) *trail {
	t := &trail{
		judge: j, start: start, tainted: map[value.ID]bool{}, spent: map[value.ID]bool{}, clean: map[*value.Value]bool{},
		latest: map[step]*value.Value{}, parents: map[ir.Node]ir.Node{}, waiting: map[step][]flow.Event{},
	}
	source := j.run.Events[start]
	if source.Kind == "random_pick" {
		t.pick(made, source)
	} else {
		t.taint(made)
	}
	for i, e := range j.run.Events {
		if _, ok := e.Node.(ir.Expr); !ok {
			continue
		}
		here, v := step{e.Node, e.Stack}, e.Values[0]
		if t.latest[here] = v; i < start {
			continue
		}
		if e.At == source.At && !t.spent[v.ID] {
			t.taint(v)
		}
		if local, ok := e.Node.(*ir.Local); ok && local.Var == t.present && v.Sort == value.Bool {
			t.spent[v.ID], t.present = true, nil
		}
		for _, operand := range t.waiting[here] {
			t.consume(e, operand)
		}
		delete(t.waiting, here)
		if t.carries(v) {
			t.offer(e)
		} else if name := variableName(e.Node); t.spent[v.ID] && check.CredentialName.MatchString(name) && t.has(selects) {
			t.add(role("is used as "+name), e)
		}
	}
	t.abandonWaiting()
	if j.run.MissesEvents || j.run.Failure != "" {
		t.add(unseen, source)
	}
	return t
}

// abandonWaiting lists the steps that took the value and never gave a result, such as deferred calls.
func (t *trail) abandonWaiting() {
	for _, e := range t.run.Events[t.start:] {
		if e.Node != nil && t.waiting[step{t.parents[e.Node], e.Stack}] != nil {
			t.add(unseen, e)
		}
	}
}

func (t *trail) add(r role, e flow.Event) {
	if u := (use{r, e.At}); !slices.Contains(t.uses, u) {
		t.uses = append(t.uses, u)
	}
}

func (t *trail) taint(v *value.Value) {
	if v.Kind != value.Constant || v.Sort != value.Nil && v.Sort != value.Absent {
		t.tainted[v.ID] = true
	}
}

// carries reports whether v is made from the value.
func (t *trail) carries(v *value.Value) bool {
	seen := map[*value.Value]bool{}
	for pending := []*value.Value{v}; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if t.tainted[v.ID] || t.isEarlierRound(v) {
			return true
		}
		if seen[v] || t.clean[v] || t.spent[v.ID] {
			continue
		}
		if seen[v] = true; v.Kind != value.Input && v.Kind != value.Stored {
			pending = append(pending, v.Args...)
		}
		if v.Pool != nil {
			for _, alternative := range v.Pool.Alternatives {
				pending = append(pending, alternative.Value)
			}
		}
	}
	maps.Copy(t.clean, seen)
	return false
}

// isEarlierRound recognises the value as a loop made it before, under another ID.
func (t *trail) isEarlierRound(v *value.Value) bool {
	drawn := v.Kind == value.Input && v.Source.Origin == value.Generated
	return (drawn || v.Kind == value.Derived && v.Name == "digest") && v.At == t.run.Events[t.start].At
}

// parent returns the expression or statement that a step is a part of.
func (t *trail) parent(node ir.Node, fn *ir.Func) ir.Node {
	if _, ok := t.parents[node]; !ok {
		t.adopt(fn)
	}
	return t.parents[node]
}

func (t *trail) adopt(parent ir.Node) {
	ir.Inspect(parent, func(child ir.Node) bool {
		if child != parent {
			t.parents[child] = parent
			t.adopt(child)
		}
		return child == parent
	})
}
