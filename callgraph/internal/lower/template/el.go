package template

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// el reads what the expression languages of JSP, Spring and Thymeleaf have in common.
type el struct {
	*tokens
	// name gives the meaning of a word that is no literal.
	name func(word string) ir.Expr
	// functions allows prefix:name(arguments).
	functions bool
}

var (
	elSynonyms = map[string]string{
		"&&": "and", "||": "or", "!": "not", "eq": "==", "ne": "!=", "neq": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "div": "/", "mod": "%",
	}
	// elLevels are the binary operators, the loosest first.
	elLevels = [][]string{{"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}
)

// expressionIn reads all of text, or else gives what is unreadable.
func (b *builder) expressionIn(text string, functions bool, name func(string) ir.Expr) ir.Expr {
	e := el{b.tokenize(text), name, functions}
	if x := e.expression(); !e.failed && !e.more() {
		return x
	}
	return b.unreadable("an expression")
}

func (e el) expression() ir.Expr {
	return e.nested(func() ir.Expr {
		x := e.binary(0)
		switch {
		case e.accept("?", ":"):
			return e.ask("either", x, e.expression())
		case !e.accept("?"):
			return x
		}
		then, otherwise := e.expression(), ir.Expr(lower.Nil(e.at))
		if e.accept(":") {
			otherwise = e.expression()
		}
		return e.cond(e.ask("truth", x), then, otherwise)
	})
}

// accept is take for operators, which have several spellings. Those are names too, after a dot.
func (e el) accept(run ...string) bool {
	if len(run) == 1 && elSynonyms[e.peek(0)] == run[0] {
		return e.take(e.peek(0))
	}
	return e.take(run...)
}

func (e el) binary(level int) ir.Expr {
	if level == len(elLevels) {
		return e.unary()
	}
	x := e.binary(level + 1)
	for more := true; more; {
		more = false
		for _, op := range elLevels[level] {
			if !e.accept(op) {
				continue
			}
			if more = true; op == "and" || op == "or" {
				x = lower.Binary(e.at, op, e.ask("truth", x), e.ask("truth", e.binary(level+1)))
			} else {
				x = e.ask("operate", e.text(op), x, e.binary(level+1))
			}
		}
	}
	return x
}

func (e el) unary() ir.Expr {
	switch {
	case e.accept("not"):
		return lower.Not(e.ask("truth", e.nested(e.unary)))
	case e.functions && e.take("empty"):
		return e.ask("empty", e.nested(e.unary))
	case e.take("-"):
		return e.ask("operate", e.text("-"), lower.Int(e.at, 0), e.nested(e.unary))
	}
	for x := e.primary(); ; {
		switch {
		case e.take("."), e.take("?", "."):
			if name := e.word(); e.take("(") {
				x = e.ask("invoke", x, e.text(name), e.arguments())
			} else {
				x = e.ask("member", x, e.text(name))
			}
		case e.take("["):
			x = e.ask("member", x, e.expression())
			e.expect("]")
		default:
			return x
		}
	}
}

func (e el) primary() ir.Expr {
	if token := e.peek(0); isNumber(token) || leadingString.MatchString(token) {
		return e.literal()
	}
	switch {
	case e.take("true"):
		return lower.Bool(e.at, true)
	case e.take("false"):
		return lower.Bool(e.at, false)
	case e.take("null"):
		return lower.Nil(e.at)
	case e.take("("):
		defer e.expect(")")
		return e.expression()
	case e.take("#"):
		return e.name("#" + e.word())
	case e.functions && e.peek(1) == ":" && e.peek(3) == "(":
		name := strings.Join(e.rest[:3], "")
		e.rest = e.rest[4:]
		return e.ask("function", e.text(name), e.arguments())
	}
	return e.name(e.word())
}

// arguments reads a list, up to its closing bracket.
func (e el) arguments() ir.Expr {
	args := lower.Collection(e.at, ir.List)
	for more := e.peek(0) != ")"; more; more = e.take(",") {
		args.Items = append(args.Items, ir.Item{Value: e.expression()})
	}
	e.expect(")")
	return args
}
