package regex

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"assay/callgraph/internal/shape"
)

const (
	maxDepth = 200
	maxCount = 1 << 20
)

// parser reads the dialects of backtracking engines. After its first error it
// sees no more input.
type parser struct {
	*dialect
	re    *Regexp
	rest  string
	low   rune // the second half of a character that is read as two code units
	flags flags
	depth int
	err   error
}

var (
	flagGroup  = regexp.MustCompile(`^\(\?([a-zA-Z]*)(?:-([a-zA-Z]+))?([:)])`)
	namedGroup = regexp.MustCompile(`^\(\?P?<([\pL_$][\pL\pN_$]*)>`)
	namedRef   = regexp.MustCompile(`^\(\?P=(\w+)\)`)
	condition  = regexp.MustCompile(`^\(\?\((\w+)\)`)
	comment    = regexp.MustCompile(`^\(\?#[^)]*\)`)
	layout     = regexp.MustCompile(`^(?:[ \t\n\v\f\r]|#[^\n]*)+`)
	counts     = regexp.MustCompile(`^\{(\d+)(,?)(\d*)\}`)
	openCounts = regexp.MustCompile(`^\{()(,)(\d*)\}`)
)

func (re *Regexp) read(d *dialect) error {
	p := &parser{dialect: d, re: re, rest: re.source}
	lead := flagGroup.FindStringSubmatch(p.rest)
	re.names, re.units = []string{""}, d.script && (lead == nil || !strings.Contains(lead[1], "u"))
	if re.Root = node(Either, p.branches()...); p.rest != "" {
		p.fail("unbalanced parenthesis")
	}
	if re.Root.find(func(n *Node) bool { return n.Index >= len(re.names) }) != nil {
		p.fail("reference to a missing group")
	}
	return p.err
}

func (p *parser) fail(what string) *Node {
	if p.err == nil {
		p.err = fmt.Errorf("%s at offset %d of %q", what, len(p.re.source)-len(p.rest), p.re.source)
	}
	p.rest, p.low = "", 0
	return node(Sequence)
}

func (p *parser) sees(prefix string) bool { return p.low == 0 && strings.HasPrefix(p.rest, prefix) }

func (p *parser) take(prefix string) bool {
	if !p.sees(prefix) {
		return false
	}
	p.rest = p.rest[len(prefix):]
	return true
}

func (p *parser) scan(token *regexp.Regexp) []string {
	match := token.FindStringSubmatch(p.rest)
	if match == nil || !p.take(match[0]) {
		return nil
	}
	return match
}

func (p *parser) more() bool { return p.low != 0 || p.rest != "" }

func (p *parser) next() (r rune) {
	if p.low != 0 {
		r, p.low = p.low, 0
		return r
	}
	r, size := utf8.DecodeRuneInString(p.rest)
	if p.rest = p.rest[size:]; size == 0 {
		p.fail("unexpected end")
	}
	if p.re.units && utf16.RuneLen(r) == 2 {
		r, p.low = utf16.EncodeRune(r)
	}
	return r
}

func (p *parser) skipLayout() {
	for p.flags.has("x") && p.scan(layout) != nil || p.python && p.scan(comment) != nil {
	}
}

func (p *parser) branches() []*Node {
	branches := []*Node{p.sequence()}
	for p.take("|") {
		branches = append(branches, p.sequence())
	}
	return branches
}

func (p *parser) sequence() *Node {
	var parts []*Node
	for p.skipLayout(); p.more() && !p.sees("|") && !p.sees(")"); p.skipLayout() {
		if p.java && p.take(`\Q`) {
			var quoted string
			quoted, p.rest, _ = strings.Cut(p.rest, `\E`)
			for _, r := range quoted {
				parts = append(parts, p.literal(r))
			}
		} else if atom := p.atom(); atom != nil {
			parts = append(parts, atom)
		}
		if p.skipLayout(); len(parts) > 0 {
			parts[len(parts)-1] = p.repeated(parts[len(parts)-1])
		}
	}
	return node(Sequence, parts...)
}

// repeated applies the quantifier that follows, if there is one.
func (p *parser) repeated(sub *Node) *Node {
	n := &Node{Kind: Repeat, Subs: []*Node{sub}, Max: shape.Unbounded}
	switch {
	case p.take("*"):
	case p.take("+"):
		n.Min = 1
	case p.take("?"):
		n.Max = 1
	case !p.counted(n):
		return sub
	}
	if n.Lazy = p.take("?"); !n.Lazy && !p.script && p.take("+") {
		return node(Atomic, n)
	}
	return n
}

func (p *parser) counted(n *Node) bool {
	match := p.scan(counts)
	if match == nil && p.python {
		match = p.scan(openCounts)
	}
	if match == nil {
		return false
	}
	n.Min, _ = strconv.Atoi(match[1])
	if match[2] == "" {
		n.Max = n.Min
	} else if match[3] != "" {
		n.Max, _ = strconv.Atoi(match[3])
	}
	if max(n.Min, n.Max) > maxCount || n.Max != shape.Unbounded && n.Max < n.Min {
		p.fail("bad repeat count")
	}
	return true
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() *Node {
	if p.sees("(") {
		return p.group()
	}
	if p.counted(&Node{Max: shape.Unbounded}) {
		return p.fail("nothing to repeat")
	}
	switch r := p.next(); r {
	case '[':
		return char(p.class())
	case '.':
		return char(pick(p.flags.has("s"), shape.AllChars, p.breaks(p.flags).Not()))
	case '^', '$':
		return p.anchor(r, p.flags, p.breaks(p.flags))
	case '\\':
		return p.escape()
	case '*', '+', '?':
		return p.fail("nothing to repeat")
	default:
		return p.literal(r)
	}
}

func (p *parser) literal(r rune) *Node { return char(p.folded(shape.Range(r, r))) }

func (p *parser) folded(chars shape.Chars) shape.Chars {
	if p.flags.has("i") {
		return p.fold(p.flags)(chars)
	}
	return chars
}

var groupKinds = []struct {
	opening string
	node    Node
}{
	{"(?=", Node{Kind: Ahead}}, {"(?!", Node{Kind: Ahead, Negated: true}},
	{"(?<=", Node{Kind: Behind}}, {"(?<!", Node{Kind: Behind, Negated: true}},
	{"(?>", Node{Kind: Atomic}},
}

func (p *parser) group() *Node {
	for _, kind := range groupKinds {
		if n := kind.node; p.take(kind.opening) {
			n.Subs = []*Node{node(Either, p.enclosed(p.flags)...)}
			if p.java && n.Kind == Behind && n.Subs[0].width() == shape.Unbounded {
				p.fail("lookbehind of no fixed reach") // Java takes some, and miscounts them
			}
			return &n
		}
	}
	if match := p.scan(flagGroup); match != nil {
		if strings.Trim(match[1]+match[2], p.letters) != "" {
			return p.fail("unknown flag")
		}
		if match[3] == ":" {
			return node(Either, p.enclosed(p.flags.with(match[1], match[2]))...)
		}
		p.flags = p.flags.with(match[1], match[2])
		return nil
	}
	if match := p.scan(namedRef); match != nil {
		return p.backref(match[1])
	}
	if match := p.scan(condition); match != nil {
		return &Node{Kind: Condition, Index: p.backref(match[1]).Index, Subs: append(p.enclosed(p.flags), node(Sequence))[:2]}
	}
	name := ""
	if match := p.scan(namedGroup); match != nil {
		name = match[1]
	} else {
		p.take("(")
	}
	n := &Node{Kind: Group, Index: len(p.re.names)}
	p.re.names = append(p.re.names, name)
	n.Subs = []*Node{node(Either, p.enclosed(p.flags)...)}
	return n
}

// enclosed reads branches under their own flags, and the closing parenthesis.
func (p *parser) enclosed(inner flags) []*Node {
	outer := p.flags
	if p.flags, p.depth = inner, p.depth+1; p.depth > maxDepth {
		p.fail("too deep a nesting")
	}
	branches := p.branches()
	if p.flags, p.depth = outer, p.depth-1; !p.take(")") {
		p.fail("missing )")
	}
	return branches
}

func (p *parser) backref(group string) *Node {
	index, err := strconv.Atoi(group)
	if err != nil {
		index = slices.Index(p.re.names, group)
	}
	if index <= 0 {
		return p.fail("reference to a missing group")
	}
	return &Node{Kind: Backref, Index: index, Folded: p.flags.has("i")}
}
