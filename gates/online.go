package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// The questions of the online stage, and their options.
const (
	onlinePrefix      = "online:"
	scopeQuestion     = onlinePrefix + "scope"
	duplicateQuestion = onlinePrefix + "duplicate"
	rubricQuestion    = onlinePrefix + "severity"

	withinPolicy  = "in_scope"
	outsidePolicy = "out_of_scope"
	sameBug       = "duplicate"
	anotherBug    = "distinct"
	cannotTell    = "unclear"
)

// Public is what assay fetched about a finding, and the answers about that.
type Public struct {
	Record schemas.PublicRecord
	// Policies and Reports are the URLs of the pages that may be quoted: what the
	// project says of its scope, and advisories, issues and pull requests.
	Policies, Reports []string
	// Answers have a Fault if one of their quotes is not on its page.
	Answers []Answer
}

// IsOnline reports whether an answer is for [Online], and not for [Decide].
func IsOnline(a schemas.Answer) bool { return strings.HasPrefix(a.Question, onlinePrefix) }

// TakenOnline reports whether the online stage takes a result: a true positive, or an open finding with an impact.
func TakenOnline(r schemas.Result) bool {
	hasImpact := cmp.Or(r.Impact, r.Class.Info().Impact, r.Finding.ClaimedImpact) != ""
	return r.Verdict == schemas.TruePositive || r.Status == schemas.StatusNeedsMoreInfo && hasImpact
}

// NeedsCensus reports whether a finding's reach depends on who else uses the code.
func NeedsCensus(r schemas.Result) bool {
	return r.Cause != schemas.CauseInternal || !slices.ContainsFunc(r.Paths, func(p schemas.Path) bool {
		return p.Outcome != schemas.Stopped && p.Entry.Kind != "" && p.Origin != schemas.OriginCaller
	})
}

// Online narrows the result of a case by the public record. It never changes the
// verdict. The stage is nil if it does not take the result.
func Online(c Case, r schemas.Result, public Public) (schemas.Result, *schemas.OnlineStage) {
	h := publicHearing{Public: public, inquiry: newInquiry(public.Answers, schemas.Facts{})}
	var stage *schemas.OnlineStage
	switch {
	case !TakenOnline(r):
		h.refuseAll("the online stage takes only a true positive, or an open finding with an impact")
	case len(public.Record.Sources) == 0:
		h.refuseAll("assay has fetched nothing about this finding: call check_public_record, with --online")
		stage = h.open(schemas.StatusOffline)
		r = withOnlineStatus(r, stage.Status, "no public source was read, so the static verdict stands")
	default:
		stage = h.open(schemas.StatusTriaged)
		why := h.hear()
		r = withOnlineStatus(h.rateByRubric(c, r), stage.Status, why)
	}
	r.RejectedAnswers = slices.Concat(r.RejectedAnswers, h.inquiry.rejected())
	if r.Basis == schemas.BasisAnalysis && h.inquiry.used() {
		r.Basis = schemas.BasisAnswers
	}
	return r, stage
}

// withOnlineStatus leaves in place what a proof of concept has shown, unless the finding is not to be reported.
func withOnlineStatus(r schemas.Result, status schemas.Status, why string) schemas.Result {
	decisive := status == schemas.StatusOutOfScope || status == schemas.StatusDuplicate
	if decisive || r.Status == schemas.StatusTruePositive || r.Status == schemas.StatusNeedsMoreInfo {
		r.Status, r.Reason = status, strings.TrimSuffix(r.Reason, ".")+"; "+why+"."
	}
	return r
}

// publicHearing is the state of one call of [Online].
type publicHearing struct {
	Public
	inquiry *inquiry
	stage   *schemas.OnlineStage
}

func (h *publicHearing) refuseAll(why string) {
	for _, r := range h.inquiry.replies {
		r.refusal = why
	}
}

func (h *publicHearing) open(status schemas.Status) *schemas.OnlineStage {
	h.stage = &schemas.OnlineStage{
		Status: status, Repository: h.Record.Project.Repository, Scope: cannotTell,
		Census:    cmp.Or(h.Record.Consumers.State, schemas.CensusUnperformed),
		Unchecked: append([]schemas.UncheckedVenue{}, h.Record.Unchecked...), Questions: []schemas.Question{},
	}
	return h.stage
}

// hear settles scope and duplicates, and says why the stage has its status.
func (h *publicHearing) hear() string {
	scope, clause := h.ask(scopeQuestion, h.Policies, "a security policy",
		"Does the project's policy accept reports of this kind, in this component? Quote the clause that decides it.",
		withinPolicy, outsidePolicy)
	known, report := h.ask(duplicateQuestion, h.Reports, "an advisory, issue or pull request",
		"Does one of the advisories, issues or pull requests report this very bug, with the same trigger, actor, impact and component? "+
			"Quote it, or else the nearest one, and compare the four in the rationale.",
		sameBug, anotherBug)
	h.stage.Scope, h.stage.Clause = scope, clause
	if known == sameBug {
		h.stage.Duplicate = report
	}
	switch {
	case scope == outsidePolicy:
		h.stage.Status = schemas.StatusOutOfScope
		return "a clause of " + clause.URL + " puts it out of scope"
	case known == sameBug:
		h.stage.Status = schemas.StatusDuplicate
		return "it is already reported at " + report.URL
	}
	return "the public record has not been shown to put it out of scope or to hold it already"
}

// rateByRubric starts from the project's own severity. Every cap still applies.
func (h *publicHearing) rateByRubric(c Case, r schemas.Result) schemas.Result {
	if r.Verdict != schemas.TruePositive || r.Basis == schemas.BasisOperator {
		return r
	}
	t := newTrial(c)
	if t.hear(); !t.isOpen() {
		return r
	}
	var scale []string
	for _, severity := range schemas.Severities() {
		scale = append(scale, string(severity))
	}
	severity, rubric := h.ask(rubricQuestion, h.Policies, "a security policy",
		"If the project's policy has a severity rubric, what does it give this bug? Quote the entry.", scale...)
	if severity == cannotTell {
		return r
	}
	t.weight.severity = schemas.Severity(severity)
	rated := t.rate(t.ways[0], t.weight)
	r.Severity = rated.severity
	r.SeverityNotes = slices.Insert(rated.notes, 0, fmt.Sprintf("Rated %s by the rubric at %s.", severity, rubric.URL))
	r.Profile, r.Tolerated = rated.declared, false
	t.reportProfile(&r)
	return r
}

// ask puts a question that only a quote from one of pages can settle. It
// returns the option that counts, with its quote, or else cannotTell.
func (h *publicHearing) ask(id string, pages []string, kind, text string, options ...string) (string, *schemas.Citation) {
	if len(pages) == 0 {
		h.inquiry.refuse(id, "it takes a quote from "+kind+", and assay fetched none")
		return cannotTell, nil
	}
	q := schemas.Question{ID: id, Text: text, Options: append(options, cannotTell), LookAt: []schemas.Location{}}
	quoted := func(a Answer) int {
		return slices.IndexFunc(a.Citations, func(c schemas.Citation) bool { return slices.Contains(pages, c.URL) })
	}
	answers := h.inquiry.admit(question{Question: q}, func(a Answer) string {
		switch {
		case a.Option != cannotTell && quoted(a) < 0:
			return "it must cite, by url and quote, " + kind + " that check_public_record gave"
		case a.Option == sameBug && strings.TrimSpace(a.Rationale) == "":
			return "its rationale must say how the trigger, actor, impact and component are the same"
		}
		return ""
	})
	if len(answers) == 0 {
		h.stage.Questions = append(h.stage.Questions, q)
	}
	if len(answers) == 0 || answers[0].Option == cannotTell {
		return cannotTell, nil
	}
	citation := answers[0].Citations[quoted(answers[0])]
	return answers[0].Option, &schemas.Citation{URL: citation.URL, Quote: citation.Quote}
}
