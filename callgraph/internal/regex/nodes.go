package regex

import "assay/callgraph/internal/shape"

func char(chars shape.Chars) *Node { return &Node{Kind: Char, Chars: chars} }

func charOf(text string) *Node { return char(shape.CharsOf(text)) }

func node(kind Kind, subs ...*Node) *Node {
	if len(subs) == 1 && (kind == Sequence || kind == Either) {
		return subs[0]
	}
	return &Node{Kind: kind, Subs: subs}
}

func not(look Kind, sub *Node) *Node { return &Node{Kind: look, Subs: []*Node{sub}, Negated: true} }

func optional(sub *Node) *Node { return &Node{Kind: Repeat, Subs: []*Node{sub}, Max: 1} }

var (
	newline   = shape.CharsOf("\n")
	textStart = not(Behind, char(shape.AllChars))
	textEnd   = not(Ahead, char(shape.AllChars))
	crlf      = node(Sequence, charOf("\r"), charOf("\n"))
	// outsideCRLF holds anywhere but between a carriage return and a line feed.
	outsideCRLF = node(Either, not(Behind, charOf("\r")), not(Ahead, charOf("\n")))
)

func lineStart(breaks shape.Chars) *Node { return not(Behind, char(breaks.Not())) }

func lineEnd(breaks shape.Chars) *Node { return not(Ahead, char(breaks.Not())) }

// lastLineEnd holds at the end of the text, and before a break that ends it.
func lastLineEnd(lineBreak *Node) *Node {
	return node(Ahead, node(Sequence, optional(lineBreak), textEnd))
}

// boundary is \b, or \B if not wanted.
func boundary(word shape.Chars, wanted bool) *Node {
	look := func(kind Kind, isWord bool) *Node {
		return &Node{Kind: kind, Subs: []*Node{char(word)}, Negated: !isWord}
	}
	return node(Either,
		node(Sequence, look(Behind, true), look(Ahead, !wanted)),
		node(Sequence, look(Behind, false), look(Ahead, wanted)))
}
