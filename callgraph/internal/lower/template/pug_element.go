package template

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	pugHead          = regexp.MustCompile(`^\+?(\w(?:[\w:-]*\w)?)?(?:[.#][\w-]+)*`)
	pugAttributeName = regexp.MustCompile(`^[\s,]*("[^"]*"|'[^']*'|[^\s,=!]+)\s*(!?=)?\s*`)
	pugInterpolation = regexp.MustCompile(`\\?(?:[#!]\{|#\[)`)
)

// attributesEnd gives the end of the brackets that follow a line's tag, which may span lines.
func (p *pug) attributesEnd(start int) int {
	head := pugHead.FindString(p.source[start:])
	if head == "" {
		return start
	}
	_, rest := bracketed(p.source[start+len(head):])
	return len(p.source) - len(rest)
}

func (p *pug) element(l pugLine) {
	head := pugHead.FindStringSubmatch(p.source[l.start:l.end])
	next := l.start + len(head[0])
	if head[0] == "" {
		p.content(next, l)
		return
	}
	name := cmp.Or(head[1], "div")
	p.literal("<" + name)
	for previous := -1; next > previous; {
		previous = next
		switch rest := p.source[next:l.end]; {
		case strings.HasPrefix(rest, "("):
			list, after := bracketed(rest)
			p.attributes(next+1, next+1+len(list))
			next = l.end - len(after)
		case strings.HasPrefix(rest, "&attributes("):
			list, after := bracketed(rest[len("&attributes"):])
			p.literal(" ")
			p.writeCall("print", "$env.unreadable('&attributes', "+list+")", "false")
			next = l.end - len(after)
		case strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "#"):
			next += len(pugHead.FindString(rest))
		}
	}
	p.literal(">")
	p.content(next, l)
	p.literal("</" + name + ">")
}

// content reads what follows a tag and its attributes.
func (p *pug) content(start int, l pugLine) {
	p.moveTo(start, l.end)
	switch rest := strings.TrimRight(p.source[start:l.end], " \t\r"); {
	case rest == ".":
		p.interpolated(l.end, l.blockEnd)
		return
	case strings.HasPrefix(rest, ": "):
		l.start, _ = p.skipSpace(start + 1)
		p.line(l)
		return
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, "!="):
		_, code, _ := strings.Cut(rest, "=")
		p.print(strings.TrimSuffix(code, ";"), rest[0] == '=')
	case strings.HasPrefix(rest, " "):
		p.interpolated(start+1, l.end)
	case rest != "" && rest != "/":
		p.failed = true
	}
	p.children(l)
}

func (p *pug) print(code string, escaped bool) {
	p.writeCall("print", "("+ended(code)+")", strconv.FormatBool(escaped))
}

func (p *pug) attributes(start, end int) {
	for {
		name := pugAttributeName.FindStringSubmatch(p.source[start:end])
		if name == nil {
			p.failed = p.failed || strings.Trim(p.source[start:end], ", \t\r\n") != ""
			return
		}
		if start += len(name[0]); name[2] == "" {
			continue
		}
		rest := p.source[start:end]
		code := rest[:scanCode(rest, func(i int) bool { return endsAttribute(rest, i) })]
		p.moveTo(start, start+len(code))
		p.literal(" " + strings.Trim(name[1], `"'`) + `="`)
		p.writeCall("print", "$env.attribute("+code+")", strconv.FormatBool(name[2] == "="))
		p.literal(`"`)
		if strings.Contains(code, "#{") {
			p.unread("an interpolation in an attribute, which only Jade fills")
		}
		start += len(code)
	}
}

// endsAttribute reports whether a value ends at i: at a comma, or at a space that is beside no operator.
func endsAttribute(code string, i int) bool {
	const space, operators = " \t\r\n", "+-*/%?:|&=<>."
	if !strings.ContainsRune(space, rune(code[i])) {
		return code[i] == ','
	}
	before, after := strings.TrimRight(code[:i], space), strings.TrimLeft(code[i:], space)
	startsName := strings.HasPrefix(after, ":") && strings.Count(before, "?") <= strings.Count(before, ":") // as Vue's do
	return strings.TrimRight(before, operators) == before && (startsName || strings.TrimLeft(after, operators+"!") == after)
}

// interpolated reads text, with the values and tags in it.
func (p *pug) interpolated(start, end int) {
	for !p.failed {
		found := pugInterpolation.FindStringIndex(p.source[start:end])
		if found == nil {
			p.literal(p.source[start:end])
			return
		}
		mark, bracket := start+found[0], start+found[1]-1
		if p.source[mark] == '\\' {
			p.literal(p.source[start : bracket+1])
			start = bracket + 1
			continue
		}
		p.literal(p.source[start:mark])
		inner, after := bracketed(p.source[bracket:end])
		if start = end - len(after); start == bracket {
			p.failed = true
		} else if p.moveTo(mark, start); p.source[bracket] == '[' {
			p.line(pugLine{start: bracket + 1, end: start - 1, blockEnd: start - 1})
		} else {
			p.print(inner, p.source[mark] == '#')
		}
	}
}
