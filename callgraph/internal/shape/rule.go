package shape

import (
	"hash/maphash"
	"slices"
)

// Rule is a regular expression of rewrites: it says what a text may become.
type Rule func(t *Transducer, from, to int32)

// Keep copies a member of s.
func Keep(s *Shape) Rule { return reading(s, true) }

// Drop takes a member of s and puts out nothing.
func Drop(s *Shape) Rule { return reading(s, false) }

// Write takes nothing and puts out a member of s.
func Write(s *Shape) Rule {
	return func(t *Transducer, from, to int32) { t.add(from, move{to: to, write: t.flat(s)}) }
}

// Swap takes a member of in and puts out a member of out.
func Swap(in, out *Shape) Rule { return Seq(Drop(in), Write(out)) }

// Seq applies the rules to consecutive parts of a text.
func Seq(rules ...Rule) Rule {
	return func(t *Transducer, from, to int32) {
		for _, rule := range rules {
			next := t.state()
			rule(t, from, next)
			from = next
		}
		t.skip(from, to)
	}
}

// Alt applies any one of the rules.
func Alt(rules ...Rule) Rule {
	return func(t *Transducer, from, to int32) {
		for _, rule := range rules {
			rule(t, from, to)
		}
	}
}

// Many applies any of the rules, any number of times.
func Many(rules ...Rule) Rule {
	return func(t *Transducer, from, to int32) {
		round := t.state()
		t.skip(from, round)
		Alt(rules...)(t, round, round)
		t.skip(round, to)
	}
}

// Compile returns the machine that applies the rule to a whole text.
func (r Rule) Compile() *Transducer {
	t := &Transducer{moves: make([][]move, 2), exact: true}
	r(t, entry, exit)
	var key []byte
	for from, moves := range t.moves {
		for _, m := range moves {
			key = appendInts(key, int32(from), m.to, int32(m.write.id), int32(m.write.id>>32), int32(len(m.read.spans)))
			if m.echo {
				key[len(key)-1] |= 0x80
			}
			for _, span := range m.read.spans {
				key = appendInts(key, span.Lo, span.Hi)
			}
		}
	}
	if t.id = maphash.Bytes(seed, key); !t.exact {
		t.id = ^t.id
	}
	return t
}

func reading(s *Shape, echo bool) Rule {
	return func(t *Transducer, from, to int32) {
		d, base := t.flat(s).dfa, int32(len(t.moves))
		t.moves = append(t.moves, make([][]move, len(d))...)
		t.skip(from, base)
		for i, state := range d {
			moves := t.moves[base+int32(i)]
			for _, e := range state.edges {
				j := slices.IndexFunc(moves, func(m move) bool { return m.to == base+e.to })
				if j < 0 {
					j, moves = len(moves), append(moves, move{to: base + e.to, write: Empty, echo: echo})
				}
				moves[j].read.spans = append(moves[j].read.spans, e.Span)
			}
			if t.moves[base+int32(i)] = moves; state.final {
				t.skip(base+int32(i), to)
			}
		}
	}
}

func (t *Transducer) state() int32 {
	t.moves = append(t.moves, nil)
	return int32(len(t.moves) - 1)
}

func (t *Transducer) add(from int32, m move) { t.moves[from] = append(t.moves[from], m) }

func (t *Transducer) skip(from, to int32) { t.add(from, move{to: to, write: Empty}) }

func (t *Transducer) flat(s *Shape) *Shape {
	s = s.flat()
	t.exact = t.exact && s.exact
	return s
}
