package shape

import (
	"fmt"
	"hash/maphash"
)

// Move is a step of a [Transducer] from one state to another.
type Move struct {
	From, To int
	// Read is the characters of which it takes one. If empty, it takes none.
	Read Chars
	// Write is what it may put out; nil for nothing.
	Write *Shape
	// Echo puts out the character that was read, after Write.
	Echo bool
}

// Transducer relates texts to the texts that they may be rewritten to.
type Transducer struct {
	moves [][]Move // by state
	final map[int]bool
	exact bool
	id    uint64
}

// NewTransducer returns a machine that starts in state 0 and must have read all
// of its input when it stops in one of the final states.
func NewTransducer(moves []Move, final ...int) *Transducer {
	t := &Transducer{moves: make([][]Move, 1), final: map[int]bool{}, exact: true}
	key := fmt.Append(nil, final)
	for _, state := range final {
		t.final[state] = true
	}
	for _, move := range moves {
		if move.Write == nil {
			move.Write = Empty
		}
		move.Write = move.Write.flat()
		t.exact = t.exact && move.Write.exact
		for len(t.moves) <= max(move.From, move.To) {
			t.moves = append(t.moves, nil)
		}
		t.moves[move.From] = append(t.moves[move.From], move)
		key = fmt.Appendln(key, move.From, move.To, move.Write.id, move.Echo, len(move.Read.spans))
		for _, span := range move.Read.spans {
			key = appendInts(key, span.Lo, span.Hi)
		}
	}
	t.id = maphash.Bytes(seed, key)
	return t
}

// Reading returns the moves that take any member of s between two states. They
// use the states from spare on; next is the first that they leave free.
func Reading(s *Shape, from, to, spare int, echo bool) (moves []Move, next int) {
	d := s.flat().dfa
	moves = append(moves, Move{From: from, To: spare})
	for i, state := range d {
		if state.final {
			moves = append(moves, Move{From: spare + i, To: to})
		}
		for _, way := range state.ways() {
			var read Chars
			for _, e := range state.edges {
				if e.to == way.to {
					read.spans = append(read.spans, e.Span)
				}
			}
			moves = append(moves, Move{From: spare + i, To: spare + int(way.to), Read: read, Echo: echo})
		}
	}
	return moves, spare + len(d)
}

// product is an automaton whose nodes include pairs of a transducer's state and
// a shape's.
type product struct {
	nfa
	pairs numbering[pair]
	nodes []int32
}

func (p *product) node(state int, at int32) int32 {
	i := p.pairs.of(pair{int32(state), at})
	if int(i) == len(p.nodes) {
		p.nodes = append(p.nodes, p.add())
	}
	return p.nodes[i]
}

// explore builds the product with s, given how one move extends it.
func (t *Transducer) explore(s *Shape, extend func(p *product, from int32, move Move, d dfa, at int32)) *Shape {
	flat := s.flat()
	p := &product{}
	p.node(0, 0)
	for i := 0; i < len(p.nodes); i++ {
		at, from := p.pairs.keys[i], p.nodes[i]
		p.nfa[from].final = t.final[int(at.a)] && flat.dfa[at.b].final
		for _, move := range t.moves[at.a] {
			extend(p, from, move, flat.dfa, at.b)
		}
	}
	return p.shape(t.exact && flat.exact)
}

// Image returns the texts that members of s may be rewritten to.
func (t *Transducer) Image(s *Shape) *Shape {
	return remember(operation{"image", t.id, s.id}, func() *Shape { return t.explore(s, (*product).write) })
}

// Preimage returns the texts that may be rewritten to a member of s.
func (t *Transducer) Preimage(s *Shape) *Shape {
	return remember(operation{"preimage", t.id, s.id}, func() *Shape { return t.explore(s, (*product).take) })
}

// write adds what a move puts out, while d follows what it reads.
func (p *product) write(from int32, move Move, d dfa, at int32) {
	written := dead
	afterWrite := func() int32 {
		if written == dead {
			if written = from; move.Write.id != Empty.id {
				written = p.add()
				p.splice(from, move.Write.dfa, written)
			}
		}
		return written
	}
	if move.Read.IsEmpty() {
		p.skip(afterWrite(), p.node(move.To, at))
	}
	overlaps(move.Read.spans, d[at].edges, func(span, _ Span, e edge) {
		if move.Echo {
			p.read(afterWrite(), span, p.node(move.To, e.to))
		} else {
			p.skip(afterWrite(), p.node(move.To, e.to))
		}
	})
}

// take adds what a move reads, while d follows what it puts out.
func (p *product) take(from int32, move Move, d dfa, at int32) {
	for _, written := range d.after(at, move.Write.dfa) {
		switch {
		case move.Read.IsEmpty():
			p.skip(from, p.node(move.To, written))
		case move.Echo:
			overlaps(move.Read.spans, d[written].edges, func(span, _ Span, e edge) { p.read(from, span, p.node(move.To, e.to)) })
		default:
			for _, span := range move.Read.spans {
				p.read(from, span, p.node(move.To, written))
			}
		}
	}
}
