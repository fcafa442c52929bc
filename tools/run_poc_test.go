package tools

import (
	"fmt"
	"testing"
)

func TestRunPoCRefuses(t *testing.T) {
	const app = `import os
from flask import Flask, request
app = Flask(__name__)

@app.route("/ping")
def ping():
    os.system("echo " + request.args["host"])
    os.system("uptime")
    return ""
`
	root := writeProject(t, map[string]string{"app.py": app})
	arguments := func(line int, name, content string) string {
		return fmt.Sprintf(`{"finding": {"file": "app.py", "line": %d, "cwe": 78}, "files": [{"path": %q, "content": %q}], "target": "ping", "command": ["true"]}`, line, name, content)
	}
	const honest = "import app\napp.ping()\n"
	refused(t, newToolbox(t, root), "run_poc", arguments(7, "poc.py", honest), "--allow-exec")
	box, err := New(Options{Roots: []string{root}, AllowExec: true, State: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	refused(t, box, "run_poc", arguments(8, "poc.py", honest), "is for true positives")
	refused(t, box, "run_poc", arguments(7, "app.py", honest), "may not replace")
	refused(t, box, "run_poc", arguments(7, "../poc.py", honest), "outside the root")
	refused(t, box, "run_poc", arguments(7, "poc.py", "print('done')\n"), "target_unused")
}
