package history

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

// maxAlternates bounds a chain of borrowed object folders.
const maxAlternates = 32

// rawObject is an object's content, which is shared and must not be changed.
type rawObject struct {
	kind plumbing.ObjectType
	data []byte
}

// objects finds objects in loose files and packs. It stands in for go-git's
// object storage, which is unsafe for concurrent use, goes stale after a
// repack, and misses relative alternates and the packs of git maintenance.
type objects struct {
	dirs  []string
	cache packCache

	lock  sync.RWMutex
	packs []*pack
}

func newObjects(dir string) *objects {
	dirs := []string{dir}
	for i := 0; i < len(dirs) && i < maxAlternates; i++ {
		alternates, _ := os.ReadFile(filepath.Join(dirs[i], "info", "alternates")) // most repositories have none
		for line := range strings.Lines(string(alternates)) {
			other := strings.TrimSpace(line)
			if !filepath.IsAbs(other) {
				other = filepath.Join(dirs[i], other)
			}
			if !slices.Contains(dirs, other) {
				dirs = append(dirs, other)
			}
		}
	}
	return &objects{dirs: dirs}
}

func (o *objects) close() (err error) {
	for _, pack := range o.opened() {
		err = errors.Join(err, pack.file.Close())
	}
	return err
}

func (o *objects) opened() []*pack {
	o.lock.RLock()
	defer o.lock.RUnlock()
	return o.packs
}

// scan opens the packs that are not open yet.
func (o *objects) scan() error {
	o.lock.Lock()
	defer o.lock.Unlock()
	for _, dir := range o.dirs {
		files, _ := os.ReadDir(filepath.Join(dir, "pack")) // absent until the first pack
		for _, file := range files {
			name, ok := strings.CutSuffix(filepath.Join(dir, "pack", file.Name()), ".idx")
			if !ok || slices.ContainsFunc(o.packs, func(p *pack) bool { return p.name == name }) {
				continue
			}
			pack, err := openPack(name, &o.cache)
			if err == nil {
				o.packs = append(o.packs, pack)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func (o *objects) packed(hash plumbing.Hash) (*pack, int64) {
	for _, pack := range o.opened() {
		if offset, ok := pack.find(hash); ok {
			return pack, offset
		}
	}
	return nil, 0
}

// loose returns the name of an object's own file, or "".
func (o *objects) loose(hash plumbing.Hash) string {
	hex := hash.String()
	for _, dir := range o.dirs {
		if name := filepath.Join(dir, hex[:2], hex[2:]); exists(name) {
			return name
		}
	}
	return ""
}

func (o *objects) has(hash plumbing.Hash) bool {
	if pack, _ := o.packed(hash); pack != nil || o.loose(hash) != "" {
		return true
	}
	_, err := o.read(hash)
	return err == nil
}

func (o *objects) read(hash plumbing.Hash) (rawObject, error) {
	if pack, offset := o.packed(hash); pack != nil {
		return pack.read(offset, 0)
	}
	if name := o.loose(hash); name != "" {
		return readLoose(name)
	}
	if err := o.scan(); err != nil {
		return rawObject{}, err
	}
	if pack, offset := o.packed(hash); pack != nil {
		return pack.read(offset, 0)
	}
	return rawObject{}, missingObject(hash)
}

// content reads an object that must be of the given kind.
func (o *objects) content(kind plumbing.ObjectType, hash plumbing.Hash) ([]byte, error) {
	found, err := o.read(hash)
	if err == nil && found.kind != kind {
		return nil, fmt.Errorf("%.12s is a %s, not a %s", hash, found.kind, kind)
	}
	return found.data, err
}

func readLoose(name string) (rawObject, error) {
	compressed, err := os.ReadFile(name)
	if err != nil {
		return rawObject{}, err
	}
	reader, err := objfile.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return rawObject{}, fmt.Errorf("%s: %w", name, err)
	}
	defer reader.Close()
	kind, size, err := reader.Header()
	if err != nil || size > maxObjectSize {
		return rawObject{}, fmt.Errorf("%s: %w", name, errDamaged)
	}
	data, err := io.ReadAll(io.LimitReader(reader, size))
	return rawObject{kind, data}, err
}

// withPrefix lists the objects whose name starts with at least two lower-case hex digits.
func (o *objects) withPrefix(prefix string) ([]plumbing.Hash, error) {
	if err := o.scan(); err != nil {
		return nil, err
	}
	var found []plumbing.Hash
	for _, pack := range o.opened() {
		found = append(found, pack.withPrefix(prefix)...)
	}
	for _, dir := range o.dirs {
		files, _ := os.ReadDir(filepath.Join(dir, prefix[:2])) // absent unless it holds an object
		for _, file := range files {
			if name := prefix[:2] + file.Name(); strings.HasPrefix(name, prefix) && plumbing.IsHash(name) {
				found = append(found, plumbing.NewHash(name))
			}
		}
	}
	plumbing.HashesSort(found)
	return slices.Compact(found), nil
}
