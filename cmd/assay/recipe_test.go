package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// TestRecipe runs the steps of the documented workflow that need no GitHub, as job.sh.
func TestRecipe(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the recipe needs git and a Unix shell")
	}
	job := recipeSteps(t, "Check out the base", "Scan", "Triage")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/recipe",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", strings.Join([]string{filepath.Join(env.WorkDir, "bin"), filepath.Dir(binary), env.Getenv("PATH")}, ":"))
			return os.WriteFile(filepath.Join(env.WorkDir, "job.sh"), []byte(job), 0o600)
		},
	})
}

func recipeSteps(t *testing.T, names ...string) string {
	content, err := os.ReadFile("../../docs/github-actions.yml")
	if err != nil {
		t.Fatal(err)
	}
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Name, Run string } }
	}
	if err := yaml.Unmarshal(content, &workflow); err != nil {
		t.Fatal(err)
	}
	script := "set -eo pipefail\nrm -rf base trusted\ngit -C head worktree prune\n: >\"$GITHUB_STEP_SUMMARY\"\n"
	for _, step := range workflow.Jobs["triage"].Steps {
		if slices.Contains(names, step.Name) {
			script += step.Run
		}
	}
	return script
}
