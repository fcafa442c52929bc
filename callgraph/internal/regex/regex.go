// Package regex reads the regular expressions of the code under review, in the
// dialects "re2" (Go), "python", "javascript" and "java". Flags are written at
// the start of the pattern, as in (?i).
//
// Every dialect becomes the same tree of [Node], in which flags are already
// applied and anchors are spelled as looks: Python's $ is (?=\n?(?!.)). From the
// tree come a concrete matcher and the shapes of the texts that match or fail.
// What an automaton cannot express, such as a backreference, is taken to allow
// both outcomes, and the shapes are then not exact.
package regex

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"assay/callgraph/internal/shape"
)

// Regexp is a parsed expression. It is immutable and safe to share.
type Regexp struct {
	Root *Node

	source  string
	dialect string
	names   []string // of each group; the whole match is group 0
	units   bool     // it reads UTF-16 code units, not characters
	native  map[Mode]func() (*regexp.Regexp, error)
}

// Node is a part of an expression.
type Node struct {
	Kind     Kind
	Chars    shape.Chars
	Subs     []*Node
	Min, Max int // Max may be shape.Unbounded
	Lazy     bool
	Negated  bool
	Folded   bool
	Index    int
}

// Kind is the form of a [Node].
type Kind uint8

const (
	Char      Kind = iota // one of Chars
	Sequence              // each of Subs in turn
	Either                // one of Subs, the earlier preferred
	Repeat                // Subs[0], from Min to Max times; as few as will do if Lazy
	Group                 // Subs[0], captured as group Index
	Atomic                // the first way that Subs[0] matches, with no going back
	Ahead                 // Subs[0] matches from here; if Negated, it does not
	Behind                // Subs[0] matches up to here; if Negated, it does not
	Backref               // the text of group Index; in any case if Folded
	Condition             // Subs[0] if group Index has matched, else Subs[1]
)

// Mode says how much of a text must match.
type Mode string

const (
	Search Mode = "search" // any part
	Prefix Mode = "prefix" // a part at its start
	Full   Mode = "full"   // all of it
)

// Valid reports whether m is one of the modes.
func (m Mode) Valid() bool { return m == Search || m == Prefix || m == Full }

const maxParsed = 4096

var parsed struct {
	sync.Mutex
	results map[[2]string]func() (*Regexp, error)
}

// Parse reads a pattern. It fails on what the dialect refuses, and on the few
// constructs that it does not know; it may accept what the dialect refuses.
func Parse(pattern, dialect string) (*Regexp, error) {
	key := [2]string{pattern, dialect}
	parsed.Lock()
	result, ok := parsed.results[key]
	if !ok {
		if parsed.results == nil || len(parsed.results) >= maxParsed {
			parsed.results = map[[2]string]func() (*Regexp, error){}
		}
		result = sync.OnceValues(func() (*Regexp, error) { return parse(pattern, dialect) })
		parsed.results[key] = result
	}
	parsed.Unlock()
	return result()
}

func parse(pattern, name string) (*Regexp, error) {
	re := &Regexp{source: pattern, dialect: name}
	if name == "re2" {
		return re, re.readRE2()
	}
	d, ok := dialects[name]
	if !ok {
		return nil, fmt.Errorf("unknown regular expression dialect %q", name)
	}
	return re, re.read(d)
}

// Groups returns the number of groups, counting the whole match.
func (re *Regexp) Groups() int { return len(re.names) }

// GroupNamed returns the index of a named group, or -1.
func (re *Regexp) GroupNamed(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(re.names, name)
}

// IsWhole reports whether a group takes the whole of every match.
func (re *Regexp) IsWhole(group int) bool {
	return group == 0 || re.Root.Kind == Group && re.Root.Index == group
}

// Always reports whether a group is sure to take part in every match.
func (re *Regexp) Always(group int) bool { return group == 0 || re.Root.always(group) }

func (n *Node) always(group int) bool {
	if n.Kind == Either || n.Kind == Condition || n.Negated || n.Kind == Repeat && n.Min == 0 {
		return false
	}
	return n.Kind == Group && n.Index == group || slices.ContainsFunc(n.Subs, func(sub *Node) bool { return sub.always(group) })
}

// find returns the first node of the tree, in reading order, that passes the test.
func (n *Node) find(test func(*Node) bool) *Node {
	if test(n) {
		return n
	}
	for _, sub := range n.Subs {
		if found := sub.find(test); found != nil {
			return found
		}
	}
	return nil
}

func (n *Node) looks() bool { return n.Kind == Ahead || n.Kind == Behind }

// width returns the most characters that the node can take, or shape.Unbounded.
func (n *Node) width() int {
	const tooWide = 1 << 16
	switch {
	case n.Kind == Char:
		return 1
	case n.Kind == Backref:
		return shape.Unbounded
	case n.looks():
		return 0
	}
	total := 0
	for _, sub := range n.Subs {
		switch w := sub.width(); {
		case w == shape.Unbounded:
			return w
		case n.Kind == Sequence:
			total += w
		default:
			total = max(total, w)
		}
	}
	if n.Kind == Repeat {
		total *= n.Max
	}
	if total < 0 || total > tooWide {
		return shape.Unbounded
	}
	return total
}
