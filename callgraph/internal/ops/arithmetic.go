package ops

import (
	"math"
	"math/big"
	"slices"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// arithmetic is an operation on two numbers.
type arithmetic struct {
	ints   func(result, x, y *big.Int) *big.Int // nil if it fails
	floats func(x, y float64) float64
	// monotone says that its extremes lie at the extremes of its operands.
	monotone bool
}

func (r arithmetic) op(form, doc string) Op {
	return Op{form: form, doc: doc, eval: r.eval, image: r.image}
}

func (r arithmetic) onInts(x, y int64) (int64, bool) {
	if n := r.ints(new(big.Int), big.NewInt(x), big.NewInt(y)); n != nil && n.IsInt64() {
		return n.Int64(), true
	}
	return 0, false
}

func (r arithmetic) eval(a arguments) (value.Const, bool) {
	if x, ok := a.integer(0); ok {
		if y, ok := a.integer(1); ok {
			n, ok := r.onInts(x, y)
			return integer(n), ok
		}
	}
	x, xOK := a.float(0)
	y, yOK := a.float(1)
	if !xOK || !yOK || r.floats == nil {
		return declined()
	}
	f := r.floats(x, y)
	return float(f), !math.IsInf(f, 0) && !math.IsNaN(f)
}

// image gives up the bounds of an unbounded operand, which may overflow.
func (r arithmetic) image(a arguments) *shape.Shape {
	if !a.allIntegers() {
		return anyNumber(a)
	}
	if !r.monotone {
		return shape.Integers.Loose()
	}
	var corners []int64
	for _, x := range a.bounds(0) {
		for _, y := range a.bounds(1) {
			n, ok := r.onInts(x, y)
			if !ok || isUnbounded(x) || isUnbounded(y) {
				return shape.Integers.Loose()
			}
			corners = append(corners, n)
		}
	}
	return shape.Between(slices.Min(corners), slices.Max(corners)).Loose()
}

func isUnbounded(n int64) bool { return n == math.MinInt64 || n == math.MaxInt64 }

func (a arguments) allIntegers() bool {
	for i := range a {
		if a.sort(i) != value.Int {
			return false
		}
	}
	return true
}

// bounds returns the least and the greatest value of an integer argument.
func (a arguments) bounds(i int) [2]int64 {
	if n, ok := a.integer(i); ok {
		return [2]int64{n, n}
	}
	if lo, hi, ok := a.shape(i).Interval(); ok && a.sort(i) == value.Int {
		return [2]int64{lo, hi}
	}
	return [2]int64{math.MinInt64, math.MaxInt64}
}

func anyNumber(arguments) *shape.Shape { return OfSort(value.Float).Loose() }

func withInteger(a arguments, n int64) arguments { return arguments{a[0], {Const: new(integer(n))}} }

func nonZero(f func(z, x, y *big.Int) *big.Int) func(z, x, y *big.Int) *big.Int {
	return func(z, x, y *big.Int) *big.Int {
		if y.Sign() == 0 {
			return nil
		}
		return f(z, x, y)
	}
}

func floorDiv(z, x, y *big.Int) *big.Int {
	if _, left := z.QuoRem(x, y, new(big.Int)); left.Sign()*y.Sign() < 0 {
		z.Sub(z, big.NewInt(1))
	}
	return z
}

func remainder(z, x, y *big.Int) *big.Int { return pick(z.Rem(x, y).Sign()*y.Sign() < 0, nil, z) }

func remainderImage(a arguments) *shape.Shape {
	if divisor := a.bounds(1); a.allIntegers() && divisor[0] >= 0 && !isUnbounded(divisor[1]) {
		return shape.Between(pick(a.bounds(0)[0] >= 0, 0, 1-divisor[1]), divisor[1]-1).Loose()
	}
	return arithmetic{}.image(a)
}

func isSmall(n *big.Int) bool { return n.Sign() >= 0 && n.Cmp(big.NewInt(64)) < 0 }

func power(z, x, y *big.Int) *big.Int {
	if !isSmall(y) {
		return nil
	}
	return z.Exp(x, y, nil)
}

func shift(f func(z, x *big.Int, n uint) *big.Int) func(z, x, y *big.Int) *big.Int {
	return func(z, x, y *big.Int) *big.Int {
		if !isSmall(y) {
			return nil
		}
		return f(z, x, uint(y.Uint64()))
	}
}

func maskImage(a arguments) *shape.Shape {
	for i := range a {
		if mask := a.bounds(i); mask[0] >= 0 {
			return shape.Between(0, mask[1]).Loose()
		}
	}
	return nil
}

func absolute(a arguments) (value.Const, bool) {
	f, _ := a.float(0)
	return times.eval(withInteger(a, pick[int64](f < 0, -1, 1)))
}

func extreme(wanted int) evaluator {
	return func(a arguments) (value.Const, bool) {
		best := a[0]
		for _, arg := range a {
			order, ok := compare(arguments{arg, best})
			if !ok {
				return declined()
			}
			best = pick(order == wanted, arg, best)
		}
		return *best.Const, len(a) > 1 || best.Sort != value.Text
	}
}

func extremeImage(of func([]int64) int64) func(arguments) *shape.Shape {
	return func(a arguments) *shape.Shape {
		if !a.allIntegers() {
			return shape.Union(anyArgument(a), element(a)).Loose()
		}
		var los, his []int64
		for i := range a {
			los, his = append(los, a.bounds(i)[0]), append(his, a.bounds(i)[1])
		}
		return shape.Between(of(los), of(his)).Loose()
	}
}
