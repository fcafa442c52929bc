package template

import (
	"regexp"
	"strconv"
	"strings"

	"assay/callgraph/internal/ir"
)

var (
	ejsTag     = regexp.MustCompile(`(?s)<%%|<%([=#_-]?)(.*?)([_-]?)%>`)
	ejsInclude = regexp.MustCompile(`^\s*include\s+([^\s(]\S*)\s*$`) // before version 3
	ejsAltered = regexp.MustCompile(`<[?$@#][=-]|\[[%?][=-]`)        // the usual other delimiters
	ejsBuffer  = regexp.MustCompile(`\b(__append|__output|__p|print)\b\s*[(.+=]`)
)

// lowerEJS reads EJS, and lodash's templates, which differ in the mark of the tag that escapes.
func lowerEJS(b *builder, escaping string) *ir.Func {
	s, next := &script{builder: b}, 0
	for _, m := range ejsTag.FindAllStringSubmatchIndex(b.source, -1) {
		s.moveTo(next, m[0])
		s.literal(b.source[next:m[0]])
		s.moveTo(m[0], m[1])
		if next = m[1]; m[2] < 0 {
			s.literal("<%")
			continue
		}
		mark, code := b.source[m[2]:m[3]], b.source[m[4]:m[5]]
		if m[6] < m[7] {
			next = len(b.source) - len(strings.TrimPrefix(strings.TrimPrefix(b.source[next:], "\r"), "\n"))
		}
		switch included := ejsInclude.FindStringSubmatch(code); {
		case mark == "#":
		case ejsBuffer.MatchString(code):
			return nil
		case included != nil:
			// It sees this template's variables too, which may hide those of the context.
			s.writeCall("print", "include("+s.quoted(strings.Trim(included[1], `"'`))+", $env.shadowed("+s.quoted(b.source)+", $context))", "false")
		case mark == "=" || mark == "-":
			s.writeCall("print", "("+ended(strings.TrimRight(code, "; \t\r\n"))+")", strconv.FormatBool(mark == escaping))
		default:
			s.emit(ended(code), ";")
		}
	}
	if strings.Contains(b.source[next:], "<%") || ejsAltered.MatchString(b.source) {
		return nil
	}
	s.literal(b.source[next:])
	return s.asJavaScript()
}
