package schemas

// Violation is a place where a proof of concept breaks a rule of the lint.
type Violation struct {
	Rule string `json:"rule"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Why says what to change.
	Why string `json:"why"`
}

// PoCLint is what the lint found in a proof of concept. Notes are for its reviewer, and do not fail it.
type PoCLint struct {
	Violations []Violation `json:"violations"`
	Notes      []Violation `json:"notes,omitempty"`
}
