package ops

import (
	"regexp"
	"strconv"
	"strings"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// Piece is a part of a format string: Literal, then an argument if there is one.
type Piece struct {
	Literal string
	Arg     int      // the argument's position; -1 if it has a Name, or if there is none
	Name    string   // the argument's key
	Path    []string // the fields and keys to follow from the argument: {0.a[b]}
	Op      string   // the operation that renders it; empty for its plain text
}

// Format splits a format string of the dialect "go" (fmt), "percent" (Python's
// %), "brace" (Python's str.format) or "java" (String.format). A piece is either
// a literal or an argument. It reports false for a format that is malformed or
// that takes its widths from arguments.
func Format(dialect, format string) ([]Piece, bool) {
	if dialect == "brace" {
		return braceFormat(format)
	}
	if style, ok := printfStyles[dialect]; ok {
		return style.split(format)
	}
	return nil, false
}

// Unsplit returns the operation that fills a format whose directives are not
// known, or "" if the dialect lets such a format make any text.
func Unsplit(dialect string) string { return printfStyles[dialect].unsplit }

// filledJava is the image of format_java. Directives copy, cut, pad and capitalise
// texts, or print a hash or a date; only a number can become any character.
func filledJava(a arguments) *shape.Shape {
	chars := like(`[\w %/:+\r\n-]`).Alphabet().Union(nonASCII)
	for i := range a {
		if a.sort(i) != value.Text {
			return nil
		}
		chars = chars.Union(a.shape(i).Alphabet())
	}
	return shape.Over(chars).Loose()
}

type pieces []Piece

func (p *pieces) literal(s string) {
	if last := len(*p) - 1; last >= 0 && (*p)[last].Literal != "" {
		(*p)[last].Literal += s
	} else if s != "" {
		*p = append(*p, Piece{Literal: s, Arg: -1})
	}
}

// printfStyle is a dialect whose directives start with a percent sign.
type printfStyle struct {
	directive *regexp.Regexp    // with the groups index or key, layout and verb
	verbs     map[string]string // the operation of each verb
	literals  map[string]string // the verbs that take no argument
	// indexMoves says that the arguments go on from an explicit index.
	indexMoves bool
	unsplit    string // see [Unsplit]
}

var printfStyles = map[string]printfStyle{
	"go": {
		directive: regexp.MustCompile(`^%(?P<layout>[-+# 0]*\d*(?:\.\d*)?)(?:\[(?P<index>[1-9]\d*)\])?(?P<verb>[a-zA-Z%])`),
		// Given text, a numeric verb prints it: %!d(string=text).
		verbs:      verbs("svwdt", "", "q", "quote_go", "x", "hex_encode", "X", "format_number", "boOeEfFgGU", "format_go", "cTp", "mangle"),
		literals:   map[string]string{"%": "%"},
		indexMoves: true,
	},
	"percent": {
		directive: regexp.MustCompile(`^%(?:\((?P<key>[^()]+)\))?(?P<layout>[-+# 0]*\d*(?:\.\d*)?)[hlL]?(?P<verb>[a-zA-Z%])`),
		verbs:     verbs("s", "", "r", "repr", "diu", "number_text", "oxXeEfFgG", "format_number", "ac", "mangle"),
		literals:  map[string]string{"%": "%"},
	},
	"java": {
		directive: regexp.MustCompile(`^%(?:(?P<index>[1-9]\d*)\$)?(?P<layout>[-+# 0,(]*\d*(?:\.\d+)?)(?P<verb>[a-zA-Z%])`),
		verbs:     verbs("s", "", "S", "upper", "d", "number_text", "oxXeEfgGaAhHbB", "format_number", "cC", "mangle"),
		literals:  map[string]string{"%": "%", "n": "\n"},
		unsplit:   "format_java",
	},
}

// verbs reads pairs of letters and the operation that they stand for.
func verbs(pairs ...string) map[string]string {
	table := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		for _, verb := range pairs[i] {
			table[string(verb)] = pairs[i+1]
		}
	}
	return table
}

func (s printfStyle) split(format string) ([]Piece, bool) {
	var out pieces
	for next := 0; ; {
		at := strings.IndexByte(format, '%')
		if at < 0 {
			out.literal(format)
			return out, true
		}
		out.literal(format[:at])
		match := s.directive.FindStringSubmatch(format[at:])
		if match == nil {
			return nil, false
		}
		format = format[at+len(match[0]):]
		group := func(name string) string {
			if i := s.directive.SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		if literal, ok := s.literals[group("verb")]; ok {
			out.literal(literal)
			continue
		}
		op, ok := s.verbs[group("verb")]
		if !ok {
			return nil, false
		}
		piece := Piece{Arg: next, Name: group("key"), Op: laidOut(op, group("layout"))}
		switch index, _ := strconv.Atoi(group("index")); {
		case piece.Name != "":
			piece.Arg = -1
		case index == 0:
			next++
		case s.indexMoves:
			piece.Arg, next = index-1, index
		default:
			piece.Arg = index - 1
		}
		out = append(out, piece)
	}
}

// laidOut returns what becomes of an operation under flags, a width or a precision.
func laidOut(op, layout string) string {
	switch {
	case layout == "" || op == "" && layout == "+":
		return op
	case op == "number_text" || op == "format_number" || op == "hex_encode":
		return "format_number"
	case op == "" && !strings.ContainsAny(layout, ".#"):
		return "pad"
	case op == "" && !strings.Contains(layout, "#"):
		return "truncate"
	case op == "format_go" && !strings.Contains(layout, "#"): // %#U prints the character
		return op
	}
	return "mangle"
}

var (
	braceField = regexp.MustCompile(`^\{([^.\[\]{}!:]*)((?:\.\w+|\[[^\]{}]+\])*)(?:!([rsa]))?(?::([^{}]*))?\}`)
	braceStep  = regexp.MustCompile(`\.(\w+)|\[([^\]]+)\]`)
	braceWidth = regexp.MustCompile(`^(?:[ 0]?[<>^])?\d+s?$`)
	braceDigit = regexp.MustCompile(`^(?:[ 0]?[<>^=])?[-+ ]?#?\d*[,_]?(?:\.\d+)?[bdoxXeEfFgG%]$`)
)

func braceFormat(format string) ([]Piece, bool) {
	var out pieces
	for next := 0; ; {
		at := strings.IndexAny(format, "{}")
		if at < 0 {
			out.literal(format)
			return out, true
		}
		out.literal(format[:at])
		format = format[at:]
		if len(format) > 1 && format[1] == format[0] {
			out.literal(format[:1])
			format = format[2:]
			continue
		}
		match := braceField.FindStringSubmatch(format)
		if match == nil {
			return nil, false
		}
		format = format[len(match[0]):]
		piece := Piece{Arg: -1, Op: braceOp(match[3], match[4])}
		if index, err := strconv.ParseUint(match[1], 10, 16); err == nil {
			piece.Arg = int(index)
		} else if piece.Name = match[1]; piece.Name == "" {
			piece.Arg = next
			next++
		}
		for _, step := range braceStep.FindAllStringSubmatch(match[2], -1) {
			piece.Path = append(piece.Path, step[1]+step[2])
		}
		out = append(out, piece)
	}
}

func braceOp(conversion, spec string) string {
	plain := conversion == "" || conversion == "s"
	switch {
	case conversion == "r" && spec == "":
		return "repr"
	case !plain:
		return "mangle"
	case spec == "" || spec == "s":
		return ""
	case spec == "d":
		return "number_text"
	case braceDigit.MatchString(spec):
		return "format_number"
	case braceWidth.MatchString(spec):
		return "pad"
	}
	return "mangle"
}
