package callgraph

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/source"
)

var corpus = flag.String("corpus", ".", "the folder that TestCorpus lowers")

// maxOpaquePercent bounds the share of functions that hold an opaque construct.
const maxOpaquePercent = 0.5

// TestCorpus lowers the code under a folder, checks its IR, and prints what is left opaque. It interprets nothing.
func TestCorpus(t *testing.T) {
	codebase := load(t, *corpus).program.Codebase
	functions, affected := 0, 0
	for _, unit := range codebase.Units {
		for _, skipped := range unit.Skipped {
			// A file that is left out for its size or by git lowers now; one that panicked does so again.
			if _, err := codebase.Lower(skipped.Path); err != nil {
				t.Error(err)
			}
		}
		if len(unit.Files) > 0 {
			all, opaque := checkLowering(t, unit)
			functions, affected = functions+all, affected+opaque
		}
	}
	if functions == 0 {
		t.Fatalf("%s holds no code", *corpus)
	}
	percent := 100 * float64(affected) / float64(functions)
	fmt.Printf("\n%d of %d functions hold an opaque construct: %.2f%%\n", affected, functions, percent)
	if percent >= maxOpaquePercent {
		t.Errorf("want under %v%%", maxOpaquePercent)
	}
}

// checkLowering counts a unit's functions, and those of them that hold an opaque construct.
func checkLowering(t *testing.T, unit *source.Unit) (functions, affected int) {
	constructs, unparsed, labels := tally{}, tally{}, map[string]string{}
	for _, file := range unit.Files {
		if err := ir.Check(file); err != nil {
			t.Errorf("%s: %v", file.Path, err)
		}
		if len(file.Errors) > 0 {
			unparsed[fmt.Sprintf("%s:%d", file.Path, file.Errors[0].Line)] = len(file.Errors)
		}
		for _, fn := range file.Funcs {
			opaques := opaquesIn(fn)
			if functions++; len(opaques) > 0 {
				affected++
			}
			for _, opaque := range opaques {
				if labels[opaque.What] == "" {
					labels[opaque.What] = fmt.Sprintf("%s, as at %s:%d", opaque.What, file.Path, opaque.Line)
				}
				constructs[labels[opaque.What]]++
			}
		}
	}
	fmt.Printf("\n== %s: %d files, %d functions\n", unit.Language.Traits().Name, len(unit.Files), functions)
	constructs.print("opaque constructs")
	unparsed.print("syntax errors")
	return functions, affected
}

// opaquesIn leaves out those of nested functions.
func opaquesIn(fn *ir.Func) (found []*ir.Opaque) {
	ir.Inspect(fn, func(node ir.Node) bool {
		if opaque, ok := node.(*ir.Opaque); ok {
			found = append(found, opaque)
		}
		inner, isFunc := node.(*ir.Func)
		return !isFunc || inner == fn
	})
	return found
}

func load(t *testing.T, folder string) *Project {
	t.Helper()
	project, err := Open(t.Context(), os.DirFS(folder), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := project.program.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	return project
}
