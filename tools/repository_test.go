package tools

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// repository is a git repository that a test writes. Its hashes are the same on every run.
type repository struct {
	testing.TB
	dir   string
	git   *git.Repository
	tree  *git.Worktree
	clock time.Time
}

// files maps names to contents. An empty content deletes the file.
type files map[string]string

func newRepository(tb testing.TB) *repository {
	r := &repository{TB: tb, dir: tb.TempDir(), clock: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)}
	var err error
	r.git, err = git.PlainInit(r.dir, false)
	r.must(err)
	r.tree, err = r.git.Worktree()
	r.must(err)
	return r
}

func (r *repository) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *repository) write(changed files) {
	for name, content := range changed {
		if name = filepath.Join(r.dir, name); content == "" {
			r.must(os.Remove(name))
		} else {
			r.must(os.WriteFile(name, []byte(content), 0o644))
		}
	}
}

// commit follows the checked-out commit, unless it is given parents.
func (r *repository) commit(message string, changed files, parents ...string) string {
	r.write(changed)
	for name, content := range changed {
		r.must(r.tree.AddWithOptions(&git.AddOptions{Path: name, SkipStatus: content != ""}))
	}
	r.clock = r.clock.Add(time.Hour)
	options := &git.CommitOptions{Author: &object.Signature{Name: "A", Email: "a@example.com", When: r.clock}, AllowEmptyCommits: true}
	for _, parent := range parents {
		options.Parents = append(options.Parents, plumbing.NewHash(parent))
	}
	hash, err := r.tree.Commit(message, options)
	r.must(err)
	return hash.String()
}

func (r *repository) name(ref, commit string) {
	r.must(r.git.Storer.SetReference(plumbing.NewHashReference(plumbing.ReferenceName(ref), plumbing.NewHash(commit))))
}

func (r *repository) checkout(commit string) {
	r.must(r.tree.Checkout(&git.CheckoutOptions{Hash: plumbing.NewHash(commit), Force: true}))
}

// lose deletes a commit's object, and marks its child as the edge of a shallow clone.
func (r *repository) lose(commit, child string) {
	r.must(os.Remove(filepath.Join(r.dir, ".git", "objects", commit[:2], commit[2:])))
	r.write(files{".git/shallow": child + "\n"})
}
