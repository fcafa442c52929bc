// Package history reads a project's git repository, with no git binary: old
// commits as file systems, the commits that touch a path, where a line went,
// and the commit at which a caller's predicate turned true.
//
// Commits are named by their full sha and files by their slash path from the
// opened folder. What a clone lacks is a *MissingError, never a deletion.
package history

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// ErrNoRepository reports a folder that no git repository holds.
var ErrNoRepository = errors.New("not in a git repository")

// Repository is a git repository as seen from one folder of its work tree.
// It is safe for concurrent use, and meant to last for one request.
type Repository struct {
	folder  *os.Root
	prefix  string // the folder's path from the top of the work tree, or "."
	common  string // the git folder that all work trees share
	objects *objects
	edge    map[plumbing.Hash]bool // commits whose parents a shallow clone lacks
	commits sync.Map               // plumbing.Hash to *node

	storeLock sync.Mutex
	store     *filesystem.Storage // references and the index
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
	if err := checkFormat(common); err != nil {
		return nil, err
	}
	r := &Repository{
		prefix:  filepath.ToSlash(prefix),
		common:  common,
		objects: newObjects(filepath.Join(common, "objects")),
		edge:    map[plumbing.Hash]bool{},
		// git.PlainOpen refuses common settings, such as a sparse checkout,
		// that make no difference to reading.
		store: filesystem.NewStorage(dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(common)), cache.NewObjectLRU(0)),
	}
	shallow, err := r.store.Shallow()
	if err != nil {
		return nil, fmt.Errorf("reading the list of shallow commits: %w", err)
	}
	for _, hash := range shallow {
		r.edge[hash] = true
	}
	if r.folder, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	return r, nil
}

// Close releases the repository's open files.
func (r *Repository) Close() error { return errors.Join(r.objects.close(), r.folder.Close()) }

func readSettings(gitDir string) *config.Config {
	content, _ := os.ReadFile(filepath.Join(gitDir, "config")) // no settings mean the defaults
	settings := config.New()
	_ = config.NewDecoder(bytes.NewReader(content)).Decode(settings) // keeps what precedes a line it cannot parse
	return settings
}

// checkFormat refuses the formats that would otherwise read as an empty repository.
func checkFormat(gitDir string) error {
	extensions := readSettings(gitDir).Section("extensions")
	if extensions.Option("objectformat") == "sha256" {
		return errors.New("the repository names its objects by SHA-256, which is not supported")
	}
	if extensions.Option("refstorage") == "reftable" {
		return &MissingError{"the references are in the reftable format, which is not supported", "git refs migrate --ref-format=files"}
	}
	return nil
}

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
