package golang

import (
	"bytes"
	"regexp"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/syntax"
)

// newerSyntax finds what the grammar is too old for. Each match's group is overwritten.
var newerSyntax = []struct {
	pattern *regexp.Regexp
	filler  byte
}{
	// new(expression) becomes an ordinary call.
	{regexp.MustCompile(`\b(n)ew\((?:[^\[*]|\[\]\w+[({])`), 'N'},
	// A generic alias becomes a defined type.
	{regexp.MustCompile(`(?m)^\s*(?:type\s+)?\w+\[\w+[ ,][^=\n]*\w[\]}]*\]\s*(=)[^=]`), ' '},
	// A generic method loses its type parameters.
	{regexp.MustCompile(`(?m)^func\s*\([^()]*\)\s*\w+(\[[^()]*\])\(`), ' '},
}

// dropFalseErrors forgets the semicolon that the grammar, unlike Go, demands before
// the parenthesis that closes a group of declarations.
func (l *lowering) dropFalseErrors(root syntax.Node) {
	root.Walk(func(n syntax.Node) bool {
		group := n.Parent().Is("const_declaration", "var_spec_list", "type_declaration", "import_spec_list")
		if group && n.IsError() && n.Text() == "" && !n.Named() && !n.Is(")") {
			l.File.Errors = slices.DeleteFunc(l.File.Errors, func(at ir.Span) bool { return at == n.Span() })
		}
		return n.HasError()
	})
	if len(l.File.Errors) == 0 {
		l.File.Errors = nil
	}
}

// broken reports whether n holds a syntax error.
func (l *lowering) broken(n syntax.Node) bool {
	return slices.ContainsFunc(l.File.Errors, n.Span().Contains)
}

// parse keeps each patch only if it makes errors go away.
func parse(source []byte) *syntax.Tree {
	tree, current := goGrammar().Parse(source), source
	for _, newer := range newerSyntax {
		errors := tree.Errors()
		if len(errors) == 0 {
			break
		}
		patched := bytes.Clone(current)
		for _, match := range newer.pattern.FindAllSubmatchIndex(current, -1) {
			copy(patched[match[2]:], bytes.Repeat([]byte{newer.filler}, match[3]-match[2]))
		}
		if bytes.Equal(patched, current) {
			continue
		}
		if again := goGrammar().ParsePatched(source, patched); len(again.Errors()) <= len(errors) {
			tree, current = again, patched
		}
	}
	return tree
}
