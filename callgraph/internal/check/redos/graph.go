package redos

import (
	"slices"

	"assay/callgraph/internal/regex"
	"assay/callgraph/internal/shape"
)

// node is a point in a pattern. Every way in which a backtracking engine can
// go through the pattern is a path from node to node; the reverse need not hold.
type node struct {
	chars *shape.Chars // it reads one of these; if nil, it reads nothing
	look  *regex.Node  // it first tests the character on one side
	fails bool         // it first makes some other test
	next  []*node
}

const (
	maxNodes = 4000
	// Repeats up to these counts are written out. Longer ones are taken for loops.
	maxCharCopies  = 64
	maxGroupCopies = 8
)

// placeholder stands, in a pattern, for some literal text that is not known.
const placeholder = '\uE000'

type builder struct {
	nodes        int
	placeholders bool
	failed       bool // the graph is too large, or lacks some of the engine's work
}

func (b *builder) add(n node, next ...*node) *node {
	b.nodes++
	b.failed = b.failed || b.nodes > maxNodes
	n.next = next
	return &n
}

// build returns the node at which n starts, given the one that follows it.
func (b *builder) build(n *regex.Node, then *node) *node {
	if b.failed {
		return then
	}
	switch n.Kind {
	case regex.Char:
		if b.placeholders && n.Chars.Has(placeholder) {
			return b.add(node{chars: &shape.AllChars}, then)
		}
		return b.add(node{chars: &n.Chars}, then)
	case regex.Sequence:
		for _, sub := range slices.Backward(n.Subs) {
			then = b.build(sub, then)
		}
		return then
	case regex.Either, regex.Condition:
		fork := b.add(node{fails: n.Kind == regex.Condition})
		for _, sub := range n.Subs {
			fork.next = append(fork.next, b.build(sub, then))
		}
		return fork
	case regex.Repeat:
		return b.repeat(n, then)
	case regex.Ahead, regex.Behind:
		return b.look(n, then)
	case regex.Backref:
		anything := &regex.Node{Kind: regex.Repeat, Subs: []*regex.Node{{Kind: regex.Char, Chars: shape.AllChars}}, Max: shape.Unbounded}
		return b.repeat(anything, b.add(node{fails: true}, then))
	}
	// A possessive run of characters ends only where no more follow.
	if sub := n.Subs[0]; n.Kind == regex.Atomic && sub.Kind == regex.Repeat && !sub.Lazy && sub.Max == shape.Unbounded && sub.Subs[0].Kind == regex.Char {
		then = b.look(&regex.Node{Kind: regex.Ahead, Subs: sub.Subs, Negated: true}, then)
	}
	return b.build(n.Subs[0], then)
}

func (b *builder) repeat(n *regex.Node, then *node) *node {
	sub, least, most, copies := n.Subs[0], n.Min, n.Max, maxGroupCopies
	if sub.Kind == regex.Char {
		copies = maxCharCopies
	} else if n.Min == n.Max {
		copies *= 4
	}
	if least > copies || most > copies {
		least, most, then = min(least, 1), shape.Unbounded, b.add(node{fails: least > 1}, then)
	}
	start := then
	if most == shape.Unbounded {
		start = b.add(node{})
		start.next = []*node{b.build(sub, start), then}
	}
	for range most - least {
		start = b.add(node{}, b.build(sub, start), then)
	}
	for range least {
		start = b.build(sub, start)
	}
	return start
}

// look makes the work of a look ahead a branch that leads nowhere.
func (b *builder) look(n *regex.Node, then *node) *node {
	switch sub := n.Subs[0]; {
	case sub.Kind == regex.Char && !(b.placeholders && sub.Chars.Has(placeholder) && !sub.Chars.Not().IsEmpty()):
		return b.add(node{look: n}, then)
	case n.Kind == regex.Ahead:
		return b.add(node{fails: true}, b.build(sub, b.add(node{})), then)
	default:
		b.failed = b.failed || repeats(sub)
		return b.add(node{fails: true}, then)
	}
}

func repeats(n *regex.Node) bool {
	return n.Kind == regex.Backref || n.Kind == regex.Repeat && (n.Max == shape.Unbounded || n.Max > maxGroupCopies) || slices.ContainsFunc(n.Subs, repeats)
}
