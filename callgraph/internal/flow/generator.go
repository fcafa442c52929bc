package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A generator runs to its end at the call, and gives the list of what it yields. Its body really
// runs later and in pieces, so the caller may see memory as it was at any yield, and the body is
// run again if it can see something that has changed by the time that the list is read.

// generator is the call that made a list.
type generator struct {
	callee *function
	args   arguments
	heap   heap    // as the call left it
	items  []*term // what it yielded
}

// yielding is what a generator's frame keeps.
type yielding struct {
	yields    *term
	lastYield *state
	between   heap        // memory as its consumer may see it
	resumed   *resumption // set if the frame goes on from a pause
}

func (m *machine) beginGenerator(args arguments) {
	f := m.frame
	f.between = m.heap
	f.yields = m.allocate(object{kind: kindList, generator: &generator{callee: f.callee, args: args}}, "", &contents{})
}

func (m *machine) yield(e *ir.Yield) *term {
	v := m.eval(e.X)
	m.moveTo(e.Span)
	f := m.frame
	if f.yields == nil || m.dead {
		return absent
	}
	if e.Each {
		m.extend(f.yields, m.elements(v, true))
	} else {
		m.push(f.yields, v)
	}
	if f.caller.pausesCallee && m.pauseAt(e) {
		return absent
	}
	if m.hasChangedOlderObjects() {
		f.between = m.seenBetween()
	}
	f.lastYield = new(m.snapshot())
	return m.unknown("what is sent to a generator")
}

func (m *machine) hasChangedOlderObjects() bool { return m.oldestWritten <= m.frame.firstSerial }

// seenBetween adds the current memory to what a generator's consumer may see. Its list only ever grows.
func (m *machine) seenBetween() heap {
	list := storage(m.frame.yields)
	return m.eitherHeap(m.heap, m.frame.between.set(list, m.heap.get(list)))
}

func (m *machine) eitherHeap(a, b heap) heap {
	gate := &value.Gate{ID: m.fresh()}
	return a.merge(b, func(mine, theirs *contents) *contents { return mergeContents(gate, mine, theirs) })
}

func (m *machine) endGenerator() *term {
	f := m.frame
	if m.dead && f.lastYield != nil {
		m.state = *f.lastYield
	}
	if m.dead || f.caller.pausesCallee && f.lastYield == nil {
		return f.yields
	}
	if m.hasChangedOlderObjects() {
		m.heap = m.seenBetween()
	}
	g := f.yields.Ref.(*object).generator
	g.heap, g.items = m.heap, m.peek(f.yields).items
	return f.yields
}

// live is the list that a function gives, which like a generator's follows changes to what the function reads.
func (m *machine) live(lister *term) *term {
	seq := m.elements(m.call(lister, arguments{}), false)
	g := &generator{items: seq.items}
	g.callee, _ = lister.Ref.(*function)
	list := m.allocate(object{kind: kindList, generator: g}, "", &contents{items: seq.items, rest: seq.rest})
	if g.callee != nil {
		g.heap = m.heap
	}
	return list
}

// refresh adds to a generator's list what it would yield now.
func (m *machine) refresh(list *term) {
	o, _ := list.Ref.(*object)
	if m.dead || o == nil || o.generator == nil || o.generator.heap == (heap{}) || slices.Contains(m.rendering, list.ID) {
		return
	}
	g := o.generator
	restored, changed := m.changedSince(g.heap, append(g.args.all(), g.callee.value()))
	if !changed && (!m.booting || !m.readsChangedGlobal(g)) {
		return
	}
	m.heap, m.rendering = restored, append(m.rendering, list.ID)
	m.perhaps(func() {
		again := m.elements(m.invoke(g.callee, g.args), false)
		grown := again.rest != nil || !slices.EqualFunc(again.items, g.items, func(a, b *term) bool { return a.ID == b.ID })
		if grown && !m.dead {
			m.update(list, func(c *contents) {
				m.forgetOrder(c)
				c.rest = m.oneOf(m.summarized(again).rest, c.rest)
			})
		}
	})
	m.rendering = m.rendering[:len(m.rendering)-1]
}

// readsChangedGlobal matters only during start-up: later, a global holds all that is ever written to it.
func (m *machine) readsChangedGlobal(g *generator) (changed bool) {
	home := m.moduleOf[g.callee.fn.File]
	if home == nil {
		return false
	}
	module := home.self
	before := g.heap.get(storage(module))
	ir.Inspect(g.callee.fn, func(node ir.Node) bool {
		if global, ok := node.(*ir.Global); ok && before != nil {
			held := before.slots.Get(fieldKey(global.Name)).get()
			_, inside := m.changedSince(g.heap, []*term{held})
			changed = changed || inside || held != m.ownField(module, global.Name)
		}
		return !changed
	})
	return changed
}
