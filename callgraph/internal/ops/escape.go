package ops

import (
	"fmt"
	"html"
	"strings"
	"sync"
	"text/template"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var escapeOps = []Op{
	mapping("html_escape(s, chars?, style?)", "with `chars`, by default `&<>\"'`, as entities. Style `\"python\"` writes `&quot;` and `&#x27;`, not `&#34;` and `&#39;`", htmlEscaping),
	{
		form: "html_unescape(s)", Sort: value.Text, doc: "with entities decoded",
		eval: onText(func(s string, _ arguments) (string, bool) { return html.UnescapeString(s), true }),
		rewrite: fixed(sync.OnceValue(func() *rewriting {
			return roughly(shape.Many(shape.Keep(anyChar), shape.Swap(like(`&[#[:alnum:]]+;?`), like(`.{0,2}`))))
		})),
	},
	mapping("js_escape(s, dialect?)", "for a script's string, as Go's templates or `\"django\"` write it", func(a arguments) *charMap {
		if a.is(1, "django") {
			return &charMap{apply: perChar(djangoScriptEscape), wide: `\\u202[89]`}
		}
		return &charMap{apply: template.JSEscapeString, wide: `\\u[[:xdigit:]]{4,6}`}
	}),
	mapping("sql_escape(s, dialect?)", "for a quoted SQL string: quotes doubled, or with backslashes in `\"mysql\"`", func(a arguments) *charMap {
		if a.is(1, "mysql") {
			return &charMap{apply: mysqlEscapes.Replace}
		}
		return &charMap{apply: prefixing(`'`, `'`)}
	}),
	{form: "shell_quote(s)", Sort: value.Text, doc: "as one word of a POSIX shell, like Python's `shlex.quote`", eval: onText(shellQuote), rewrite: fixed(shellQuoting)},
	{form: "shell_split(s)", Sort: value.List, doc: "the words of a command line, like Python's `shlex.split`", eval: shellSplit, image: func(a arguments) *shape.Shape {
		return shape.Over(a.shape(0).Alphabet()).Loose()
	}},
	quoting("quote(s, dialect)", "as a string literal of `\"go\"` or `\"python\"`", func(a arguments) bool { return a.is(1, "python") }),
	quoting("quote_go(x)", "Go's `%q`", func(arguments) bool { return false }),
	quoting("repr(x)", "Python's `repr`", func(arguments) bool { return true }),
	{
		form: "json_encode(x, html_safe?)", Sort: value.Text, doc: "as JSON; with `html_safe`, `<`, `>` and `&` are escaped too",
		eval: jsonEncode, image: jsonImage,
	},
}

// charMap is a function of text that works on each character alone.
type charMap struct {
	apply func(string) string
	wide  string // a pattern of what a character beyond ASCII may become, besides itself
	// narrows says that such a character never stays as it is.
	narrows bool
}

func (m *charMap) rule() shape.Rule {
	other := shape.Char(nonASCII)
	var rules []shape.Rule
	if !m.narrows {
		rules = append(rules, shape.Keep(other))
	}
	if m.wide != "" {
		rules = append(rules, shape.Swap(other, like(m.wide)))
	}
	return eachChar(m.apply, shape.Alt(rules...))
}

// mapping is an operation whose options choose a charMap; nil if they are wrong.
func mapping(form, doc string, choose func(arguments) *charMap) Op {
	return Op{
		form: form, Sort: value.Text, doc: doc,
		eval: onText(func(s string, a arguments) (string, bool) {
			if m := choose(a); m != nil {
				return m.apply(s), true
			}
			return "", false
		}),
		rewrite: func(a arguments) *rewriting {
			if m := choose(a); m != nil && a.settled(1) {
				return exactly(m.rule()).looseIf(m.wide != "")
			}
			return nil
		},
	}
}

func perChar(f func(rune) string) func(string) string {
	return func(s string) string {
		var out strings.Builder
		for _, r := range s {
			out.WriteString(f(r))
		}
		return out.String()
	}
}

func prefixing(chars, prefix string) func(string) string {
	return perChar(func(r rune) string { return pick(strings.ContainsRune(chars, r), prefix, "") + string(r) })
}

func htmlEscaping(a arguments) *charMap {
	chars, ok := a.textOr(1, `&<>"'`)
	if !ok {
		return nil
	}
	python := a.is(2, "python")
	entities := map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': pick(python, "&quot;", "&#34;"), '\'': pick(python, "&#x27;", "&#39;")}
	return &charMap{apply: perChar(func(r rune) string {
		if entity, ok := entities[r]; ok && strings.ContainsRune(chars, r) {
			return entity
		}
		return string(r)
	})}
}

func djangoScriptEscape(r rune) string {
	if r < ' ' || strings.ContainsRune("\\'\"><&=-;`\u2028\u2029", r) {
		return fmt.Sprintf(`\u%04X`, r)
	}
	return string(r)
}

var mysqlEscapes = strings.NewReplacer("\x00", `\0`, "\n", `\n`, "\r", `\r`, "\x1a", `\Z`, `\`, `\\`, `'`, `\'`, `"`, `\"`)
