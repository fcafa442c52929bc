package linear

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestBoundsFollowRelations(t *testing.T) {
	offset, count, size := Unknown(1), Unknown(2), Unknown(3)
	s, _ := System{Integral: true}.Confine(size, Between(0, 100))
	s, _ = s.AtMost(Int(0), offset)
	s, _ = s.AtMost(Int(1), count)
	s, _ = s.AtMost(count, size.Minus(offset))
	if got := s.Bounds(offset.Plus(count)); got.Lo.Int64() != 1 || got.Hi.Int64() != 100 {
		t.Errorf("offset + count is in %v, want 1 to 100", got)
	}
	if _, possible := s.AtMost(size, offset); possible {
		t.Error("the offset can reach the size")
	}
}

func TestOnlyIntegersAreRoundedInwards(t *testing.T) {
	for integral, want := range map[bool]int64{true: 2, false: 3} {
		s, _ := System{Integral: integral}.AtMost(Unknown(1).Times(big.NewInt(2)), Int(5))
		if got := s.Bounds(Unknown(1)).Hi; got.Int64() != want {
			t.Errorf("integral %v: at most %v, want %d", integral, got, want)
		}
	}
}

func TestNoSolutionIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		point := [3]int64{random.Int64N(21) - 10, random.Int64N(21) - 10, random.Int64N(21) - 10}
		draw := func() (f Form, at int64) {
			f = Int(0)
			for i, x := range point {
				factor := random.Int64N(9) - 4
				f, at = f.Plus(Unknown(Var(i+1)).Times(big.NewInt(factor))), at+factor*x
			}
			return f, at
		}
		s, possible := System{Integral: true}, true
		for range 6 {
			f, at := draw()
			if s, possible = s.AtMost(f, Int(at+random.Int64N(3))); !possible {
				t.Fatalf("%v is refused", point)
			}
		}
		if f, at := draw(); !s.Bounds(f).Has(big.NewInt(at)) {
			t.Fatalf("at %v the sum is %d, outside %v", point, at, s.Bounds(f))
		}
	}
}
