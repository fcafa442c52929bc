package flow

import (
	"math"
	"strconv"

	"assay/callgraph/internal/value"
)

// canonicalKey gives one form to the keys that name the same element of x in a
// dynamic language: 1, 1.0, and either "1" or true.
func (m *machine) canonicalKey(x, key *term) *term {
	o, _ := x.Ref.(*object)
	open := m.Traits.OpenObjects
	if m.Traits.Static || o == nil && !isCollection(x) {
		return key
	}
	ordered := o != nil && o.kind == kindList
	switch c := key.Const; {
	case open && isCollection(key) && (ordered || o != nil && o.kind == kindRecord):
		return m.canonicalKey(x, m.text(key))
	case key.Kind != value.Constant:
	case key.Sort == value.Float && c.Float == math.Trunc(c.Float) && math.Abs(c.Float) < 1<<53:
		return value.OfInt(int64(c.Float))
	case key.Sort == value.Bool && !open:
		return m.either(key, value.OfInt(1), value.OfInt(0))
	case key.Sort == value.Text && open && ordered:
		if n, ok := position(c.Text); ok {
			return value.OfInt(n)
		}
	}
	return key
}

// position reads a property's name that is an array's index.
func position(name string) (n int64, ok bool) {
	n, err := strconv.ParseInt(name, 10, 32)
	return n, err == nil && n >= 0 && strconv.FormatInt(n, 10) == name
}

// mayBePosition reports whether computed text may name an element of x.
func (m *machine) mayBePosition(x, key *term) bool {
	o, ok := x.Ref.(*object)
	return ok && o.kind == kindList && m.Traits.OpenObjects && key.Sort == value.Text && key.Kind != value.Constant
}
