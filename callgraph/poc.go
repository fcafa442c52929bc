package callgraph

import (
	"assay/callgraph/internal/poc"
	"assay/schemas"
)

// ErrSyntax is wrapped by the error of [LintPoC] for a file that does not parse.
var ErrSyntax = poc.ErrSyntax

// LintPoC checks the files of a proof of concept, by path, that claims to attack
// target, a symbol or a route. It fails if there is nothing to inspect.
func LintPoC(files map[string][]byte, target string) (schemas.PoCLint, error) {
	return poc.Lint(files, target, languages)
}

// DisableLine returns a source file in which the statements on a line are never
// evaluated, and which still compiles. Every line keeps its number.
func DisableLine(name string, content []byte, line int) ([]byte, error) {
	return poc.Disable(name, content, line)
}
