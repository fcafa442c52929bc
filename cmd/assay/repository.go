package main

import (
	"os"
	"path/filepath"
)

// folderInRepository returns the path from the top of dir's git work tree to dir, or "" outside one.
func folderInRepository(dir string) string {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return ""
	}
	for top, folder := dir, ""; ; top, folder = filepath.Dir(top), filepath.Join(filepath.Base(top), folder) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return filepath.ToSlash(folder)
		}
		if top == filepath.Dir(top) {
			return ""
		}
	}
}
