package template

import (
	"regexp"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// handlebars reads Handlebars. Each block is a function of a frame, which env makes and reads.
type handlebars struct {
	*builder
	rest   []mustache
	depth  int
	failed bool
}

// mustache is a tag, or text.
type mustache struct {
	mark       string // what follows its braces, or "else", or textNode
	content    string
	start, end int
}

var (
	mustacheTag   = regexp.MustCompile(`(?s)\\?\\?\{\{(~?)(?:!--.*?--|!.*?|(\{)(.*?)\}|(#[>*]|[#/^>&*]|\s*else\b|)((?:"[^"]*"|'[^']*'|.)*?))(~?)\}\}`)
	mustacheToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\[[^\]]*\]|[^\s()=|\[])+|\S`)
	mustachePart  = regexp.MustCompile(`\[[^\]]*\]|\.\.|[^./]+`)
)

func lowerHandlebars(b *builder) ir.Expr {
	h := &handlebars{builder: b, rest: scanMustaches(b.source)}
	page := h.program()
	if h.failed || len(h.rest) > 0 {
		return b.unreadable("a tag")
	}
	return page
}

func scanMustaches(source string) (all []mustache) {
	next := 0
	for _, m := range mustacheTag.FindAllStringSubmatchIndex(source, -1) {
		group := func(n int) string { return source[max(m[2*n], 0):max(m[2*n+1], 0)] }
		if strings.HasPrefix(group(0), `\{`) {
			continue
		}
		text := source[min(next, m[0]):m[0]]
		if group(1) == "~" {
			text = strings.TrimRight(text, " \t\r\n")
		}
		all = append(all, mustache{mark: textNode, content: text, start: m[0], end: m[0]})
		if m[4] >= 0 || m[8] >= 0 {
			all = append(all, mustache{strings.TrimSpace(group(2) + group(4)), strings.TrimSpace(group(3) + group(5)), m[0], m[1]})
		}
		if next = m[1]; group(6) == "~" {
			next = len(source) - len(strings.TrimLeft(source[next:], " \t\r\n"))
		}
	}
	return append(all, mustache{mark: textNode, content: source[next:], start: next, end: len(source)})
}

func (m mustache) isElse() bool { return m.mark == "else" || m.mark == "^" && m.content == "" }

// program reads up to an else or the end of a block.
func (h *handlebars) program() ir.Expr {
	var parts []ir.Expr
	for len(h.rest) > 0 && h.rest[0].mark != "/" && !h.rest[0].isElse() {
		m := h.next()
		switch m.mark {
		case textNode:
			parts = append(parts, h.text(m.content))
		case "", "{", "&":
			parts = append(parts, h.ask("print", h.parsed(m, h.call), lower.Bool(h.at, m.mark == "")))
		case ">":
			parts = append(parts, h.parsed(m, h.partial))
		case "#", "^":
			parts = append(parts, h.block(m))
			if h.failed = h.failed || len(h.rest) == 0 || h.rest[0].mark != "/"; !h.failed {
				h.next()
			}
		default:
			h.failed = true
		}
	}
	return h.concat(parts...)
}

func (h *handlebars) next() mustache {
	m := h.rest[0]
	h.rest = h.rest[1:]
	h.moveTo(m.start, m.end)
	return m
}

func (h *handlebars) parsed(m mustache, read func(*tokens) ir.Expr) ir.Expr {
	t := &tokens{builder: h.builder, rest: mustacheToken.FindAllString(m.content, -1)}
	x := read(t)
	h.failed = h.failed || t.failed || t.more()
	return x
}

// block reads a block, up to its closing tag.
func (h *handlebars) block(m mustache) ir.Expr {
	defer func() { h.depth-- }()
	if h.depth++; h.depth > maxDepth {
		h.failed, h.rest = true, nil
		return h.text("")
	}
	return h.parsed(m, func(t *tokens) ir.Expr {
		call, params := h.invocation(t), lower.Collection(h.at, ir.List)
		if t.take("as", "|") {
			for t.more() && !t.take("|") {
				params.Items = append(params.Items, ir.Item{Value: h.text(t.word())})
			}
		}
		body := h.renderer("<block>", h.program)
		inverse := h.renderer("<else>", func() ir.Expr {
			if len(h.rest) == 0 || !h.rest[0].isElse() {
				return h.text("")
			}
			if chained := h.next(); chained.content != "" {
				return h.block(chained)
			}
			return h.program()
		})
		if m.mark == "^" {
			body, inverse = inverse, body
		}
		return h.ask("block", append(call, body, inverse, params)...)
	})
}

func (h *handlebars) call(t *tokens) ir.Expr { return h.ask("call", h.invocation(t)...) }

// invocation gives the frame, the name as it is written and as a path, the arguments and the named ones.
func (h *handlebars) invocation(t *tokens) []ir.Expr {
	name := t.peek(0)
	if !t.take(name) {
		t.fail()
	}
	args, hash := h.arguments(t)
	return []ir.Expr{h.read(h.context), h.text(name), h.path(name), args, hash}
}

func (h *handlebars) partial(t *tokens) ir.Expr {
	name := h.text(strings.Trim(t.peek(0), `"'`))
	if t.peek(0) == "(" {
		name = h.argument(t)
	} else {
		t.take(t.peek(0))
	}
	args, hash := h.arguments(t)
	return h.ask("partial", h.read(h.context), name, args, hash)
}

func (h *handlebars) arguments(t *tokens) (args, hash *ir.Composite) {
	args, hash = lower.Collection(h.at, ir.List), lower.Collection(h.at, ir.Record)
	for t.more() && t.peek(0) != ")" && t.peek(1) != "|" {
		if name := t.keyword(); name != "" {
			hash.Items = append(hash.Items, ir.Item{Name: name, Value: h.argument(t)})
		} else {
			args.Items = append(args.Items, ir.Item{Value: h.argument(t)})
		}
	}
	return args, hash
}

func (h *handlebars) argument(t *tokens) ir.Expr {
	token := t.peek(0)
	switch {
	case t.take("("):
		defer t.expect(")")
		return t.nested(func() ir.Expr { return h.call(t) })
	case isNumber(token) || leadingString.MatchString(token):
		return t.literal()
	case !t.take(token):
		return t.fail()
	case token == "true" || token == "false":
		return lower.Bool(h.at, token == "true")
	case token == "null" || token == "undefined":
		return lower.Nil(h.at)
	}
	return h.ask("resolve", h.read(h.context), h.path(token))
}

func (h *handlebars) path(written string) ir.Expr {
	parts := lower.Collection(h.at, ir.List)
	if strings.HasPrefix(written, "./") {
		written = "this" + written[1:]
	}
	for _, part := range mustachePart.FindAllString(written, -1) {
		parts.Items = append(parts.Items, ir.Item{Value: h.text(strings.Trim(part, `[]"'`))})
	}
	return parts
}
