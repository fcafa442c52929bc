package history

import (
	"context"
	"path"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
)

// Log lists the commits that to has and from lacks and that touch any of the
// paths, parents before children. An empty from means all history, and no
// paths mean the whole folder. Files are followed through renames. A merge is
// listed only if it gives a path content that none of its parents has.
//
// At the edge of a shallow clone it returns what it found and a *MissingError.
func (r *Repository) Log(ctx context.Context, from, to string, paths []string) ([]Commit, error) {
	w, err := r.walk(ctx, plumbing.NewHash(from), plumbing.NewHash(to), paths)
	if err != nil {
		return nil, err
	}
	return describeAll(w.found), w.missing
}

// walker finds the commits that touch some paths. go-git's PathFilter will not
// do: it compares each commit with the next one listed, not with its parent.
type walker struct {
	r        *Repository
	paths    []string
	excluded map[plumbing.Hash]*node
	lookups  map[treePath]entry

	seen    map[plumbing.Hash]bool
	found   []*node
	missing error
}

type treePath struct {
	dir  entry
	path string
}

func (r *Repository) walk(ctx context.Context, from, to plumbing.Hash, paths []string) (*walker, error) {
	excluded, err := r.ancestors(from)
	if err != nil {
		return nil, err
	}
	w := &walker{r: r, excluded: excluded, lookups: map[treePath]entry{}}
	for _, name := range paths {
		w.watch(path.Clean(name))
	}
	if len(paths) == 0 {
		w.watch(".")
	}
	// A rename adds a path, which the commits already passed may touch too.
	for watched := 0; watched < len(w.paths); {
		watched, w.seen, w.found = len(w.paths), map[plumbing.Hash]bool{}, nil
		if err := w.visit(ctx, to); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *walker) watch(name string) {
	if !slices.Contains(w.paths, name) {
		w.paths = append(w.paths, name)
	}
}

func (w *walker) visit(ctx context.Context, hash plumbing.Hash) error {
	if w.seen[hash] || w.excluded[hash] != nil {
		return nil
	}
	w.seen[hash] = true
	if err := ctx.Err(); err != nil {
		return err
	}
	s, err := w.step(hash)
	if err != nil {
		return err
	}
	if s.cut {
		w.missing = shallowEdge(hash)
		return nil
	}
	if twin, ok := s.twin(); ok {
		return w.visit(ctx, twin)
	}
	if err := w.followRenames(s); err != nil {
		return err
	}
	for _, parent := range s.parents {
		if err := w.visit(ctx, parent); err != nil {
			return err
		}
	}
	if s.isOriginal() {
		w.found = append(w.found, s.node)
	}
	return nil
}

// step is a commit with the entries of the watched paths in it and in each parent.
type step struct {
	*node
	now    []entry
	before [][]entry
}

func (w *walker) step(hash plumbing.Hash) (s step, err error) {
	if s.node, err = w.r.node(hash); err != nil {
		return s, err
	}
	if s.now, err = w.entries(hash); err != nil {
		return s, err
	}
	s.before = make([][]entry, len(s.parents))
	for i, parent := range s.parents {
		if s.before[i], err = w.entries(parent); err != nil {
			return s, err
		}
	}
	return s, nil
}

// twin returns a parent that has all the paths as the commit does, and so explains them alone.
func (s step) twin() (plumbing.Hash, bool) {
	for i, before := range s.before {
		if slices.Equal(before, s.now) {
			return s.parents[i], true
		}
	}
	return plumbing.ZeroHash, false
}

// isOriginal reports whether some path is as none of the parents has it.
func (s step) isOriginal() bool {
	for i, now := range s.now {
		inherited := slices.ContainsFunc(s.before, func(before []entry) bool { return before[i] == now })
		if !inherited && (now.exists() || len(s.parents) > 0) {
			return true
		}
	}
	return false
}

func (w *walker) entries(commit plumbing.Hash) ([]entry, error) {
	n, err := w.r.node(commit)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(w.paths))
	for i, name := range w.paths {
		key := treePath{n.tree, name}
		found, ok := w.lookups[key]
		if !ok {
			if found, err = w.r.lookup(n.tree, path.Join(w.r.prefix, name)); err != nil {
				return nil, err
			}
			w.lookups[key] = found
		}
		entries[i] = found
	}
	return entries, nil
}

// followRenames watches the other name of each watched file that a commit renames.
func (w *walker) followRenames(s step) error {
	if len(s.parents) != 1 {
		return nil
	}
	var appearedOrGone []string
	for i, now := range s.now {
		if now.isFile() != s.before[0][i].isFile() {
			appearedOrGone = append(appearedOrGone, w.paths[i])
		}
	}
	if len(appearedOrGone) == 0 {
		return nil
	}
	pairs, err := w.r.changedFiles(s.node, appearedOrGone)
	for _, pair := range pairs {
		if pair.before.exists() && pair.after.exists() {
			w.watch(pair.before.path)
			w.watch(pair.after.path)
		}
	}
	return err
}
