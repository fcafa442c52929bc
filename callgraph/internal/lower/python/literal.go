package python

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func number(n syntax.Node) ir.Expr {
	at, digits := n.Span(), strings.TrimRight(n.Text(), "lL")
	if value, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return lower.Int(at, value)
	}
	if value, err := strconv.ParseFloat(digits, 64); err == nil && n.Is("float") && !math.IsInf(value, 0) {
		return &ir.Const{Span: at, Kind: ir.FloatConst, Float: value}
	}
	return builtin(at, "@number", lower.Text(at, digits)) // too large, or imaginary
}

// template collects the parts of a string, joining the literal ones.
type template struct {
	at    ir.Span
	parts []ir.Expr
}

func (t *template) literal(text string) {
	if len(t.parts) > 0 {
		if last, ok := t.parts[len(t.parts)-1].(*ir.Const); ok && last.Kind == ir.TextConst {
			last.Text += text
			return
		}
	}
	if text != "" {
		t.parts = append(t.parts, lower.Text(t.at, text))
	}
}

func (t *template) expr() ir.Expr {
	if len(t.parts) == 0 {
		return lower.Text(t.at, "")
	}
	if constant, ok := t.parts[0].(*ir.Const); ok && len(t.parts) == 1 && constant.Kind == ir.TextConst {
		return constant
	}
	return &ir.Concat{Span: t.at, Parts: t.parts}
}

// text lowers a string literal, or several that stand side by side.
func (l *lowerer) text(n syntax.Node) ir.Expr {
	literals := []syntax.Node{n}
	if n.Is("concatenated_string") {
		literals = parts(n)
	}
	t := &template{at: n.Span()}
	for _, literal := range literals {
		opening := literal.ChildOf("string_start").Text()
		if opening == "`" { // Python 2's repr
			return l.Opaque(n)
		}
		prefix := strings.ToLower(strings.TrimRight(opening, `"'`))
		l.fill(t, literal, len(opening), len(literal.ChildOf("string_end").Text()), prefix)
	}
	return t.expr()
}

// fill adds the text and the replacement fields of n, less its first and last bytes, to t.
func (l *lowerer) fill(t *template, n syntax.Node, first, last int, prefix string) {
	// The grammar counts a raw string's final backslashes among its closing quotes.
	text := n.Text()
	last = min(last, len(strings.TrimLeft(n.ChildOf("string_end").Text(), `\`)))
	base, _ := n.Offsets()
	for _, field := range n.Children() {
		if field.Is("interpolation", "format_expression") {
			start, end := field.Offsets()
			t.literal(decode(text[first:start-base], prefix))
			l.replacement(t, field)
			first = end - base
		}
	}
	t.literal(decode(text[first:max(first, len(text)-last)], prefix))
}

func (l *lowerer) replacement(t *template, field syntax.Node) {
	at, operand, specifier := field.Span(), field.Field("expression"), field.Field("format_specifier")
	conversion := field.Field("type_conversion").Text()
	if field.Has("=") {
		t.literal(operand.Text() + "=")
		if conversion == "" && !specifier.Exists() {
			conversion = "!r"
		}
	}
	if operand.Is("named_expression") { // {x:=5} pads x
		t.parts = append(t.parts, builtin(at, "format", l.expr(operand.Field("name")), lower.Text(at, "="+operand.Field("value").Text())))
		return
	}
	value := l.expr(operand)
	if conversion == "!r" || conversion == "!a" {
		value = builtin(at, "repr", value)
	}
	if specifier.Exists() {
		layout := &template{at: specifier.Span()}
		l.fill(layout, specifier, len(":"), 0, "")
		value = builtin(at, "format", value, layout.expr())
	}
	t.parts = append(t.parts, value)
}

var (
	escape        = regexp.MustCompile(`\\(?:[0-7]{1,3}|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[\n\\'"abfnrtv])`)
	doubledBraces = strings.NewReplacer("{{", "{", "}}", "}")
	simpleEscapes = map[byte]string{
		'\n': "", '\\': `\`, '\'': "'", '"': `"`, 'a': "\a", 'b': "\b", 'f': "\f", 'n': "\n", 'r': "\r", 't': "\t", 'v': "\v",
	}
)

// decode gives the value of literal text in a string with a prefix such as "rb".
func decode(text, prefix string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if strings.ContainsAny(prefix, "ft") {
		text = doubledBraces.Replace(text)
	}
	if strings.Contains(prefix, "r") || !strings.Contains(text, `\`) {
		return text
	}
	isBytes := strings.Contains(prefix, "b")
	return escape.ReplaceAllStringFunc(text, func(sequence string) string {
		if value, ok := simpleEscapes[sequence[1]]; ok {
			return value
		}
		digits, base := sequence[2:], 16
		if sequence[1] <= '7' {
			digits, base = sequence[1:], 8
		}
		code, _ := strconv.ParseUint(digits, base, 32)
		switch {
		case !isBytes:
			return string(rune(code))
		case sequence[1] == 'u' || sequence[1] == 'U':
			return sequence
		}
		return string([]byte{byte(code)})
	})
}
