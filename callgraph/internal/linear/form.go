// Package linear bounds sums of unknown numbers under linear inequalities.
package linear

import (
	"maps"
	"math/big"
	"slices"
)

// Var names an unknown number.
type Var uint64

// Form is a constant plus multiples of unknowns. It is immutable.
type Form struct {
	factors  map[Var]*big.Int
	constant *big.Int
}

// Of returns a constant.
func Of(n *big.Int) Form { return Form{constant: n} }

// Int returns a small constant.
func Int(n int64) Form { return Of(big.NewInt(n)) }

// Unknown returns the form that is v alone.
func Unknown(v Var) Form { return Form{map[Var]*big.Int{v: big.NewInt(1)}, new(big.Int)} }

// Constant returns the value of a form that has no unknowns.
func (f Form) Constant() (*big.Int, bool) { return f.constant, len(f.factors) == 0 }

// Plus returns f + g.
func (f Form) Plus(g Form) Form {
	sum := Form{map[Var]*big.Int{}, new(big.Int).Add(f.constant, g.constant)}
	maps.Copy(sum.factors, f.factors)
	for v, factor := range g.factors {
		if other := sum.factors[v]; other != nil {
			factor = new(big.Int).Add(factor, other)
		}
		if sum.factors[v] = factor; factor.Sign() == 0 {
			delete(sum.factors, v)
		}
	}
	return sum
}

// Minus returns f - g.
func (f Form) Minus(g Form) Form { return f.Plus(g.Times(big.NewInt(-1))) }

// Times returns n * f.
func (f Form) Times(n *big.Int) Form {
	if n.Sign() == 0 {
		return Int(0)
	}
	return f.mapped(func(x *big.Int) *big.Int { return new(big.Int).Mul(x, n) })
}

// Equal reports whether two forms are the same sum.
func (f Form) Equal(g Form) bool {
	n, constant := f.Minus(g).Constant()
	return constant && n.Sign() == 0
}

func (f Form) mapped(change func(*big.Int) *big.Int) Form {
	result := Form{make(map[Var]*big.Int, len(f.factors)), change(f.constant)}
	for v, factor := range f.factors {
		result.factors[v] = change(factor)
	}
	return result
}

func (f Form) vars() []Var { return slices.Sorted(maps.Keys(f.factors)) }

// parallel reports whether two forms differ in their constants alone.
func (f Form) parallel(g Form) bool {
	return maps.EqualFunc(f.factors, g.factors, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// Range is the numbers from Lo to Hi. It is empty if Lo is above Hi.
type Range struct{ Lo, Hi *big.Int }

// All stands for no bounds: it reaches as far as a double does.
var All = Range{new(big.Int).Neg(Power(1024)), Power(1024)}

// None is the empty range.
var None = Range{All.Hi, All.Lo}

// Power returns 2 to the power n.
func Power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Between returns the range from lo to hi.
func Between(lo, hi int64) Range { return Range{big.NewInt(lo), big.NewInt(hi)} }

// Span returns the least range that holds the numbers.
func Span(numbers ...*big.Int) Range {
	return Range{slices.MinFunc(numbers, (*big.Int).Cmp), slices.MaxFunc(numbers, (*big.Int).Cmp)}
}

// IsEmpty reports whether r holds no number.
func (r Range) IsEmpty() bool { return r.Lo.Cmp(r.Hi) > 0 }

// IsPoint reports whether r holds one number.
func (r Range) IsPoint() bool { return r.Lo.Cmp(r.Hi) == 0 }

// Has reports whether r holds n.
func (r Range) Has(n *big.Int) bool { return r.Lo.Cmp(n) <= 0 && n.Cmp(r.Hi) <= 0 }

// Within reports whether outer holds all of r.
func (r Range) Within(outer Range) bool { return r.IsEmpty() || outer.Has(r.Lo) && outer.Has(r.Hi) }

// Meet returns what both hold.
func (r Range) Meet(s Range) Range { return Range{Span(r.Lo, s.Lo).Hi, Span(r.Hi, s.Hi).Lo} }

// Hull returns the least range that holds both.
func (r Range) Hull(s Range) Range {
	switch {
	case r.IsEmpty():
		return s
	case s.IsEmpty():
		return r
	}
	return Span(r.Lo, r.Hi, s.Lo, s.Hi)
}
