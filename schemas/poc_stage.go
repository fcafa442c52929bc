package schemas

// PoCStage is what the PoC stage adds to a result.
type PoCStage struct {
	// Sketch is set on a true positive, until a PoC has demonstrated it.
	Sketch *PoCSketch `json:"poc_sketch,omitempty"`
	// Review is set if a run of a PoC bears on the result.
	Review *PoCReview `json:"poc,omitempty"`
}

// PoCSketch is what the analysis knows that helps to write a PoC.
type PoCSketch struct {
	// Entry, Input and Witness are absent where only answers showed the path.
	Entry *Entry `json:"entry,omitempty"`
	// Input reads like `query parameter "id"`.
	Input         string   `json:"input,omitempty"`
	Attacker      string   `json:"attacker"`
	Preconditions []string `json:"preconditions"`
	Witness       *Witness `json:"witness,omitempty"`
	// Observe says how to show the impact so that assay sees it, and Next how to go on.
	Observe string `json:"observe"`
	Next    string `json:"next"`
}

// PoCReview is the run that counted, and how it fared under the challenges.
type PoCReview struct {
	Outcome PoCOutcome `json:"outcome"`
	Effect  PoCEffect  `json:"effect,omitempty"`
	PoCHash string     `json:"poc_hash"`
	// Band and the fields below are set once the effect is demonstrated.
	Band       Band           `json:"band,omitempty"`
	Challenges []PoCChallenge `json:"challenges,omitempty"`
	// Unproven says what neither the run nor the review has shown.
	Unproven []string `json:"unproven,omitempty"`
}

// PoCChallenge is an objection to a PoC. State is "rebutted", "stands" or "unanswered".
type PoCChallenge struct {
	Question string `json:"question"`
	State    string `json:"state"`
}

// Band is the confidence in a PoC, by how many of the five challenges are rebutted.
type Band string

const (
	BandHigh   Band = "HIGH"   // five
	BandMedium Band = "MEDIUM" // three or four
	BandLow    Band = "LOW"    // one or two
	BandNone   Band = "NONE"
)
