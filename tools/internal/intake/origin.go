package intake

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// tree finds a project's files by paths that are not quite theirs.
type tree struct {
	Project
	byName map[string][]string // by the last element, in lower case
}

func newTree(project Project, files []string) tree {
	t := tree{project, map[string][]string{}}
	for _, file := range files {
		name := strings.ToLower(path.Base(file))
		t.byName[name] = append(t.byName[name], file)
	}
	return t
}

// named returns the file at a path, or else those that Windows and macOS would open for it.
func (t tree) named(name string) []string {
	alike := t.matching(name, strings.EqualFold)
	if slices.Contains(alike, name) || alike == nil && t.Has(name) {
		return []string{name}
	}
	return alike
}

// endingIn returns the files whose paths end in all the elements of name.
func (t tree) endingIn(name string) []string {
	return t.matching("/"+name, strings.HasSuffix)
}

func (t tree) matching(name string, fits func(file, name string) bool) (files []string) {
	for _, file := range t.byName[strings.ToLower(path.Base(name))] {
		if fits(file, name) {
			files = append(files, file)
		}
	}
	return files
}

// origin is where the paths of one scan start.
type origin struct {
	tree
	// prefixes are what the scanner may have called the project's folder, with the final slash.
	prefixes []string
	// below is set if the paths may start in folders inside the project, as Java's do at a source root.
	below bool
}

// meanings returns the project's files that a path of the scan may stand for.
func (o origin) meanings(name string) (files []string) {
	if o.below {
		files = o.endingIn(name)
	}
	for _, prefix := range o.prefixes {
		if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			files = append(files, o.named(name[len(prefix):])...)
		}
	}
	if files == nil {
		return o.named(name)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// originOf works out where a scan's files start. The bases are folders that its report declares.
func (t tree) originOf(files, bases []string) origin {
	located := map[string]int{}
	for _, file := range files {
		for start := range len(file) {
			if (start == 0 || file[start-1] == '/') && t.named(file[start:]) != nil {
				located[file[:start]]++
			}
		}
	}
	dir := slashed(t.Dir())
	if located[dir+"/"] > 0 {
		return origin{tree: t, prefixes: []string{dir + "/"}}
	}
	namesake := func(prefix string) bool { return path.Base(prefix) == path.Base(dir) }
	// A few files of the same name do not make this the project that was scanned.
	maps.DeleteFunc(located, func(prefix string, count int) bool {
		return prefix != "" && 2*count < len(files) && !namesake(prefix)
	})
	if len(located) == 0 {
		return origin{tree: t, prefixes: []string{""}, below: t.startBelow(files)}
	}
	most := slices.Max(slices.Collect(maps.Values(located)))
	maps.DeleteFunc(located, func(_ string, count int) bool { return count < most })
	best := slices.SortedFunc(maps.Keys(located), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if first := best[0]; first == "" || slices.Contains(bases, first) || namesake(first) && !slices.ContainsFunc(best[1:], namesake) {
		best = best[:1]
	}
	return origin{tree: t, prefixes: best, below: best[0] != "" && t.startBelow(files)}
}

// startBelow reports whether most of the files are the ends of paths in the project.
// One bare name is too little to go by.
func (t tree) startBelow(files []string) bool {
	found := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return t.endingIn(file) == nil })
	return 2*len(found) >= len(files) && (len(found) > 1 || len(found) == 1 && strings.Contains(found[0], "/"))
}
