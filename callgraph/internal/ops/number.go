package ops

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var (
	plus  = arithmetic{ints: (*big.Int).Add, floats: func(x, y float64) float64 { return x + y }, monotone: true}
	minus = arithmetic{ints: (*big.Int).Sub, floats: func(x, y float64) float64 { return x - y }, monotone: true}
	times = arithmetic{ints: (*big.Int).Mul, floats: func(x, y float64) float64 { return x * y }, monotone: true}
)

var numberOps = []Op{
	plus.op("plus(a, b)", "`a + b`; on integers this and the next are not evaluated past 64 bits"),
	minus.op("sub(a, b)", "`a - b`"),
	times.op("mul(a, b)", "`a * b`, of numbers"),
	arithmetic{ints: nonZero((*big.Int).Quo), floats: func(x, y float64) float64 { return x / y }}.op("div(a, b)", "`a / b`, truncated if both are integers"),
	arithmetic{ints: nonZero(floorDiv), floats: func(x, y float64) float64 { return math.Floor(x / y) }}.op("floordiv(a, b)", "`a / b`, rounded down"),
	{form: "mod(a, b)", doc: "the remainder; not evaluated where its sign depends on the language", eval: arithmetic{ints: nonZero(remainder)}.eval, image: remainderImage},
	{form: "pow(a, b)", doc: "`a` to the power `b`", eval: arithmetic{ints: power, floats: math.Pow}.eval, image: anyNumber},
	{
		form: "neg(a)", doc: "`-a`",
		eval:  func(a arguments) (value.Const, bool) { return times.eval(withInteger(a, -1)) },
		image: func(a arguments) *shape.Shape { return times.image(withInteger(a, -1)) },
	},
	{form: "abs(a)", doc: "the absolute value", eval: absolute, image: arithmetic{}.image},
	{form: "min(a, b...)", doc: "the least", eval: extreme(-1), image: extremeImage(slices.Min)},
	{form: "max(a, b...)", doc: "the greatest", eval: extreme(+1), image: extremeImage(slices.Max)},
	{form: "bitand(a, b)", Sort: value.Int, doc: "`a & b`", eval: arithmetic{ints: (*big.Int).And}.eval, image: maskImage},
	{form: "bitor(a, b)", Sort: value.Int, doc: "bitwise or", eval: arithmetic{ints: (*big.Int).Or}.eval},
	{form: "bitxor(a, b)", Sort: value.Int, doc: "`a ^ b`", eval: arithmetic{ints: (*big.Int).Xor}.eval},
	{form: "bitnot(a)", Sort: value.Int, doc: "`-a - 1`", eval: func(a arguments) (value.Const, bool) { n, ok := a.integer(0); return integer(^n), ok }},
	{form: "shl(a, b)", Sort: value.Int, doc: "`a << b`", eval: arithmetic{ints: shift((*big.Int).Lsh)}.eval},
	{form: "shr(a, b)", Sort: value.Int, doc: "`a >> b`", eval: arithmetic{ints: shift((*big.Int).Rsh)}.eval},
	{form: "to_int(x, base?)", Sort: value.Int, doc: "a text parsed, or a number truncated; base 0 reads a prefix", eval: toInt, image: toIntImage},
	{form: "to_float(x)", Sort: value.Float, doc: "a text parsed, or a number converted", eval: toFloat},
	{form: "wrap(x, bits)", Sort: value.Int, doc: "`x` cut to an integer type; `bits` is negative if that is signed", eval: wrap, image: wrapImage},
	{form: "number(x...)", doc: "some number computed from `x`", image: anyNumber},
	{form: "number_text(x)", Sort: value.Text, doc: "`%d`: the digits of a number", eval: numberText, image: numberTextImage},
	{form: "format_number(x)", Sort: value.Text, doc: "a number in some base, width or precision", image: always(formattedNumber)},
	{
		form: "format_go(x)", Sort: value.Text, doc: "Go's `%f` and the like: the same for a number, but a text is printed as it is",
		image: func(a arguments) *shape.Shape {
			// The wrong verb for a number gives %!f(int=1).
			return pick(a.sort(0) == value.Int || a.sort(0) == value.Float, like(formattedNumber+`|(U\+|%!\w\([\w.]+=)[-+ .\w]+\)?`).Loose(), nil)
		},
	},
}

const formattedNumber = `[-+ (),._%\dA-Fa-fxXoOpP]*|[-+ 0(]*(?i:inf|infinity|nan|true|false|null)[ %)]*`

// toInt is as lenient as the most lenient language: is_int says what each accepts.
func toInt(a arguments) (value.Const, bool) {
	if n, ok := a.integer(0); ok {
		return integer(n), true
	}
	if f, ok := a.float(0); ok {
		return integer(int64(f)), math.Abs(f) < math.MaxInt64
	}
	s, ok := a.text(0)
	base, known := a.integerOr(1, 10)
	if s = strings.TrimFunc(s, unicode.IsSpace); base != 0 && like(`[-+]?[[:alnum:]]+(_[[:alnum:]]+)*`).Has(s) {
		s = strings.ReplaceAll(s, "_", "")
	}
	n, err := strconv.ParseInt(s, int(base), 64)
	return integer(n), ok && known && err == nil
}

func toIntImage(a arguments) *shape.Shape {
	base, _ := a.integerOr(1, 10)
	switch s := a.shape(0); {
	case base == 10 && s.SubsetOf(shape.Integers):
		return s
	case !s.Alphabet().Has('-'):
		return shape.Between(0, math.MaxInt64).Loose()
	}
	return nil
}

func toFloat(a arguments) (value.Const, bool) {
	if s, ok := a.text(0); ok {
		f, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
		return float(f), err == nil
	}
	f, ok := a.float(0)
	return float(f), ok
}

func wrap(a arguments) (value.Const, bool) {
	n, ok := a.integer(0)
	switch bits, _ := a.integer(1); {
	case bits < 0 && bits >= -64:
		return integer(n << (64 + bits) >> (64 + bits)), ok
	case bits > 0 && bits <= 64:
		n = int64(uint64(n) << (64 - bits) >> (64 - bits))
		return integer(n), ok && n >= 0
	}
	return declined()
}

func wrapImage(a arguments) *shape.Shape {
	lo, hi := int64(0), int64(math.MaxInt64)
	switch bits, _ := a.integer(1); {
	case bits < 0 && bits >= -64:
		lo, hi = math.MinInt64>>(64+bits), math.MaxInt64>>(64+bits)
	case bits > 0 && bits < 64:
		hi = math.MaxInt64 >> (63 - bits)
	case bits != 64:
		return nil
	}
	if x := a.bounds(0); a.sort(0) == value.Int && x[0] >= lo && x[1] <= hi && !isUnbounded(x[1]) {
		return shape.Intersect(a.shape(0), shape.Integers)
	}
	return shape.Between(lo, hi).Loose()
}

func numberText(a arguments) (value.Const, bool) {
	n, ok := a.integer(0)
	return text(strconv.FormatInt(n, 10)), ok
}

func numberTextImage(a arguments) *shape.Shape {
	return shape.Intersect(shape.Integers, pick(a.sort(0) == value.Int, a.shape(0), anything))
}
