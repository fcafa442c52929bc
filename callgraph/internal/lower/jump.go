package lower

import (
	"slices"

	"assay/callgraph/internal/ir"
)

// TargetKind says which jumps without a label reach a statement.
type TargetKind uint8

const (
	LoopTarget    TargetKind = iota // break and continue
	SwitchTarget                    // break
	LabeledTarget                   // none
)

type target struct {
	kind  TargetKind
	label *ir.Label
}

// InTarget runs build inside a statement that jumps can reach, and returns the
// statement's label. name is its label in the source, or empty.
func (b *Builder) InTarget(kind TargetKind, name string, build func()) *ir.Label {
	label := &ir.Label{Name: name}
	b.targets = append(b.targets, target{kind, label})
	build()
	b.targets = b.targets[:len(b.targets)-1]
	return label
}

// BreakLabel returns the label that a break, with the name or none, leaves; or nil.
func (b *Builder) BreakLabel(name string) *ir.Label { return b.findLabel(name, SwitchTarget) }

// ContinueLabel returns the label of the loop that a continue repeats, or nil.
func (b *Builder) ContinueLabel(name string) *ir.Label { return b.findLabel(name, LoopTarget) }

func (b *Builder) findLabel(name string, widest TargetKind) *ir.Label {
	for _, t := range slices.Backward(b.targets) {
		if name == "" && t.kind <= widest || name != "" && t.label.Name == name {
			return t.label
		}
	}
	return nil
}
