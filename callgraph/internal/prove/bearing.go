package prove

import (
	"slices"

	"assay/callgraph/internal/value"
)

// bearing knows which terms and gates one root has a say in. The others may come
// out either way for any payload, so a replay need not compute them: in a large
// program they are nearly all of the condition.
type bearing struct {
	p     *prover
	root  value.ID
	terms map[*value.Value]bool
	gates map[*value.Gate]bool
}

// maxBearing bounds the search. The root is taken to have a say in what lies beyond.
const maxBearing = 400_000

func (p *prover) bearingOf(root *value.Value) *bearing {
	if p.bearings[root.ID] == nil {
		p.bearings[root.ID] = &bearing{p, root.ID, map[*value.Value]bool{}, map[*value.Gate]bool{}}
	}
	return p.bearings[root.ID]
}

func (b *bearing) on(v *value.Value) bool {
	if v.Kind == value.Constant || v.ID == b.root {
		return v.ID == b.root
	}
	found, known := b.terms[v]
	if known {
		return found
	}
	if b.p.bearingLeft--; b.p.bearingLeft < 0 {
		return true
	}
	b.terms[v] = false // for the alternatives that refer back
	found = slices.ContainsFunc(v.Args, b.on) || v.Gate != nil && b.onGate(v.Gate) || b.onPool(v)
	b.terms[v] = found
	return found
}

func (b *bearing) onGate(gate *value.Gate) bool {
	found, known := b.gates[gate]
	if !known {
		tested := func(literal *value.Literal) bool { return b.on(literal.Test) }
		found = slices.ContainsFunc(gate.Sides[0], tested) || slices.ContainsFunc(gate.Sides[1], tested)
		b.gates[gate] = found
	}
	return found
}

// onPool covers the alternatives that a replay may take. What other requests left is not this payload.
func (b *bearing) onPool(v *value.Value) bool {
	if v.Kind == value.Stored || v.Kind == value.Pick && v.Pool.Shared {
		return b.p.routed[poolOf(v)]
	}
	if v.Kind != value.Pick {
		return false
	}
	alternatives := v.Pool.Alternatives
	return b.p.routed[poolOf(v)] || slices.ContainsFunc(alternatives[:min(len(alternatives), mostReplayed)], func(a value.Alternative) bool { return b.on(a.Value) })
}
