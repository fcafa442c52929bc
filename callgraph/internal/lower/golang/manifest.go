package golang

import (
	"io/fs"
	"path"
	"strings"
)

// manifest is what a go.mod or go.work file says.
type manifest struct {
	dir      string
	module   string
	versions map[string]string // by module path, without the "v"; "go" is the language's
	replaced map[string]string // the folders that stand in for modules
}

// readManifest skips what it cannot read: a module without a name is linked by its folders.
func readManifest(project fs.FS, name string) *manifest {
	m := &manifest{dir: path.Dir(name), versions: map[string]string{}, replaced: map[string]string{}}
	content, _ := fs.ReadFile(project, name)
	var block []string
	for line := range strings.Lines(string(content)) {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.NewReplacer(`"`, "", "(", " ( ").Replace(line))
		switch {
		case len(words) == 2 && words[1] == "(":
			block = words[:1:1]
		case len(words) == 1 && words[0] == ")":
			block = nil
		default:
			m.directive(append(block, words...))
		}
	}
	return m
}

func (m *manifest) directive(words []string) {
	if len(words) < 2 {
		return
	}
	switch last := words[len(words)-1]; words[0] {
	case "module":
		m.module = last
	case "go":
		m.versions["go"] = last
	case "require":
		m.versions[words[1]] = strings.TrimPrefix(last, "v")
	case "replace":
		if strings.HasPrefix(last, ".") {
			m.replaced[words[1]] = path.Join(m.dir, last)
		}
	}
}
