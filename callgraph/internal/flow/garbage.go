package flow

import (
	"slices"

	"assay/callgraph/internal/value"
)

// maxSurvivors is how many new objects a call may return and still have its other ones dropped.
const maxSurvivors = 12

// dropGarbage follows a call that changed no older object: all that it leaves is its result.
// Fewer objects make every later join cheaper.
func (m *machine) dropGarbage(before heap, result *term) {
	survivors := 0
	complete := walkNew(before, m.heap, []*term{result}, func(id value.ID, c *contents) bool {
		before = before.set(id, c)
		survivors++
		return survivors <= maxSurvivors
	})
	if complete {
		m.heap = before
	}
}

// carryTo copies into a heap the objects that an entry refers to and that it lacks.
func (e *entry) carryTo(into heap, shared bool) heap {
	walkNew(into, e.heap, e.roots, func(id value.ID, c *contents) bool {
		carried := *c
		carried.shared, carried.born = shared, 0
		into = into.set(id, &carried)
		return true
	})
	return into
}

// walkNew visits the objects that roots lead to and that old lacks, until visit returns false.
func walkNew(old, current heap, roots []*term, visit func(value.ID, *contents) bool) (complete bool) {
	queue := slices.Clone(roots)
	var seen map[*term]bool
	for len(queue) > 0 {
		v := queue[len(queue)-1]
		if queue = queue[:len(queue)-1]; v == nil || !v.May(value.HasReference) || seen[v] {
			continue
		}
		if seen == nil {
			seen = map[*term]bool{}
		}
		if seen[v] = true; v.Kind == value.Choice {
			queue = append(queue, v.Args...)
		}
		switch r := v.Ref.(type) {
		case *tuple:
			queue = append(queue, r.items...)
		case *place:
			queue = append(queue, r.base, r.key)
		case *function:
			queue = append(append(queue, r.cells...), r.self)
		case *class:
			for _, cells := range r.captured {
				queue = append(queue, cells...)
			}
		case *object:
			c := current.get(r.id)
			if c == nil || old.get(r.id) != nil {
				continue
			}
			if !visit(r.id, c) {
				return false
			}
			queue = append(append(queue, c.items...), c.rest, c.restKeys)
			for _, s := range c.slots.All() {
				queue = append(queue, s.key, s.value)
			}
		}
	}
	return true
}
