package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPageFetchedByOneProcessIsQuotedInAnother(t *testing.T) {
	github := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer sesame":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/repos/acme/books":
			io.WriteString(w, `{"full_name": "acme/books"}`)
		case r.URL.Path == "/repos/acme/books/issues":
			io.WriteString(w, `[{"html_url": "https://github.example/acme/books/issues/1", "state": "open", "title": "SQL injection in books.go"}]`)
		default:
			http.NotFound(w, r)
		}
	}))
	defer github.Close()
	osv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("OSV was sent the token")
		}
		io.WriteString(w, "{}")
	}))
	defer osv.Close()

	state := t.TempDir()
	call := func(tool, arguments, want string, flags ...string) {
		t.Helper()
		command := exec.Command(binary, "call", tool, "--root", filepath.Join(examples(t), "bookshop"), "--state", state,
			"--args", `{"finding": {"file": "books.go", "line": 11, "cwe": 89}, `+arguments+`}`)
		command.Args = append(command.Args, flags...)
		command.Env = append(command.Environ(), "ASSAY_GITHUB_API="+github.URL, "ASSAY_OSV_API="+osv.URL, "ASSAY_GITHUB_TOKEN=sesame")
		out, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(out), `"verdict":"TRUE_POSITIVE","status":"`+want+`"`) || strings.Contains(string(out), "sesame") {
			t.Fatalf("%s: want %s, got %v: %s", tool, want, err, out)
		}
	}
	call("check_public_record", `"project": "acme/books"`, "OFFLINE")
	call("check_public_record", `"project": "acme/books"`, "TRIAGED", "--online")
	call("apply_gates", `"answers": [{"question": "online:duplicate", "option": "duplicate", "rationale": "the same query",
		"citations": [{"url": "https://github.example/acme/books/issues/1", "quote": "SQL injection in books.go"}]}]`, "DUPLICATE")
}
