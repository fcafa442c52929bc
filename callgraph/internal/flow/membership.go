package flow

import (
	"slices"

	"assay/callgraph/internal/value"
)

// isKey is the test that key is that of one of the slots.
func (m *machine) isKey(key *term, slots []*slot) *term {
	keys := make([]*term, len(slots))
	for i, s := range slots {
		if keys[i] = s.key; s.value.May(value.HasAbsent) {
			keys[i] = m.either(isPresent(s.value), s.key, absent)
		}
	}
	return m.isAmong(key, keys)
}

// isAmong is the test that v equals one of the items.
func (m *machine) isAmong(v *term, items []*term) *term {
	constants, found := []*term{v}, value.False
	for _, item := range items {
		if item.Kind == value.Constant && isData(item) && isData(v) {
			constants = append(constants, item)
		} else {
			found = m.or(m.and(isPresent(item), m.equal(v, item)), found)
		}
	}
	if len(constants) > 1 {
		found = m.or(m.derive("one_of", constants...), found)
	}
	return found
}

// has is the test that x has an entry or member under the key.
func (m *machine) has(x, key *term) *term {
	return mapAlternatives(m.settle(x), func(x *term) *term {
		o, isObject := x.Ref.(*object)
		name, isName := key.AsText()
		switch {
		case isData(x) || m.isUnmodelledName(x):
			return m.or(isPresent(m.entryOf(x, key)), m.derive("check", m.data(x), m.data(key)))
		case x.Kind != value.Reference:
			return value.False
		case !isObject && !isCollection(x) && isName:
			m.ensureLoaded(x)
			return isPresent(m.ownMember(x, name))
		case isObject && o.kind == kindInstance && isName && m.ownField(x, name) != absent:
			return isPresent(m.ownField(x, name))
		case isObject && m.frame.native() && m.special(x, "@index") != absent:
			return m.contains(x, key)
		}
		_, _, known := m.slotKey(x, key)
		c := m.peek(x)
		if c.source != nil {
			return m.or(isPresent(c.slots.Get(uint64(key.ID)).get()), m.derive("check", m.data(c.source), m.data(key)))
		}
		if isObject && !o.ordered() && !known && isData(key) {
			found := m.isKey(key, m.entries(x, m.read(x)))
			if c.rest != nil {
				found = m.or(found, m.isRestKey(c, key))
			}
			return found
		}
		return isPresent(m.entry(x, key))
	})
}

// contains evaluates element in x.
func (m *machine) contains(x, element *term) *term {
	element = m.settle(element)
	return m.eachPresent(x, func(x *term) *term {
		if method := m.special(x, "@contains"); method != absent && !slices.Contains(m.rendering, x.ID) {
			m.rendering = append(m.rendering, x.ID)
			defer func() { m.rendering = m.rendering[:len(m.rendering)-1] }()
			return m.truth(m.call(method, positional(element)))
		}
		o, _ := x.Ref.(*object)
		switch {
		case x.Sort == value.Text:
			return m.derive("includes", x, m.text(element))
		case isData(x) && x.Sort != value.List && !x.May(value.HasOpaque) && element.Kind == value.Constant && element.Sort == value.Text:
			return m.derive("includes", x, element)
		case o != nil && o.kind == kindInstance && (x.Type != "" || o.class != nil):
			return m.derive("check", m.data(x), m.data(element))
		case o != nil && !o.ordered():
			return m.has(x, element)
		case !isCollection(x) && x.Sort != value.List:
			return m.derive("check", m.data(x), m.data(element))
		}
		seq := m.elements(x, true)
		found := m.isAmong(element, seq.items)
		if seq.rest != nil {
			found = m.or(found, m.equal(element, m.sampleElement(seq, seq.rest, element.ID)))
		}
		return found
	})
}
