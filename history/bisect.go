package history

import (
	"context"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Answer is what a predicate says of a commit.
type Answer int

// The answers. Bisection steps around a commit that is Unknown.
const (
	Unknown Answer = iota
	No
	Yes
)

const (
	maxUnknown  = 12 // undecided commits tried in one gap
	maxVerified = 12 // later commits checked for a relapse, besides reverts
)

// Boundary is where a predicate turned to Yes.
type Boundary struct {
	// Commit is Yes and has a parent that is No, or none. Its ID is empty if
	// no such commit was found.
	Commit Commit
	// Suspects are then the commits that could not be told apart, oldest first.
	Suspects []Commit
}

// Bisect finds the commit since which test has answered Yes, given No at from
// (or before all history, if from is empty) and Yes at to. It tries the commits
// that touch the paths, and all commits if those do not explain the change.
// It looks inside merges, and checks later commits in case the change was
// undone and made again. No commit is tested twice.
func (r *Repository) Bisect(ctx context.Context, from, to string, paths []string, test func(commit string) (Answer, error)) (Boundary, error) {
	start, end := plumbing.NewHash(from), plumbing.NewHash(to)
	b := bisection{r, test, map[plumbing.Hash]Answer{start: No, end: Yes}}
	found, err := b.search(ctx, start, end, paths)
	if err == nil && found.isEmpty() && len(paths) > 0 {
		return b.search(ctx, start, end, nil)
	}
	return found, err
}

func (b Boundary) isEmpty() bool { return b.Commit.ID == "" && len(b.Suspects) == 0 }

type bisection struct {
	r       *Repository
	test    func(commit string) (Answer, error)
	answers map[plumbing.Hash]Answer
}

func (b bisection) ask(ctx context.Context, commit plumbing.Hash) (Answer, error) {
	if answer, ok := b.answers[commit]; ok {
		return answer, nil
	}
	if err := ctx.Err(); err != nil {
		return Unknown, err
	}
	answer, err := b.test(commit.String())
	b.answers[commit] = answer
	return answer, err
}

// link is a commit on one line of descent that changes the watched paths.
type link struct {
	step
	parent plumbing.Hash // the next commit down the line; zero if there is none
}

// search returns an empty Boundary if the paths do not explain the change.
func (b bisection) search(ctx context.Context, from, to plumbing.Hash, paths []string) (Boundary, error) {
	line, err := b.line(ctx, from, to, paths)
	if err != nil {
		return Boundary{}, err
	}
	// The line is No at low and Yes at high; both ends start just outside it.
	low, high := -1, len(line)
	for {
		if low, high, err = b.narrow(ctx, line, low, high); err != nil {
			return Boundary{}, err
		}
		relapse, err := b.relapse(ctx, line, high)
		if err != nil {
			return Boundary{}, err
		}
		if relapse < 0 {
			break
		}
		low, high = relapse, len(line)
	}
	if high == low+1 && high < len(line) {
		return b.confirm(ctx, line[high], paths)
	}
	var found Boundary
	for _, suspect := range line[low+1 : min(high+1, len(line))] {
		found.Suspects = append(found.Suspects, suspect.describe())
	}
	return found, nil
}

// line returns the changes to the paths along one line of descent, oldest first.
func (b bisection) line(ctx context.Context, from, to plumbing.Hash, paths []string) ([]link, error) {
	w, err := b.r.walk(ctx, from, to, paths)
	if err != nil {
		return nil, err
	}
	afterFrom := b.r.lineageOf(from)
	var line []link
	for hash := to; !hash.IsZero() && w.excluded[hash] == nil; {
		s, err := w.step(hash)
		if err != nil {
			return nil, err
		}
		if twin, ok := s.twin(); ok {
			hash = twin
			continue
		}
		if hash, err = mainParent(s.node, afterFrom); err != nil {
			return nil, err
		}
		line = append(line, link{s, hash})
	}
	slices.Reverse(line)
	return line, nil
}

// mainParent prefers a parent that leads back to where the search starts.
func mainParent(n *node, start lineage) (plumbing.Hash, error) {
	if len(n.parents) == 0 {
		return plumbing.ZeroHash, nil
	}
	if len(n.parents) > 1 {
		for _, parent := range n.parents {
			if found, err := start.includes(parent); found || err != nil {
				return parent, err
			}
		}
	}
	return n.parents[0], nil
}

// narrow moves low and high together until only undecided commits lie between.
func (b bisection) narrow(ctx context.Context, line []link, low, high int) (int, int, error) {
	var undecided []int
	for i := low + 1; i < high; i++ {
		undecided = append(undecided, i)
	}
	for unknown := 0; len(undecided) > 0 && unknown < maxUnknown; {
		// Undecided commits come in runs, so look further from the middle after each.
		middle := (len(undecided)/2 + unknown*len(undecided)*3/8) % len(undecided)
		answer, err := b.ask(ctx, line[undecided[middle]].hash)
		switch {
		case err != nil:
			return 0, 0, err
		case answer == Yes:
			high, undecided, unknown = undecided[middle], undecided[:middle], 0
		case answer == No:
			low, undecided, unknown = undecided[middle], undecided[middle+1:], 0
		default:
			undecided, unknown = slices.Delete(undecided, middle, middle+1), unknown+1
		}
	}
	return low, high, nil
}

// relapse returns a position after first that is No, or -1. Of a long line it
// tries an even sample, and the commits on both sides of each revert.
func (b bisection) relapse(ctx context.Context, line []link, first int) (int, error) {
	stride := (len(line)-first-2)/maxVerified + 1
	for i := len(line) - 1; i > first; i-- {
		if (i-first)%stride != 0 && !reverts(line, i) && (i+1 == len(line) || !reverts(line, i+1)) {
			continue
		}
		if answer, err := b.ask(ctx, line[i].hash); answer == No || err != nil {
			return i, err
		}
	}
	return -1, nil
}

// reverts reports whether a commit says that it reverts, or restores earlier content.
func reverts(line []link, at int) bool {
	for i, now := range line[at].now {
		if now != line[at-1].now[i] && slices.ContainsFunc(line[:at], func(l link) bool { return l.now[i] == now }) {
			return true
		}
	}
	return strings.Contains(strings.ToLower(line[at].describe().Subject), "revert")
}

// confirm checks that the parent of the first Yes is No, and looks inside a merge.
func (b bisection) confirm(ctx context.Context, first link, paths []string) (Boundary, error) {
	suspect := Boundary{Suspects: []Commit{first.describe()}}
	if first.cut {
		return suspect, shallowEdge(first.hash)
	}
	if !first.parent.IsZero() {
		switch answer, err := b.ask(ctx, first.parent); {
		case err != nil || answer == Yes:
			return Boundary{}, err
		case answer == Unknown:
			return suspect, nil
		}
	}
	for _, merged := range first.parents {
		answer, err := b.ask(ctx, merged)
		if err != nil {
			return Boundary{}, err
		}
		if answer == No {
			continue
		}
		if found, err := b.search(ctx, first.parent, merged, paths); err != nil || !found.isEmpty() {
			return found, err
		}
	}
	return Boundary{Commit: first.describe()}, nil
}
