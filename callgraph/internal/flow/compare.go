package flow

import (
	"slices"

	"assay/callgraph/internal/value"
)

// truth is the test that v counts as true.
func (m *machine) truth(v *term) *term {
	if v = m.settle(v); isData(v) && !v.Mixed() && v.Type == "" && v.Ref == nil {
		return v
	}
	return mapAlternatives(v, func(leaf *term) *term {
		if method := m.special(leaf, "@truth"); method != absent {
			return m.truth(m.call(method, arguments{}))
		}
		if leaf.Kind == value.Constant {
			return value.OfBool(leaf.Const.Truth())
		}
		switch r := leaf.Ref.(type) {
		case libraryName:
			if !m.Library.Knows(string(r)) {
				return m.data(leaf)
			}
		case *object, *tuple:
			if isCollection(leaf) && (m.Traits.EmptyIsFalse || !m.frame.native()) {
				return m.isNonEmpty(leaf)
			}
			if o, ok := r.(*object); ok && leaf.Type != "" && m.frame.native() && m.Traits.EmptyIsFalse && o.class == nil && m.special(leaf, "@items") != absent {
				return m.maybe() // a library's container, which may be empty
			}
		}
		if leaf.Kind == value.Reference {
			return value.True
		}
		return leaf
	})
}

func (m *machine) isNil(v *term) *term {
	return mapAlternatives(m.settle(v), func(leaf *term) *term {
		switch r := leaf.Ref.(type) {
		case *object:
			if r.unset && m.frame.native() {
				return m.maybe()
			}
		case libraryName:
			if m.frame.native() && !m.Library.Knows(string(r)) {
				return m.derive("is_nil", m.data(leaf))
			}
		}
		switch {
		case leaf.Kind == value.Constant:
			return value.OfBool(leaf.Sort == value.Nil || leaf.Sort == value.Absent)
		case leaf.Kind == value.Reference, !leaf.May(value.HasData), leaf.Kind == value.Derived && (isNumber(leaf) || leaf.Name == "concat"):
			return value.False
		}
		return m.derive("is_nil", leaf)
	})
}

func (m *machine) equal(x, y *term) *term     { return m.compare(x, y, m.equalLeaves) }
func (m *machine) identical(x, y *term) *term { return m.compare(x, y, m.identicalLeaves) }

func (m *machine) compare(x, y *term, leaves func(x, y *term) *term) *term {
	switch x, y = m.settle(x), m.settle(y); {
	case y.Sort == value.Nil || y.Sort == value.Absent:
		return m.isNil(x)
	case x.Sort == value.Nil || x.Sort == value.Absent:
		return m.isNil(y)
	case x.Mixed() && y.Mixed() && x.Leaves()*y.Leaves() > 4*maxForks:
		return m.derive("check", m.data(x), m.data(y))
	}
	return mapAlternatives(x, func(x *term) *term {
		return mapAlternatives(y, func(y *term) *term {
			if x.May(value.HasNil|value.HasAbsent) || y.May(value.HasNil|value.HasAbsent) {
				return m.compare(x, y, leaves)
			}
			return leaves(x, y)
		})
	})
}

func (m *machine) equalLeaves(x, y *term) *term {
	if m.answersEquality(y, x) {
		x, y = y, x
	}
	if method := m.special(x, "@eq"); method != absent && x.ID != y.ID {
		return m.truth(m.call(method, positional(y)))
	}
	first, _ := x.Ref.(*tuple)
	second, _ := y.Ref.(*tuple)
	switch {
	case first != nil && second != nil:
		equal := value.OfBool(len(first.items) == len(second.items))
		for i := 0; i < len(first.items) && equal != value.False; i++ {
			equal = m.and(equal, m.equal(first.items[i], second.items[i]))
		}
		return equal
	case x.ID != y.ID && m.comparedByValue(x) && m.comparedByValue(y):
		return m.equalContents(x, y)
	}
	return m.identicalLeaves(x, y)
}

// answersEquality reports whether the right operand's method is the one that is asked: the left has none, or is of a base class.
func (m *machine) answersEquality(right, left *term) bool {
	c, other := classOf(right), classOf(left)
	if m.Traits.Static || c == nil || c == other || m.special(right, "@eq") == absent {
		return false
	}
	return other != nil && c.inherits(other) || m.special(left, "@eq") == absent
}

func (m *machine) comparedByValue(v *term) bool {
	if m.Traits.OpenObjects && m.frame.native() {
		return false
	}
	o, ok := v.Ref.(*object)
	return isCollection(v) || ok && o.class != nil && (o.copiedByAssignment() || !m.Traits.Static && len(o.class.decl.Fields) > 0)
}

func (m *machine) equalContents(x, y *term) *term {
	switch c := classOf(x); {
	case c != classOf(y):
		return value.False
	case c != nil && len(c.decl.Fields) == 0:
		return value.True
	}
	a, b := m.data(x), m.data(y)
	switch kind := objectKind(kindOf(x)); {
	case a.Kind != value.Constant || b.Kind != value.Constant:
		return m.derive("check", a, b)
	case a.ID == b.ID && kindOf(x) == kindOf(y):
		return value.True
	case a.ID != b.ID && kind != kindSet && kind != kindMap:
		return value.False
	}
	// The order may not matter, and a list may stand for a tuple.
	return m.and(m.equal(m.length(x), m.length(y)), m.maybe())
}

func (m *machine) identicalLeaves(x, y *term) *term {
	if isData(x) && isData(y) {
		if a, b := classOf(x), classOf(y); a != nil && b != nil && a != b && !a.decl.Interface && !b.decl.Interface {
			return value.False
		}
		if x.ID == y.ID && x.Sort == value.Text && x.Kind == value.Derived {
			return value.True
		}
		if m.Traits.OpenObjects && isNumber(x) && isNumber(y) && (x.Sort == value.Bool) != (y.Sort == value.Bool) {
			return value.False
		}
		if x.Kind == value.Constant && y.Kind == value.Constant && x.Sort == y.Sort && x.Sort != value.Float {
			return value.OfBool(x.ID == y.ID)
		}
		return m.derive("eq", x, y)
	}
	sides := []*term{x, y}
	if x.Kind == value.Reference && y.Kind == value.Reference && storage(x) == storage(y) {
		if m.peek(x).many {
			return m.maybe()
		}
		return value.True
	}
	if m.frame.native() && slices.ContainsFunc(sides, m.isUnmodelledName) {
		if slices.ContainsFunc(sides, isData) {
			return m.derive("eq", m.data(x), m.data(y))
		}
		return m.maybe()
	}
	if slices.ContainsFunc(sides, func(v *term) bool { return v.May(value.HasData) && (v.Sort == value.Any || v.Sort == value.List) }) {
		return m.derive("check", m.data(x), m.data(y))
	}
	return value.False
}

func (m *machine) isUnmodelledName(v *term) bool {
	name, ok := v.Ref.(libraryName)
	return ok && !m.Library.Knows(string(name))
}
