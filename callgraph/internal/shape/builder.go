package shape

import (
	"cmp"
	"slices"
)

// Builder draws a nondeterministic automaton whose edges may look at the text
// on either side of them.
type Builder struct {
	nfa     nfa
	guards  map[int32][]guard
	behind  []*Shape // what guards ask of the text before them
	ahead   dfa      // what they ask of the text after them, laid end to end
	starts  map[uint64]int32
	inexact bool
}

// Node is a state of a [Builder].
type Node int32

// The nodes that every [Builder] has.
const (
	Start = Node(entry)
	End   = Node(exit)
)

type guard struct {
	behind int   // an index of Builder.behind
	ahead  int32 // a state of Builder.ahead
	to     int32
}

// NewBuilder returns an automaton with no edges.
func NewBuilder() *Builder {
	return &Builder{nfa: newNFA(), guards: map[int32][]guard{}, starts: map[uint64]int32{}}
}

// Node adds a state.
func (b *Builder) Node() Node { return Node(b.nfa.add()) }

// Full reports whether the automaton is so large that it should not be extended.
func (b *Builder) Full() bool { return len(b.nfa) > 4*maxStates }

// Skip adds an edge that reads nothing.
func (b *Builder) Skip(from, to Node) { b.nfa.skip(int32(from), int32(to)) }

// Char adds an edge that reads one of the characters.
func (b *Builder) Char(from Node, chars Chars, to Node) {
	for _, span := range chars.spans {
		b.nfa.read(int32(from), span, int32(to))
	}
}

// Text adds an edge that reads a member of s.
func (b *Builder) Text(from Node, s *Shape, to Node) {
	b.nfa.splice(int32(from), b.flat(s).dfa, int32(to))
}

// Guard adds an edge that reads nothing, and can be taken where all the text
// before it is in behind and all the text after it is in ahead.
func (b *Builder) Guard(from Node, behind, ahead *Shape, to Node) {
	behind, ahead = b.flat(behind), b.flat(ahead)
	index := slices.IndexFunc(b.behind, func(s *Shape) bool { return s.id == behind.id })
	if index < 0 {
		index, b.behind = len(b.behind), append(b.behind, behind)
	}
	start, ok := b.starts[ahead.id]
	if !ok {
		start = int32(len(b.ahead))
		b.starts[ahead.id] = start
		for _, s := range ahead.dfa {
			s.edges = slices.Clone(s.edges)
			for i := range s.edges {
				s.edges[i].to += start
			}
			b.ahead = append(b.ahead, s)
		}
	}
	b.guards[int32(from)] = append(b.guards[int32(from)], guard{index, start, int32(to)})
}

func (b *Builder) flat(s *Shape) *Shape {
	s = s.flat()
	b.inexact = b.inexact || !s.exact
	return s
}

// Shape returns the texts that lead from Start to End.
func (b *Builder) Shape() *Shape {
	if len(b.guards) == 0 {
		return b.nfa.shape(!b.inexact)
	}
	if n, ok := b.withoutGuards(); ok {
		return n.shape(!b.inexact)
	}
	return Over(b.nfa.alphabet()).Loose()
}

// situation is a node with the state of each look behind, and the states of the
// looks ahead that are still to be satisfied.
type situation struct {
	node   int32
	behind []int32
	owed   []int32
}

// withoutGuards returns the automaton of situations, unless it is too large.
func (b *Builder) withoutGuards() (nfa, bool) {
	var out nfa
	var numbers numbering[string]
	var queue []situation
	number := func(s situation) int32 {
		s.owed = slices.DeleteFunc(slices.Clone(s.owed), b.ahead.acceptsAll)
		slices.Sort(s.owed)
		s.owed = slices.Compact(s.owed)
		i := numbers.of(string(appendInts(appendInts(appendInts(nil, s.node), s.behind...), s.owed...)))
		if int(i) == len(queue) {
			queue = append(queue, s)
			out.add()
		}
		return i
	}
	number(situation{behind: make([]int32, len(b.behind))})
	for from, work := int32(0), 0; int(from) < len(queue); from++ {
		if from > 8*maxStates || work > maxWork {
			return nil, false
		}
		at := queue[from]
		out[from].final = b.nfa[at.node].final && !slices.ContainsFunc(at.owed, func(i int32) bool { return !b.ahead[i].final })
		for _, to := range b.nfa[at.node].skips {
			out.skip(from, number(situation{to, at.behind, at.owed}))
		}
		for _, g := range b.guards[at.node] {
			if i := at.behind[g.behind]; i != dead && b.behind[g.behind].dfa[i].final {
				out.skip(from, number(situation{g.to, at.behind, append(slices.Clip(at.owed), g.ahead)}))
			}
		}
		for _, step := range b.steps(at) {
			work++
			states := step.states
			out.read(from, step.Span, number(situation{step.to, states[:len(b.behind)], states[len(b.behind):]}))
		}
	}
	return out, true
}

// step is an edge with the states that it takes the looks to.
type step struct {
	edge
	states []int32
}

// steps splits the edges of a situation's node by what the looks make of them.
func (b *Builder) steps(at situation) []step {
	var steps []step
	for _, e := range b.nfa[at.node].edges {
		steps = append(steps, step{edge: e})
	}
	split := func(by []edge) {
		var finer []step
		for _, s := range steps {
			first, _ := slices.BinarySearchFunc(by, s.Lo, func(e edge, r rune) int { return cmp.Compare(e.Hi, r) })
			overlaps([]step{s}, by[first:], func(span Span, s step, e edge) {
				finer = append(finer, step{edge{span, s.to}, append(slices.Clip(s.states), e.to)})
			})
		}
		steps = finer
	}
	for i, current := range at.behind {
		if current == dead {
			split(state{}.total(dead))
		} else {
			split(b.behind[i].dfa[current].total(dead))
		}
	}
	for _, current := range at.owed {
		split(b.ahead[current].edges)
	}
	return steps
}
