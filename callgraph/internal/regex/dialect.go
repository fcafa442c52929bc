package regex

import (
	"strings"

	"assay/callgraph/internal/shape"
)

// dialect is what differs between the backtracking engines.
type dialect struct {
	letters  string // the flags that it knows
	controls string // the letters that escape a control character
	classes  func(flags) classes
	fold     func(flags) func(shape.Chars) shape.Chars
	breaks   func(flags) shape.Chars // what ends a line
	// anchor returns ^, $ or the anchor that a letter escapes; nil if there is none.
	anchor func(r rune, f flags, breaks shape.Chars) *Node

	python, script, java bool // for single points of syntax
}

// flags are the letters of the flags in force.
type flags string

func (f flags) has(letters string) bool { return strings.ContainsAny(string(f), letters) }

func (f flags) with(on, off string) flags {
	return flags(strings.Map(func(r rune) rune { return pick(strings.ContainsRune(off, r), -1, r) }, string(f)+on))
}

func pick[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}

var dialects = map[string]*dialect{
	"python": {
		python: true, letters: "aimsux", controls: "afnrtv",
		classes: func(f flags) classes { return pick(f.has("a"), asciiClasses, pythonClasses()) },
		fold:    func(f flags) func(shape.Chars) shape.Chars { return pick(f.has("a"), foldASCII, foldDotted) },
		breaks:  func(flags) shape.Chars { return newline },
		anchor: func(r rune, f flags, breaks shape.Chars) *Node {
			switch r {
			case '^':
				return pick(f.has("m"), lineStart(breaks), textStart)
			case '$':
				return pick(f.has("m"), lineEnd(breaks), lastLineEnd(char(breaks)))
			}
			return map[rune]*Node{'A': textStart, 'Z': textEnd, 'z': textEnd}[r]
		},
	},
	"javascript": {
		script: true, letters: "dgimsu", controls: "fnrtv",
		classes: func(f flags) classes {
			return classes{scriptClasses.digit, scriptClasses.space, pick(f.has("i") && f.has("u"), Fold(asciiWord), asciiWord)}
		},
		fold:   func(f flags) func(shape.Chars) shape.Chars { return pick(f.has("u"), Fold, foldApart) },
		breaks: func(flags) shape.Chars { return shape.CharsOf("\n\r\u2028\u2029") },
		anchor: func(r rune, f flags, breaks shape.Chars) *Node {
			if f.has("m") {
				return map[rune]*Node{'^': lineStart(breaks), '$': lineEnd(breaks)}[r]
			}
			return map[rune]*Node{'^': textStart, '$': textEnd}[r]
		},
	},
	"java": {
		java: true, letters: "dimsuxU", controls: "aefnrt",
		classes: func(f flags) classes { return pick(f.has("U"), javaClasses(), asciiClasses) },
		fold:    func(f flags) func(shape.Chars) shape.Chars { return pick(f.has("uU"), foldDotted, foldASCII) },
		breaks:  func(f flags) shape.Chars { return pick(f.has("d"), newline, shape.CharsOf("\n\r\u0085\u2028\u2029")) },
		anchor:  javaAnchor,
	},
}

// javaAnchor reads \r\n as one line break, and finds no line at the very end.
func javaAnchor(r rune, f flags, breaks shape.Chars) *Node {
	whole, lineBreak := outsideCRLF, node(Either, crlf, char(breaks))
	if f.has("d") {
		whole, lineBreak = node(Sequence), char(breaks)
	}
	switch {
	case r == '^' && f.has("m"):
		return node(Sequence, lineStart(breaks), whole, node(Ahead, char(shape.AllChars)))
	case r == '$' && f.has("m"):
		return node(Sequence, lineEnd(breaks), whole)
	case r == '$' || r == 'Z':
		return node(Sequence, lastLineEnd(lineBreak), whole)
	}
	return map[rune]*Node{'^': textStart, 'A': textStart, 'z': textEnd}[r]
}
