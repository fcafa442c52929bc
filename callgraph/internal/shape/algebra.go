package shape

import "math"

// Union returns the texts that are in any of the shapes.
func Union(shapes ...*Shape) *Shape {
	switch len(shapes) {
	case 0:
		return None
	case 1:
		return shapes[0]
	}
	a, b := Union(shapes[:len(shapes)/2]...), Union(shapes[len(shapes)/2:]...)
	switch {
	case a.id == b.id || b.IsNone() || a.id == Any.id:
		return a
	case a.IsNone() || b.id == Any.id:
		return b
	}
	return remember(operation{"union", a.id, b.id}, func() *Shape {
		n, x, y := newNFA(), a.flat(), b.flat()
		n.splice(entry, x.dfa, exit)
		n.splice(entry, y.dfa, exit)
		return n.shape(x.exact && y.exact).within(a.length.hull(b.length))
	})
}

// Intersect returns the texts that are in all of the shapes.
func Intersect(shapes ...*Shape) *Shape {
	all := Any
	for _, s := range shapes {
		all = intersect(all, s)
	}
	return all
}

func intersect(a, b *Shape) *Shape {
	switch {
	case a.id == b.id || a.IsNone() || b.id == Any.id:
		return a
	case b.IsNone() || a.id == Any.id:
		return b
	case a.IsAny():
		return b.Loose()
	case b.IsAny():
		return a.Loose()
	}
	return remember(operation{"intersect", a.id, b.id}, func() *Shape {
		d, exact := a.dfa.intersect(b.dfa)
		if !exact {
			d, _ = a.dfa.intersect(dfa{loop(b.Alphabet(), 0)})
		}
		return newShape(d.minimal(), a.length.intersect(b.length), exact && a.exact && b.exact)
	})
}

// Complement returns the texts that may be outside the shape. If the shape is
// not exact, any text may be.
func (s *Shape) Complement() *Shape {
	return remember(operation{"complement", s.id, 0}, func() *Shape {
		if !s.exact {
			return Any.Loose()
		}
		outside := newShape(s.dfa.complement().minimal(), anyLength, true)
		if !s.clipped {
			return outside
		}
		if s.length.min > 0 {
			outside = Union(outside, Length(0, s.length.min-1))
		}
		if s.length.max != Unbounded {
			outside = Union(outside, Length(s.length.max+1, Unbounded))
		}
		return outside
	})
}

// Minus returns the members that may be outside t.
func (s *Shape) Minus(t *Shape) *Shape { return intersect(s, t.Complement()) }

// Meets reports whether the shapes may share a member.
func (s *Shape) Meets(t *Shape) bool { return !intersect(s, t).IsNone() }

// SubsetOf reports whether every member is proved to be in t.
func (s *Shape) SubsetOf(t *Shape) bool {
	if !t.clipped || !t.exact || s.IsNone() {
		return s.Minus(t).IsNone()
	}
	return s.within(t.length) == s && s.SubsetOf(newShape(t.dfa, anyLength, true))
}

// Concat returns the texts made of one member of each shape, in order.
func Concat(shapes ...*Shape) *Shape {
	all := Empty
	for _, s := range shapes {
		all = concat(all, s)
	}
	return all
}

func concat(a, b *Shape) *Shape {
	switch {
	case a.IsNone() || b.id == Empty.id:
		return a
	case b.IsNone() || a.id == Empty.id:
		return b
	}
	return remember(operation{"concat", a.id, b.id}, func() *Shape {
		n, x, y := newNFA(), a.flat().blurred(), b.flat().blurred()
		middle := n.add()
		n.splice(entry, x.dfa, middle)
		n.splice(middle, y.dfa, exit)
		return n.shape(x.exact && y.exact).within(a.length.plus(b.length))
	})
}

// Containing returns the texts that hold a member of s.
func Containing(s *Shape) *Shape { return concat(Any, StartingWith(s)) }

// StartingWith returns the texts that start with a member of s.
func StartingWith(s *Shape) *Shape { return concat(s, Any) }

// EndingWith returns the texts that end with a member of s.
func EndingWith(s *Shape) *Shape { return concat(Any, s) }

// Optional returns the members and the empty text.
func (s *Shape) Optional() *Shape { return Union(s, Empty) }

// Star returns the texts made of any number of members.
func (s *Shape) Star() *Shape { return s.Plus().Optional() }

// Plus returns the texts made of one or more members.
func (s *Shape) Plus() *Shape {
	return remember(operation{"plus", s.id, 0}, func() *Shape {
		n, flat := newNFA(), s.flat()
		n.splice(entry, flat.dfa, exit)
		n.skip(exit, entry)
		return n.shape(flat.exact)
	})
}

// Reverse returns the members written backwards.
func (s *Shape) Reverse() *Shape {
	return remember(operation{"reverse", s.id, 0}, func() *Shape {
		n := make(nfa, 1+len(s.dfa))
		n[1].final = true
		for i, state := range s.dfa {
			if state.final {
				n.skip(entry, int32(1+i))
			}
			for _, e := range state.edges {
				n.read(1+e.to, e.Span, int32(1+i))
			}
		}
		return n.shape(s.exact).within(s.length)
	})
}

// After returns what is left of members when one of the prefixes is taken off.
func (s *Shape) After(prefixes *Shape) *Shape {
	return remember(operation{"after", s.id, prefixes.id}, func() *Shape {
		whole, head := s.flat(), prefixes.flat()
		n := newNFA()
		base := n.splice(n.add(), whole.dfa, exit)
		for _, at := range whole.dfa.after(0, head.dfa) {
			n.skip(entry, base+at)
		}
		return n.shape(whole.exact && head.exact).within(bounds{0, s.length.max})
	})
}

// Before returns what is left of members when one of the suffixes is taken off.
func (s *Shape) Before(suffixes *Shape) *Shape {
	return remember(operation{"before", s.id, suffixes.id}, func() *Shape {
		whole, tail := s.flat(), suffixes.flat()
		var pairs numbering[pair]
		for i := range whole.dfa {
			pairs.of(pair{int32(i), 0})
		}
		distance := whole.dfa.pairUp(tail.dfa, &pairs, math.MaxInt).distances()
		d := make(dfa, len(whole.dfa))
		for i, old := range whole.dfa {
			d[i] = state{final: distance[i] != dead, edges: old.edges}
		}
		return newShape(d.minimal(), bounds{0, s.length.max}, whole.exact && tail.exact)
	})
}

// Prefixes returns the texts that members start with.
func (s *Shape) Prefixes() *Shape { return s.Before(Any) }

// Suffixes returns the texts that members end with.
func (s *Shape) Suffixes() *Shape { return s.After(Any) }

// Substrings returns the texts that members hold.
func (s *Shape) Substrings() *Shape { return s.Prefixes().Suffixes() }

// after returns the states that d can be in once it has read a text of other.
func (d dfa) after(from int32, other dfa) []int32 {
	var pairs numbering[pair]
	var ends numbering[int32]
	pairs.of(pair{from, 0})
	d.pairUp(other, &pairs, math.MaxInt)
	for _, at := range pairs.keys {
		if other[at.b].final {
			ends.of(at.a)
		}
	}
	return ends.keys
}
