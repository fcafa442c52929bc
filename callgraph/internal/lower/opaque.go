package lower

import (
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/syntax"
)

// Opaque stands for a construct that is not lowered. It uses every identifier
// that the construct spells, as a variable or else as a global.
func (b *Builder) Opaque(n syntax.Node) *ir.Opaque {
	opaque := &ir.Opaque{Span: n.Span(), What: n.Kind()}
	seen := map[string]bool{}
	n.Walk(func(d syntax.Node) bool {
		if name := d.Text(); isIdentifier(d) && !seen[name] {
			seen[name] = true
			opaque.Names = append(opaque.Names, name)
			opaque.Uses = append(opaque.Uses, b.Name(d.Span(), name))
		}
		return true
	})
	return opaque
}

// EmitOpaque emits [Builder.Opaque] as a statement.
func (b *Builder) EmitOpaque(n syntax.Node) { b.Emit(Eval(b.Opaque(n))) }

func isIdentifier(n syntax.Node) bool {
	return strings.Contains(n.Kind(), "identifier") && n.Text() != "" && !n.Child(0).Exists()
}
