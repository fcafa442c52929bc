package golang

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lang"
)

// layout names each package by its folder. A file that cannot belong to its
// folder's package, such as one of several programs there, is named by its path.
type layout struct {
	manifests []*manifest
	modules   map[string]string     // by file
	packages  map[string][]*ir.File // by module
	commands  map[*manifest]bool    // the Go modules that hold a program
}

func (language) Link(project fs.FS, paths []string, files []*ir.File) lang.Layout {
	l := &layout{modules: map[string]string{}, packages: map[string][]*ir.File{}, commands: map[*manifest]bool{}}
	for _, name := range paths {
		if base := path.Base(name); base == "go.mod" || base == "go.work" {
			l.manifests = append(l.manifests, readManifest(project, name))
		}
	}
	folders := map[string][]*ir.File{}
	for _, file := range files {
		folders[path.Dir(file.Path)] = append(folders[path.Dir(file.Path)], file)
	}
	for _, file := range files {
		module := moduleName(file, folders[path.Dir(file.Path)])
		l.modules[file.Path], l.packages[module] = module, append(l.packages[module], file)
		if file.Main != nil && module == path.Dir(file.Path) && !within(file.Path, "example", "examples", "_examples", "testdata") {
			l.commands[l.owner(file.Path)] = true
		}
	}
	return l
}

func moduleName(file *ir.File, neighbours []*ir.File) string {
	dir := path.Dir(file.Path)
	if strings.HasSuffix(file.Package, "_test") && strings.HasSuffix(file.Path, "_test.go") {
		return dir + "/<test>"
	}
	if file.Package != "main" {
		return dir
	}
	for _, other := range neighbours {
		if other.Package != "main" && other.Package != "" && !strings.HasSuffix(other.Path, "_test.go") {
			return file.Path
		}
	}
	return dir
}

// within reports whether one of the file's folders has one of the names.
func within(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(names, folder) })
}

// owner returns the innermost Go module that holds a file, or nil.
func (l *layout) owner(file string) *manifest {
	var owner *manifest
	for _, m := range l.manifests {
		if m.module != "" && (m.dir == "." && owner == nil || strings.HasPrefix(file, m.dir+"/") && (owner == nil || len(m.dir) >= len(owner.dir))) {
			owner = m
		}
	}
	return owner
}

func (l *layout) Module(file *ir.File) string { return l.modules[file.Path] }

func (l *layout) Resolve(from *ir.File, imported string) (name string, inProject bool) {
	if imported == ownPackage {
		return l.Module(from), true
	}
	for _, dir := range l.candidates(from, imported) {
		if l.packages[dir] != nil {
			return dir, true
		}
	}
	return imported, false
}

// candidates lists the folders that an import path may mean, the likeliest first.
func (l *layout) candidates(from *ir.File, imported string) []string {
	if strings.HasPrefix(imported, ".") {
		return []string{path.Join(path.Dir(from.Path), imported)}
	}
	var dirs []string
	add := func(module, dir string) {
		if rest, ok := strings.CutPrefix(imported+"/", module+"/"); ok {
			dirs = append(dirs, path.Join(dir, rest))
		}
	}
	owner := l.owner(from.Path)
	if owner != nil {
		add(owner.module, owner.dir)
	}
	for _, m := range l.manifests {
		for _, module := range slices.Sorted(maps.Keys(m.replaced)) {
			add(module, m.replaced[module])
		}
		add(m.module, m.dir)
	}
	if owner == nil && !isStandard(imported) {
		// Without a go.mod, the project's own imports end in its folders.
		for rest, more := imported, true; more; _, rest, more = strings.Cut(rest, "/") {
			dirs = append(dirs, rest)
		}
	}
	return dirs
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding
	errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime
	slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak`)

func isStandard(imported string) bool {
	root, _, _ := strings.Cut(imported, "/")
	return slices.Contains(standardRoots, root)
}

// Submodule finds an imported package whose name differs from its folder's.
func (l *layout) Submodule(module, member string) (name string, ok bool) {
	for _, file := range l.packages[module] {
		for _, imported := range file.Imports {
			name, ok := l.Resolve(file, imported.Path)
			if ok && name != module && slices.ContainsFunc(l.packages[name], func(f *ir.File) bool { return f.Package == member }) {
				return name, true
			}
		}
	}
	return "", false
}

func (*layout) Constants(string) map[string]string { return nil }

func (*layout) IsTest(file *ir.File) bool {
	return strings.HasSuffix(file.Path, "_test.go") || within(file.Path, "testdata")
}

func (l *layout) Importable(file *ir.File) (importable, packaged bool) {
	importable = file.Package != "main" && !l.IsTest(file) && !within(file.Path, "internal")
	owner := l.owner(file.Path)
	return importable, importable && owner != nil && !l.commands[owner]
}

// Version takes a module's path with or without its major version, or "go".
func (l *layout) Version(dependency string) (version string, ok bool) {
	for _, m := range l.manifests {
		for _, module := range slices.Sorted(maps.Keys(m.versions)) {
			if module == dependency || majorVersion.ReplaceAllString(module, "") == dependency {
				return m.versions[module], true
			}
		}
	}
	return "", false
}
