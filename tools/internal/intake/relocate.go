package intake

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Project is the folder that a report is about.
type Project interface {
	// Name is the last element of the folder's path.
	Name() string
	// Has reports whether a slash-separated path from the folder is a file.
	Has(name string) bool
}

// Relocate spells a scanner's paths from the project's folder.
//
// A scanner may have run on another machine, or one folder up. The whole report
// loses one prefix, the one that locates most of its files: matching each path
// alone would take a deleted cmd/old/main.go for the main.go at the top.
func (r Report) Relocate(project Project) {
	if !r.scanned {
		return
	}
	files := map[string]bool{}
	for i := range r.Claims {
		if file := &r.Claims[i].Finding.File; *file != "" {
			*file = path.Clean(strings.ReplaceAll(*file, `\`, "/"))
			files[*file] = true
		}
	}
	prefix := scannerFolder(slices.Collect(maps.Keys(files)), project)
	for i := range r.Claims {
		file := &r.Claims[i].Finding.File
		*file = strings.TrimPrefix(*file, prefix)
	}
}

// scannerFolder returns what the scanner called the project's folder, with its
// final slash; or "" if the paths start there already, or nothing fits.
func scannerFolder(files []string, project Project) string {
	located := map[string]int{"": 0}
	for _, file := range files {
		for start := range len(file) {
			if (start == 0 || file[start-1] == '/') && project.Has(file[start:]) {
				located[file[:start]]++
			}
		}
	}
	// A few files of the same name do not make this the project that was scanned.
	maps.DeleteFunc(located, func(prefix string, count int) bool {
		return prefix != "" && 2*count < len(files) && path.Base(prefix) != project.Name()
	})
	return slices.MinFunc(slices.Collect(maps.Keys(located)), func(a, b string) int {
		return cmp.Or(located[b]-located[a], len(a)-len(b), strings.Compare(a, b))
	})
}
