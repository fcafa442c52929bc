package facts

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/prove"
	"assay/schemas"
)

// inheritedUse rewords the doubt about a property that is only read, or set to no
// object. The model states it as a check at the sink, but the program has none there.
func (q *inquiry) inheritedUse(h hit, f prove.Flow) prove.Flow {
	isDoubt := func(layer prove.Layer) bool { return layer.Name == "check" && layer.At == h.sink.At }
	if h.sink.Class != schemas.PropertyInjection || !slices.ContainsFunc(f.Layers, isDoubt) {
		return f
	}
	if f.Layers = slices.DeleteFunc(slices.Clone(f.Layers), isDoubt); f.Outcome == schemas.Uncertain {
		at := q.program.Location(h.sink.At)
		claim := fmt.Sprintf("the program changes, calls, trusts or reveals a property that it should not, if an attacker names it at %s:%d", at.File, at.Line)
		f.Doubts = append(slices.Clip(f.Doubts), prove.Doubt{Kind: schemas.UnknownClaim, Subject: claim, At: h.sink.At})
		f.Why = "whether the name does harm depends on what the program does with the property"
	}
	return f
}
