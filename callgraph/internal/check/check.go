// Package check is what the checks of the classes without a sink have in
// common. Each of its subpackages judges one class from the events of a run;
// package facts picks the runs, and sees to the callers that no run shows.
package check

import (
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// Subject is a finding, in the code that it is about.
type Subject struct {
	Program  *program.Program
	Analysis *program.Analysis
	Finding  schemas.Finding
	Place    *locate.Place
}

// Check judges the findings of a class. Either function may be nil, and gives
// no ruling where it does not understand the place.
type Check struct {
	// Written judges what holds whether or not the place runs. If it rules, no run is judged.
	Written func(Subject) []Ruling
	// Ran judges one observed run that comes to the place. That may be a run of the
	// place's function alone, whose parameters have the origin [value.Caller].
	Ran func(Subject, *flow.Run) []Ruling
}

// Ruling is what a check found on one way to the place. It is stopped only on proof.
type Ruling struct {
	Outcome schemas.Outcome
	// Why is a clause that says what decided, such as "the digest is only a key of the cache".
	Why string
	// At is the operation that was judged, and Stack the calls that lead there. Both default to the place's.
	At    ir.Site
	Stack *flow.Stack
	// Origin says who controls the value that matters, and Source where it enters.
	Origin schemas.Origin
	Source *Mark
	// Uses are the other places that the ruling rests on: the check, the act, where the value goes.
	Uses    []ir.Site
	Layers  []Layer
	Witness *schemas.Witness
	// Questions are what a person must settle. An uncertain ruling has at least one.
	Questions []Question

	// These rate an attack, where the class's defaults do not fit.
	Severity     schemas.Severity
	Cause        schemas.Cause
	Precondition string
	Attacker     string

	// Credential is the text of the literal that a ruling on a hard-coded secret is about.
	Credential string
	// GrantsRole is set if the bug lets a caller choose their own role.
	GrantsRole bool

	Handoffs []Handoff
}

// Mark is a named place.
type Mark struct {
	At   ir.Site
	Name string
}

// Layer is a defence on the way, with what it does to the attack.
type Layer struct {
	Mark
	Outcome schemas.LayerOutcome
}

// Question is a claim about the code, which upholds the finding if it is true.
// If a ruling has several, all must be.
type Question struct {
	// Claim completes "Is it true that", as in "any user may read another's invoice at a.py:12".
	Claim  string
	LookAt []ir.Site
}

// Handoff is something of another class that was noticed on the way. It changes no verdict.
type Handoff struct {
	Class schemas.Class
	Rule  string // fixed for the kind of observation, such as "authz/mass-assignment"
	At    ir.Site
	Note  string
}
