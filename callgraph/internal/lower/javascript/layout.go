package javascript

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"assay/callgraph/internal/ir"
)

const (
	// projectRoot is where the project is taken to be installed, so that paths built from __dirname resolve.
	projectRoot = "/app/"
	// dataPrefix makes a library's name of the path of an imported JSON file.
	dataPrefix = "json:"
)

// layout names each module by its file's path.
type layout struct {
	manifests
	modules  map[string]bool
	data     map[string]bool // JSON files
	resolved sync.Map        // request to resolution
}

type request struct {
	folder, path string
	compiled     bool // Node runs the importer as it is, and so prefers JavaScript to the TypeScript beside it
}

type resolution struct {
	name      string
	inProject bool
}

func newLayout(project fs.FS, paths []string, files []*ir.File) *layout {
	l := &layout{manifests: readManifests(project, paths), modules: map[string]bool{}, data: map[string]bool{}}
	for _, file := range files {
		l.modules[file.Path] = true
	}
	for _, file := range paths {
		if path.Ext(file) == ".json" {
			l.data[file] = true
		}
	}
	return l
}

func (l *layout) Module(file *ir.File) string { return file.Path }

func (l *layout) Submodule(string, string) (string, bool) { return "", false }

func (l *layout) Constants(module string) map[string]string {
	return map[string]string{"__filename": projectRoot + module, "__dirname": path.Dir(projectRoot + module)}
}

func (l *layout) Resolve(from *ir.File, written string) (string, bool) {
	key := request{folder: ".", path: written}
	if from != nil {
		key.folder, key.compiled = path.Dir(from.Path), strings.Contains(path.Ext(from.Path), "js")
	}
	cached, ok := l.resolved.Load(key)
	if !ok {
		cached, _ = l.resolved.LoadOrStore(key, l.resolve(key))
	}
	return cached.(resolution).name, cached.(resolution).inProject
}

func (l *layout) resolve(r request) resolution {
	for _, location := range l.locations(r) {
		if file := l.find(location); file != "" && l.data[file] {
			return resolution{name: dataPrefix + file}
		} else if twin := strings.TrimSuffix(file, ".ts") + ".js"; r.compiled && file != location && l.modules[twin] {
			return resolution{twin, true}
		} else if file != "" {
			return resolution{file, true}
		}
	}
	return resolution{name: strings.TrimPrefix(r.path, "node:")}
}

// locations lists where in the project a request may lead, best first.
func (l *layout) locations(r request) []string {
	written := strings.TrimPrefix(r.path, "file://")
	if inside, ok := strings.CutPrefix(written, projectRoot); ok {
		return []string{path.Clean(inside)}
	}
	if first, _, _ := strings.Cut(written, "/"); first == "." || first == ".." {
		return []string{path.Join(r.folder, written)}
	}
	locations := l.aliased(r.folder, written)
	name, subpath := splitPackage(written)
	if pkg := l.named[name]; pkg != nil && l.isLinked(r.folder, pkg) {
		locations = append(locations, pkg.entries(subpath)...)
	}
	if name == "@" || name == "~" || strings.HasPrefix(name, "@/") { // what bundlers are commonly told
		root, rest := l.packageOf(r.folder).folder, written[1:]
		locations = append(locations, path.Join(root, "src", rest), path.Join(root, rest))
	}
	return locations
}

func splitPackage(written string) (name, subpath string) {
	name, subpath, _ = strings.Cut(written, "/")
	if strings.HasPrefix(name, "@") && subpath != "" {
		scoped, rest, _ := strings.Cut(subpath, "/")
		return name + "/" + scoped, rest
	}
	return name, subpath
}

var buildFolder = regexp.MustCompile(`(^|/)(?:dist|build|lib|out)(?:/(?:esm|cjs|src))?(/|$)`)

// find returns the file at a location, or the source from which it would be built.
func (l *layout) find(location string) string {
	candidates := []string{location}
	if pkg := l.packages[location]; pkg != nil {
		candidates = append(candidates, pkg.entries("")...)
	}
	for _, candidate := range candidates {
		for _, at := range []string{candidate, buildFolder.ReplaceAllString(candidate, "${1}src$2")} {
			if file := l.file(at); file != "" {
				return file
			}
		}
	}
	return ""
}

func (l *layout) file(location string) string {
	if l.modules[location] || l.data[location] {
		return location
	}
	stems := []string{location, path.Join(location, "index")}
	if ext := path.Ext(location); strings.Contains(ext, "js") && ext != ".json" { // TypeScript imports name the compiled file
		stems = append(stems, strings.TrimSuffix(location, ext))
	}
	for _, stem := range stems {
		for _, ext := range extensions {
			if l.modules[stem+ext] {
				return stem + ext
			}
		}
		if l.data[stem+".json"] {
			return stem + ".json"
		}
	}
	return ""
}

var testPath = regexp.MustCompile(`(?:^|/)(?:__tests__|__mocks__|tests?|spec|e2e|cypress)/|[.-](?:test|spec|cy)\.[cm]?[jt]sx?$|^test\.[cm]?[jt]s$`)

// routedPath matches where frameworks serve files by their place, so that a folder named test is a URL.
var routedPath = regexp.MustCompile(`(?:^|/)(?:pages|routes|api)/(?:.*/)?(?:tests?|spec)/[^.]*\.\w+$|(?:^|/)app/.*/(?:route|page)\.\w+$`)

func (l *layout) IsTest(file *ir.File) bool {
	first, _, _ := strings.Cut(file.Path, "/")
	return testPath.MatchString(file.Path) && (!routedPath.MatchString(file.Path) || testPath.MatchString(first+"/"))
}

func (l *layout) Importable(file *ir.File) (importable, packaged bool) {
	pkg := l.packageOf(path.Dir(file.Path))
	return true, pkg.Name != "" && !pkg.Private && (pkg.Exports != nil || pkg.Files != nil || pkg.Types != "")
}
