package java

import (
	"bytes"
	"regexp"
	"sync"

	grammar "github.com/smacker/go-tree-sitter/java"

	"assay/callgraph/internal/syntax"
)

var javaGrammar = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(grammar.GetLanguage()) })

// newerSyntax finds what the grammar is too old for. Each match's group is blanked.
var newerSyntax = []*regexp.Regexp{
	regexp.MustCompile(`\bcase\s+(final)\s`),
	regexp.MustCompile(`(?m)^(import\s+module\s+[\w.]+;)`),
	regexp.MustCompile(`(@\w+)\s*\.\.\.`),
}

// parse keeps each patch only if it makes errors go away.
func parse(source []byte) *syntax.Tree {
	tree, current := javaGrammar().Parse(source), source
	for _, newer := range newerSyntax {
		errors := len(tree.Errors())
		if errors == 0 {
			break
		}
		patched := bytes.Clone(current)
		for _, match := range newer.FindAllSubmatchIndex(current, -1) {
			copy(patched[match[2]:], bytes.Repeat([]byte{' '}, match[3]-match[2]))
		}
		if bytes.Equal(patched, current) {
			continue
		}
		if again := javaGrammar().ParsePatched(source, patched); len(again.Errors()) < errors {
			tree, current = again, patched
		}
	}
	return tree
}
