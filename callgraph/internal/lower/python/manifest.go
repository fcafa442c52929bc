package python

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// manifests is what a project's packaging files say.
type manifests struct {
	requirements  map[string]requirement // by normalised name
	folders       map[string]bool        // those that hold a manifest
	distributions map[string]bool        // those whose manifest offers their code to others
}

type requirement struct {
	version   string
	certainty certainty
}

// certainty ranks what manifests say of a version; the most certain counts.
type certainty uint8

const (
	unversioned certainty = iota + 1
	atLeast
	pinned
	locked
)

const (
	namePattern    = `([A-Za-z][\w.-]*)`
	versionPattern = `(\d+(?:\.\d+)*)`
)

var (
	requirementLine = regexp.MustCompile(`^\s*` + namePattern + `\s*(?:\[[^\]]*\])?\s*(\(?\s*[<>=!~][^;#]*)?\s*(?:[;#@].*)?$`)
	lowerBound      = regexp.MustCompile(`(?:^|[,(\s])(===?|>=?|~=?|\^|)\s*` + versionPattern)
	tomlLockEntry   = regexp.MustCompile(`(?m)^name = "` + namePattern + `"\r?\nversion = "` + versionPattern + `.*(\r?\nsource = \{ (?:editable|virtual))?`)
	jsonLockEntry   = regexp.MustCompile(`"` + namePattern + `":\s*\{[^{}]*"version":\s*"==` + versionPattern + `()`)
	tableEntry      = regexp.MustCompile(`^"?` + namePattern + `"?\s*=\s*(?:"([^"]*)"|\{(?:.*version\s*=\s*"([^"]*)")?)`)
	requirementList = regexp.MustCompile(`(?s)\b(?:dependencies|install_requires)\s*=\s*\[((?:"[^"]*"|'[^']*'|#[^\n]*|[^\]"'#])*)\]`)
	setupCfgList    = regexp.MustCompile(`(?m)^install_requires\s*=(.*(?:\n[ \t]+.*)*)`)
	quoted          = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'`)
	builds          = regexp.MustCompile(`(?m)^\[(?:build-system|tool\.poetry|metadata)\]|\bsetup\s*\(`)
	withheld        = regexp.MustCompile(`(?m)^package(?:-mode)?\s*=\s*false`)
	separators      = regexp.MustCompile(`[-_.]+`)
)

// readManifests passes over a file that cannot be read: it then says nothing.
func readManifests(project fs.FS, paths []string) manifests {
	m := manifests{requirements: map[string]requirement{}, folders: map[string]bool{}, distributions: map[string]bool{}}
	for _, file := range paths {
		read := m.readerOf(file)
		if read == nil {
			continue
		}
		if content, err := fs.ReadFile(project, file); err == nil {
			m.folders[path.Dir(file)] = true
			read(string(content))
		}
	}
	return m
}

func (m manifests) readerOf(file string) func(text string) {
	switch name := path.Base(file); name {
	case "poetry.lock", "uv.lock", "pdm.lock", "pylock.toml":
		return func(text string) { m.readLock(tomlLockEntry, text) }
	case "Pipfile.lock":
		return func(text string) { m.readLock(jsonLockEntry, text) }
	case "Pipfile":
		return m.readTables
	case "pyproject.toml", "setup.py", "setup.cfg":
		return func(text string) { m.readProject(path.Dir(file), text) }
	}
	if extension := path.Ext(file); strings.Contains(file, "requirements") && (extension == ".txt" || extension == ".in") {
		return m.readRequirements
	}
	return nil
}

func (m manifests) readLock(entry *regexp.Regexp, text string) {
	for _, match := range entry.FindAllStringSubmatch(text, -1) {
		if isOwn := match[3] != ""; !isOwn {
			m.require(match[1], requirement{match[2], locked})
		}
	}
}

func (m manifests) readProject(folder, text string) {
	if builds.MatchString(text) && !withheld.MatchString(text) {
		m.distributions[folder] = true
	}
	for _, list := range requirementList.FindAllStringSubmatch(text, -1) {
		for _, item := range quoted.FindAllStringSubmatch(list[1], -1) {
			m.readRequirements(item[1] + item[2])
		}
	}
	if list := setupCfgList.FindStringSubmatch(text); list != nil {
		m.readRequirements(list[1])
	}
	m.readTables(text)
}

// readTables reads the name = "constraint" tables of Poetry and Pipenv.
func (m manifests) readTables(text string) {
	table := ""
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			table = line
		} else if match := tableEntry.FindStringSubmatch(line); match != nil && (table == "[packages]" || table == "[tool.poetry.dependencies]") {
			m.require(match[1], parseConstraint(match[2]+match[3]))
		}
	}
}

func (m manifests) readRequirements(text string) {
	for line := range strings.Lines(text) {
		if match := requirementLine.FindStringSubmatch(strings.TrimRight(line, " \t\r\n\\")); match != nil {
			m.require(match[1], parseConstraint(match[2]))
		}
	}
}

func parseConstraint(constraint string) requirement {
	for clause := range strings.SplitSeq(strings.ReplaceAll(constraint, " ", ""), ",") {
		switch match := lowerBound.FindStringSubmatch(clause); {
		case match == nil:
		case match[1] == "" || match[1][0] == '=':
			return requirement{match[2], pinned}
		default:
			return requirement{match[2], atLeast}
		}
	}
	return requirement{certainty: unversioned}
}

func (m manifests) require(name string, r requirement) {
	if name = normalise(name); r.certainty > m.requirements[name].certainty {
		m.requirements[name] = r
	}
}

func normalise(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "-") }

// dependsOn reports whether a top-level module has the name of a dependency.
func (m manifests) dependsOn(module string) bool {
	_, ok := m.Version(module)
	return ok
}

func (m manifests) Version(dependency string) (string, bool) {
	r, ok := m.requirements[normalise(dependency)]
	return r.version, ok
}
