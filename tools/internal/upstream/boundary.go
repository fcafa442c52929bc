package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"assay/history"
	"assay/schemas"
)

// One search for a boundary analyses as many commits as searchEffort pays for, within bounds.
const (
	searchEffort = 24_000_000
	minLooks     = 3
	maxLooks     = 24
)

// bisection looks for the commit since which a finding has had some outcome.
type bisection struct {
	*inquiry
	want  schemas.Outcome
	trace trace
	// looked counts a commit even if it was judged before, so that no result depends on the rest of the batch.
	looked map[string]bool
	// alike holds one answer for each state of the traced functions.
	alike map[string]history.Answer
}

// boundary returns the commit of from..to since which the finding has stood as
// it does at to, or "" if none can be proved. An empty from is before all history.
//
// An analysis is dear, so at first commits whose traced functions read the same
// share one. That is a guess, and what it finds must be confirmed. Failing that,
// every commit that the bisection asks about is analysed.
func (q *inquiry) boundary(ctx context.Context, from, to string) string {
	last := q.look(ctx, to)
	b := &bisection{inquiry: q, want: last.outcome, trace: last.trace, looked: map[string]bool{}, alike: map[string]history.Answer{}}
	if from != "" {
		b.trace = joined(q.look(ctx, from), last)
		b.alike[b.signature(from)] = history.No
	}
	b.alike[b.signature(to)] = history.Yes
	for _, test := range []func(context.Context, string) (history.Answer, error){b.guess, b.test} {
		found, err := q.Repository.Bisect(ctx, from, to, b.trace.paths(), func(commit string) (history.Answer, error) { return test(ctx, commit) })
		confirmed := false
		if err == nil && found.Commit.ID != "" {
			confirmed, err = b.confirm(ctx, found.Commit)
		}
		switch {
		case err != nil:
			q.limit(err)
			return ""
		case confirmed:
			return found.Commit.ID
		case b.undecided(found.Suspects):
			return b.latest(ctx, found.Suspects)
		}
	}
	return ""
}

// test analyses a commit.
func (b *bisection) test(ctx context.Context, commit string) (history.Answer, error) {
	if !b.looked[commit] && !b.affords() {
		return history.Unknown, fmt.Errorf("the search stopped after analysing %d commits", len(b.looked))
	}
	b.looked[commit] = true
	switch seen := b.look(ctx, commit); {
	case isMissing(seen.err):
		return history.Unknown, seen.err
	case b.outcome(seen) == schemas.Uncertain:
		return history.Unknown, ctx.Err()
	case seen.outcome == b.want:
		return history.Yes, nil
	}
	return history.No, nil
}

func (b *bisection) outcome(seen *sight) schemas.Outcome {
	if b.want == schemas.Stopped {
		return seen.beforeFix()
	}
	return seen.outcome
}

// affords reports whether one more commit may be analysed.
func (b *bisection) affords() bool {
	spent := 0
	for commit := range b.looked {
		spent += b.sights[b.canonical(commit)].facts.Effort
	}
	return len(b.looked) < minLooks || len(b.looked) < maxLooks && spent < searchEffort
}

func (b *bisection) guess(ctx context.Context, commit string) (answer history.Answer, err error) {
	signature := b.signature(commit)
	answer, ok := b.alike[signature]
	if !ok {
		answer, err = b.test(ctx, commit)
		b.alike[signature] = answer
	}
	return answer, err
}

// signature is the traced functions as a commit has them: their known lines, and whatever lies between those.
func (b *bisection) signature(commit string) string {
	files, err := b.Repository.FS(commit)
	if err != nil {
		return commit
	}
	var kept []string
	for _, file := range b.trace.paths() {
		content, _ := fs.ReadFile(files, file) // a file that is not there has no lines
		lines := strings.Split(string(content), "\n")
		previous, start := "", 0
		for i, line := range lines {
			function := b.trace.lines[strings.TrimSpace(line)]
			if function == "" {
				continue
			}
			if function != previous {
				start = i
			}
			kept = append(kept, lines[start:i+1]...)
			previous, start = function, i+1
		}
	}
	return strings.Join(kept, "\n")
}

// confirm reports whether a commit has the outcome, and each of its parents the other one.
func (b *bisection) confirm(ctx context.Context, commit history.Commit) (bool, error) {
	if answer, err := b.test(ctx, commit.ID); answer != history.Yes {
		return false, err
	}
	for _, parent := range commit.Parents {
		if answer, err := b.test(ctx, parent); answer != history.No {
			return false, err
		}
	}
	return len(commit.Parents) > 0 || b.want == schemas.Open, nil
}

// undecided reports whether the engine has failed on a suspect or its parent, so that more analyses would not help.
func (b *bisection) undecided(suspects []history.Commit) bool {
	failed := func(commit string) bool {
		return b.looked[commit] && b.outcome(b.sights[b.canonical(commit)]) == schemas.Uncertain
	}
	return slices.ContainsFunc(suspects, func(c history.Commit) bool { return failed(c.ID) || slices.ContainsFunc(c.Parents, failed) })
}

// latest returns the commit that ends a run of undecided ones, if it changes the
// path and is proved closed. The finding is fixed by then, if not before.
func (b *bisection) latest(ctx context.Context, suspects []history.Commit) string {
	last := suspects[len(suspects)-1]
	if b.want != schemas.Stopped || len(last.Parents) != 1 || b.weigh(last, b.trace).closeness < inFunction {
		return ""
	}
	if answer, _ := b.test(ctx, last.ID); answer != history.Yes {
		return ""
	}
	if answer, err := b.test(ctx, last.Parents[0]); answer != history.Unknown || err != nil {
		return ""
	}
	b.note("It is proved closed since %.12s. The analysis cannot decide it just before, so it may have been fixed earlier.", last.ID)
	return last.ID
}

func isMissing(err error) bool {
	_, missing := errors.AsType[*history.MissingError](err)
	return missing
}
