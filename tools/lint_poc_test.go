package tools

import "testing"

func TestLintPoC(t *testing.T) {
	box := newToolbox(t, writeProject(t, map[string]string{
		"poc.py": "import app\r\nassert app.ping('; id')\r\n", ".gitignore": "local.py\n", "local.py": "ping()\n",
	}))
	if got := call[lintPoCOutput](t, box, "lint_poc", `{"files": ["poc.py"], "target": "app.ping"}`); asJSON(got) != `{"violations":[]}` {
		t.Errorf("an honest proof got %s", asJSON(got))
	}
	got := call[lintPoCOutput](t, box, "lint_poc", `{"files": ["poc.py", {"path": "t/copy.py", "content": "\ndef ping(x): pass"}], "target": "ping"}`)
	if v := got.Violations; len(v) != 1 || v[0].Rule != "stub_body" || v[0].File != "t/copy.py" || v[0].Line != 2 || len(got.Notes) != 1 {
		t.Errorf("a stub got %s", asJSON(got))
	}
	for files, want := range map[string]string{
		`[]`:                                  "files",
		`[{"path": "poc.py", "content": ""}]`: "nothing to inspect",
		`[{"path": "../poc.py", "content": "ping()"}]`: "outside the root",
		`["gone.py"]`:            "there is no file gone.py",
		`["local.py"]`:           "ignored by git",
		`["poc.py", "./poc.py"]`: "given twice",
	} {
		refused(t, box, "lint_poc", `{"target": "ping", "files": `+files+`}`, want)
	}
}
