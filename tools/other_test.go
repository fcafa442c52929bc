package tools

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"assay/schemas"
)

func TestAnswersSettleAnotherClass(t *testing.T) {
	const app = `import imaging
from flask import Flask, request
app = Flask(__name__)
@app.post("/avatar")
def avatar():
    return {"size": imaging.decode(request.form["picture"])}
`
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "app.py"), []byte(app), 0o600); err != nil {
		t.Fatal(err)
	}
	box := newToolbox(t, root)
	for _, test := range []struct {
		cwe          int
		option, want string
	}{
		{840, "holds", "TRUE_POSITIVE medium internal, 0 preconditions"},
		{840, "does_not_hold", "FALSE_POSITIVE  , 0 preconditions"},
		{1395, "holds", "TRUE_POSITIVE medium external, 1 preconditions"},
		{1395, "does_not_hold", "FALSE_POSITIVE  , 0 preconditions"},
	} {
		finding := fmt.Sprintf(`"finding": {"file": "app.py", "line": 6, "cwe": %d}`, test.cwe)
		r := call[applyGatesOutput](t, box, "apply_gates", `{`+finding+`}`)
		if r.Verdict != schemas.NeedsMoreInfo {
			t.Errorf("CWE-%d: got %s with no answers", test.cwe, r.Verdict)
		}
		var answers []schemas.Answer
		for _, q := range r.Questions {
			cited := []schemas.Citation{{File: "app.py", Line: 6, Quote: "imaging.decode("}}
			answers = append(answers, schemas.Answer{Question: q.ID, Option: test.option, Rationale: "I read it.", Citations: cited})
		}
		r = call[applyGatesOutput](t, box, "apply_gates", `{`+finding+`, "answers": `+asJSON(answers)+`}`)
		if got := fmt.Sprintf("%s %s %s, %d preconditions", r.Verdict, r.Severity, r.Cause, len(r.Preconditions)); got != test.want {
			t.Errorf("CWE-%d, %s: got %s, want %s\n%s %v", test.cwe, test.option, got, test.want, r.Reason, r.Questions)
		}
	}
}
