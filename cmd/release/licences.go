package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// parserNotices covers the C code that the tree-sitter bindings carry without its licences.
//
//go:embed parsers.txt
var parserNotices string

var licenceName = regexp.MustCompile(`(?i)^(.*licen[cs]e|copying|notice|patents)`)

// licences returns assay's licence, and one file with those of all that is linked into it.
func licences() ([]file, error) {
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	goroot, err := output("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := output("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", "./cmd/assay")
	if err != nil {
		return nil, err
	}
	goroot = strings.TrimSpace(goroot)
	if _, err := os.Stat(filepath.Join(goroot, "LICENSE")); err != nil {
		goroot = filepath.Dir(goroot) // where Homebrew puts it
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(listed)))
	var all strings.Builder
	for _, line := range append([]string{"Go " + goroot}, modules...) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		text, err := noticesOf(module, dir)
		if err != nil {
			return nil, err
		}
		all.WriteString(text)
	}
	all.WriteString(parserNotices)
	return []file{{name: "LICENSE", content: own}, {name: "THIRD_PARTY_LICENSES.txt", content: []byte(all.String())}}, nil
}

// noticesOf joins the licence files in a module's folder. A module that has none must not ship.
func noticesOf(module, dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, entry := range entries {
		if entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "==== %s: %s\n\n%s\n", module, entry.Name(), content)
	}
	if text.Len() == 0 {
		return "", fmt.Errorf("%s has no licence file in %s", module, dir)
	}
	return text.String(), nil
}
