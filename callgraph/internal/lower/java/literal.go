package java

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func integer(n syntax.Node) ir.Expr {
	digits := strings.ReplaceAll(strings.TrimRight(n.Text(), "lL"), "_", "")
	v, _ := strconv.ParseUint(digits, 0, 64)
	if !n.Is("decimal_integer_literal") && !strings.ContainsAny(n.Text(), "lL") {
		return lower.Int(n.Span(), int64(int32(v)))
	}
	return &ir.Const{Span: n.Span(), Kind: ir.IntConst, Int: int64(v), Long: strings.ContainsAny(n.Text(), "lL")}
}

func float(n syntax.Node) ir.Expr {
	v, _ := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(n.Text(), "fFdD"), "_", ""), 64)
	return &ir.Const{Span: n.Span(), Kind: ir.FloatConst, Float: v}
}

// character is text that also knows its code point.
func character(n syntax.Node) ir.Expr {
	c := lower.Text(n.Span(), unescape(unquote(n.Text(), "'")))
	code, _ := utf8.DecodeRuneInString(c.Text)
	c.Int = int64(code)
	return c
}

func stringLiteral(n syntax.Node) ir.Expr {
	if strings.HasPrefix(n.Text(), `"""`) {
		return lower.Text(n.Span(), unescape(stripIndent(unquote(n.Text(), `"""`))))
	}
	return lower.Text(n.Span(), unescape(unquote(n.Text(), `"`)))
}

func unquote(s, quote string) string { return strings.TrimSuffix(strings.TrimPrefix(s, quote), quote) }

// stripIndent removes a text block's first line and its incidental white space.
func stripIndent(block string) string {
	lines := strings.Split(block, "\n")[1:]
	indent := len(block)
	for i, line := range lines {
		if content := strings.TrimLeft(line, " \t\r"); content != "" || i == len(lines)-1 {
			indent = min(indent, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(indent, len(line)):], " \t\r")
	}
	return strings.Join(lines, "\n")
}

var (
	escapeSequence = regexp.MustCompile(`(?s)(?:\\u+[0-9a-fA-F]{4})+|\\(?:[0-3]?[0-7]{1,2}|.)`)
	namedEscapes   = map[string]string{"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " ", "\n": ""}
)

func unescape(s string) string {
	return escapeSequence.ReplaceAllStringFunc(s, func(escape string) string {
		body := escape[1:]
		if meaning, ok := namedEscapes[body]; ok {
			return meaning
		}
		if code, err := strconv.ParseUint(body, 8, 8); err == nil {
			return string(rune(code))
		}
		if body[0] != 'u' {
			return body
		}
		var units []uint16
		for digits := range strings.SplitSeq(body, `\`) {
			unit, _ := strconv.ParseUint(strings.TrimLeft(digits, "u"), 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
