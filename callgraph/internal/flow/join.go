package flow

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/value"
)

// fork runs yes where the test is true and no where it is false, and joins what
// they leave. Either may give nil for no value.
func (m *machine) fork(test *term, yes, no func() *term) *term {
	switch m.decide(test) {
	case proven:
		return yes()
	case refuted:
		return no()
	}
	before := m.snapshot()
	first, firstValue, firstPlain := m.branch(test, true, yes)
	m.state = before
	second, secondValue, secondPlain := m.branch(test, false, no)
	if !firstPlain || !secondPlain {
		return m.join(first, firstValue, second, secondValue)
	}
	gate, flipped := m.gateOn(test)
	if flipped {
		first, firstValue, second, secondValue = second, secondValue, first, firstValue
	}
	m.merge(gate, first, second)
	m.when = before.when
	return chooseResult(gate, firstValue, secondValue)
}

// branch runs one side of a fork. It is plain if it ends knowing only the test.
func (m *machine) branch(test *term, holds bool, run func() *term) (end state, result *term, plain bool) {
	m.assume(test, holds)
	start := m.when
	if !m.dead {
		result = run()
	}
	return m.snapshot(), result, !m.dead && m.when == start
}

// perhaps runs code that may also not run.
func (m *machine) perhaps(run func()) {
	before := m.snapshot()
	run()
	after := m.snapshot()
	if m.state = before; !after.dead {
		gate, _ := m.gateBetween(after.when, before.when)
		m.merge(gate, after, before)
	}
}

// join makes the current state that of having come from a or from b.
func (m *machine) join(a state, aValue *term, b state, bValue *term) *term {
	switch {
	case b.dead:
		m.state = a
		return cmp.Or(aValue, absent)
	case a.dead:
		m.state = b
		return cmp.Or(bValue, absent)
	}
	gate, common := m.gateBetween(a.when, b.when)
	if first, second := gate.Sides[0], gate.Sides[1]; len(first) == 1 && len(second) == 1 && first[0].Test.ID == second[0].Test.ID {
		if !first[0].Holds {
			a, aValue, b, bValue = b, bValue, a, aValue
			gate.Sides = [2][]*value.Literal{second, first}
		}
		if gate.ID = first[0].Test.ID.WithText("gate"); first[0].Test.Kind == value.Side {
			gate = first[0].Test.Gate
		}
	} else if len(first) > 0 && len(second) > 0 {
		joined := gate.Joined()
		common = common.Set(uint64(joined.ID), &value.Literal{Test: joined, Holds: true, At: m.at, Seq: int(m.serial)})
	}
	m.merge(gate, a, b)
	m.when = common
	return chooseResult(gate, aValue, bValue)
}

// gateBetween splits two conditions into what they share and what sets each apart.
func (m *machine) gateBetween(a, b value.Condition) (gate *value.Gate, common value.Condition) {
	gate, common = &value.Gate{ID: m.fresh()}, a
	a.Diff(b, func(key uint64, mine, theirs *value.Literal) {
		if mine != nil && theirs != nil && mine.Holds == theirs.Holds {
			return
		}
		if mine != nil {
			gate.Sides[0] = append(gate.Sides[0], mine)
			common = common.Delete(key)
		}
		if theirs != nil {
			gate.Sides[1] = append(gate.Sides[1], theirs)
		}
	})
	for _, side := range gate.Sides {
		slices.SortStableFunc(side, func(x, y *value.Literal) int { return x.Seq - y.Seq })
	}
	return gate, common
}

// merge sets the variables and heap to those of a or b, by the gate.
func (m *machine) merge(gate *value.Gate, a, b state) {
	m.locals, m.ownsLocals, m.dead = a.locals, false, false
	m.chosen = max(a.chosen, b.chosen)
	for slot, theirs := range b.locals {
		if mine := a.locals[slot]; mine != theirs {
			m.setSlot(slot, chooseResult(gate, mine, theirs))
		}
	}
	m.heap = a.heap.merge(b.heap, func(mine, theirs *contents) *contents {
		if mine != nil && theirs != nil {
			m.charge(3 + len(mine.items)/4)
		}
		return mergeContents(gate, mine, theirs)
	})
}

func mergeContents(gate *value.Gate, a, b *contents) *contents {
	if a == nil || b == nil {
		only := cmp.Or(a, b)
		if !only.sidecar {
			return only // nothing refers to it on the other side
		}
		empty := &contents{sidecar: true, shared: only.shared}
		a, b = cmp.Or(a, empty), cmp.Or(b, empty)
	}
	merged := *a
	merged.slotCount, merged.many, merged.shuffled = max(a.slotCount, b.slotCount), a.many || b.many, a.shuffled || b.shuffled
	merged.born = min(a.born, b.born)
	merged.slots = a.slots.Merge(b.slots, func(_ uint64, mine, theirs *slot) *slot {
		joined := *cmp.Or(mine, theirs)
		joined.readOnly = joined.readOnly || theirs != nil && theirs.readOnly
		if mine != nil && theirs != nil || !a.namespace {
			joined.value = choose(gate, mine.get(), theirs.get())
		}
		return &joined
	})
	if !slices.Equal(a.items, b.items) {
		merged.items = make([]*term, max(len(a.items), len(b.items)))
		for i := range merged.items {
			merged.items[i] = choose(gate, itemAt(a.items, i), itemAt(b.items, i))
		}
	}
	merged.rest = chooseOptional(gate, a.rest, b.rest)
	merged.restKeys = chooseOptional(gate, a.restKeys, b.restKeys)
	merged.source = chooseOptional(gate, a.source, b.source)
	return &merged
}

func itemAt(items []*term, i int) *term {
	if i < len(items) {
		return items[i]
	}
	return absent
}

// choose joins tuples element by element, so that a test of one result tells about the others.
func choose(gate *value.Gate, a, b *term) *term {
	first, _ := a.Ref.(*tuple)
	second, _ := b.Ref.(*tuple)
	if a == b || first == nil || second == nil || len(first.items) != len(second.items) {
		return value.Choose(gate, a, b)
	}
	items := make([]*term, len(first.items))
	for i := range items {
		items[i] = choose(gate, first.items[i], second.items[i])
	}
	return newTuple(items...)
}

// chooseResult joins two values of which either may not exist.
func chooseResult(gate *value.Gate, a, b *term) *term {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return choose(gate, a, b)
}

// chooseOptional joins two values for which nil means absent.
func chooseOptional(gate *value.Gate, a, b *term) *term {
	if a == b {
		return a
	}
	return choose(gate, cmp.Or(a, absent), cmp.Or(b, absent))
}
