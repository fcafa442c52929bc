// Package prove decides what an attacker can do with a value at a sink.
package prove

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Goal asks whether untrusted data in Value can break out of Context.
type Goal struct {
	// Context is as in docs/models.md, or "holds": Value is a test, and the
	// question is whether an attacker's input can make it true.
	Context string
	Value   *value.Value
	When    value.Condition
	World   World
}

// World tells the prover about the rest of the program.
type World interface {
	// Writers returns what is written to the key of a Stored value, and whether
	// those are all the writers that there can be.
	Writers(key string) (written []value.Alternative, complete bool)
	// FileWrites returns the paths that requests and jobs write files to.
	FileWrites() []value.Alternative
}

// Flow is the verdict on one input, or unknown, that reaches the sink.
type Flow struct {
	Outcome schemas.Outcome
	Origin  schemas.Origin
	// Root is the Input, Stored or Unknown value concerned; nil for a constant.
	Root *value.Value
	// Through lists the Stored values that it passed on its way.
	Through []*value.Value
	// Context is where it lands, such as "single-quoted SQL string".
	Context string
	// Why is a clause with no place in it: "only digits can reach the statement".
	Why     string
	Layers  []Layer
	Witness *schemas.Witness
	// Doubts say why an uncertain flow is so, besides its uncertain layers.
	Doubts []Doubt
}

// Layer is a test on the value or a transform of it, in the order met.
type Layer struct {
	At      ir.Site
	Name    string // the operation, or the unmodelled call
	Outcome schemas.LayerOutcome
}

// Doubt is something that the prover could not settle.
type Doubt struct {
	Kind    schemas.UnknownKind
	Subject string
	At      ir.Site
}
