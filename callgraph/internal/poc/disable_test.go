package poc

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Each program in testdata prints "hit" for every line that is marked `sink`,
// then "end". With those lines disabled it must still run to its end.
func TestADisabledProgramRunsWithoutItsSinks(t *testing.T) {
	if testing.Short() {
		t.Skip("runs compilers")
	}
	for name, command := range map[string][]string{
		"sinks.py": {"python3"}, "sinks.js": {"node"}, "sinks.go": {"go", "run"}, "Sinks.java": {"java"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			original, err := os.ReadFile(filepath.Join("testdata", name))
			if err != nil {
				t.Fatal(err)
			}
			disabled, sinks := original, 0
			for i, line := range strings.Split(string(original), "\n") {
				if strings.HasSuffix(line, " sink") {
					if disabled, err = Disable(name, disabled, i+1); err != nil {
						t.Fatal(err)
					}
					sinks++
				}
			}
			if bytes.Count(disabled, []byte("\n")) != bytes.Count(original, []byte("\n")) {
				t.Errorf("the lines have moved:\n%s", disabled)
			}
			for want, content := range map[string][]byte{strings.Repeat("hit\n", sinks) + "end\n": original, "end\n": disabled} {
				file := filepath.Join(t.TempDir(), name)
				if err := os.WriteFile(file, content, 0o644); err != nil {
					t.Fatal(err)
				}
				var stderr bytes.Buffer
				run := exec.CommandContext(t.Context(), command[0], append(command[1:], file)...)
				run.Stderr = &stderr
				if got, err := run.Output(); err != nil || string(got) != want {
					t.Errorf("got %q, %v, want %q\n%s\n%s", got, err, want, &stderr, content)
				}
			}
		})
	}
}

func TestTypeScriptKeepsItsTypes(t *testing.T) {
	got, err := Disable("a.ts", []byte("const out: Buffer = run(x);"), 1)
	if want := `const out: Buffer = (true ? "" as never : (run(x)));`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestALineThatCannotBeDisabledIsAnError(t *testing.T) {
	for name, content := range map[string]string{
		"a.py":   "if x:\n    # nothing\n    run()\n",
		"b.py":   "run()",
		"a.js":   "serve(() => {\n\n  run()\n})\n",
		"a.go":   "package a\nvar out = run()\n",
		"A.java": "class A {\nint out = run();\n}\n",
		"a.rb":   "x = 1\nrun()\n",
	} {
		if got, err := Disable(name, []byte(content), 2); err == nil {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
