package flow

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// The kinds of [Event] that the interpreter itself reports, of memory that entries share.
// Loads are kept only in an observed run.
const (
	Load  = "load"
	Store = "store"
)

// Cell is a field of an object, or all of its elements.
type Cell struct {
	Object value.ID
	Field  string // empty for the elements
}

// Object is the identity of what a value refers to.
type Object struct {
	ID     value.ID
	Shared bool // every entry can reach it
	Many   bool // it stands for several objects
}

// ObjectOf identifies what a value of an observed run refers to. It reports false for data.
func (r *Run) ObjectOf(v *value.Value) (Object, bool) {
	if v.Kind != value.Reference {
		return Object{}, false
	}
	if _, ok := v.Ref.(*object); !ok {
		return Object{ID: v.ID, Shared: true}, true
	}
	if c := r.start.get(storage(v)); c != nil {
		return Object{ID: storage(v), Shared: true, Many: c.many}, true
	}
	return Object{ID: storage(v)}, true
}

// noteShared records a load or a store in a shared object. A nil slot means the elements.
func (m *machine) noteShared(kind string, holder *term, s *slot) {
	if m.dead || m.at.Func == nil || kind == Load && !m.observing {
		return
	}
	cell := Cell{Object: storage(holder)}
	if s != nil && s.field {
		cell.Field, _ = s.key.AsText()
	}
	if len(m.events) >= maxEvents {
		m.run.MissesEvents = true
		return
	}
	m.addEvent(Event{Kind: kind, Cell: cell, Given: []*term{holder}, Name: m.calledModel(), At: m.at})
}

// noteStore records which cells of a shared object a change is to.
func (m *machine) noteStore(holder *term, before, after *contents) {
	fields := false
	after.slots.Diff(before.slots, func(_ uint64, written, _ *slot) {
		if written != nil && written.field {
			fields = true
			m.noteShared(Store, holder, written)
		}
	})
	if !fields {
		m.noteShared(Store, holder, nil)
	}
}

// ownCopy copies a field's value if it is a library's struct that must not be shared by copies, such as a mutex.
func (m *machine) ownCopy(holder *object, s *slot) *term {
	if holder.class == nil || !s.field || s.value.Type == "" || !m.Traits.Structural {
		return s.value
	}
	copier := m.special(s.value, "@copy")
	if copier == absent {
		return s.value
	}
	declared := holder.class.fieldType(s.key.Const.Text)
	if declared.t == nil || declared.t.Kind != ir.NamedType {
		return s.value
	}
	if name, ok := m.resolve(declared).Ref.(libraryName); !ok || m.Library.Canonical(string(name)) != s.value.Type {
		return s.value
	}
	return m.call(copier, arguments{})
}
