package shape

import "slices"

// nfa is a nondeterministic automaton that starts in node 0.
type nfa []node

type node struct {
	final bool
	edges []edge  // in any order
	skips []int32 // edges that read nothing
}

func (n *nfa) add() int32 {
	*n = append(*n, node{})
	return int32(len(*n) - 1)
}

func (n *nfa) skip(from, to int32) {
	// A class of many ranges asks for the same skip over and over.
	const recent = 4
	if skips := (*n)[from].skips; !slices.Contains(skips[max(len(skips)-recent, 0):], to) {
		(*n)[from].skips = append(skips, to)
	}
}

func (n *nfa) read(from int32, span Span, to int32) {
	(*n)[from].edges = append((*n)[from].edges, edge{span, to})
}

// splice lays a copy of d between two nodes, and returns the number of its start.
func (n *nfa) splice(from int32, d dfa, to int32) int32 {
	base := int32(len(*n))
	for _, s := range d {
		copied := node{edges: slices.Clone(s.edges)}
		for i := range copied.edges {
			copied.edges[i].to += base
		}
		if s.final {
			copied.skips = []int32{to}
		}
		*n = append(*n, copied)
	}
	n.skip(from, base)
	return base
}

// The nodes of an automaton made by newNFA.
const entry, exit int32 = 0, 1

func newNFA() nfa { return nfa{entry: {}, exit: {final: true}} }

// shape determinises the automaton by the subset construction. The subsets left
// at the cap accept anything over its alphabet, so what it says of prefixes and
// characters survives.
func (n nfa) shape(exact bool) *Shape {
	sets := subsets{nfa: n, mark: make([]int, len(n))}
	sets.of([]int32{0})
	var out dfa
	// A long literal needs a state for each character, and is cheap.
	limit := maxStates + min(len(n), 8*maxStates)
	for len(out) < len(sets.members) && len(out) < limit && sets.work < maxWork {
		out = append(out, sets.state(sets.members[len(out)]))
	}
	if len(out) < len(sets.members) {
		exact = false
		rest := loop(n.alphabet(), int32(len(out)))
		for len(out) < len(sets.members) {
			out = append(out, rest)
		}
	}
	return newShape(out.minimal(), anyLength, exact)
}

func (n nfa) alphabet() Chars {
	states := make(dfa, len(n))
	for i := range n {
		states[i].edges = n[i].edges
	}
	return states.alphabet()
}

// loop returns a final state that goes to `to` on each of the characters.
func loop(chars Chars, to int32) state {
	s := state{final: true}
	for _, span := range chars.spans {
		s.add(span, to)
	}
	return s
}

// subsets numbers the sets of nodes that an nfa can be in.
type subsets struct {
	nfa     nfa
	closed  numbering[string]
	members [][]int32
	bySeeds map[string]int32
	mark    []int // the round in which each node was last reached
	round   int
	work    int // the edges swept so far
	key     []byte
}

// of returns the number of the set that the seeds reach without reading.
func (s *subsets) of(seeds []int32) int32 {
	s.key = appendInts(s.key[:0], seeds...)
	if i, ok := s.bySeeds[string(s.key)]; ok {
		return i
	}
	members := s.closure(seeds)
	i := s.closed.of(string(appendInts(nil, members...)))
	if int(i) == len(s.members) {
		s.members = append(s.members, members)
	}
	if s.bySeeds == nil {
		s.bySeeds = map[string]int32{}
	}
	s.bySeeds[string(s.key)] = i
	return i
}

// closure keeps only the nodes that read or accept. One that accepts every text
// stands for the whole set, which keeps searches for a pattern small.
func (s *subsets) closure(seeds []int32) []int32 {
	s.round++
	var members []int32
	for stack := slices.Clone(seeds); len(stack) > 0; {
		at := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; s.mark[at] == s.round {
			continue
		}
		s.mark[at] = s.round
		node := s.nfa[at]
		if s.nfa.acceptsAll(at) {
			return []int32{at}
		}
		if node.final || len(node.edges) > 0 {
			members = append(members, at)
		}
		stack = append(stack, node.skips...)
	}
	slices.Sort(members)
	return members
}

func (n nfa) acceptsAll(at int32) bool {
	return len(n[at].edges) == 1 && n[at].edges[0] == edge{AllChars.spans[0], at} && n.accepts(at)
}

// accepts reports whether a node is final or skips straight to a final one.
func (n nfa) accepts(at int32) bool {
	return n[at].final || slices.ContainsFunc(n[at].skips, func(to int32) bool { return n[to].final })
}

// state sweeps over the characters, tracking which edges of the members are open.
func (s *subsets) state(members []int32) state {
	var out state
	var events []uint64 // character, whether an edge opens there, its target
	for _, member := range members {
		out.final = out.final || s.nfa.accepts(member)
		for _, e := range s.nfa[member].edges {
			events = append(events, uint64(e.Lo)<<33|1<<32|uint64(e.to), uint64(e.Hi+1)<<33|uint64(e.to))
		}
	}
	s.work += len(events) / 2
	slices.Sort(events)
	var open []int32
	for i, event := range events {
		at, to := rune(event>>33), int32(uint32(event))
		if j, _ := slices.BinarySearch(open, to); event&(1<<32) != 0 {
			open = slices.Insert(open, j, to)
		} else {
			open = slices.Delete(open, j, j+1)
		}
		if len(open) == 0 {
			continue
		}
		if next := rune(events[i+1] >> 33); next > at {
			out.add(Span{at, next - 1}, s.of(open))
		}
	}
	return out
}
