package java

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lang"
)

// layout names each module by its package, wherever in the build its files lie.
// A package's tests are a module of their own, which shipped code does not see.
type layout struct {
	build       *build
	modules     map[string]bool
	types       map[string]string // the module of each top-level type, by its qualified name
	application bool
}

const testSuffix = " (tests)"

func (language) Link(project fs.FS, paths []string, files []*ir.File) lang.Layout {
	l := &layout{build: readBuild(project, paths), modules: map[string]bool{}, types: map[string]string{}}
	l.application = l.build.deployed
	for _, file := range files {
		module := l.Module(file)
		l.modules[module] = true
		for _, decl := range file.Decls {
			if name := file.Package + "." + decl.Names[0]; l.types[name] == "" || !l.IsTest(file) {
				l.types[name] = module
			}
		}
		l.application = l.application || file.Main != nil && !l.IsTest(file) && !exampleFolder.MatchString(sourceRoot(file))
	}
	return l
}

var (
	testFolder    = regexp.MustCompile(`(^|/)src/(tests?|it|jmh|testFixtures|[a-z]+Test|[a-z]+-test)/|^tests?/`)
	exampleFolder = regexp.MustCompile(`(^|[/-])(examples?|samples?|demos?|benchmarks?)($|/)`)
)

func isTestPath(file string) bool {
	shipped, _, _ := strings.Cut(file, "src/main/")
	return testFolder.MatchString(shipped)
}

// sourceRoot is the folder that holds a file's packages.
func sourceRoot(file *ir.File) string {
	return strings.TrimSuffix(path.Dir(file.Path), strings.ReplaceAll(file.Package, ".", "/"))
}

func (l *layout) Module(file *ir.File) string {
	if l.IsTest(file) {
		return moduleName(file.Package) + testSuffix
	}
	return moduleName(file.Package)
}

func moduleName(pkg string) string {
	if pkg == "" {
		return "(default package)"
	}
	return pkg
}

func (l *layout) Resolve(from *ir.File, imported string) (name string, inProject bool) {
	pkg, _ := cutLast(imported)
	if module := l.types[imported]; module != "" && (l.IsTest(from) || !strings.HasSuffix(module, testSuffix)) {
		return module, true
	}
	if !strings.HasSuffix(imported, wholePackage) {
		return pkg, false
	}
	if module := moduleName(pkg); l.modules[module] {
		return module, true
	}
	if l.IsTest(from) && l.modules[moduleName(pkg)+testSuffix] {
		return moduleName(pkg) + testSuffix, true
	}
	return pkg, false
}

func (*layout) Submodule(_, _ string) (name string, ok bool) { return "", false }

func (*layout) Constants(string) map[string]string { return nil }

func (*layout) IsTest(file *ir.File) bool { return isTestPath(file.Path) }

func (l *layout) Importable(file *ir.File) (importable, packaged bool) {
	importable = !l.IsTest(file) && file.Package != ""
	return importable, importable && l.build.found && !l.application
}

// Version takes "group:artifact", an artifact alone, or "java".
func (l *layout) Version(name string) (version string, ok bool) {
	matches := func(d dependency) bool { return d.Artifact == name || d.Group+":"+d.Artifact == name }
	for _, d := range l.build.dependencies {
		if matches(d) && d.Version != "" {
			return d.Version, true
		}
	}
	return "", slices.ContainsFunc(l.build.dependencies, matches)
}
