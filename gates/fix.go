package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// The question of which commit fixed a finding, and its options.
const (
	fixQuestionID = "fix"

	complete = "complete"
	partial  = "partial"
	noFix    = "no_fix"
)

// past is what became of a finding since it was reported.
type past struct {
	// fix is the commit that retracts it, and answered says that an answer named it.
	fix      *schemas.Fix
	answered bool
	// pending is the question of which commit, while that is worth asking.
	pending *question
	notes   []string
}

// lookBack settles whether a commit retracts the finding. The ways come first:
// neither history nor an answer outweighs one that is open.
func (t *trial) lookBack() past {
	h := t.History
	if h == nil || t.Finding.ReportedRev == "" {
		return past{}
	}
	settle := func(fact string) { t.inquiry.settled[fixQuestionID] = fact }
	switch {
	case t.isOpen() && len(t.ways[0].answered) > 0:
		t.inquiry.refuse(fixQuestionID, "other answers leave a path open")
	case t.isOpen(), h.State == schemas.Unfixed, h.State == schemas.FixAvailable:
		settle("a path is open in the triaged code")
	case t.isClosed() && h.State == schemas.Fixed && h.Fix != nil:
		settle("it was fixed in " + commitName(*h.Fix))
		return past{fix: h.Fix}
	case t.isClosed() && (h.State == schemas.ClosedWithoutCommit || h.Reported == schemas.Stopped):
		settle("no commit since " + t.Finding.ReportedRev + " closed it")
		return past{notes: sentences(h.Why)}
	default:
		return t.askWhichCommit()
	}
	return past{}
}

func (t *trial) askWhichCommit() past {
	q := t.fixQuestion()
	switch answer := t.inquiry.choice(q); answer.Option {
	case complete:
		return past{fix: lastOf(answer.Commits), answered: true}
	case partial:
		return past{notes: sentences("an answer says that " + commitName(*lastOf(answer.Commits)) + " is only a partial fix, so what remains was triaged")}
	case noFix:
		return past{notes: sentences("an answer says that no commit since " + t.Finding.ReportedRev + " fixed it")}
	}
	// With no commit to choose from, only a difference that the analysis saw needs explaining.
	if len(t.History.Candidates) == 0 && (!t.isClosed() || t.inquiry.used()) {
		return past{}
	}
	return past{pending: &q}
}

func (t *trial) fixQuestion() question {
	rev := t.Finding.ReportedRev
	text := fmt.Sprintf("Which commit since %s, if any, fixed what is reported at %s? Cite it, and answer complete only if it leaves no way to attack.", rev, at(t.sink()))
	if candidates := t.History.Candidates; len(candidates) > 0 {
		text += " The likeliest candidate is " + commitName(candidates[0].Fix) + "."
	}
	q := t.newQuestion(fixQuestionID, text, []string{complete, partial, noFix})
	q.needCommit, q.missing = []string{complete, partial}, "which commit since "+rev+", if any, fixed it"
	return q
}

// unfit says why the cited commits cannot be a fix, or is empty if each can.
func unfit(commits []schemas.CitedCommit) string {
	if len(commits) == 0 {
		return "it cites no commit"
	}
	for _, c := range commits {
		switch {
		case !c.Ancestor:
			return fmt.Sprintf("the triaged revision does not contain commit %.12s", c.Commit)
		case !c.Postdates:
			return fmt.Sprintf("commit %.12s was already in the reported revision", c.Commit)
		case !c.OnPath:
			return fmt.Sprintf("commit %.12s changes no code on the path", c.Commit)
		}
	}
	return ""
}

// lastOf picks, from a fix in several commits, the one that finished it.
func lastOf(commits []schemas.CitedCommit) *schemas.Fix {
	last := slices.MaxFunc(commits, func(a, b schemas.CitedCommit) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Commit, b.Commit))
	})
	return &last.Fix
}

func (t *trial) alreadyFixed() *ruling {
	if t.past.fix == nil {
		return nil
	}
	return &ruling{status: schemas.StatusAlreadyFixed, reason: t.whyRetracted()}
}

func (t *trial) whyRetracted() string {
	fix := *t.past.fix
	reason := fmt.Sprintf("retracted: reported against %s, this was fixed in %s, %s", t.Finding.ReportedRev, commitName(fix), release(fix))
	if t.past.answered {
		reason += ", by an answer that calls the fix complete"
	}
	if t.isClosed() {
		reason += "; now " + t.whyClosed()
	}
	return reason
}

// fixInDoubt keeps a finding that is closed now from passing for one that was never real.
func (t *trial) fixInDoubt() *ruling {
	q := t.past.pending
	if q == nil || !t.isClosed() {
		return nil
	}
	return &ruling{status: schemas.StatusNeedsMoreInfo, reason: fmt.Sprintf("it is not known %s, although now %s", q.missing, t.whyClosed()), questions: []schemas.Question{q.Question}}
}

// historyNeverRan rules on a reported revision that could not be looked at.
func (t *trial) historyNeverRan() *ruling {
	h := t.History
	if t.Finding.ReportedRev == "" || h != nil && (h.State != schemas.FixUnknown || h.ReportedCommit != "") {
		return nil
	}
	reason := "a path is open here, but the finding is about " + t.Finding.ReportedRev + ", and the history since then was not checked"
	if h != nil && h.Why != "" {
		reason += ": " + h.Why
	}
	return &ruling{status: schemas.StatusBlocked, reason: reason}
}

// reportHistory adds to a result what history has to say besides its status.
func (t *trial) reportHistory(r *schemas.Result) {
	h := t.History
	if h == nil {
		return
	}
	r.Fix = t.past.fix
	r.Notes, r.Limits = slices.Concat(r.Notes, h.Notes, t.past.notes), slices.Concat(r.Limits, h.Limits)
	if t.past.pending != nil {
		r.FixCandidates = h.Candidates
	}
	if h.State == schemas.FixAvailable && h.Fix != nil && r.Verdict != schemas.FalsePositive {
		r.AvailableFix = h.Fix
		r.Reason = fmt.Sprintf("%s; a fix is available on %s, in %s, but the triaged code lacks it.",
			strings.TrimSuffix(r.Reason, "."), cmp.Or(h.Ref, "another ref"), commitName(*h.Fix))
	}
}

func commitName(fix schemas.Fix) string { return fmt.Sprintf("%.12s (%q)", fix.Commit, fix.Subject) }

func release(fix schemas.Fix) string {
	if fix.FirstTag == "" {
		return "which no tag contains yet"
	}
	return "released in " + fix.FirstTag
}

// sentences makes a list of notes from a clause that may be empty.
func sentences(clause string) []string {
	if clause == "" {
		return nil
	}
	return []string{sentence(clause)}
}
