package flow

import "assay/callgraph/internal/value"

// servesAlike reports whether a server like this one is among the entries already.
func (s *scheduler) servesAlike(server *entry) bool {
	m := s.newMachine(state{heap: server.carryTo(s.world.head.heap, true)}, 0, Entry{}, 0)
	key := m.structure(server.roots[0])
	defer func() { s.known[key] = true }()
	return s.known[key]
}

// structure hashes all that a value leads to, leaving out the contexts in which
// objects were made. A program that builds one router again for each of its
// listeners then has each route run once.
func (m *machine) structure(root *term) value.ID {
	hashes := map[value.ID]value.ID{}
	var of func(v *term) value.ID
	all := func(id value.ID, values ...*term) value.ID {
		for _, v := range values {
			id = id.With(uint64(of(v)))
		}
		return id
	}
	of = func(v *term) value.ID {
		if v == nil {
			return 0
		}
		if hash, seen := hashes[v.ID]; seen {
			return hash
		}
		hash := value.ID(v.Kind).WithText(v.Type).WithText(v.Name)
		hashes[v.ID] = hash // for cycles
		switch r := v.Ref.(type) {
		case *function:
			hash = all(all(hash.With(r.fn.ID), r.cells...), r.self)
		case *tuple:
			hash = all(hash, r.items...)
		case *object:
			c := m.peek(v)
			if hash = all(all(hash, c.items...), c.rest, c.restKeys, c.source); r.class != nil {
				hash = hash.With(uint64(r.class.id))
			}
			for key, s := range c.slots.All() {
				hash = all(hash.With(key), s.value)
			}
		default:
			if hash = all(hash, v.Args...); v.Kind == value.Constant || v.Kind == value.Reference {
				hash = v.ID
			} else if v.Source != nil {
				hash = hash.WithText(string(v.Source.Origin)).WithText(v.Source.Name)
			}
		}
		hashes[v.ID] = hash
		return hash
	}
	return of(root)
}
