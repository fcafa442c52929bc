package syntax

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
)

// Node is a node of a [Tree], and is comparable. The zero Node stands for one
// that is absent: it has no kind, text or children, so look-ups can be chained.
// No method returns a comment.
type Node struct {
	tree  *Tree
	index uint32
}

var absent flatNode

func (n Node) flat() *flatNode {
	if n.tree == nil {
		return &absent
	}
	return &n.tree.nodes[n.index]
}

// Exists reports whether n is not the zero Node.
func (n Node) Exists() bool { return n.tree != nil }

// Kind is the grammar's name for the node; for an unnamed token, its spelling.
func (n Node) Kind() string {
	switch {
	case n.tree == nil:
		return ""
	case int(n.flat().symbol) >= len(n.tree.grammar.kinds):
		return "ERROR"
	}
	return n.tree.grammar.kinds[n.flat().symbol]
}

// Is reports whether the node is of one of the kinds.
func (n Node) Is(kinds ...string) bool { return slices.Contains(kinds, n.Kind()) }

// Named reports whether the node is more than a keyword or punctuation.
func (n Node) Named() bool { return bool(n.flat().named) }

// IsError reports whether the node is unparsed text or a token that the parser made up.
func (n Node) IsError() bool { return n.flat().symbol == errorSymbol || bool(n.flat().missing) }

// HasError reports whether the node is or holds a syntax error.
func (n Node) HasError() bool { return bool(n.flat().broken) || n.IsError() }

// FieldName is the field of its parent that the node fills, if any.
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.flat().field]
}

// Offsets returns the node's range in bytes.
func (n Node) Offsets() (start, end int) { return int(n.flat().start), int(n.flat().end) }

// Text returns the node's source text.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.source[n.flat().start:n.flat().end]
}

// Span returns the node's range in lines and columns.
func (n Node) Span() ir.Span {
	if n.tree == nil {
		return ir.Span{}
	}
	return n.tree.span(n.Offsets())
}

// SpanBefore returns the part of n that precedes its descendant, without the
// white space between them: the header of a statement, given its body.
func (n Node) SpanBefore(descendant Node) ir.Span {
	if !descendant.Exists() {
		return n.Span()
	}
	start, _ := n.Offsets()
	end, _ := descendant.Offsets()
	header := strings.TrimRight(n.tree.source[start:end], " \t\r\n")
	return n.tree.span(start, start+len(header))
}

func (t *Tree) span(start, end int) (s ir.Span) {
	s.Line, s.Col = t.position(uint32(start))
	s.EndLine, s.EndCol = t.position(uint32(end))
	return s
}

// Parent returns the node's parent, which the root lacks.
func (n Node) Parent() Node {
	if n.index == 0 {
		return Node{}
	}
	return Node{n.tree, uint32(n.flat().parent)}
}

// Children returns the named children.
func (n Node) Children() []Node { return n.filter(Node.Named) }

// AllChildren returns the children, keywords and punctuation included.
func (n Node) AllChildren() []Node { return n.filter(func(Node) bool { return true }) }

// Child returns the named child at an index; a negative one counts from the end.
func (n Node) Child(index int) Node {
	if index < 0 {
		index += len(n.Children())
	}
	return n.find(func(c Node) bool {
		if !c.Named() {
			return false
		}
		index--
		return index == -1
	})
}

// Field returns the first child in a field.
func (n Node) Field(name string) Node {
	return n.find(func(c Node) bool { return c.FieldName() == name })
}

// Fields returns the named children in a field.
func (n Node) Fields(name string) []Node {
	return n.filter(func(c Node) bool { return c.Named() && c.FieldName() == name })
}

// ChildOf returns the first child, named or not, of one of the kinds.
func (n Node) ChildOf(kinds ...string) Node {
	return n.find(func(c Node) bool { return c.Is(kinds...) })
}

// Has reports whether a child is of the kind, which may be a token such as "async".
func (n Node) Has(kind string) bool { return n.ChildOf(kind).Exists() }

// Walk visits n and its descendants in source order, skipping those of a node for
// which visit returns false. It does not recurse, so any depth is safe.
func (n Node) Walk(visit func(Node) bool) {
	for i := n.index; i < uint32(n.flat().after); {
		if d := (Node{n.tree, i}); !d.isComment() && visit(d) {
			i++
		} else {
			i = uint32(d.flat().after)
		}
	}
}

func (n Node) find(match func(Node) bool) Node {
	for i := n.index + 1; i < uint32(n.flat().after); i = uint32(n.tree.nodes[i].after) {
		if c := (Node{n.tree, i}); !c.isComment() && match(c) {
			return c
		}
	}
	return Node{}
}

func (n Node) filter(match func(Node) bool) []Node {
	var matches []Node
	n.find(func(c Node) bool {
		if match(c) {
			matches = append(matches, c)
		}
		return false
	})
	return matches
}

func (n Node) isLeaf() bool { return uint32(n.flat().after) == n.index+1 }

func (n Node) isComment() bool {
	comments := n.tree.grammar.comments
	return int(n.flat().symbol) < len(comments) && comments[n.flat().symbol]
}
