package schemas

// Change says how a result stands against the baseline, which is an earlier triage.
type Change struct {
	State ChangeState `json:"state"`
	// Why is a sentence, such as "It was a false positive in the baseline."
	Why string `json:"why"`
	// Was is the result that this one was matched with. It is nil if State is [ChangeNew].
	Was *Earlier `json:"was,omitempty"`
}

// ChangeState is the kind of a [Change].
type ChangeState string

const (
	ChangeNew   ChangeState = "new"   // absent from the baseline
	ChangeWorse ChangeState = "worse" // in verdict or in severity
	ChangeKnown ChangeState = "known" // in the baseline, and no worse
)

// Earlier is a result of the baseline, without its evidence.
type Earlier struct {
	ID       string   `json:"id"`
	Verdict  Verdict  `json:"verdict"`
	Status   Status   `json:"status"`
	Severity Severity `json:"severity,omitempty"`
	Class    Class    `json:"class,omitempty"`
	Rule     string   `json:"rule,omitempty"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
}

// Comparison sums up a triage against its baseline. It leaves out duplicates.
type Comparison struct {
	// Revision is that of the baseline.
	Revision
	New   int `json:"new"`
	Worse int `json:"worse"`
	Known int `json:"known"`
	// Vanished are no longer reported, which does not show that they were fixed.
	Vanished []Earlier `json:"vanished"`
}

// Known reports whether the baseline has r, and r is no worse than it was there.
// Without a baseline, nothing is known.
func (r Result) Known() bool { return r.Baseline != nil && r.Baseline.State == ChangeKnown }
