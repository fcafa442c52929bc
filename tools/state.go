package tools

import (
	"fmt"
	"os"
	"path/filepath"
)

// stateFolder returns the path of one stage's part of the state folder. Whoever first writes there makes it,
// for the user alone. What it holds is trusted, so it is never in a root, where the code under review could supply it.
func (b *Toolbox) stateFolder(part string) (string, error) {
	top := b.state
	if top == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder (%w): start assay with --state DIR", err)
		}
		top = filepath.Join(cache, "assay")
	}
	dir, err := b.workspace.Outside(filepath.Join(top, part))
	if err != nil {
		return "", fmt.Errorf("the state folder %w: start assay with --state DIR, outside the roots", err)
	}
	return dir, nil
}
