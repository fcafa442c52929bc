package bounds

import (
	"math/big"
	"slices"

	"assay/callgraph/internal/linear"
	"assay/callgraph/internal/value"
)

// quotient records that result is dividend / divisor, of numbers that are not negative.
type quotient struct{ result, dividend, divisor linear.Form }

// compute applies an operation, and wraps it as the operator that the project wrote does.
func (s *solver) compute(w world, v *value.Value) (numbers []number) {
	switch v.Name {
	case "wrap":
		bits, _ := v.Args[1].AsInt()
		return s.readAs(w, v.Args[0], width(bits))
	case "to_float":
		return s.read(w, v.Args[0])
	case "to_int":
		for _, n := range s.read(w, v.Args[0]) {
			numbers = append(numbers, bounded(n.world, v.ID, n.bounds())...)
		}
		return numbers
	case "neg", "abs", "bitnot":
		for _, n := range s.read(w, v.Args[0]) {
			numbers = append(numbers, s.unary(v.Name, n)...)
		}
	default:
		for _, p := range s.operands(w, v) {
			if v.Name == "div" && v.Sort != value.Int {
				numbers = append(numbers, fraction(v.ID, p)...)
			} else {
				numbers = append(numbers, s.binary(v.Name, v.ID, p)...)
			}
		}
	}
	if e := s.operatorAt(v.At); e != nil && (v.Sort != value.Float || !s.traits.Static) {
		return s.wrapAll(numbers, v.ID, s.widthOf(v.At.Func, e))
	}
	return numbers
}

func (s *solver) unary(op string, n number) []number {
	negated := linear.Int(0).Minus(n.Form)
	switch op {
	case "abs":
		return extreme(pair{n.world, n.Form, negated}, true)
	case "bitnot":
		negated = negated.Minus(linear.Int(1))
	}
	return []number{{n.world, negated}}
}

// binary computes without wrapping.
func (s *solver) binary(op string, id value.ID, p pair) []number {
	switch op {
	case "add", "plus":
		return []number{{p.world, p.x.Plus(p.y)}}
	case "sub":
		return []number{{p.world, p.x.Minus(p.y)}}
	case "min", "max":
		return extreme(p, op == "max")
	case "mul":
		return product(id, p)
	case "shl", "shr":
		return s.shift(op, id, p)
	case "div", "floordiv":
		return divide(id, p, op == "floordiv")
	case "pow":
		return power(id, p)
	case "mod":
		return s.remainder(id, p)
	}
	return bitsOf(op, id, p)
}

func power(id value.ID, p pair) []number {
	x, y := p.Bounds(p.x), p.Bounds(p.y)
	if x.IsEmpty() || y.IsEmpty() || x.Lo.Sign() <= 0 || !y.Within(linear.Between(0, 64)) {
		return bounded(p.world, id, linear.All)
	}
	return bounded(p.world, id, corners(x, y, func(z, x, y *big.Int) *big.Int { return z.Exp(x, y, nil) }))
}

func extreme(p pair, greatest bool) (cases []number) {
	for _, order := range [][2]linear.Form{{p.x, p.y}, {p.y, p.x}} {
		n := number{p.world, order[0]}
		if greatest {
			n.Form = order[1]
		}
		if system, ok := p.AtMost(order[0], order[1]); ok {
			n.System = system
			cases = append(cases, n)
		}
	}
	return cases
}

func corners(x, y linear.Range, op func(z, x, y *big.Int) *big.Int) linear.Range {
	at := func(x, y *big.Int) *big.Int { return op(new(big.Int), x, y) }
	return linear.Span(at(x.Lo, y.Lo), at(x.Lo, y.Hi), at(x.Hi, y.Lo), at(x.Hi, y.Hi))
}

func product(id value.ID, p pair) []number {
	x, y := p.Bounds(p.x), p.Bounds(p.y)
	switch {
	case x.IsEmpty() || y.IsEmpty():
		return nil
	case x.IsPoint():
		return []number{{p.world, p.y.Times(x.Lo)}}
	case y.IsPoint():
		return []number{{p.world, p.x.Times(y.Lo)}}
	}
	r := corners(x, y, (*big.Int).Mul)
	// The usual guard: x <= limit / y.
	for _, q := range p.quotients {
		if q.divisor.Equal(p.y) && p.Bounds(p.x.Minus(q.result)).Hi.Sign() <= 0 || q.divisor.Equal(p.x) && p.Bounds(p.y.Minus(q.result)).Hi.Sign() <= 0 {
			r = r.Meet(linear.Range{Lo: r.Lo, Hi: p.Bounds(q.dividend).Hi})
		}
	}
	return bounded(p.world, id, r)
}

func (s *solver) shift(op string, id value.ID, p pair) []number {
	by := p.Bounds(p.y)
	if !by.Within(linear.Between(0, 63)) || by.IsEmpty() {
		if x := p.Bounds(p.x); op == "shr" {
			return bounded(p.world, id, x.Hull(linear.Between(0, 0)))
		}
		return bounded(p.world, id, linear.All)
	}
	for _, factor := range bounded(p.world, id.WithText("factor"), linear.Span(linear.Power(int(by.Lo.Int64())), linear.Power(int(by.Hi.Int64())))) {
		if p.world, p.y = factor.world, factor.Form; op == "shl" {
			return product(id, p)
		}
	}
	return divide(id, p, true)
}

// magnitude holds every number that is no further from zero than one of r, and on the same side.
func magnitude(r linear.Range) linear.Range { return r.Hull(linear.Between(0, 0)) }

func mirrored(r linear.Range) linear.Range {
	return r.Hull(linear.Span(new(big.Int).Neg(r.Lo), new(big.Int).Neg(r.Hi)))
}

func fraction(id value.ID, p pair) []number {
	if p.Bounds(p.y).Lo.Sign() > 0 {
		return bounded(p.world, id, magnitude(p.Bounds(p.x)))
	}
	return bounded(p.world, id, linear.All)
}

func divide(id value.ID, p pair, down bool) (numbers []number) {
	x, y := p.Bounds(p.x), p.Bounds(p.y)
	if y.Lo.Sign() == 0 { // a division by zero gives nothing
		y.Lo = big.NewInt(1)
	}
	switch {
	case x.IsEmpty() || y.IsEmpty():
		return nil
	case y.Lo.Sign() < 0:
		return bounded(p.world, id, mirrored(x))
	case down:
		numbers = bounded(p.world, id, corners(x, y, (*big.Int).Div))
	default:
		numbers = bounded(p.world, id, corners(x, y, (*big.Int).Quo))
	}
	for i, n := range numbers {
		if x.Lo.Sign() >= 0 {
			n.quotients = append(slices.Clip(n.quotients), quotient{n.Form, p.x, p.y})
			n.System, _ = n.AtMost(n.Times(y.Lo), p.x)
			n.System, _ = n.AtMost(p.x, n.Plus(linear.Int(1)).Times(y.Hi))
			numbers[i] = n
		}
	}
	return numbers
}

func (s *solver) remainder(id value.ID, p pair) (numbers []number) {
	x, y := p.Bounds(p.x), p.Bounds(p.y)
	floored := !s.traits.Static && !s.traits.Doubles // the remainder has the divisor's sign
	switch {
	case x.IsEmpty() || y.IsEmpty():
		return nil
	case y.Lo.Sign() < 0:
		return bounded(p.world, id, mirrored(y))
	case x.IsPoint() && y.IsPoint() && y.Lo.Sign() > 0 && floored:
		return []number{{p.world, linear.Of(new(big.Int).Mod(x.Lo, y.Lo))}}
	case x.IsPoint() && y.IsPoint() && y.Lo.Sign() > 0:
		return []number{{p.world, linear.Of(new(big.Int).Rem(x.Lo, y.Lo))}}
	case floored:
		x = y
	}
	for _, n := range bounded(p.world, id, magnitude(x)) {
		var step int64
		if s.traits.Static || floored {
			step = 1
		}
		limit := p.y.Minus(linear.Int(step))
		n.System, _ = n.AtMost(n.Form, limit)
		n.System, _ = n.AtMost(linear.Int(0).Minus(limit), n.Form)
		numbers = append(numbers, n)
	}
	return numbers
}

var bitOperations = map[string]func(z, x, y *big.Int) *big.Int{"bitand": (*big.Int).And, "bitor": (*big.Int).Or, "bitxor": (*big.Int).Xor}

func bitsOf(op string, id value.ID, p pair) []number {
	x, y := p.Bounds(p.x), p.Bounds(p.y)
	switch {
	case x.IsEmpty() || y.IsEmpty():
		return nil
	case x.IsPoint() && y.IsPoint():
		return []number{{p.world, linear.Of(bitOperations[op](new(big.Int), x.Lo, y.Lo))}}
	case op != "bitand" && y.IsPoint() && y.Lo.Sign() == 0:
		return []number{{p.world, p.x}}
	}
	both := x.Hull(y)
	r := width(-1 - max(both.Lo.BitLen(), both.Hi.BitLen())).values()
	for _, operand := range []linear.Range{x, y} {
		if op == "bitand" && operand.Lo.Sign() >= 0 {
			r = r.Meet(magnitude(operand))
		}
	}
	if both.Lo.Sign() >= 0 {
		r.Lo = new(big.Int)
	}
	return bounded(p.world, id, r)
}
