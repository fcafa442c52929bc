// Package history reads a project's git repository, with no git binary.
//
// go-git's Repository is not safe for concurrent use and goes stale when the
// repository is packed, so callers open one for each request.
package history

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// ErrNoRepository reports a folder that no git repository holds.
var ErrNoRepository = errors.New("not in a git repository")

// Repository is a git repository as seen from one folder of its work tree.
type Repository struct {
	git    *git.Repository
	store  *filesystem.Storage
	prefix string // the folder's path from the top of the work tree, or "."
}

// Open finds the repository that holds dir, an absolute path.
func Open(dir string) (*Repository, error) {
	top, err := findTop(dir)
	if err != nil {
		return nil, err
	}
	prefix, err := filepath.Rel(top, dir)
	if err != nil {
		return nil, err
	}
	own := follow(filepath.Join(top, git.GitDirName), "gitdir:")
	common := own
	if link := filepath.Join(own, "commondir"); exists(link) {
		common = follow(link, "")
	}
	// git.PlainOpen refuses common settings, such as a sparse checkout, that
	// make no difference to reading objects.
	store := filesystem.NewStorageWithOptions(
		dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(common)),
		cache.NewObjectLRUDefault(),
		filesystem.Options{KeepDescriptors: true, AlternatesFS: osfs.New(filepath.VolumeName(top) + string(filepath.Separator))},
	)
	return &Repository{git: &git.Repository{Storer: store}, store: store, prefix: filepath.ToSlash(prefix)}, nil
}

// Close releases the repository's open files.
func (r *Repository) Close() error { return r.store.Close() }

func findTop(dir string) (string, error) {
	for top := dir; ; top = filepath.Dir(top) {
		if exists(filepath.Join(top, git.GitDirName)) {
			return top, nil
		}
		if top == filepath.Dir(top) {
			return "", fmt.Errorf("%s: %w", dir, ErrNoRepository)
		}
	}
}

// follow returns the folder that a pointer file names after its label, as
// linked work trees and submodules have them. A folder stands for itself.
func follow(name, label string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return name
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return name
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(content), label))
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(name), target)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
