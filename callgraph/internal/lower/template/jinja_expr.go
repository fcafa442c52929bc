package template

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

var (
	sums     = map[string]string{"+": "add", "-": "sub"}
	products = map[string]string{"*": "mul", "/": "div", "//": "floordiv", "%": "mod"}
	powers   = map[string]string{"**": "pow"}
)

// value reads an expression, or a tuple of them.
func (j *jinja) value(t *tokens) ir.Expr {
	first := j.expression(t)
	if t.peek(0) != "," {
		return first
	}
	elements := []ir.Expr{first}
	for t.take(",") && t.more() && t.peek(0) != ")" {
		elements = append(elements, j.expression(t))
	}
	return lower.Collection(j.at, ir.Tuple, elements...)
}

func (j *jinja) expression(t *tokens) ir.Expr {
	return t.nested(func() ir.Expr {
		x := j.condition(t)
		if !t.take("if") {
			return x
		}
		test, otherwise := j.condition(t), ir.Expr(j.ask("undefined"))
		if t.take("else") {
			otherwise = j.expression(t)
		}
		return j.cond(test, x, otherwise)
	})
}

// condition reads an expression that has no inline if.
func (j *jinja) condition(t *tokens) ir.Expr {
	power := func() ir.Expr { return t.chain(powers, func() ir.Expr { return j.filters(t, j.unary(t)) }) }
	joined := func() ir.Expr {
		x := t.chain(products, power)
		for t.take("~") {
			x = j.ask("join", x, t.chain(products, power))
		}
		return x
	}
	return t.logic(func() ir.Expr { return t.chain(sums, joined) })
}

func (j *jinja) unary(t *tokens) ir.Expr {
	if t.take("-") {
		return &ir.Unary{Span: j.at, Op: "neg", X: t.nested(func() ir.Expr { return j.unary(t) })}
	}
	t.take("+")
	x := j.primary(t)
	for {
		switch {
		case t.take("."):
			if isNumber(t.peek(0)) {
				x = j.ask("item", x, t.literal())
			} else {
				x = j.ask("member", x, j.text(t.word()))
			}
		case t.take("["):
			x = j.subscript(t, x)
		case t.take("("):
			x = &ir.Call{Span: j.at, Fn: x, Args: j.arguments(t)}
		default:
			return x
		}
	}
}

func (j *jinja) primary(t *tokens) ir.Expr {
	if literal := t.literal(); literal != nil {
		return literal
	}
	switch {
	case t.take("true"):
		return lower.Bool(j.at, true)
	case t.take("false"):
		return lower.Bool(j.at, false)
	case t.take("none"):
		return lower.Nil(j.at)
	case t.take("(", ")"):
		return lower.Collection(j.at, ir.Tuple)
	case t.take("("):
		defer t.expect(")")
		return j.value(t)
	case t.take("["):
		list := lower.Collection(j.at, ir.List)
		j.separated(t, "]", func() { list.Items = append(list.Items, ir.Item{Value: j.expression(t)}) })
		return list
	case t.take("{"):
		dict := lower.Collection(j.at, ir.Map)
		j.separated(t, "}", func() {
			key := j.expression(t)
			t.expect(":")
			dict.Items = append(dict.Items, ir.Item{Key: key, Value: j.expression(t)})
		})
		return dict
	}
	return j.variable(t.word())
}

// separated reads elements with commas between them, up to the closing token.
func (j *jinja) separated(t *tokens, closing string, element func()) {
	for more := true; more && t.more() && t.peek(0) != closing; more = t.take(",") {
		element()
	}
	t.expect(closing)
}

func (j *jinja) subscript(t *tokens, x ir.Expr) ir.Expr {
	defer t.expect("]")
	bound := func() ir.Expr {
		if t.peek(0) == ":" || t.peek(0) == "]" {
			return nil
		}
		return j.expression(t)
	}
	low := bound()
	switch {
	case t.take(":"):
		return &ir.Slice{Span: j.at, X: x, Low: low, High: bound()}
	case low == nil:
		return t.fail()
	}
	return j.ask("item", x, low)
}

func (j *jinja) arguments(t *tokens) (args []ir.Arg) {
	j.separated(t, ")", func() {
		arg := ir.Arg{Name: t.keyword()}
		if t.take("*") {
			arg.Spread = ir.SpreadList
		} else if t.take("**") {
			arg.Spread = ir.SpreadMap
		}
		arg.Value = j.expression(t)
		args = append(args, arg)
	})
	return args
}

// filters applies the filters and tests that follow x.
func (j *jinja) filters(t *tokens, x ir.Expr) ir.Expr {
	for {
		switch {
		case t.take("|"):
			x = j.filterCall(t, x)
		case t.take("is", "not"):
			x = lower.Not(j.test(t, x))
		case t.take("is"):
			x = j.test(t, x)
		default:
			return x
		}
	}
}

func (j *jinja) filterCall(t *tokens, x ir.Expr) ir.Expr {
	name := t.word()
	if t.take("(") {
		return j.filter(name, x, j.arguments(t)...)
	}
	return j.filter(name, x)
}

func (j *jinja) test(t *tokens, x ir.Expr) ir.Expr {
	call := j.ask("test", j.text(t.word()), x)
	next := t.peek(0)
	startsValue := leadingName.MatchString(next) || isNumber(next) || leadingString.MatchString(next) || next == "["
	switch {
	case t.take("("):
		call.Args = append(call.Args, j.arguments(t)...)
	case startsValue && !slices.Contains([]string{"and", "or", "else", "if", "is", "recursive"}, next):
		call.Args = append(call.Args, ir.Arg{Value: j.unary(t)})
	}
	return call
}
