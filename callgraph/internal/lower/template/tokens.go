package template

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

var (
	leadingName     = regexp.MustCompile(`^\d*[\pL_][\pL\pN_]*`) // in Django, a name may start with digits
	leadingString   = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`)
	leadingDigits   = regexp.MustCompile(`^\d+`)
	leadingNumber   = regexp.MustCompile(`^\d+(?:\.\d+)?`)
	leadingOperator = regexp.MustCompile(`(?s)^(?:[=!]==|[=!<>]=|\*\*|//|&&|\|\||.)`)

	comparisons = map[string]string{"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "in": "in"}
	unescaper   = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\r`, "\r", `\t`, "\t")
)

// maxTokens bounds a tag, and with it the depth of a chain of operators.
const maxTokens = 2000

// tokens is the content of one tag, as it is being parsed.
// After a mistake, it is failed and reads as empty.
type tokens struct {
	*builder
	rest   []string
	depth  int
	failed bool
}

func (b *builder) tokenize(content string) *tokens {
	t := &tokens{builder: b}
	for content = strings.TrimSpace(content); content != ""; {
		number := leadingNumber
		if len(t.rest) > 0 && t.rest[len(t.rest)-1] == "." {
			number = leadingDigits // rows.0.1 is two lookups
		}
		for _, pattern := range []*regexp.Regexp{leadingName, leadingString, number, leadingOperator} {
			if token := pattern.FindString(content); token != "" {
				t.rest, content = append(t.rest, cmp.Or(b.synonyms[token], token)), strings.TrimSpace(content[len(token):])
				break
			}
		}
	}
	if len(t.rest) > maxTokens {
		t.fail()
	}
	return t
}

func (t *tokens) more() bool { return len(t.rest) > 0 }

func (t *tokens) peek(ahead int) string {
	if ahead < len(t.rest) {
		return t.rest[ahead]
	}
	return ""
}

// take consumes the given run of tokens, if it comes next.
func (t *tokens) take(run ...string) bool {
	if len(t.rest) < len(run) || !slices.Equal(t.rest[:len(run)], run) {
		return false
	}
	t.rest = t.rest[len(run):]
	return true
}

func (t *tokens) expect(token string) {
	if !t.take(token) {
		t.fail()
	}
}

func (t *tokens) fail() ir.Expr {
	t.failed, t.rest = true, nil
	return lower.Nil(t.at)
}

func (t *tokens) word() string {
	word := t.peek(0)
	if !leadingName.MatchString(word) {
		t.fail()
	}
	t.take(word)
	return word
}

// words reads names with commas between them.
func (t *tokens) words() []string {
	words := []string{t.word()}
	for t.take(",") {
		words = append(words, t.word())
	}
	return words
}

// keyword reads the "name=" of a named argument, or gives "".
func (t *tokens) keyword() string {
	if name := t.peek(0); leadingName.MatchString(name) && t.take(name, "=") {
		return name
	}
	return ""
}

// literal reads a string, a number or a named constant, or gives nil.
func (t *tokens) literal() ir.Expr {
	token := t.peek(0)
	var literal ir.Expr
	switch whole, err := strconv.ParseInt(token, 10, 64); {
	case err == nil:
		literal = lower.Int(t.at, whole)
	case isNumber(token):
		number, _ := strconv.ParseFloat(token, 64)
		literal = &ir.Const{Span: t.at, Kind: ir.FloatConst, Float: number}
	case leadingString.MatchString(token):
		literal = t.text(unescaper.Replace(token[1 : len(token)-1]))
	case token == "True" || token == "False":
		literal = lower.Bool(t.at, token == "True")
	case token == "None":
		literal = lower.Nil(t.at)
	default:
		return nil
	}
	t.take(token)
	return literal
}

func isNumber(token string) bool { return token != "" && leadingNumber.FindString(token) == token }

// nested runs parse one level deeper.
func (t *tokens) nested(parse func() ir.Expr) ir.Expr {
	if t.depth == maxDepth {
		return t.fail()
	}
	t.depth++
	defer func() { t.depth-- }()
	return parse()
}

// chain reads operands with left-associative operators between them.
func (t *tokens) chain(operators map[string]string, operand func() ir.Expr) ir.Expr {
	x := operand()
	for op := operators[t.peek(0)]; op != ""; op = operators[t.peek(0)] {
		t.take(t.peek(0))
		x = lower.Binary(t.at, op, x, operand())
	}
	return x
}

// logic reads or, and, not and comparisons, which both dialects spell as Python does.
func (t *tokens) logic(operand func() ir.Expr) ir.Expr {
	var negation func() ir.Expr
	negation = func() ir.Expr {
		if t.take("not") {
			return lower.Not(t.nested(negation))
		}
		x := t.chain(comparisons, operand)
		if t.take("not", "in") {
			return lower.Not(lower.Binary(t.at, "in", x, operand()))
		}
		return x
	}
	return t.chain(map[string]string{"or": "or"}, func() ir.Expr { return t.chain(map[string]string{"and": "and"}, negation) })
}

// variable reads a name that the template bound, or else looks it up in the context.
func (b *builder) variable(name string) ir.Expr {
	if v := b.names[name]; v != nil {
		return b.read(v)
	}
	return b.ask("lookup", b.read(b.context), b.text(name))
}
