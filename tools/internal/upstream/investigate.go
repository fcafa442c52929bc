package upstream

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assay/history"
	"assay/schemas"
)

// Investigate is [Search.Follow] for a finding that may have no reported_rev. It
// also finds the commit that introduced the flaw, and a fix on one of refs.
func (s *Search) Investigate(ctx context.Context, finding schemas.Finding, refs []string) (Story, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tips, err := s.resolve(refs)
	if err != nil {
		return Story{}, err
	}
	q := s.take(finding)
	q.follow(ctx)
	switch {
	case q.Repository == nil || q.TriagedRev == "":
	case q.story.State == schemas.Fixed:
		if fix, err := q.Repository.Commit(q.story.Fix.Commit); err == nil {
			q.findIntroduction(ctx, fix.Parents[0])
		}
	case q.story.State == schemas.Unfixed:
		q.searchRefs(ctx, refs, tips)
		q.findIntroduction(ctx, q.TriagedRev)
		q.noteAttempts(ctx)
	case q.story.State == schemas.FixUnknown && q.told().Facts.Blocked == "":
		for _, tip := range tips {
			q.offer(ctx, tip)
		}
	}
	return q.told(), nil
}

func (s *Search) resolve(refs []string) ([]string, error) {
	var tips []string
	for _, ref := range refs {
		if s.Repository == nil {
			return nil, errors.New("refs: the root is not in a git repository")
		}
		tip, err := s.Repository.Resolve(ref)
		if err != nil {
			return nil, fmt.Errorf("refs: %w", err)
		}
		tips = append(tips, tip)
	}
	return tips, nil
}

// searchBack looks for a time when a closed finding was open, just before each likely fix.
func (q *inquiry) searchBack(ctx context.Context, now *sight) {
	if q.look(ctx, q.TriagedRev).outcome != schemas.Stopped {
		q.findFix(ctx, q.TriagedRev, now)
		return
	}
	candidates := q.candidates(ctx, "", q.TriagedRev, now.trace)
	decided := true
	for _, candidate := range candidates {
		commit, err := q.Repository.Commit(candidate.Commit)
		if err != nil {
			q.limit(err)
			continue
		}
		switch q.look(ctx, commit.Parents[0]).outcome {
		case schemas.Open:
			q.findFix(ctx, commit.Parents[0], now)
			return
		case schemas.Uncertain:
			decided = false
		}
	}
	if !decided || len(q.story.Limits) > 0 {
		q.story.Candidates = candidates
		q.conclude(schemas.FixUnknown, "it is closed now, but the analysis cannot tell whether it was ever open")
		return
	}
	q.conclude(schemas.ClosedWithoutCommit, "it is closed now, and was before each of the likeliest fixes")
	q.story.Limits = append(q.story.Limits, "only changes to the present path were tried; give reported_rev to find a fix elsewhere, such as a removed route")
}

// searchRefs looks for a fix that the triaged code lacks. The first ref that has one is named.
func (q *inquiry) searchRefs(ctx context.Context, refs, tips []string) {
	for i, tip := range tips {
		if q.contains(q.TriagedRev, tip) {
			continue
		}
		outcome := q.look(ctx, tip).outcome
		if outcome == schemas.Open {
			q.note("It is open on %s too.", refs[i])
			continue
		}
		if outcome == schemas.Stopped {
			if fix := q.boundary(ctx, q.TriagedRev, tip); fix != "" {
				q.story.Fix, q.story.Ref = new(q.describe(fix)), refs[i]
				q.conclude(schemas.FixAvailable, "it is open in the triaged code, which lacks %.12s of %s", fix, refs[i])
				return
			}
		}
		q.note("The analysis finds no open path on %s, but cannot name a commit that closes one.", refs[i])
		q.offer(ctx, tip)
	}
}

// offer adds the candidates of a ref.
func (q *inquiry) offer(ctx context.Context, tip string) {
	for _, candidate := range q.candidates(ctx, q.TriagedRev, tip, q.sights[history.WorkTree].trace) {
		if !slices.ContainsFunc(q.story.Candidates, func(c schemas.FixCandidate) bool { return c.Commit == candidate.Commit }) {
			candidate.Signals = append(candidate.Signals, "is not in the triaged code")
			q.story.Candidates = append(q.story.Candidates, candidate)
		}
	}
}

// findIntroduction finds the commit since which the finding had been open at some commit.
func (q *inquiry) findIntroduction(ctx context.Context, open string) {
	if q.look(ctx, open).outcome != schemas.Open {
		q.note("No path is seen to be open without the uncommitted edits.")
		return
	}
	commit := q.boundary(ctx, "", open)
	if commit == "" {
		q.story.Limits = append(q.story.Limits, "the commit that introduced it could not be determined")
		return
	}
	q.story.Introduced, q.story.AffectedTags = new(q.describe(commit)), q.tags(commit)
	if q.story.Fix != nil {
		fixed := q.tags(q.story.Fix.Commit)
		q.story.AffectedTags = slices.DeleteFunc(slices.Clone(q.story.AffectedTags), func(tag string) bool { return slices.Contains(fixed, tag) })
	}
	if q.reported != "" && !q.contains(q.reported, commit) && q.look(ctx, q.reported).outcome == schemas.Open {
		q.note("It was closed after %s and opened again by %.12s, so earlier versions are affected too.", q.finding.ReportedRev, commit)
	}
}

// noteAttempts names the commits since the report that changed the path, which is still open.
func (q *inquiry) noteAttempts(ctx context.Context) {
	if q.reported == "" {
		return
	}
	for _, c := range q.candidates(ctx, q.reported, q.TriagedRev, q.sights[history.WorkTree].trace) {
		reopened := q.story.Introduced != nil && q.story.Introduced.Commit == c.Commit
		if !reopened && c.Signals[0] != closenessSignals[inFile] {
			q.note("%.12s %s, but a path is still open.", c.Commit, c.Signals[0])
		}
	}
}

func (q *inquiry) note(format string, args ...any) {
	q.story.Notes = append(q.story.Notes, fmt.Sprintf(format, args...))
}
