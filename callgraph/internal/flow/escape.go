package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// maxEscaped is how many objects unknown code is taken to reach from what it is given.
const maxEscaped = 32

// escape hands values to unknown code, which may put by into them and call them.
func (m *machine) escape(by *term, values ...*term) {
	queue := slices.Clone(values)
	var seen []value.ID
	for i := 0; i < len(queue) && !m.dead; i++ {
		if !queue[i].May(value.HasReference) {
			continue
		}
		for _, leaf := range alternatives(queue[i]) {
			if leaf.Kind != value.Reference || slices.Contains(seen, leaf.ID) {
				continue
			}
			if _, isObject := leaf.Ref.(*object); !isObject || len(seen) < maxEscaped {
				seen = append(seen, leaf.ID)
				queue = append(queue, m.escapeOne(leaf, by, values, i < len(values))...)
			}
		}
	}
}

// escapeOne returns what else becomes reachable.
func (m *machine) escapeOne(v, by *term, given []*term, direct bool) []*term {
	if hook := m.special(v, "@escape"); hook != absent && !slices.Contains(m.rendering, v.ID) {
		m.rendering = append(m.rendering, v.ID)
		m.perhaps(func() { m.call(hook, positional(given...).prepend(by)) })
		m.rendering = m.rendering[:len(m.rendering)-1]
		return nil
	}
	switch r := v.Ref.(type) {
	case *function:
		m.escapeFunctions(by, v)
	case *tuple:
		return r.items
	case *class:
		m.expose(r, by)
	case *place:
		held := m.load(r)
		m.storeThrough(v, m.oneOf(m.annotate(by, r.declared), held))
		return []*term{held}
	case *object:
		if r.class == nil && v.Type != "" && r.kind == kindInstance {
			if direct && !m.peek(v).shared && len(by.Args) > 0 {
				m.update(v, func(c *contents) { c.source = m.oneOf(by, c.source) })
			}
			return nil
		}
		if r.class != nil {
			m.expose(r.class, by)
		}
		reachable := m.visibleParts(v, r)
		if !r.copiedByAssignment() && (direct || !m.peek(v).shared) {
			m.disturb(v, r, by)
		}
		return reachable
	}
	return nil
}

// visibleSlots are the fields and entries that other code can reach.
func (m *machine) visibleSlots(o *object, c *contents) (visible map[uint64]*slot, keys []uint64) {
	visible = map[uint64]*slot{}
	for key, s := range c.slots.All() {
		if name, _ := s.key.AsText(); !s.field || o.class == nil || !o.class.hides(name) {
			visible[key], keys = s, append(keys, key)
		}
	}
	return visible, keys
}

func (c *class) hides(name string) bool {
	return c.decl.ByValue && slices.ContainsFunc(c.decl.Fields, func(field *ir.FieldDecl) bool { return field.Name == name && !field.Public && !field.Embedded })
}

func (m *machine) visibleParts(v *term, o *object) []*term {
	c := m.peek(v)
	parts := slices.Clone(c.items)
	visible, keys := m.visibleSlots(o, c)
	for _, key := range keys {
		parts = append(parts, visible[key].value)
	}
	if c.rest != nil {
		parts = append(parts, c.rest)
	}
	return parts
}

// disturb lets unknown code change the data in an object, and add to it.
func (m *machine) disturb(v *term, o *object, by *term) {
	m.update(v, func(c *contents) {
		visible, keys := m.visibleSlots(o, c)
		for _, key := range keys {
			if s := visible[key]; !s.value.May(value.HasReference) {
				changed := m.dataMember(by, m.data(s.key))
				if name, ok := s.key.AsText(); ok && o.class != nil && m.Traits.Static {
					changed = m.annotate(changed, o.class.fieldType(name))
				}
				c.slots = c.slots.Set(key, s.holding(m.oneOf(s.value, changed)))
			}
		}
		if c.source = m.oneOf(by, c.source); o.ordered() {
			c.shuffle()
		}
	})
}

// escapeFunctions lets unknown code call functions, with arguments made from by.
func (m *machine) escapeFunctions(by *term, functions ...*term) {
	doubt := &Doubt{Kind: schemas.UnknownEdge, Subject: by.Name, At: m.at}
	for _, v := range functions {
		for _, leaf := range alternatives(v) {
			f, ok := leaf.Ref.(*function)
			if !ok || f.model != nil || f.collects != nil || !m.holdsOwnCode(f, 0) || slices.Contains(m.rendering, leaf.ID) {
				continue
			}
			if m.booting {
				m.postponeUnknown(leaf, doubt)
				continue
			}
			m.rendering = append(m.rendering, leaf.ID)
			args := m.inventArguments(f, func(string) *term { return m.part("member", by, m.generated(value.Int, "")) })
			m.callPossibly(doubt, leaf, args)
			call := preparedCall{callee: leaf, args: args}
			m.waiting = append(m.waiting, &task{call: call, loses: losesUnknown, at: m.at, stack: m.frame.stack, doubt: doubt, heap: m.heap})
			m.rendering = m.rendering[:len(m.rendering)-1]
		}
	}
}

// holdsOwnCode reports whether a function is the project's, or wraps something that is.
func (m *machine) holdsOwnCode(f *function, depth int) bool {
	if m.isOwn(f.fn) {
		return true
	}
	return depth < maxNesting && slices.ContainsFunc(f.cells, func(cell *term) bool {
		return slices.ContainsFunc(alternatives(m.ownField(cell, cellField)), func(held *term) bool {
			inner, ok := held.Ref.(*function)
			return ok && m.holdsOwnCode(inner, depth+1) || classOf(held) != nil || asClass(held) != nil
		})
	})
}

// inventArguments makes an argument for each parameter of a function.
func (m *machine) inventArguments(f *function, invent func(name string) *term) (args arguments) {
	params := f.fn.Params
	if f.self != nil && f.fn.Receiver == nil && len(params) > 0 && params[0].Kind == ir.Positional {
		params = params[1:]
	}
	for _, param := range params {
		switch v := invent(param.Var.Name); param.Kind {
		case ir.Positional:
			args.positional = append(args.positional, v)
		case ir.KeywordOnly:
			args.named = append(args.named, namedValue{param.Var.Name, v})
		case ir.Rest:
			args.more = v
		case ir.RestKeyword:
			args.moreNamed = v
		}
	}
	return args
}
