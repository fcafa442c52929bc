package golang

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// ownPackage is the import path by which a file refers to its own package.
const ownPackage = "."

// importAll binds the file's imports, and loads each before the file's own start-up.
func (l *lowering) importAll(root syntax.Node) {
	var specs []syntax.Node
	qualifiers := map[string]bool{}
	root.Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case "import_spec":
			specs = append(specs, n)
		case "selector_expression", "qualified_type":
			if first := n.Child(0); first.Is("identifier", "package_identifier") {
				qualifiers[first.Text()] = true
			}
		}
		return true
	})
	var unnamed []*ir.Import
	for _, spec := range specs {
		imported := &ir.Import{Span: spec.Span(), Path: unquote(spec.Field("path").Text())}
		l.Statement(spec.Span())
		l.Emit(lower.Eval(imported))
		switch name := spec.Field("name").Text(); name {
		case "":
			unnamed = append(unnamed, imported)
		case ".":
			l.File.Wildcards = append(l.File.Wildcards, imported)
		default:
			l.imports[name] = imported
		}
	}
	delete(l.imports, "_")
	// Go rejects an unused import, so its name is one that the file uses.
	for _, imported := range unnamed {
		names := likelyNames(imported.Path)
		if i := slices.IndexFunc(names, func(name string) bool { return qualifiers[name] && l.predeclared(name) }); i >= 0 {
			l.imports[names[i]] = imported
		} else {
			l.misnamed = true
		}
	}
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// likelyNames lists the names that convention gives the package at an import path.
func likelyNames(path string) []string {
	last := func(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
	base := last(majorVersion.ReplaceAllString(path, ""))
	words := strings.FieldsFunc(base, func(r rune) bool { return r == '-' || r == '.' })
	meaningful := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "go" || word == "golang" })
	names := []string{base, last(path), strings.Join(meaningful, ""), strings.Join(words, ""), strings.Join(words, "_")}
	return append(names, meaningful...)
}

// qualifier lowers the identifier before a dot.
func (l *lowering) qualifier(n syntax.Node) ir.Expr {
	if name := n.Text(); l.misnamed && l.predeclared(name) {
		// Only the layout knows whether this is a neighbour's global or an import.
		return &ir.Field{Span: n.Span(), X: &ir.Import{Span: n.Span(), Path: ownPackage}, Name: name}
	}
	return l.name(n)
}

// name lowers an identifier.
func (l *lowering) name(n syntax.Node) ir.Expr {
	v := l.Lookup(n.Text())
	if t := l.types[v]; t != nil {
		if t.Name == nil {
			return lower.Nil(n.Span())
		}
		return t.Name
	}
	if imported := l.imports[n.Text()]; v == nil && imported != nil {
		return imported
	}
	return l.Name(n.Span(), n.Text())
}
