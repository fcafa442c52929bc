package poc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/callgraph/internal/lang"
	"assay/callgraph/internal/syntax"
	"assay/schemas"
)

// ErrSyntax is wrapped by the error for a file that does not parse.
var ErrSyntax = errors.New("syntax error")

// rule is a rule's name, and the advice for whoever breaks it.
type rule struct{ name, why string }

var (
	unfilledFigure   = rule{"unfilled_figure", "A figure is a placeholder: measure it, or leave it out."}
	unfinishedMarker = rule{"unfinished_marker", "The code is marked as unfinished: finish it."}
	elision          = rule{"elision", "Code is left out: write it."}
	narration        = rule{"narration", "The output says what would happen: make it happen, and assert it."}
	disabledAttack   = rule{"disabled_attack", "The attack is commented out: run it."}
	stubBody         = rule{"stub_body", "The function does nothing: write its body, or remove it."}
	targetUnused     = rule{"target_unused", "The target is never called: call it, or name as the target the entry that is called."}
	targetRedefined  = rule{"target_redefined", "This has the target's name: check that the real target is attacked, and not a copy."}
)

func (r rule) at(file string, line int) schemas.Violation {
	return schemas.Violation{Rule: r.name, File: file, Line: line, Why: r.why}
}

// file is one source file of a proof of concept, with what the lint has found in it.
type file struct {
	name, text string
	tree       *syntax.Tree
	schemas.PoCLint
}

func (f *file) report(r rule, line int) { f.Violations = append(f.Violations, r.at(f.name, line)) }

// Lint checks the source files among files, and passes over the rest. The
// languages say what is a syntax error, as they know more than the bare grammars.
func Lint(files map[string][]byte, symbol string, languages []lang.Language) (schemas.PoCLint, error) {
	target, err := parseTarget(symbol)
	if err != nil {
		return schemas.PoCLint{}, err
	}
	sources := parseAll(files)
	if len(sources) == 0 {
		return schemas.PoCLint{}, errors.New("there is nothing to inspect: no file has code in Go, Python, JavaScript, TypeScript or Java")
	}
	var found schemas.PoCLint
	for _, f := range sources {
		f.checkText(target)
		f.checkCode(target)
		// An elision is often a syntax error too, and is the more useful thing to hear.
		if line := firstSyntaxError(f, languages); line > 0 && len(f.Violations) == 0 {
			return schemas.PoCLint{}, fmt.Errorf("%s:%d: %w", f.name, line, ErrSyntax)
		}
		found.Violations, found.Notes = append(found.Violations, f.Violations...), append(found.Notes, f.Notes...)
	}
	if !slices.ContainsFunc(sources, target.usedBy) {
		found.Violations = append(found.Violations, targetUnused.at(sources[0].name, 1))
	}
	return schemas.PoCLint{Violations: ordered(found.Violations), Notes: ordered(found.Notes)}, nil
}

func parseAll(files map[string][]byte) (sources []*file) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := bytes.ReplaceAll(bytes.TrimPrefix(files[name], []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		if d := dialectOf(name); d != nil && len(bytes.TrimSpace(content)) > 0 {
			sources = append(sources, &file{name: name, text: string(content), tree: d.grammar().Parse(content)})
		}
	}
	return sources
}

func firstSyntaxError(f *file, languages []lang.Language) (line int) {
	for _, language := range languages {
		if language.Owns(f.name) && f.tree.Root().HasError() {
			if broken := language.Lower(f.name, []byte(f.text)).Errors; len(broken) > 0 {
				return int(broken[0].Line)
			}
		}
	}
	return 0
}

func ordered(found []schemas.Violation) []schemas.Violation {
	found = append([]schemas.Violation{}, found...)
	slices.SortFunc(found, func(a, b schemas.Violation) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), strings.Compare(a.Rule, b.Rule))
	})
	return slices.Compact(found)
}
