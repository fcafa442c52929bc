// Package baseline compares a triage with an earlier one, to tell what is new.
// A finding that is called known passes the fail flags, so one in doubt is new.
package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"assay/schemas"
)

// Baseline is an earlier triage.
type Baseline struct {
	revision schemas.Revision
	results  []schemas.Result
}

// Compare marks how each result of a triage stands against the baseline, and
// sums that up. Exists reports whether the triaged code has a file.
func (b *Baseline) Compare(outcome *schemas.Triage, exists func(file string) bool) {
	before, now := sitesOf(b.results), sitesOf(outcome.Findings)
	pair(before, now, exists)
	sum := &schemas.Comparison{Revision: b.revision}
	for _, s := range now {
		for _, result := range s.results {
			result.Baseline = change(result, s.twin)
			switch {
			case result.DuplicateOf != "":
			case result.Baseline.State == schemas.ChangeNew:
				sum.New++
			case result.Baseline.State == schemas.ChangeWorse:
				sum.Worse++
			default:
				sum.Known++
			}
		}
	}
	for _, s := range before {
		if s.twin == nil {
			sum.Vanished = append(sum.Vanished, *earlier(s.gravest()))
		}
	}
	outcome.Summary.Baseline = sum
}

func change(result *schemas.Result, twin *site) *schemas.Change {
	if twin == nil {
		return &schemas.Change{State: schemas.ChangeNew, Why: "It is not in the baseline."}
	}
	was, state := twin.gravest(), schemas.ChangeWorse
	if !worse(result, was) {
		state = schemas.ChangeKnown
	}
	what := standingOf(was).String()
	if standingOf(was) >= open && severityOf(was) != "" {
		what += fmt.Sprintf(" of %s severity", severityOf(was))
	}
	if was.File != result.File && was.File != "" {
		what += ", in " + was.File
	}
	return &schemas.Change{State: state, Why: "In the baseline it was " + what + ".", Was: earlier(was)}
}

func worse(now, was *schemas.Result) bool {
	return standingOf(now) > standingOf(was) || standingOf(now) >= open && now.Severity.Rank() > severityOf(was).Rank()
}

// severityOf is what is at stake: an open finding may have only its class's severity.
func severityOf(r *schemas.Result) schemas.Severity {
	return cmp.Or(r.Severity, r.Class.Info().Severity)
}

// standing ranks verdicts by what they ask of a team. From open on, a fail flag counts them.
type standing int

const (
	dismissed standing = iota
	notJudged
	accepted
	open
	confirmed
)

func (s standing) String() string {
	return [...]string{"a false positive", "not judged", "an accepted risk", "an open finding", "a true positive"}[s]
}

func standingOf(r *schemas.Result) standing {
	switch {
	case r.AcceptedRisk():
		return accepted
	case r.Verdict == schemas.TruePositive:
		return confirmed
	case r.Verdict == schemas.FalsePositive:
		return dismissed
	case r.Status == schemas.StatusOutOfScope:
		return notJudged
	}
	return open
}

func byGravity(a, b *schemas.Result) int {
	return cmp.Or(cmp.Compare(standingOf(a), standingOf(b)), cmp.Compare(severityOf(a).Rank(), severityOf(b).Rank()))
}

func (s *site) gravest() *schemas.Result { return slices.MaxFunc(s.results, byGravity) }

func earlier(r *schemas.Result) *schemas.Earlier {
	return &schemas.Earlier{ID: r.ID, Verdict: r.Verdict, Status: r.Status, Severity: r.Severity, Class: r.Class, Rule: r.Rule, File: r.File, Line: r.Line}
}
