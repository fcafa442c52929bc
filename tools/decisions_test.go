package tools

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"assay/schemas"
)

// decidedProject is the projects of testdata/decisions, with a decisions file.
type decidedProject struct {
	*testing.T
	box        *Toolbox
	root, file string
}

func newDecidedProject(t *testing.T, decisions string) decidedProject {
	archive, err := txtar.ParseFile("testdata/decisions/projects.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	p := decidedProject{T: t, root: writeProject(t, files), file: filepath.Join(writeProject(t, map[string]string{"d.json": decisions}), "d.json")}
	if p.box, err = New(Options{Roots: []string{p.root}, Decisions: p.file}); err != nil {
		t.Fatal(err)
	}
	return p
}

func contentOf(t *testing.T, name string) string {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// version1 was written by the first release that kept decisions. Never change it.
func version1(t *testing.T) string { return contentOf(t, "testdata/decisions/version1.json") }

func (p decidedProject) edit(name, old, new string) {
	name = filepath.Join(p.root, name)
	before := contentOf(p.T, name)
	if !strings.Contains(before, old) {
		p.Fatalf("%s does not hold %q", name, old)
	}
	if err := os.WriteFile(name, []byte(strings.ReplaceAll(before, old, new)), 0o644); err != nil {
		p.Fatal(err)
	}
}

// decidedFindings are located by snippet, so that they follow their code.
var decidedFindings = map[string]schemas.Finding{
	"python": {File: "app.py", Snippet: `os.system("tar`, CWE: 78},
	"js":     {File: "server.js", Snippet: "exec('du", CWE: 78},
	"go":     {File: "main.go", Snippet: `exec.Command(`, CWE: 78},
	"java":   {File: "Jobs.java", Snippet: "Runtime.getRuntime()", CWE: 78},
	"ruby":   {File: "job.rb", Snippet: `system(`, CWE: 78},
	"ping":   {File: "app.py", Snippet: `os.system("ping`, CWE: 78},
	"secret": {File: "app.py", Snippet: `SMTP_LOGIN =`, CWE: 798},
}

func (p decidedProject) result(name string) schemas.Result {
	return call[applyGatesOutput](p.T, p.box, "apply_gates", `{"finding": `+asJSON(decidedFindings[name])+`}`).Result
}

// dismissal answers each open question with its last option, citing the place that it points to.
func (p decidedProject) dismissal(name string) string {
	var answers []schemas.Answer
	for _, q := range p.result(name).Questions {
		at := q.LookAt[0]
		answers = append(answers, schemas.Answer{
			Question: q.ID, Option: q.Options[len(q.Options)-1], Rationale: "It is quoted.",
			Citations: []schemas.Citation{{File: at.File, Line: at.Line, Quote: at.Code}},
		})
	}
	return fmt.Sprintf(`{"finding": %s, "answers": %s}`, asJSON(decidedFindings[name]), asJSON(answers))
}

func (p decidedProject) decide(name string, ruling Ruling) {
	finding := decidedFindings[name]
	finding.ID, ruling.IDs = name, []string{name}
	if _, err := p.box.Decide(p.Context(), File{"report", []byte(asJSON([]schemas.Finding{finding}))}, ruling); err != nil {
		p.Fatal(err)
	}
}

func TestRecordingWritesVersion1(t *testing.T) {
	p := newDecidedProject(t, "")
	p.decide("secret", Ruling{As: schemas.AsFalsePositive, Reason: "The mail sink takes wren4Orchard9, or anything else."})
	for _, name := range []string{"ruby", "python", "js", "go", "java"} {
		call[recordDecisionOutput](t, p.box, "record_decision", p.dismissal(name))
	}
	p.decide("ping", Ruling{As: schemas.AsAcceptedRisk, Reason: "Only staff reach it.", Expires: "2999-01-31"})
	got := contentOf(t, p.file)
	if got != version1(t) || strings.Contains(got, "wren4Orchard9") {
		t.Errorf("got:\n%s", got)
	}
}

func TestVersion1SurvivesMovedCode(t *testing.T) {
	p := newDecidedProject(t, "\ufeff"+strings.ReplaceAll(version1(t), "\n", "\r\n"))
	holds := func() {
		for _, name := range slices.Sorted(maps.Keys(decidedFindings)) {
			r := p.result(name)
			if r.Decision == nil || r.Decision.State != schemas.DecisionApplied || r.Basis == schemas.BasisAnalysis ||
				(r.Verdict != schemas.FalsePositive) != (name == "ping") || r.AcceptedRisk() != (name == "ping") {
				t.Errorf("%s: got %s by %s, with %+v", name, r.Verdict, r.Basis, r.Decision)
			}
		}
	}
	holds()
	for name, comment := range map[string]string{"app.py": "#", "guards.py": "#", "job.rb": "#", "server.js": "//", "main.go": "//", "Jobs.java": "//"} {
		p.edit(name, "\n", "\r\n\r\n"+comment+" reviewed\r\n")
	}
	p.edit("server.js", "app.get(", "app.get('/up', (req, res) => res.send('ok'));\r\napp.get(")
	p.edit("Jobs.java", `OTHER = "y"`, `OTHER = "z"`)
	p.edit("main.go", "\t", "    ")
	holds()
}

func TestADecisionReopens(t *testing.T) {
	const anotherRoute = "@app.route('/again')\ndef again():\n    archive(request.form['name'])\n    return 'ok'\n\n\ndef archive("
	for _, test := range []struct{ name, finding, file, old, new, why string }{
		{"the cited guard", "python", "guards.py", "acme_shell.quote(text, STYLE)", "acme_shell.quote(text)", "`clean` in guards.py changed"},
		{"a constant that it uses", "python", "guards.py", `"posix"`, `"none"`, "`STYLE` in guards.py changed"},
		{"a space in a string", "python", "guards.py", `"| &"`, `"|&"`, "`check` in guards.py changed"},
		{"indentation alone", "python", "guards.py", "        raise", "        pass\n    raise", "`check` in guards.py changed"},
		{"another library", "python", "guards.py", "import acme_shell", "import other_shell as acme_shell", "Since the decision"},
		{"a new route", "python", "app.py", "def archive(", anotherRoute, "a new path appeared, from GET /again"},
		{"the sink itself", "python", "app.py", "out.tar ", "out.tar -- ", "`archive` in app.py changed"},
		{"a removed decorator", "ping", "app.py", "@acme_auth.staff_only\n", "", "`ping` in app.py changed"},
		{"a space in a pattern", "js", "server.js", "/[; ]/g", "/[;]/g", "`clean` in server.js changed"},
		{"a handler with no name", "js", "server.js", "req.query.dir", "req.query.dir + req.query.more", "code in server.js changed"},
		{"a variable of the package", "go", "main.go", `"posix"`, `"none"`, "`styles` in main.go changed"},
		{"a field", "java", "Jobs.java", `"sh");`, `"none");`, "`MODES` in Jobs.java changed"},
		{"an addition to a constant", "python", "guards.py", "def check(", "STYLE.allow(';')\n\n\ndef check(", "`STYLE` in guards.py now bears on the finding"},
		{"a file that is not parsed", "ruby", "job.rb", "Shellwords.escape(name)", "name", "code in job.rb changed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newDecidedProject(t, version1(t))
			p.edit(test.file, test.old, test.new)
			r := p.result(test.finding)
			if d := r.Decision; d == nil || d.State != schemas.DecisionReopened || !strings.Contains(d.Why, test.why) ||
				r.Verdict == schemas.FalsePositive || r.Basis != schemas.BasisAnalysis || r.AcceptedRisk() {
				t.Errorf("got %s by %s, with %+v", r.Verdict, r.Basis, d)
			}
		})
	}
}

func TestAnAcceptedRiskLapses(t *testing.T) {
	for _, test := range []struct{ old, new, why string }{
		{"2999-01-31", "2001-01-31", "The decision expired after 2001-01-31."},
		{`"severity": "`, `"severity": "low", "status": "`, "the severity rose from low"},
	} {
		r := newDecidedProject(t, strings.Replace(version1(t), test.old, test.new, 1)).result("ping")
		if r.AcceptedRisk() || r.Decision == nil || !strings.Contains(r.Decision.Why, test.why) {
			t.Errorf("got %+v, want %q", r.Decision, test.why)
		}
	}
}

func TestAPersonConfirmsAnOpenFinding(t *testing.T) {
	p := newDecidedProject(t, "")
	arguments, batch := p.dismissal("python"), `{"findings": [`+asJSON(decidedFindings["python"])+`]}`
	before := call[triageOutput](t, p.box, "triage", batch).Summary
	p.decide("python", Ruling{As: schemas.AsTruePositive, Reason: "The library leaves newlines."})
	if after := call[triageOutput](t, p.box, "triage", batch).Summary; before.NeedsMoreInfo != 1 || after.TruePositives != 1 {
		t.Errorf("got %+v, then %+v", before, after)
	}
	refused(t, p.box, "record_decision", arguments, "a person has recorded this finding as true-positive")
	if r := p.result("python"); r.Basis != schemas.BasisOperator || r.Severity == "" || r.Remedy == "" || r.Attacker == "" || r.Questions != nil {
		t.Errorf("got %+v", r)
	}
}

func TestOnlyAnswersThatSettleAreRecorded(t *testing.T) {
	p := newDecidedProject(t, "")
	refused(t, p.box, "record_decision", strings.ReplaceAll(p.dismissal("python"), "acme_shell.quote(text", "shlex.quote(text"), "the quote is not in the code")
	refused(t, p.box, "record_decision", strings.NewReplacer(`"trusted"`, `"attacker"`, `"stopped"`, `"?"`, `"does_not_reach"`, `"?"`).Replace(p.dismissal("ruby")), "do not settle")
	if got := contentOf(t, p.file); got != "" {
		t.Errorf("wrote %s", got)
	}
}

func TestADecisionOnOneRuleLeavesAnotherOfNoClass(t *testing.T) {
	p := newDecidedProject(t, "")
	report := File{"report", []byte(`[{"id": "a", "file": "job.rb", "line": 5, "rule": "first", "class": "other"}, {"id": "b", "file": "job.rb", "line": 5, "rule": "second", "class": "other"}]`)}
	if _, err := p.box.Decide(t.Context(), report, Ruling{IDs: []string{"a"}, As: schemas.AsFalsePositive, Reason: "No."}); err != nil {
		t.Fatal(err)
	}
	outcome, err := p.box.Triage(t.Context(), []File{report})
	if err != nil || outcome.Summary.FalsePositives != 1 || outcome.Summary.NeedsMoreInfo != 1 {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestADecisionIsBoundToWhatItsGuardImports(t *testing.T) {
	p := newDecidedProject(t, "")
	if err := os.WriteFile(filepath.Join(p.root, "settings.py"), []byte("STYLE = 'posix'\nTHEME = 'dark'\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.edit("guards.py", `STYLE = "posix"`, "from settings import STYLE")
	call[recordDecisionOutput](t, p.box, "record_decision", p.dismissal("python"))
	p.edit("settings.py", "dark", "light")
	unrelated := p.result("python").Decision
	p.edit("settings.py", "posix", "none")
	if related := p.result("python").Decision; unrelated.State != schemas.DecisionApplied || !strings.Contains(related.Why, "`STYLE` in settings.py changed") {
		t.Errorf("got %+v, then %+v", unrelated, related)
	}
}

func TestASecretInAReasonIsMasked(t *testing.T) {
	p := newDecidedProject(t, "")
	if err := os.WriteFile(filepath.Join(p.root, "db.yaml"), []byte("db_password: zebra9Crossing\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	report := File{"report", []byte(`[{"id": "a", "file": "job.rb", "line": 5, "cwe": 78}, {"id": "b", "file": "db.yaml", "line": 1, "cwe": 798}]`)}
	_, err := p.box.Decide(t.Context(), report, Ruling{IDs: []string{"a", "b"}, As: schemas.AsFalsePositive, Reason: "Only tests use zebra9Crossing."})
	if got := contentOf(t, p.file); err != nil || strings.Contains(got, "zebra9") || !strings.Contains(got, "Only tests use ****.") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDuplicatesAreDecidedTogether(t *testing.T) {
	report := File{"report", []byte(`[{"id": "a", "file": "job.rb", "line": 5, "cwe": 78}, {"id": "b", "file": "job.rb", "line": 5, "cwe": 78}]`)}
	for _, id := range []string{"a", "b"} {
		decided, err := newDecidedProject(t, "").box.Decide(t.Context(), report, Ruling{IDs: []string{id}, As: schemas.AsAcceptedRisk, Reason: "Known."})
		if err != nil || len(decided) != 2 {
			t.Errorf("deciding %s gives %d results, %v", id, len(decided), err)
		}
	}
}
