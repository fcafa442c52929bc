package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"assay/schemas"
)

func written(t *testing.T, outcome *schemas.Triage, format string, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, outcome, format, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// reviewed is the sample after decisions and a baseline.
func reviewed(suffix string) *schemas.Triage {
	outcome := sample(suffix)
	outcome.Summary.Baseline = &schemas.Comparison{New: 1, Worse: 1, Known: 2, Vanished: []schemas.Earlier{
		{Verdict: schemas.TruePositive, Severity: schemas.High, Class: schemas.SSRF, File: "old.py" + suffix, Line: 3},
	}}
	for i := range outcome.Findings {
		r := &outcome.Findings[i]
		r.Baseline = &schemas.Change{State: schemas.ChangeNew}
		switch r.ID {
		case "low":
			r.Decision = &schemas.Decision{As: schemas.AsAcceptedRisk, State: schemas.DecisionApplied, Reason: "Nobody reads it." + suffix, Expires: "2030-01-01"}
		case "high":
			r.Baseline = &schemas.Change{State: schemas.ChangeWorse, Why: "It was a false positive." + suffix}
		case "30":
			r.Baseline = &schemas.Change{State: schemas.ChangeKnown}
			r.Decision = &schemas.Decision{As: schemas.AsFalsePositive, State: schemas.DecisionReopened, Why: "The guard changed." + suffix}
		case "31":
			r.Baseline = &schemas.Change{State: schemas.ChangeKnown}
		}
	}
	return outcome
}

func TestNoFormatDrivesTheTerminal(t *testing.T) {
	const controls = "\x1b]0;x\a\b\x7f\u0085\u009b\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
	obeyed := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	for _, format := range []string{"text", "json", "sarif", "markdown"} {
		if got := written(t, reviewed(controls), format, Options{IncludeDismissed: true}); strings.ContainsFunc(got, obeyed) {
			t.Errorf("%s: got %q", format, got)
		}
	}
	var read schemas.Triage
	if err := json.Unmarshal([]byte(written(t, sample(controls), "json", Options{})), &read); err != nil || read.Findings[0].File != "a.py"+controls {
		t.Errorf("the JSON does not read back as it was: %v", err)
	}
}
