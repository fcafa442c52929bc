package ops

import (
	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// verdict is what a test says of texts: true of those in sure, false of those
// outside possible, and of the rest it depends.
type verdict struct{ sure, possible *shape.Shape }

func exactlyOf(s *shape.Shape) verdict { return verdict{s, s} }

func (v verdict) side(holds bool) *shape.Shape {
	if v.possible == nil {
		return nil
	}
	s := v.possible
	if !holds {
		s = v.sure.Complement()
	}
	return pick(v.sure.ID() == v.possible.ID(), s, s.Loose())
}

// decided completes a test of its first argument, given the verdict. That is the
// zero verdict if the options are not known.
func decided(op Op, judge func(arguments) verdict) Op {
	op.branch = func(holds bool, a arguments, i int) *shape.Shape {
		if i != 0 || !a.mayBeText(0) || !a.settled(1) {
			return nil
		}
		return judge(a).side(holds)
	}
	if op.eval == nil {
		op.eval = func(a arguments) (value.Const, bool) { return judge(a).of(a) }
	}
	return op
}

// of evaluates the test on the first argument.
func (v verdict) of(a arguments) (value.Const, bool) {
	s, ok := a.text(0)
	if !ok || v.possible == nil {
		return declined()
	}
	return truth(v.sure.Has(s)), v.sure.Has(s) == v.possible.Has(s)
}
