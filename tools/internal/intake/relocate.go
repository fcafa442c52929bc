package intake

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Project is the folder that a report is about.
type Project interface {
	// Dir is the folder's absolute path.
	Dir() string
	// Has reports whether a slash-separated path from the folder is a file.
	Has(name string) bool
}

// Relocate spells a report's paths from the project's folder, which holds the
// given files. A claim whose path could mean several of them becomes unusable.
//
// A scanner may have run on another machine, or one folder up. Each scan loses
// one prefix, the one that locates most of its files: matching each path alone
// would take a deleted cmd/old/main.go for the main.go at the top.
func (r Report) Relocate(project Project, files []string) {
	tree := newTree(project, files)
	scans := map[int][]*Claim{}
	for i := range r.Claims {
		claim := &r.Claims[i]
		for _, file := range claim.paths() {
			if *file != "" && !project.Has(*file) || strings.HasPrefix(*file, "./") {
				*file = slashed(*file)
			}
		}
		// The work tree says nothing of the paths in another revision.
		if claim.Finding.ReportedRev == "" {
			scans[claim.run] = append(scans[claim.run], claim)
		}
	}
	for _, claims := range scans {
		foreign := map[string]bool{}
		for _, claim := range claims {
			if file := claim.Finding.File; file != "" && (r.scanned || hasDrive(file)) {
				foreign[file] = true
			}
		}
		origin := tree.originOf(slices.Collect(maps.Keys(foreign)), r.bases)
		for _, claim := range claims {
			claim.relocate(origin, r.scanned)
		}
	}
}

func (c *Claim) paths() []*string {
	files := []*string{&c.Finding.File}
	if c.Finding.Source != nil {
		files = append(files, &c.Finding.Source.File)
	}
	for i := range c.Finding.Untrusted {
		files = append(files, &c.Finding.Untrusted[i].File)
	}
	return files
}

func (c *Claim) relocate(from origin, scanned bool) {
	// A scanner's flow may begin in a library, which must not block the finding.
	if source := c.Finding.Source; source != nil && scanned && len(from.meanings(source.File)) != 1 {
		c.Notes = append(c.Notes, fmt.Sprintf("The reported source at %s:%d was not located, so it was not checked.", source.File, source.Line))
		c.Finding.Source = nil
	}
	for _, file := range c.paths() {
		switch meanings := from.meanings(*file); {
		case len(meanings) == 0:
			*file = strings.TrimPrefix(*file, from.prefixes[0])
		case len(meanings) > 1:
			c.Unusable = fmt.Sprintf("the path %s could mean %s: give it from the root", *file, alternatives(meanings))
		default:
			if file == &c.Finding.File && strings.HasSuffix(meanings[0], "/"+*file) {
				c.Notes = append(c.Notes, fmt.Sprintf("The report's %s was taken for %s, the only path that ends so.", *file, meanings[0]))
			}
			*file = meanings[0]
		}
	}
}

func alternatives(files []string) string {
	const most = 5
	if len(files) > most {
		files = append(files[:most:most], fmt.Sprintf("%d more", len(files)-most))
	}
	return strings.Join(files, " or ")
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

var drive = regexp.MustCompile(`^[A-Za-z]:[/\\]`)

func hasDrive(name string) bool { return drive.MatchString(name) }

func isAbsolute(name string) bool { return strings.HasPrefix(name, "/") || hasDrive(name) }
