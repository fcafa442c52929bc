// Package timing judges comparisons whose time tells of a secret, and logins
// whose replies tell which accounts exist.
//
// comparisons.go finds what a place compares, through any helpers; operand.go
// says whose data each side holds; judge.go rules on the pair. oracle.go plays a
// login twice, for an unknown user and for a wrong password.
package timing

import (
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/schemas"
)

// Check judges the class [schemas.Timing].
var Check = check.Check{Ran: ran}

// discrepancy is the weakness that covers what is replied, as well as when.
const discrepancy = 203

func ran(s check.Subject, run *flow.Run) []check.Ruling {
	rulings, login := judgeComparisons(s, run), findLogin(run)
	switch {
	case s.Finding.CWE != discrepancy && (s.Finding.CWE != 0 || rulings != nil):
		if login != nil && login.decidedAt(s.Place) {
			return append(rulings, login.skippedHash()...)
		}
		return rulings
	case login != nil && login.follows(s.Place):
		return append([]check.Ruling{login.judge()}, rulings...)
	}
	// That a comparison is harmless says nothing of the replies.
	if !slices.ContainsFunc(rulings, func(r check.Ruling) bool { return r.Outcome != schemas.Stopped || r.Layers != nil }) {
		return nil
	}
	return rulings
}

// judgeComparisons gives no ruling if the place's only comparisons are incidental
// ones in its callees: the finding is then about something else.
func judgeComparisons(s check.Subject, run *flow.Run) (rulings []check.Ruling) {
	pertinent := false
	for _, c := range comparisonsAt(s.Place.WithLiterals(), run) {
		ruling := judge{s, run, c}.rule()
		ruling.At, ruling.Stack = c.event.At, c.event.Stack
		rulings = append(rulings, ruling)
		pertinent = pertinent || c.direct || ruling.Outcome != schemas.Stopped || ruling.Source != nil || ruling.Layers != nil
	}
	if !pertinent {
		return nil
	}
	// A defence explains a dismissal better than a test of length does.
	slices.SortStableFunc(rulings, func(a, b check.Ruling) int { return len(b.Layers) - len(a.Layers) })
	return rulings
}
