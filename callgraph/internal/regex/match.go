package regex

import (
	"slices"
	"strings"
	"unicode/utf16"

	"assay/callgraph/internal/shape"
)

// maxSteps is the budget of one search. It also bounds the depth of the stack.
const maxSteps = 200_000

// Match holds the start and end of each group as byte offsets, -1 for a group
// that took no part.
type Match []int

// Group returns the part of text that a group took, if it took any part.
func (m Match) Group(text string, i int) (string, bool) {
	if m[2*i] < 0 {
		return "", false
	}
	return text[m[2*i]:m[2*i+1]], true
}

// Find returns the first match, or nil. It reports false if it gave up.
func (re *Regexp) Find(text string, mode Mode) (Match, bool) {
	if re.native != nil {
		native, err := re.native[mode]()
		if err != nil {
			return nil, false
		}
		return native.FindStringSubmatchIndex(text), true
	}
	m := re.matcher(text)
	if match := m.inBytes(m.search(0, mode, false)); m.steps < maxSteps {
		return match, true
	}
	return nil, false
}

// FindAll returns the matches that a replacement rewrites: at most limit, unless
// that is negative. It reports false if it gave up.
func (re *Regexp) FindAll(text string, limit int) (all []Match, ok bool) {
	if re.native != nil {
		native, err := re.native[Search]()
		if err != nil {
			return nil, false
		}
		for _, match := range native.FindAllStringSubmatchIndex(text, limit) {
			all = append(all, match)
		}
		return all, true
	}
	m := re.matcher(text)
	for from, wasEmpty := 0, false; len(all) != limit; {
		// After an empty match Python looks for a longer one; the others step on.
		if wasEmpty && !m.dialect.python {
			from, wasEmpty = from+1, false
		}
		found := m.search(from, Search, wasEmpty)
		if found == nil {
			break
		}
		from, wasEmpty = found[1], found[0] == found[1]
		all = append(all, m.inBytes(found))
	}
	return all, m.steps < maxSteps
}

// Backtracks reports whether the dialect's engine tries one way to match after another.
func (re *Regexp) Backtracks() bool { return re.native == nil }

// Steps counts the work of a backtracking engine on the text. It reports false if it gave up.
func (re *Regexp) Steps(text string, mode Mode) (int, bool) {
	m := re.matcher(text)
	m.search(0, mode, false)
	return m.steps, m.steps < maxSteps
}

// matcher backtracks over the tree.
type matcher struct {
	root    *Node
	dialect *dialect
	text    []rune
	offsets []int // of each position, in bytes; -1 inside a character
	groups  []int
	steps   int
}

// rest goes on from a position, and reports whether the whole match succeeds.
type rest func(at int) bool

func (re *Regexp) matcher(text string) *matcher {
	m := &matcher{root: re.Root, dialect: dialects[re.dialect], groups: make([]int, 2*re.Groups())}
	for offset, r := range text {
		if re.units && utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			m.text, m.offsets = append(m.text, high, low), append(m.offsets, offset, -1)
		} else {
			m.text, m.offsets = append(m.text, r), append(m.offsets, offset)
		}
	}
	m.offsets = append(m.offsets, len(text))
	return m
}

// inBytes converts positions. Half a character cannot be cut out of UTF-8, so the
// matcher gives up on one.
func (m *matcher) inBytes(positions []int) Match {
	match := slices.Clone(positions)
	for i, at := range match {
		if at < 0 {
			continue
		}
		if match[i] = m.offsets[at]; match[i] < 0 {
			m.steps = maxSteps
		}
	}
	return match
}

func (m *matcher) search(from int, mode Mode, mustAdvance bool) []int {
	for start := from; start <= pick(mode == Search, len(m.text), 0); start++ {
		for i := range m.groups {
			m.groups[i] = -1
		}
		if m.match(m.root, start, func(end int) bool {
			m.groups[0], m.groups[1] = start, end
			return (mode != Full || end == len(m.text)) && (!mustAdvance || end > from)
		}) {
			return m.groups
		}
	}
	return nil
}

func (m *matcher) match(n *Node, at int, then rest) bool {
	if m.steps++; m.steps >= maxSteps {
		return false
	}
	switch n.Kind {
	case Char:
		return at < len(m.text) && n.Chars.Has(m.text[at]) && then(at+1)
	case Sequence:
		return m.sequence(n.Subs, at, then)
	case Either:
		return slices.ContainsFunc(n.Subs, func(sub *Node) bool { return m.match(sub, at, then) })
	case Repeat:
		return m.repeat(n, 0, at, then)
	case Group:
		return m.match(n.Subs[0], at, func(end int) bool { return m.capture(n.Index, at, end, then) })
	case Backref:
		return m.backref(n, at, then)
	case Condition:
		return m.match(pick(m.groups[2*n.Index] >= 0, n.Subs[0], n.Subs[1]), at, then)
	}
	before := slices.Clone(m.groups)
	if end, found := m.once(n, at); found != n.Negated && then(end) {
		return true
	}
	copy(m.groups, before)
	return false
}

func (m *matcher) sequence(nodes []*Node, at int, then rest) bool {
	if len(nodes) == 0 {
		return then(at)
	}
	return m.match(nodes[0], at, func(next int) bool { return m.sequence(nodes[1:], next, then) })
}

func (m *matcher) repeat(n *Node, done, at int, then rest) bool {
	again := func() bool {
		return done != n.Max && m.match(n.Subs[0], at, func(next int) bool {
			if next == at && done >= n.Min { // an empty round is the last; JavaScript refuses it
				return !m.dialect.script && then(at)
			}
			return m.repeat(n, done+1, next, then)
		})
	}
	switch {
	case done < n.Min:
		return again()
	case n.Lazy:
		return then(at) || again()
	}
	return again() || then(at)
}

func (m *matcher) capture(index, start, end int, then rest) bool {
	group := m.groups[2*index:]
	oldStart, oldEnd := group[0], group[1]
	if group[0], group[1] = start, end; then(end) {
		return true
	}
	group[0], group[1] = oldStart, oldEnd
	return false
}

func (m *matcher) backref(n *Node, at int, then rest) bool {
	start, end := m.groups[2*n.Index], m.groups[2*n.Index+1]
	if start < 0 {
		return m.dialect.script && then(at)
	}
	want, got := m.text[start:end], m.text[at:min(at+end-start, len(m.text))]
	return (slices.Equal(want, got) || n.Folded && strings.EqualFold(string(want), string(got))) && then(at+len(got))
}

// once runs an atomic group or a look, and returns where the match goes on.
func (m *matcher) once(n *Node, at int) (end int, found bool) {
	sub := n.Subs[0]
	if n.Kind != Behind {
		found = m.match(sub, at, func(next int) bool { end = next; return true })
		return pick(n.Kind == Atomic, end, at), found
	}
	width := sub.width()
	for start := at; start >= 0 && !found && m.steps < maxSteps && (width == shape.Unbounded || at-start <= width); start-- {
		found = m.match(sub, start, func(next int) bool { return next == at })
	}
	return at, found
}
