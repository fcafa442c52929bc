package linear

import (
	"math/big"
	"slices"
)

// System is a set of inequalities. It is immutable.
type System struct {
	// Integral says that every unknown is an integer, so that bounds may be rounded inwards.
	Integral bool
	rows     []Form // each is at most zero
}

// maxRows bounds an elimination. To drop a row only loosens the result.
const maxRows = 160

// AtMost adds that a <= b, and reports whether that can be.
func (s System) AtMost(a, b Form) (System, bool) {
	row := a.Minus(b)
	if n, ok := row.Constant(); ok {
		return s, n.Sign() <= 0
	}
	bounds := s.Bounds(row)
	if bounds.Hi.Sign() > 0 {
		s.rows = s.with(slices.Clone(s.rows), row)
	}
	return s, bounds.Lo.Sign() <= 0
}

// Confine adds that f lies in r, and reports whether that can be.
func (s System) Confine(f Form, r Range) (System, bool) {
	s, above := s.AtMost(Of(r.Lo), f)
	s, below := s.AtMost(f, Of(r.Hi))
	return s, above && below
}

// Bounds returns a range that holds f, by Fourier and Motzkin's elimination.
func (s System) Bounds(f Form) Range {
	if n, ok := f.Constant(); ok {
		return Range{n, n}
	}
	const result = Var(0)
	rows, vars := s.bearingOn(f)
	rows = append(rows, f.Minus(Unknown(result)), Unknown(result).Minus(f))
	for _, v := range slices.Backward(vars) {
		rows = s.eliminate(rows, v)
	}
	bounds := All
	for _, row := range rows {
		switch factor := row.factors[result]; {
		case factor == nil && row.constant.Sign() > 0:
			return None
		case factor == nil:
		case factor.Sign() > 0:
			bounds = bounds.Meet(Range{All.Lo, s.limit(row.constant, factor)})
		default:
			bounds = bounds.Meet(Range{new(big.Int).Neg(s.limit(row.constant, new(big.Int).Neg(factor))), All.Hi})
		}
	}
	return bounds
}

// limit bounds x from above, where factor*x + constant <= 0 and the factor is positive.
func (s System) limit(constant, factor *big.Int) *big.Int {
	if s.Integral {
		return new(big.Int).Div(new(big.Int).Neg(constant), factor)
	}
	quotient := new(big.Int).Div(constant, factor)
	return quotient.Neg(quotient)
}

// bearingOn returns the rows that are linked to f by their unknowns, and those unknowns, the nearest first.
func (s System) bearingOn(f Form) (rows []Form, vars []Var) {
	vars, taken := f.vars(), make([]bool, len(s.rows))
	for next := 0; next < len(vars); next++ {
		for i, row := range s.rows {
			if taken[i] || row.factors[vars[next]] == nil {
				continue
			}
			rows, taken[i] = append(rows, row), true
			for _, v := range row.vars() {
				if !slices.Contains(vars, v) {
					vars = append(vars, v)
				}
			}
		}
	}
	return rows, vars
}

func (s System) eliminate(rows []Form, v Var) (kept []Form) {
	var upper, lower []Form
	for _, row := range rows {
		switch factor := row.factors[v]; {
		case factor == nil:
			kept = append(kept, row)
		case factor.Sign() > 0:
			upper = append(upper, row)
		default:
			lower = append(lower, row)
		}
	}
	for _, a := range upper {
		for _, b := range lower {
			if len(kept) < maxRows {
				kept = s.with(kept, b.Times(a.factors[v]).Minus(a.Times(b.factors[v])))
			}
		}
	}
	return kept
}

// with adds a row in its lowest terms, and keeps the tighter of two that are parallel.
func (s System) with(rows []Form, row Form) []Form {
	divisor := new(big.Int)
	for _, factor := range row.factors {
		divisor.GCD(nil, nil, divisor, factor)
	}
	if !s.Integral {
		divisor.GCD(nil, nil, divisor, row.constant)
	}
	if divisor.BitLen() > 1 {
		row = row.mapped(func(x *big.Int) *big.Int { // rounded up
			quotient := new(big.Int).Div(new(big.Int).Neg(x), divisor)
			return quotient.Neg(quotient)
		})
	}
	i := slices.IndexFunc(rows, row.parallel)
	if i < 0 {
		return append(rows, row)
	}
	if row.constant.Cmp(rows[i].constant) > 0 {
		rows[i] = row
	}
	return rows
}
