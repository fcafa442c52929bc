package workspace

import (
	"fmt"
	"path/filepath"
)

// Outside returns the absolute path of a folder, which need not exist, unless it lies in a root.
func (w *Workspace) Outside(dir string) (string, error) {
	given, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	real := followExisting(given)
	for _, r := range w.roots {
		_, spelledInside := r.relative(given)
		if _, inside := r.relative(real); inside || spelledInside {
			return "", fmt.Errorf("%s is inside the root %s", given, r.given)
		}
	}
	return real, nil
}

// followExisting resolves the links in as much of a path as exists.
func followExisting(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(followExisting(parent), filepath.Base(name))
	}
	return name
}
