package upstream

import (
	"context"

	"assay/history"
	"assay/schemas"
)

// maxAdvised bounds how many of the advisories' commits are analysed.
const maxAdvised = 5

// Advised says how the commits that advisories name stand to a finding. An
// advisory's word proves nothing: a commit closes the finding only if the analysis says so.
func (s *Search) Advised(ctx context.Context, finding schemas.Finding, advisories []schemas.Advisory) []schemas.AdvisedFix {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := s.take(finding)
	var fixes []schemas.AdvisedFix
	analysed := 0
	for _, advisory := range advisories {
		for _, name := range advisory.FixCommits {
			fix := schemas.AdvisedFix{Advisory: advisory.ID, Commit: name, State: "unknown"}
			if commit, included, ok := q.place(name); ok {
				fix.Commit, fix.State = commit.ID, "lacking"
				if included {
					fix.State = "included"
				}
				fix.OnPath = q.weigh(commit, q.look(ctx, history.WorkTree).trace).closeness >= inFunction
				if fix.OnPath && len(commit.Parents) > 0 && analysed < maxAdvised {
					analysed++
					fix.Closes = q.look(ctx, commit.ID).outcome == schemas.Stopped && q.look(ctx, commit.Parents[0]).outcome == schemas.Open
				}
			}
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// place finds a commit, and whether the triaged code has it. It is not ok if the clone cannot tell.
func (q *inquiry) place(name string) (commit history.Commit, included, ok bool) {
	if q.Repository == nil || q.TriagedRev == "" {
		return commit, false, false
	}
	id, err := q.Repository.Resolve(name)
	if err == nil {
		commit, err = q.Repository.Commit(id)
	}
	if err == nil {
		included, err = q.Repository.IsAncestor(id, q.TriagedRev)
	}
	return commit, included, err == nil
}
