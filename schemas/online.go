package schemas

// The statuses of the online stage, which also gives [StatusOutOfScope]. They
// refine no verdict: a result that has one keeps the verdict of the static stage.
const (
	StatusOffline   Status = "OFFLINE" // no source answered
	StatusTriaged   Status = "TRIAGED" // not shown to be out of scope or known
	StatusDuplicate Status = "DUPLICATE"
)

// OnlineStage is what the public record, and the answers about it, come to for one finding.
type OnlineStage struct {
	Status Status `json:"status"`
	// Repository is the one whose record was read.
	Repository string `json:"repository,omitempty"`
	// Scope is "in_scope", "out_of_scope" or "unclear", and Clause is the policy's text that says so.
	Scope  string    `json:"scope"`
	Clause *Citation `json:"clause,omitempty"`
	// Duplicate is the earlier report of the same bug.
	Duplicate *Citation        `json:"duplicate,omitempty"`
	Census    CensusState      `json:"census"`
	Unchecked []UncheckedVenue `json:"unchecked"`
	// Questions are those of this stage that are still open.
	Questions []Question `json:"questions"`
}

// AdvisedFix is a commit that an advisory names as its fix, and how it stands to a finding.
type AdvisedFix struct {
	Advisory string `json:"advisory"`
	Commit   string `json:"commit"`
	// State is "included" in the triaged code, "lacking" from it, or "unknown" to this clone.
	State string `json:"state"`
	// OnPath says that it changes a function on the finding's path.
	OnPath bool `json:"on_path,omitempty"`
	// Closes says that the analysis finds the finding open just before it, and closed by it.
	Closes bool `json:"closes,omitempty"`
}
