package schemas

// Decision is what a recorded decision on a finding says, and whether it still holds.
type Decision struct {
	As    DecisionKind  `json:"as"`
	State DecisionState `json:"state"`
	// Reason is the person's, or the rationales of the answers.
	Reason string `json:"reason,omitempty"`
	// Expires is the last day on which it holds, as 2006-01-02 in UTC.
	Expires string `json:"expires,omitempty"`
	// Why is one sentence on why it does not hold. It is empty if it does.
	Why string `json:"why,omitempty"`
}

// DecisionKind is what was decided.
type DecisionKind string

const (
	AsAnswers       DecisionKind = "answers" // the gates decide, given an agent's answers
	AsFalsePositive DecisionKind = "false-positive"
	AsTruePositive  DecisionKind = "true-positive"
	AsAcceptedRisk  DecisionKind = "accepted-risk"
)

// DecisionState says whether a decision holds. One that does not leaves the result to the analysis.
type DecisionState string

const (
	DecisionApplied  DecisionState = "applied"
	DecisionReopened DecisionState = "reopened" // what it relied on has changed
	DecisionExpired  DecisionState = "expired"
)

// AcceptedRisk reports a true positive that a person has accepted, and that trips no fail flag.
func (r Result) AcceptedRisk() bool {
	return r.Decision != nil && r.Decision.As == AsAcceptedRisk && r.Decision.State == DecisionApplied
}
