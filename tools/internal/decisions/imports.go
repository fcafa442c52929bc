package decisions

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var moduleName = regexp.MustCompile(`[\pL\pN_-]+`)

// imported guesses by their names the files whose definitions a file may use.
// One too many only makes a decision reopen sooner.
func (c *Code) imported(file string) []string {
	if files, known := c.imports.Load(file); known {
		return files.([]string)
	}
	named := map[string]bool{}
	for _, p := range c.parts(file) {
		if isImport(p.tokens) {
			for _, t := range p.tokens {
				for _, name := range moduleName.FindAllString(t.text, -1) {
					named[name] = true
				}
			}
		}
	}
	var files []string
	language := languageOf(file)
	for _, other := range c.project.Files() {
		if language == "" || other == file || languageOf(other) != language {
			continue
		}
		module, folder := strings.TrimSuffix(path.Base(other), path.Ext(other)), path.Dir(other)
		if strings.HasSuffix(module, "_test") {
			continue
		}
		if language == ".go" || module == "index" || module == "__init__" {
			module = path.Base(folder)
		}
		if named[module] || folder == path.Dir(file) && (language == ".go" || language == ".java") {
			files = append(files, other)
		}
	}
	c.imports.Store(file, files)
	return files
}

// isImport takes a lone string for a line of one of Go's lists.
func isImport(tokens []token) bool {
	return len(tokens) > 0 && len(tokens) <= 2 && tokens[len(tokens)-1].text[0] == '"' ||
		slices.ContainsFunc(tokens, func(t token) bool { return t.text == "import" || t.text == "require" })
}

func languageOf(file string) string {
	switch extension := path.Ext(file); extension {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx":
		return ".js"
	case ".go", ".java", ".py":
		return extension
	}
	return ""
}
