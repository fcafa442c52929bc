package regex

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"assay/callgraph/internal/shape"
)

var (
	numberedRef  = regexp.MustCompile(`^[1-9]\d?`)
	angledRef    = regexp.MustCompile(`^k<(\w+)>`)
	threeOctals  = regexp.MustCompile(`^[0-3][0-7][0-7]`)
	octalCode    = regexp.MustCompile(`^(?:[0-3][0-7][0-7]|[0-7][0-7]?)`)
	javaOctal    = regexp.MustCompile(`^0(?:[0-3][0-7][0-7]|[0-7][0-7]?)`)
	hexCode      = regexp.MustCompile(`^(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)
	bracedCode   = regexp.MustCompile(`^[xu]\{([[:xdigit:]]{1,6})\}`)
	controlCode  = regexp.MustCompile(`^c([A-Z])`)
	propertyName = regexp.MustCompile(`^([pP])(?:([A-Z])|\{([\w=]+)\})`)

	controls   = map[rune]rune{'a': '\a', 'e': 0x1b, 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}
	horizontal = shape.FromTables(unicode.Zs).Union(shape.CharsOf("\t\u180e"))
	vertical   = shape.CharsOf("\n\v\f\r\u0085\u2028\u2029")
)

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *Node {
	if p.rest == "" {
		return p.fail("trailing backslash")
	}
	letter := rune(p.rest[0])
	if anchor := p.anchor(letter, p.flags, p.breaks(p.flags)); anchor != nil && unicode.IsLetter(letter) {
		p.next()
		return anchor
	}
	if p.take("b") || p.take("B") {
		return boundary(p.classes(p.flags).word, letter == 'b')
	}
	if p.java && p.take("R") {
		return node(Either, crlf, char(vertical))
	}
	if match := p.scan(angledRef); match != nil {
		return p.backref(match[1])
	}
	if !p.python || !threeOctals.MatchString(p.rest) {
		if match := p.scan(numberedRef); match != nil {
			return p.backref(match[0])
		}
	}
	if chars, ok := p.namedClass(); ok {
		return char(chars)
	}
	return p.literal(p.escapedChar())
}

// namedClass reads an escape that stands for many characters, if one follows.
func (p *parser) namedClass() (chars shape.Chars, ok bool) {
	if p.rest == "" {
		return chars, false
	}
	letter := rune(p.rest[0])
	switch lower := unicode.ToLower(letter); {
	case lower == 'd':
		chars = p.classes(p.flags).digit
	case lower == 's':
		chars = p.classes(p.flags).space
	case lower == 'w':
		chars = p.classes(p.flags).word
	case lower == 'h' && p.java:
		chars = horizontal
	case lower == 'v' && p.java:
		chars = vertical
	case lower == 'p' && !p.python && !p.re.units:
		return p.property(), true
	default:
		return chars, false
	}
	p.next()
	return pick(unicode.IsUpper(letter), chars.Not(), chars), true
}

func (p *parser) property() shape.Chars {
	match := p.scan(propertyName)
	if match == nil {
		p.fail("bad character property")
		return shape.Chars{}
	}
	chars, ok := posix[match[3]]
	if !ok || !p.java || p.flags.has("U") {
		chars, ok = property(match[2] + match[3])
	}
	if chars = p.folded(chars); !ok {
		p.fail("unknown character property")
	}
	return pick(match[1] == "P", chars.Not(), chars)
}

// escapedChar reads an escape that stands for one character.
func (p *parser) escapedChar() rune {
	code := func(digits string, base int) rune {
		n, err := strconv.ParseInt(digits, base, 32)
		if err != nil || n > unicode.MaxRune {
			p.fail("bad character code")
			return 0
		}
		return rune(n)
	}
	if match := p.scan(pick(p.java, javaOctal, octalCode)); match != nil {
		return code(match[0], 8)
	}
	if p.python || !p.sees("U") {
		if match := p.scan(hexCode); match != nil {
			return code(match[0][1:], 16)
		}
	}
	if !p.python && !p.re.units {
		if match := p.scan(bracedCode); match != nil {
			return code(match[1], 16)
		}
	}
	if match := p.scan(controlCode); match != nil {
		return rune(match[1][0]) ^ 0x40
	}
	r := p.next()
	if strings.ContainsRune(p.controls, r) {
		return controls[r]
	}
	if asciiLetter.Has(r) && (!p.re.units || r == 'c') {
		p.fail("unknown escape")
	}
	return r
}

// class reads from after an opening bracket to its closing one.
func (p *parser) class() shape.Chars {
	if p.depth++; p.depth > maxDepth {
		p.fail("too deep a nesting")
	}
	negated := p.take("^")
	chars, outer := shape.Chars{}, shape.AllChars
	// Only in JavaScript can a class be empty: elsewhere a first ] is a member.
	for first := !p.script; first || !p.take("]"); first = false {
		switch {
		case !p.more():
			p.fail("missing ]")
			return chars
		case p.java && p.take("["):
			chars = chars.Union(p.class())
		case p.java && p.take("&&"):
			chars, outer = shape.Chars{}, outer.Intersect(chars)
		case p.java && p.flags.has("x") && p.scan(layout) != nil:
		default:
			chars = chars.Union(p.members())
		}
	}
	p.depth--
	chars = chars.Intersect(outer)
	return pick(negated, chars.Not(), chars)
}

// members reads a character, a range or a named class.
func (p *parser) members() shape.Chars {
	lo, named, ok := p.member()
	if !ok {
		return named
	}
	if p.sees("-]") || p.java && p.sees("-[") || !p.take("-") {
		return p.folded(shape.Range(lo, lo))
	}
	hi, named, ok := p.member()
	if !ok {
		return named.Union(p.folded(shape.Range(lo, lo)), shape.CharsOf("-"))
	}
	if hi < lo {
		p.fail("bad character range")
	}
	return p.folded(shape.Range(lo, hi))
}

func (p *parser) member() (r rune, named shape.Chars, single bool) {
	if !p.take(`\`) {
		return p.next(), named, true
	}
	if p.take("b") {
		return '\b', named, true
	}
	if named, ok := p.namedClass(); ok {
		return 0, named, false
	}
	return p.escapedChar(), named, true
}
