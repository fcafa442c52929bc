package flow

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

const (
	maxUnrolled      = 32   // rounds of a loop in the project's code, while serving
	maxUnrolledSteps = 4000 // after which a loop with a condition is widened
	maxEndless       = 4    // rounds of a loop whose condition says nothing
	maxRounds        = 12   // of a fixed point
)

func (m *machine) unrollLimit() int {
	switch {
	case m.frame.own && m.overBudget():
		return 0
	case m.frame.own && !m.booting:
		return maxUnrolled
	}
	return m.itemLimit() // in models and at start-up, loops register things
}

// unrolled runs one round in a context of its own.
func (m *machine) unrolled(round int, run func()) {
	f := m.frame
	outer := f.context
	f.context = outer.With(uint64(round))
	run()
	f.context = outer
}

// round runs a loop's body, up to where the next round begins.
func (m *machine) round(label *ir.Label, body []ir.Stmt) {
	mark := len(m.frame.exits)
	m.block(body)
	m.land(m.takeExits(mark, exitTarget{continuing, label}), nil)
}

func (m *machine) loop(s *ir.Loop) {
	defer m.resumeIfWaiting(s)()
	mark, firstStep := len(m.frame.exits), m.steps
	limit := min(m.unrollLimit(), 8*maxUnrolled)
	if _, literal := s.Cond.(*ir.Const); m.frame.own && (literal || s.Cond == nil) {
		limit = min(limit, maxEndless)
	}
	concrete := true
	once := func() {
		if s.Cond != nil {
			test := m.test(s.Cond)
			concrete = m.decide(test) != undecided
			m.fork(test, func() *term { return nil }, func() *term { m.leave(breaking, s.Label, nil); return nil })
		}
		m.round(s.Label, s.Body)
		m.block(s.Post)
	}
	for round := 0; round < limit && !m.dead && (m.steps-firstStep < maxUnrolledSteps || !m.frame.own); round++ {
		if s.Cond != nil && !m.isDecided(s.Cond) {
			break
		}
		exits := len(m.frame.exits)
		if m.unrolled(round, once); !concrete || s.Cond == nil && m.frame.own && len(m.frame.exits) > exits {
			break
		}
	}
	if !m.dead {
		m.moveTo(s.Span)
		m.state = m.fixedPoint(once)
		m.stop() // only its exits go on
	}
	m.land(m.takeExits(mark, exitTarget{breaking, s.Label}), nil)
}

// isDecided tries a test without keeping its effects.
func (m *machine) isDecided(cond ir.Expr) bool {
	before, progress := m.snapshot(), m.progress()
	decided := m.decide(m.test(cond)) != undecided
	m.state = before
	m.rewind(progress)
	return decided
}

// fixedPoint repeats a round until another would add nothing, and returns a
// state that covers the start of every round. What the last round recorded
// stands, and the current state is its end.
func (m *machine) fixedPoint(round func()) (head state) {
	w := m.widen()
	progress, site := m.progress(), m.frame.site
	for {
		start := w.head
		m.state = start
		m.rewind(progress)
		m.frame.site = site
		if round(); m.dead {
			return start
		}
		w.begin(m.snapshot())
		w.absorbLocals(m.frame.declared)
		w.absorbHeap(start)
		m.charge(w.effort)
		if w.effort = 0; w.settled() {
			return w.head
		}
		if w.rounds == maxRounds {
			m.skip(m.frame.callee, nil)
			return m.spoil(w)
		}
	}
}

func (m *machine) widen() *widening {
	return newWidening(m.here().With(uint64(m.epoch)), m.fresh(), m.snapshot())
}

// spoil makes unknown all that a widening has not brought to rest.
func (m *machine) spoil(w *widening) state {
	unknown := m.unknown("a loop that does not settle")
	for _, p := range w.pools {
		for _, g := range p.groups {
			g.pick.Pool.Alternatives = append(g.pick.Pool.Alternatives, value.Alternative{Value: unknown})
		}
	}
	return w.head
}

func (m *machine) forEach(s *ir.ForEach) {
	defer m.resumeIfWaiting(s)()
	mark := len(m.frame.exits)
	over := m.eval(s.Over)
	m.moveTo(s.Over.Range())
	seq := m.elements(over, s.KeysOfMap)
	before, progress := m.snapshot(), m.progress()
	changed, moved := m.watchElements(over), false
	m.iterate(s, seq, func() {
		m.refresh(over) // the body may have changed what a generator reads
		moved = moved || changed()
	})
	if moved {
		m.state = before
		m.rewind(progress)
		m.iterateLive(s, over)
	}
	m.land(m.takeExits(mark, exitTarget{breaking, s.Label}), nil)
}

// watchElements gives a test of whether a list, or a map that may grow meanwhile, has changed since the project began to loop over it.
func (m *machine) watchElements(over *term) (changed func() bool) {
	if !m.frame.own || m.Traits.Static || m.booting {
		return func() bool { return false }
	}
	lists := slices.DeleteFunc(alternatives(over), func(v *term) bool {
		o, ok := v.Ref.(*object)
		return !ok || !o.ordered() && (o.kind != kindMap || !m.Traits.OpenObjects)
	})
	before := m.heap
	return func() bool {
		return !m.dead && slices.ContainsFunc(lists, func(list *term) bool {
			then, now := cmp.Or(before.get(storage(list)), noContents), m.peek(list)
			return !slices.Equal(then.items, now.items) || then.rest != now.rest || then.shuffled != now.shuffled ||
				kindOf(list) == string(kindMap) && then != now
		})
	}
}

// iterateLive runs a loop whose body changes the list: any number of rounds, each for any element that is there by then.
func (m *machine) iterateLive(s *ir.ForEach, list *term) {
	m.moveTo(s.Span)
	m.state = m.fixedPoint(func() { m.visitElement(s, m.generated(value.Int, `[0-9]+`), m.element(list)) })
}

func (m *machine) visitElement(s *ir.ForEach, key, element *term) {
	if s.Key != nil {
		m.declareVar(s.Key, key)
	}
	if s.Value != nil {
		m.declareVar(s.Value, m.byValue(element))
	}
	m.round(s.Label, s.Body)
}

func (m *machine) iterate(s *ir.ForEach, seq sequence, afterRound func()) {
	if len(seq.items) > m.unrollLimit() {
		seq = m.summarized(seq)
	}
	visit := func(key, element *term) {
		if seq.keyless {
			key = element
		}
		m.visitElement(s, key, element)
		afterRound()
	}
	dense := seq.keys == nil && !slices.ContainsFunc(seq.items, mayBeAbsent)
	for i, item := range seq.items {
		if m.dead {
			return
		}
		m.unrolled(i, func() {
			if dense { // keyAt would look at all the earlier elements again
				visit(value.OfInt(int64(i)), m.settle(item))
				return
			}
			m.fork(isPresent(item), func() *term { visit(m.keyAt(seq, i), m.settle(item)); return nil }, func() *term { return nil })
		})
	}
	if seq.rest == nil || m.dead {
		return
	}
	var element *term
	seq.unnumbered = s.Key == nil
	m.moveTo(s.Span)
	head := m.fixedPoint(func() {
		var key *term
		if key, element = m.anyEntry(seq); element.Sort == value.Absent {
			m.dead = true
			return
		}
		visit(key, element)
	})
	end := m.snapshot()
	if m.state = head; seq.whole != nil {
		m.noteEvery(seq.whole, element, end)
	}
}

// noteEvery records what each element of some data must satisfy for a loop over it to finish.
func (m *machine) noteEvery(whole, element *term, end state) {
	if end.dead {
		m.assume(m.derive("lt", value.OfInt(0), m.derive("length", whole)), false)
	} else if gate, _ := m.gateBetween(end.when, m.when); len(gate.Sides[0]) > 0 {
		m.assume(&term{ID: gate.ID.WithText("every"), Kind: value.Every, Sort: value.Bool, Gate: gate, Args: []*term{whole, element}}, true)
	}
}

// keyAt is the key of a sequence's leading element.
func (m *machine) keyAt(seq sequence, i int) *term {
	switch {
	case seq.keys != nil:
		return seq.keys[i]
	case slices.ContainsFunc(seq.items[:i], mayBeAbsent):
		position := value.OfInt(0)
		for _, earlier := range seq.items[:i] {
			position = m.derive("plus", position, m.either(isPresent(earlier), value.OfInt(1), value.OfInt(0)))
		}
		return position
	}
	return value.OfInt(int64(i))
}

func mayBeAbsent(v *term) bool { return v.May(value.HasAbsent) }

// anyEntry returns one of the elements that a sequence's rest stands for, and its key.
func (m *machine) anyEntry(seq sequence) (key, element *term) {
	id := m.fresh()
	element = m.sampleElement(seq, seq.rest, id)
	if seq.restKeys != nil {
		return m.sampleElement(seq, seq.restKeys, id), element
	}
	key = m.input(m.fresh(), value.Int, value.Source{Origin: value.Generated, Channel: value.Position, Pattern: `[0-9]+`})
	if seq.unnumbered {
		return key, element
	}
	if seq.whole != nil {
		m.assume(m.derive("lt", key, m.derive("length", seq.whole)), true)
	} else if seq.length != nil {
		m.assume(m.derive("lt", key, seq.length), true)
	}
	return key, element
}

func (m *machine) sampleElement(seq sequence, summary *term, id value.ID) *term {
	if seq.whole == nil || summary.Kind != value.Derived {
		return m.sample(summary, id)
	}
	element := *summary
	element.ID = id.With(uint64(summary.ID))
	return &element
}
