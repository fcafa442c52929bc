package bounds

import (
	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/linear"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Access is the bytes from Start to Start+Size of a block of memory.
type Access struct {
	Start, Size *value.Value
	// Base is the block's own address, if Start is one too; Extent is its size. Each may be nil.
	Base, Extent *value.Value
}

// beyondAny is taken to lie outside a block whose size is not known.
const beyondAny = 1<<31 - 1

// Judge rules on the access that an event of a run makes. It reports false if that is neither proved nor refuted.
func (x Access) Judge(a *program.Analysis, run *flow.Run, index int) (check.Ruling, bool) {
	e := run.Events[index]
	s := newSolver(a, run.Events[:index], e.When)
	derive := func(op string, a, b *value.Value) *value.Value { return value.Derive(op, value.Int, ir.Site{}, a, b) }
	start, extent := x.Start, x.Extent
	if x.Base != nil {
		s.declared[x.Base.ID] = linear.Between(longest, longest) // only the distance from it counts
		start = derive("sub", start, x.Base)
	}
	if extent == nil {
		extent = value.OfInt(beyondAny - 1)
	}
	left := derive("sub", extent, derive("plus", start, x.Size))
	var guards []*value.Literal
	fails := func() (cases []number) {
		for _, w := range s.start(e.When, left) {
			guards = append(guards, w.compared...)
			for _, term := range []*value.Value{left, start, x.Size} {
				for _, n := range s.read(w, term) {
					if system, ok := n.AtMost(n.Form, linear.Int(-1)); ok {
						n.System = system
						cases = append(cases, n)
					}
				}
			}
		}
		return cases
	}
	if len(fails()) == 0 {
		why := e.Name + " stays within the block that it is given"
		return check.Ruling{Outcome: schemas.Stopped, Why: why, Origin: originOf([]*value.Value{start, x.Size}), Layers: layers(guards, schemas.LayerStopped)}, x.Extent != nil
	}
	if w := s.seek(fails); w != nil {
		return w.ruling(e.Name+" checks no bounds, and the input can take it outside its block of memory", ""), true
	}
	return check.Ruling{}, false
}
