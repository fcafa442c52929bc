package template

import (
	"regexp"
	"strconv"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

var (
	thymeleafSimple       = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|\|[^|]*\||[$*#@~]\{`)
	thymeleafSubstituted  = regexp.MustCompile(`[$*#]\{`)
	thymeleafPreprocessed = regexp.MustCompile(`__(.+?)__`)
	thymeleafOperand      = regexp.MustCompile(`^\s*(?:['|(]|[$*#@]\{)`)
)

// standard reads a standard expression: simple ones, such as ${a} and @{/b}, with operators between them.
func (t *thymeleaf) standard(text string) ir.Expr {
	defer func() { t.depth-- }()
	if t.depth++; t.depth > maxDepth {
		return t.unreadable("an expression")
	}
	if early := thymeleafPreprocessed.FindAllStringSubmatch(text, -1); early != nil {
		code := lower.Collection(t.at, ir.List)
		for _, m := range early {
			code.Items = append(code.Items, ir.Item{Value: t.standard(m[1])})
		}
		return t.ask("preprocessed", code, t.read(t.context))
	}
	var outer strings.Builder
	simple := map[string]ir.Expr{}
	for m := thymeleafSimple.FindStringIndex(text); m != nil; m = thymeleafSimple.FindStringIndex(text) {
		name, token, rest := "_"+strconv.Itoa(len(simple)), text[m[0]:m[1]], text[m[1]:]
		switch token[0] {
		case '\'':
			name = token
		case '|':
			simple[name] = t.substituted(token[1 : len(token)-1])
		default:
			inner, after := bracketed(text[m[1]-1:])
			simple[name], rest = t.simple(token[0], inner), after
		}
		outer.WriteString(text[:m[0]] + " " + name + " ")
		text = rest
	}
	return t.expressionIn(outer.String()+text, false, func(word string) ir.Expr {
		if x := simple[word]; x != nil {
			return x
		}
		return t.text(word)
	})
}

func (t *thymeleaf) substituted(text string) ir.Expr {
	parts := lower.Collection(t.at, ir.List)
	for m := thymeleafSubstituted.FindStringIndex(text); m != nil; m = thymeleafSubstituted.FindStringIndex(text) {
		inner, rest := bracketed(text[m[1]-1:])
		parts.Items = append(parts.Items, ir.Item{Value: t.text(text[:m[0]])}, ir.Item{Value: t.simple(text[m[0]], inner)})
		text = rest
	}
	parts.Items = append(parts.Items, ir.Item{Value: t.text(text)})
	return t.ask("joined", parts)
}

// simple reads what stands in the braces after a mark.
func (t *thymeleaf) simple(mark byte, inner string) ir.Expr {
	if mark == '$' || mark == '*' {
		return t.expressionIn(inner, false, func(word string) ir.Expr {
			return t.ask(map[byte]string{'$': "lookup", '*': "selection"}[mark], t.read(t.context), t.text(word))
		})
	}
	opening := scanCode(inner, func(i int) bool { return inner[i] == '(' && strings.TrimSpace(inner[:i]) != "" })
	list, rest := bracketed(inner[opening:])
	if strings.TrimSpace(rest) != "" {
		return t.unreadable("an expression")
	}
	head, args := inner[:opening], t.arguments(list)
	switch mark {
	case '#':
		return t.ask("message", t.operand(head), args)
	case '@':
		return t.ask("link", t.operand(head), args)
	}
	file, selector, _ := strings.Cut(head, "::")
	return t.ask("fragment", t.operand(file), t.operand(selector), args)
}

// operand reads a path or a name, which is literal unless it starts like an expression.
func (t *thymeleaf) operand(text string) ir.Expr {
	if thymeleafOperand.MatchString(text) {
		return t.standard(text)
	}
	return t.text(strings.TrimSpace(text))
}

// arguments gives a pair of name and value for each. A name that is not given is empty.
func (t *thymeleaf) arguments(list string) ir.Expr {
	pairs := lower.Collection(t.at, ir.List)
	for _, argument := range splitList(list) {
		name, value, named := strings.Cut(argument, "=")
		if name = strings.TrimSpace(name); !named || strings.ContainsAny(name, "{'|(") {
			name, value = "", argument
		}
		pairs.Items = append(pairs.Items, ir.Item{Value: lower.Collection(t.at, ir.List, t.text(name), t.standard(value))})
	}
	return pairs
}

// splitList cuts text at each comma that is outside brackets and strings.
func splitList(text string) (items []string) {
	for strings.TrimSpace(text) != "" {
		end := scanCode(text, func(i int) bool { return text[i] == ',' })
		items, text = append(items, text[:end]), text[min(end+1, len(text)):]
	}
	return items
}
