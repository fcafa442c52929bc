// Package source turns a file system into lowered code.
//
// A [Tree] lists a project's files and reads them as text. A [Codebase] is the
// part of a tree that is analysed, lowered in parallel and grouped by language.
// A [Cache] shares lowered files between codebases, such as two revisions.
package source

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// Scope says how much of a project is read.
type Scope uint8

const (
	// Usual leaves out what git ignores, and source files too large to be hand-written.
	Usual Scope = iota
	// Complete includes them, for a finding that names one.
	Complete
)

// Tree is the files of a project. It is safe for concurrent use.
type Tree struct {
	FS    fs.FS
	Scope Scope
	// Paths are sorted, and include vendored files.
	Paths []string
	// Ignored are the ignored files of the folders that are not ignored themselves.
	Ignored []string
	// Unreadable are the folders that could not be listed.
	Unreadable []string

	ignoredFolders []string
	texts          sync.Map // path → *Text
	vendors        sync.Map // folder → bool
}

// Walk lists the files of a project. It follows no link to a folder.
func Walk(ctx context.Context, project fs.FS, scope Scope) (*Tree, error) {
	t := &Tree{FS: project, Scope: scope}
	if err := t.walk(ctx, ".", nil); err != nil {
		return nil, fmt.Errorf("listing the project: %w", err)
	}
	slices.Sort(t.Paths)
	slices.Sort(t.Ignored)
	return t, ctx.Err()
}

func (t *Tree) walk(ctx context.Context, dir string, patterns []gitignore.Pattern) error {
	entries, err := fs.ReadDir(t.FS, dir)
	if err != nil || ctx.Err() != nil {
		return err
	}
	if t.Scope == Usual {
		patterns = append(slices.Clip(patterns), t.ignorePatterns(dir, entries)...)
	}
	matcher := gitignore.NewMatcher(patterns)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		ignored := matcher.Match(strings.Split(name, "/"), entry.IsDir())
		switch {
		case isRepositoryData(name):
		case entry.IsDir():
			if ignored && !t.isVendorFolder(name) {
				t.ignoredFolders = append(t.ignoredFolders, name)
			}
			if ignored || t.Scope == Complete && t.isVendorFolder(name) {
				continue
			}
			if t.walk(ctx, name, patterns) != nil {
				t.Unreadable = append(t.Unreadable, name)
			}
		case !entry.Type().IsRegular() && !t.Exists(name):
		case ignored:
			t.Ignored = append(t.Ignored, name)
		default:
			t.Paths = append(t.Paths, name)
		}
	}
	return nil
}

func (t *Tree) ignorePatterns(dir string, entries []fs.DirEntry) []gitignore.Pattern {
	const name = ".gitignore"
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name }) {
		return nil
	}
	text, err := t.Text(path.Join(dir, name))
	if err != nil {
		return nil
	}
	var domain []string
	if dir != "." {
		domain = strings.Split(dir, "/")
	}
	var patterns []gitignore.Pattern
	for _, line := range text.Lines() {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}

// Lists reports whether the file is among Paths.
func (t *Tree) Lists(name string) bool {
	_, found := slices.BinarySearch(t.Paths, name)
	return found
}

// Exists reports whether name is a regular file of the project, listed or not.
func (t *Tree) Exists(name string) bool {
	_, err := t.stat(name)
	return err == nil
}

func (t *Tree) stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) || isRepositoryData(name) {
		return nil, fmt.Errorf("%s is outside the project", name)
	}
	info, err := fs.Stat(t.FS, name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return info, err
}

func isRepositoryData(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.EqualFold(part, ".git") {
			return true
		}
	}
	return false
}
