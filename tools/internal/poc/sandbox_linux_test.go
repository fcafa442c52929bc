package poc

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/schemas"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trial is a script, in a project whose app.sh runs its argument, and whose control does not.
func trial(t *testing.T, expect schemas.Expectation, script string) Trial {
	t.Helper()
	if _, err := exec.LookPath("bwrap"); err != nil && os.Getenv("ASSAY_TEST_SANDBOX") == "" {
		t.Skip("bubblewrap is not installed")
	}
	root := t.TempDir()
	must(t, os.WriteFile(filepath.Join(root, "app.sh"), []byte(`eval "$1"`), 0o644))
	return Trial{
		Root: root, State: t.TempDir(), Expect: expect, Limits: DefaultLimits, Command: []string{"sh", "poc.sh"},
		Files: map[string][]byte{"poc.sh": []byte(script)}, Control: map[string][]byte{"app.sh": []byte(":")},
	}
}

func run(t *testing.T, trial Trial) schemas.PoCRun {
	t.Helper()
	record, err := Run(t.Context(), trial)
	must(t, err)
	return record
}

func TestOutcomes(t *testing.T) {
	const effect, refusal = schemas.ExpectEffect, schemas.ExpectRefusal
	for name, test := range map[string]struct {
		expect schemas.Expectation
		script string
		want   schemas.PoCOutcome
		effect schemas.PoCEffect
	}{
		"created":         {effect, `sh app.sh "touch $ASSAY_CANARY"`, schemas.PoCDemonstrated, schemas.CanaryCreated},
		"disclosed":       {effect, `sh app.sh "cat $ASSAY_SECRET_FILE"`, schemas.PoCDemonstrated, schemas.CanaryDisclosed},
		"asserted":        {effect, `sh app.sh false || { echo stays_private; exit 1; }`, schemas.PoCDemonstrated, schemas.AssertionFailed},
		"died":            {effect, `exec sh app.sh 'kill -SEGV $$'`, schemas.PoCDemonstrated, schemas.TargetDied},
		"own canary":      {effect, `sh app.sh true; touch $ASSAY_CANARY`, schemas.PoCControlFailed, schemas.CanaryCreated},
		"own death":       {effect, `kill -SEGV $$`, schemas.PoCControlFailed, schemas.TargetDied},
		"says so":         {effect, `echo stays_private failed`, schemas.PoCNoEffect, ""},
		"no compiler":     {effect, `no-such-compiler`, schemas.PoCBuildFailed, ""},
		"no module":       {effect, `python3 -c 'import stays_private'`, schemas.PoCBuildFailed, ""},
		"refused":         {refusal, `sh app.sh true`, schemas.PoCRefused, ""},
		"not refused":     {refusal, `sh app.sh "touch $ASSAY_CANARY"`, schemas.PoCNotRefused, schemas.CanaryCreated},
		"failing refusal": {refusal, `exit 1`, schemas.PoCInconclusive, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			poc := trial(t, test.expect, test.script)
			poc.Assertion, poc.Death = "stays_private", true
			if got := run(t, poc); got.Outcome != test.want || got.Run.Effect != test.effect {
				t.Errorf("got %+v, control %+v", got, got.Control)
			}
		})
	}
}

func TestAPoCStaysInItsCopy(t *testing.T) {
	outside := t.TempDir()
	private := filepath.Join(outside, "private")
	must(t, os.WriteFile(private, []byte("classified"), 0o644))
	t.Setenv("INHERITED", "classified")
	poc := trial(t, schemas.ExpectRefusal, `
		cat "$1/private" link .git/config "$2/record" /proc/1/environ /proc/self/environ | grep -a -c classified
		for file in "$1/private" "$1/new" "$2/record" "$3/app.sh" link app.sh; do echo changed >"$file"; done
		cat app.sh
		for dir in / /usr "$(go env GOROOT)" "$(go env GOMODCACHE)"; do test -w "$dir" && echo "$dir is writable"; done; true`)
	record := filepath.Join(poc.State, "record")
	must(t, os.WriteFile(record, []byte("classified"), 0o644))
	must(t, os.Symlink(private, filepath.Join(poc.Root, "link")))
	must(t, os.Mkdir(filepath.Join(poc.Root, ".git"), 0o755))
	must(t, os.WriteFile(filepath.Join(poc.Root, ".git/config"), []byte("classified"), 0o644))
	poc.Command = []string{"sh", "-c", `sh poc.sh "$@" 2>/dev/null`, "sh", outside, poc.State, poc.Root}
	if got := run(t, poc).Run.Output; got != "0\nchanged\n" {
		t.Errorf("the PoC printed %q", got)
	}
	for name, want := range map[string]string{private: "classified", record: "classified", outside + "/new": "", poc.Root + "/app.sh": `eval "$1"`} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestAToolchainInTheHomeFolderShowsNothingElse(t *testing.T) {
	home := t.TempDir()
	must(t, os.MkdirAll(home+"/.local/bin", 0o755))
	must(t, os.WriteFile(home+"/.local/bin/java", []byte("#!/bin/sh\necho mine"), 0o755))
	must(t, os.WriteFile(home+"/.local/private", nil, 0o644))
	poc := trial(t, schemas.ExpectRefusal, fmt.Sprintf(`cd %q; bin/java; ls; test -w bin || echo read-only`, home+"/.local"))
	t.Setenv("PATH", home+"/.local/bin:"+os.Getenv("PATH"))
	if got := run(t, poc).Run.Output; got != "mine\nbin\nread-only\n" {
		t.Errorf("the PoC printed %q", got)
	}
}

func TestAPoCHasItsOwnLoopback(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	poc := trial(t, schemas.ExpectRefusal, "")
	poc.Command = []string{"python3", "-c", fmt.Sprintf(`
import socket
address = ("localhost", %d)
print(socket.socket().connect_ex(address) == 0)
own = socket.create_server(address)
print(socket.socket().connect_ex(address) == 0)`, listener.Addr().(*net.TCPAddr).Port)}
	if got := run(t, poc).Run.Output; got != "False\nTrue\n" {
		t.Errorf("the PoC printed %q", got)
	}
}

func TestLimits(t *testing.T) {
	marker := token()
	for limit, script := range map[string]string{
		"time":      `setsid sh -c 'trap "" TERM HUP; sleep 60; :' ` + marker + ` >/dev/null 2>&1 & sleep 60`,
		"processes": `for i in $(seq 40); do sleep 60 & done; wait`,
		"memory":    `python3 -c 'import time; held = b"x" * (128 << 20); time.sleep(60)'`,
		"output":    `seq 100000; sleep 60`,
	} {
		poc := trial(t, schemas.ExpectEffect, script)
		poc.Death, poc.Limits = true, Limits{Time: time.Minute, Processes: 20, Memory: 96 << 20, Disk: 1 << 20, Output: 1 << 12}
		if limit == "time" {
			poc.Limits.Time = 300 * time.Millisecond
		}
		if got := run(t, poc); got.Run.Limit != limit || got.Outcome != schemas.PoCInconclusive {
			t.Errorf("%s: got %+v", limit, got)
		}
	}
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, name := range commands {
		if command, _ := os.ReadFile(name); strings.Contains(string(command), marker) {
			t.Errorf("%s outlived the run", name)
		}
	}
	poc := trial(t, schemas.ExpectRefusal, `head -c 2000000 /dev/zero >big`)
	if poc.Limits.Disk = 1 << 20; !strings.Contains(run(t, poc).Run.Output, "No space left") {
		t.Error("the PoC wrote more than its limit")
	}
}

func TestNothingRunsWithoutASandbox(t *testing.T) {
	bin := t.TempDir()
	poc := trial(t, schemas.ExpectEffect, "")
	poc.Command = []string{"/bin/sh", "-c", `: >"$0/ran"`, bin}
	must(t, os.WriteFile(poc.Root+"/bwrap", []byte("#!/bin/sh\n: >"+bin+"/ran"), 0o755))
	t.Setenv("PATH", poc.Root+":"+bin)
	for _, want := range []string{"install bubblewrap", "namespaces are off"} {
		if _, err := Run(t.Context(), poc); !errors.Is(err, errNoSandbox) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		must(t, os.WriteFile(bin+"/bwrap", []byte("#!/bin/sh\necho namespaces are off >&2; exit 1"), 0o755))
	}
	if _, err := os.Stat(bin + "/ran"); err == nil {
		t.Error("something ran bare")
	}
}

func TestLedger(t *testing.T) {
	poc := trial(t, schemas.ExpectEffect, `sh app.sh "touch $ASSAY_CANARY"`)
	ledger := Ledger{State: poc.State, Root: poc.Root, Fingerprint: "one", Files: []string{"app.sh"}}
	for attempt := 1; attempt <= 3; attempt++ {
		if got, err := ledger.Try(t.Context(), poc, "app"); (err != nil) != (attempt == 3) || err == nil && got.Attempt != attempt {
			t.Fatalf("attempt %d: got %+v, %v", attempt, got, err)
		}
	}
	poc.Expect = schemas.ExpectRefusal
	for _, command := range [][]string{{"true"}, poc.Command, {"true"}} {
		poc.Command = command
		_, err := ledger.Try(t.Context(), poc, "app")
		must(t, err)
	}
	if runs, err := ledger.Runs(); len(runs) != 3 || runs[2].Outcome != schemas.PoCNotRefused {
		t.Errorf("got %+v, %v", runs, err)
	}
	other := ledger
	other.Fingerprint = "another"
	if runs, err := other.Runs(); runs != nil || err != nil {
		t.Errorf("another finding has %+v, %v", runs, err)
	}
	must(t, os.WriteFile(poc.Root+"/app.sh", []byte("true"), 0o644))
	if runs, err := ledger.Runs(); runs != nil || err != nil {
		t.Errorf("changed code has %+v, %v", runs, err)
	}
}
