package javascript

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// iteratorName is the name given to a method whose key is Symbol.iterator.
const iteratorName = "[Symbol.iterator]"

func number(n syntax.Node) ir.Expr {
	text, big := strings.CutSuffix(n.Text(), "n")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return &ir.Const{Span: n.Span(), Kind: ir.IntConst, Int: whole, Long: big}
	}
	real, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return &ir.Const{Span: n.Span(), Kind: ir.FloatConst, Float: real}
}

func isPlainString(n syntax.Node) bool {
	return n.Is("string", "template_string") && !n.Has("template_substitution")
}

func stringValue(n syntax.Node) string {
	if text := n.Text(); len(text) >= 2 {
		return unescape(text[1 : len(text)-1])
	}
	return ""
}

var (
	escapeSequence = regexp.MustCompile(`(?s)(?:\\u[[:xdigit:]]{4})+|\\(?:u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|.)`)
	simpleEscapes  = map[string]string{"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\r\n": ""}
)

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapeSequence.ReplaceAllStringFunc(text, func(escape string) string {
		body := escape[1:]
		if simple, ok := simpleEscapes[body]; ok {
			return simple
		}
		switch {
		case '0' <= body[0] && body[0] <= '7':
			return string(codePoint(body, 8))
		case len(body) > 1 && (body[0] == 'x' || body[1] == '{'):
			return string(codePoint(strings.Trim(body, "xu{}"), 16))
		case len(body) > 1 && body[0] == 'u':
			var units []uint16
			for _, digits := range strings.Split(escape, `\u`)[1:] {
				units = append(units, uint16(codePoint(digits, 16)))
			}
			return string(utf16.Decode(units))
		}
		return body
	})
}

func codePoint(digits string, base int) rune {
	code, _ := strconv.ParseInt(digits, base, 32)
	return rune(code)
}

// templateParts returns a template's raw text around its substitutions, and those.
func (l *lowerer) templateParts(n syntax.Node) (raw []string, values []ir.Expr) {
	text, from := n.Text(), 1
	origin, _ := n.Offsets()
	for _, child := range n.Children() {
		if start, end := child.Offsets(); child.Is("template_substitution") {
			raw, values, from = append(raw, text[from:start-origin]), append(values, l.expr(child.Child(0))), end-origin
		}
	}
	return append(raw, strings.TrimSuffix(text[min(from, len(text)):], "`")), values
}

func (l *lowerer) template(n syntax.Node) ir.Expr {
	at := n.Span()
	raw, values := l.templateParts(n)
	concat := &ir.Concat{Span: at, Parts: []ir.Expr{lower.Text(at, unescape(raw[0]))}}
	if len(values) == 0 {
		return concat.Parts[0]
	}
	for i, value := range values {
		concat.Parts = append(concat.Parts, value, lower.Text(at, unescape(raw[i+1])))
	}
	return concat
}

// tagArguments are what a tagged template passes: its strings, which have a raw form too, and its values.
func (l *lowerer) tagArguments(n syntax.Node) []ir.Arg {
	at := n.Span()
	raw, values := l.templateParts(n)
	cooked, uncooked := lower.Collection(at, ir.List), lower.Collection(at, ir.List)
	for _, text := range raw {
		cooked.Items = append(cooked.Items, ir.Item{Value: lower.Text(at, unescape(text))})
		uncooked.Items = append(uncooked.Items, ir.Item{Value: lower.Text(at, text)})
	}
	args := []ir.Arg{{Value: l.Sequence(at, func() ir.Expr {
		texts := l.Save(cooked)
		l.Emit(lower.Assign(at, member(at, texts, "raw"), uncooked))
		return texts
	})}}
	for _, value := range values {
		args = append(args, ir.Arg{Value: value})
	}
	return args
}

// propertyName returns the name that a key spells, unless it is computed.
func propertyName(key syntax.Node) (string, bool) {
	switch {
	case key.Is("string"):
		return stringValue(key), true
	case key.Is("computed_property_name") && isPlainString(key.Child(0)):
		return stringValue(key.Child(0)), true
	case key.Text() == iteratorName || key.Text() == "[Symbol.asyncIterator]":
		return iteratorName, true
	}
	return key.Text(), key.Exists() && !key.Is("computed_property_name")
}

// setsPrototype reports whether a key in an object literal gives the object's prototype, not a property.
func setsPrototype(key syntax.Node) bool {
	name, _ := propertyName(key)
	return name == "__proto__" && !key.Is("computed_property_name")
}

func (l *lowerer) key(n syntax.Node) ir.Expr {
	if n.Is("number") {
		return number(n)
	}
	if name, ok := propertyName(n); ok {
		return lower.Text(n.Span(), name)
	}
	return l.expr(n.Child(0))
}
