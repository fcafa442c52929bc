package template

import (
	"cmp"
	"regexp"
	"strings"

	"assay/callgraph/internal/ir"
)

// pug reads Pug. Its includes and blocks share one scope, so a template tells env of each
// name that it sets, and reads its names again wherever another template may have run.
type pug struct {
	*script
	depth   int
	extends bool // so its outermost blocks are only defined
	inMixin bool
	failed  bool
}

// pugLine is a line, with the lines that are indented under it.
type pugLine struct {
	start, end int // of the line, without its indentation
	blockEnd   int
}

var (
	pugKeyword  = regexp.MustCompile(`^(?:(if|unless|else if|while|case|when|each|for|mixin|extends?|include|block append|block prepend|append|prepend)\s+|(else|default|block|doctype|yield)(?:\s+|$|(?::\s+)))`)
	pugEach     = regexp.MustCompile(`(?s)^([\w$]+)(?:\s*,\s*([\w$]+))?\s+(?:in|of)\s+(.+)`)
	pugMixin    = regexp.MustCompile(`^\+?\s*([\w-]+) *`)
	pugAssigned = regexp.MustCompile(`([\pL_$][\w$]*)\s*\+?=[^=>]`)
	pugSetting  = regexp.MustCompile(`^\s*(?:(?:var|let|const)\s+)?([\w$]+\s*\+?=[^=>])`)
	pugBuffer   = regexp.MustCompile(`\bpug_html\b|\bbuf\.push\b`)
)

func lowerPug(b *builder) *ir.Func {
	p := &pug{script: &script{builder: b}}
	p.outline(0, len(b.source))
	if p.failed || pugBuffer.MatchString(b.source) {
		return nil
	}
	if p.extends {
		p.writeCall("include", "$parent", "$context")
	}
	return p.asJavaScript()
}

func (p *pug) lineEnd(offset int) int {
	line, _, _ := strings.Cut(p.source[offset:], "\n")
	return offset + len(line)
}

// skipSpace gives the offset of the next text, and its indentation if it starts a line.
func (p *pug) skipSpace(offset int) (next, indent int) {
	next = len(p.source) - len(strings.TrimLeft(p.source[offset:], " \t\r\n"))
	return next, next - strings.LastIndexByte(p.source[:next], '\n') - 1
}

func (p *pug) outline(start, end int) {
	for !p.failed {
		first, indent := p.skipSpace(start)
		if first >= end {
			return
		}
		line := pugLine{start: first, end: p.lineEnd(p.attributesEnd(first))}
		for line.blockEnd = line.end; ; {
			next, deeper := p.skipSpace(line.blockEnd)
			if next >= end || deeper <= indent {
				break
			}
			line.blockEnd = p.lineEnd(next)
		}
		p.line(line)
		start = line.blockEnd
	}
}

func (p *pug) children(l pugLine) { p.outline(l.end, l.blockEnd) }

func (p *pug) braced(header string, l pugLine) {
	p.emit(header, "{")
	p.children(l)
	p.emit("}")
}

// closure emits a function that gives the text of the lines under l.
func (p *pug) closure(params string, l pugLine, shared ...string) {
	p.emit("function (", params, ") { let $out = ''; $sync();")
	p.share(shared...)
	p.children(l)
	p.emit("; return $out }")
}

func (p *pug) share(names ...string) {
	for _, name := range names {
		p.emit(";$env.share('", name, "', ", name, ");")
	}
}

func (p *pug) line(l pugLine) {
	defer func() { p.depth-- }()
	if p.depth++; p.depth > maxDepth || l.start > l.end {
		p.failed = true
		return
	}
	p.moveTo(l.start, l.end)
	text := strings.TrimRight(p.source[l.start:l.end], " \t\r")
	switch keyword := pugKeyword.FindStringSubmatch(text); {
	case strings.HasPrefix(text, "//"):
	case keyword != nil:
		p.keyword(cmp.Or(keyword[1], keyword[2]), text[len(keyword[0]):], l)
	case strings.HasPrefix(text, "|"), strings.HasPrefix(text, "<"):
		p.interpolated(l.start+len(text)-len(strings.TrimPrefix(text, "|")), l.end)
		p.children(l)
	case strings.HasPrefix(text, "-"):
		p.statement(text[1:], l)
	case strings.HasPrefix(text, "+"):
		p.callMixin(text, l)
	case strings.HasPrefix(text, ":"):
		p.unread("a filter")
	default:
		p.element(l)
	}
}

func (p *pug) statement(code string, l pugLine) {
	switch {
	case code == "":
		code = p.source[l.end:l.blockEnd]
	case l.blockEnd > l.end:
		p.braced(ended(code), l)
		return
	case !pugSetting.MatchString(code):
		p.emit(ended(code))
		return
	case !p.inMixin:
		code = code[pugSetting.FindStringSubmatchIndex(code)[2]:] // as a free name, which $sync reads again
	}
	p.emit(ended(code))
	for _, assigned := range pugAssigned.FindAllStringSubmatch(code, -1) {
		p.share(assigned[1])
	}
}

func (p *pug) keyword(word, rest string, l pugLine) {
	switch test := "(" + ended(rest) + ")"; word {
	case "if", "else if", "while":
		p.braced(word+test, l)
	case "unless":
		p.braced("if (!"+test+")", l)
	case "else":
		p.failed = p.failed || rest != ""
		p.braced("else", l)
	case "case":
		p.braced("switch"+test, l)
	case "when", "default":
		p.alternative(word, rest, l)
	case "each", "for":
		p.each(pugEach.FindStringSubmatch(rest), l)
	case "mixin":
		p.defineMixin(rest, l)
	case "extends", "extend":
		p.extends = true
		p.emit("var $parent = ", p.quoted(rest), ";")
	case "include":
		p.writeCall("include", p.quoted(rest), "$context")
		p.emit("$sync();")
		if l.blockEnd > l.end {
			p.unread("an include with a block")
		}
	case "block", "append", "prepend", "block append", "block prepend":
		name, _, _ := strings.Cut(rest, "//")
		p.block(strings.TrimPrefix(word, "block "), strings.TrimSpace(name), l)
	}
}

func (p *pug) alternative(word, rest string, l pugLine) {
	label, inline := "default", rest
	if word == "when" {
		end := scanCode(rest, func(i int) bool { return rest[i] == ':' })
		label, inline = "case "+rest[:end], strings.TrimLeft(rest[end:], ": ")
	}
	p.emit(label, ":")
	if inline != "" {
		l.start += strings.LastIndex(p.source[l.start:l.end], inline)
		p.line(l)
	} else {
		p.children(l)
	}
	if inline != "" || l.blockEnd > l.end {
		p.emit(";break;")
	}
}

// each is an if too, for the else that may follow.
func (p *pug) each(parts []string, l pugLine) {
	if parts == nil {
		p.failed = true
		return
	}
	element, key, over := parts[1], parts[2], "("+ended(parts[3])+")"
	p.emit("if ($env.filled(", over, ")) { for (let ", element, " of $env.items(", over, ")) {")
	if p.share(element); key != "" {
		p.emit("let ", key, " = $env.key(", over, ");")
		p.share(key)
	}
	p.children(l)
	p.emit("}}")
}

func (p *pug) block(mode, name string, l pugLine) {
	switch {
	case name == "":
		p.writeCall("nested", "block")
		return
	case p.extends && p.depth == 1:
		p.emit("$env.define(", p.quoted(name), ", '", mode, "', ")
	default:
		p.emit(p.opening("$out", p.asking("block")), ", ", p.quoted(name), ", ")
	}
	p.closure("", l)
	p.emit("); $sync();")
}

// signature reads a mixin's name and what its first brackets hold.
func (p *pug) signature(text string) (name, list, rest string) {
	head := pugMixin.FindStringSubmatch(text)
	if head == nil {
		p.failed = true
		return "", "", ""
	}
	list, rest = bracketed(text[len(head[0]):])
	return head[1], list, rest
}

func (p *pug) defineMixin(text string, l pugLine) {
	defer func(outer bool) { p.inMixin = outer }(p.inMixin)
	p.inMixin = true
	name, params, _ := p.signature(text)
	p.emit("$env.mixin(", p.quoted(name), ", ")
	p.closure("block, attributes, "+params, l, strings.FieldsFunc(params, func(r rune) bool { return strings.ContainsRune(",. ", r) })...)
	p.emit(");")
}

func (p *pug) callMixin(text string, l pugLine) {
	name, args, rest := p.signature(text)
	attributes := "{}"
	if rest != "" {
		attributes = "$env.unreadable('the attributes of a mixin', $context)"
	}
	p.emit(p.opening("$out", p.asking("print")), ", $env.mixin(", p.quoted(name), ")(")
	if l.blockEnd > l.end {
		p.closure("", l)
	} else {
		p.emit("null")
	}
	p.emit(", ", attributes, ", ", args, "), false);")
	if rest != "" && !strings.HasSuffix(rest, ")") {
		p.unread("the text after a mixin")
	}
}
