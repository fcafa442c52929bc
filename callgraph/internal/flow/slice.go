package flow

import (
	"slices"

	"assay/callgraph/internal/value"
)

func (m *machine) slice(x, low, high *term) *term {
	low, high = m.data(low), m.data(high)
	return m.eachPresent(x, func(x *term) *term {
		if p, ok := x.Ref.(*place); ok {
			return m.slice(m.load(p), low, high)
		}
		if method := m.special(x, "@slice"); method != absent {
			return m.call(method, positional(low, high))
		}
		m.checkSliceBounds(x, low, high)
		if isCollection(x) {
			return m.sliceList(x, low, high)
		}
		if x.Sort == value.Nil {
			return x
		}
		sliced := *m.derive("slice", m.data(x), low, high)
		if isData(x) && !sliced.Mixed() {
			sliced.Ref = x.Ref
		}
		return m.materialize(&sliced)
	})
}

func (m *machine) checkSliceBounds(x, low, high *term) {
	if !m.frame.own || !m.Traits.IndexFails || m.Traits.NegativeIndex {
		return
	}
	length := m.length(x)
	if high.Sort == value.Nil {
		high = length
	}
	if low.Sort == value.Nil {
		low = value.OfInt(0)
	}
	fails := m.or(m.derive("lt", low, value.OfInt(0)), m.derive("lt", high, low))
	if high != length {
		fails = m.or(m.derive("lt", length, high), fails)
	}
	m.crash("slice", fails, m.failure(m.Traits.IndexFailure))
}

func (m *machine) sliceList(x, low, high *term) *term {
	if low.Sort == value.Nil && high.Sort == value.Nil && m.Traits.Static && m.frame.own {
		return x // it shares its elements with the array
	}
	seq := m.elements(x, false)
	from, fromKnown := sliceBound(low, 0, seq)
	to, toKnown := sliceBound(high, len(seq.items), seq)
	exact := max(from, to)
	if high.Sort == value.Nil {
		exact = from
	}
	switch {
	case !fromKnown || !toKnown || slices.ContainsFunc(seq.items[:exact], mayBeAbsent):
		seq = m.summarized(seq)
	case high.Sort != value.Nil && to < len(seq.items):
		seq.items, seq.rest = seq.items[min(from, to):to], nil
	default:
		seq.items = seq.items[min(from, to):to]
	}
	sliced := object{kind: kindList}
	if o, ok := x.Ref.(*object); ok {
		if sliced.class, sliced.declared = o.class, o.declared; m.Traits.Structural && m.frame.own {
			sliced.whole = x
		}
	}
	return m.allocate(sliced, "", &contents{items: seq.items, rest: seq.rest})
}

func sliceBound(bound *term, omitted int, seq sequence) (int, bool) {
	n, ok := bound.AsInt()
	switch {
	case !ok:
		return omitted, bound.Sort == value.Nil
	case n < 0:
		return max(len(seq.items)+int(n), 0), seq.rest == nil && !slices.ContainsFunc(seq.items, mayBeAbsent)
	}
	return min(int(n), len(seq.items)), true
}
