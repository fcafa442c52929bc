package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"assay/schemas"
)

// sample has one result of every kind. Each text that users control ends in suffix.
func sample(suffix string) *schemas.Triage {
	at := func(line int, code string) schemas.Location {
		return schemas.Location{File: "a.py" + suffix, Line: line, Code: code + suffix}
	}
	result := func(id string, status schemas.Status, class schemas.Class, rule string, line int, reason string) schemas.Result {
		return schemas.Result{ID: id, Verdict: status.Verdict(), Status: status, Class: class, Rule: rule + suffix, File: "a.py" + suffix, Line: line, Reason: reason + suffix}
	}
	lint := result("lint", schemas.StatusOutOfScope, schemas.Lint, "B101", 1, "Lint.")
	lint.Finding.Title = "Use of assert." + suffix
	low := result("low", schemas.StatusTruePositive, schemas.LogInjection, "L1", 2, "It is logged.")
	low.Severity = schemas.Low
	high := result("high", schemas.StatusTruePositive, schemas.SQLInjection, "B608", 9, "It is queried.")
	high.Severity, high.Remedy, high.Attacker, high.Finding.ClaimedSeverity = schemas.High, "Bind it.", "anonymous", schemas.Medium
	high.Paths = []schemas.Path{
		{
			Outcome: schemas.Open, Entry: schemas.Entry{Method: "GET", Route: "/q" + suffix, Middleware: []string{"log" + suffix}},
			Steps:   []schemas.Step{{Location: at(8, "q = args['q']")}, {Location: at(10, "run(sql)")}},
			Witness: &schemas.Witness{Input: "'--" + suffix, AtSink: "WHERE a = ''--" + suffix},
		},
		{Outcome: schemas.Open, Entry: schemas.Entry{Method: "*", Route: "/old"}},
		{Outcome: schemas.Stopped, Entry: schemas.Entry{Method: "GET", Route: "/safe"}},
	}
	handoff := schemas.Handoff{Class: schemas.Race, Rule: "authz/race", Severity: schemas.Info, Location: at(11, "save(row)"), Note: "It is read, then saved." + suffix}
	high.Handoffs, low.Handoffs = []schemas.Handoff{handoff}, []schemas.Handoff{handoff}
	twin := result("twin", schemas.StatusTruePositive, schemas.SQLInjection, "S1", 10, "It is queried.")
	twin.DuplicateOf = "high"
	open := func(line int, question string) schemas.Result {
		r := result(fmt.Sprint(line), schemas.StatusNeedsMoreInfo, schemas.Setting, "B201", line, "Unsettled.")
		r.Sink = new(at(line, "debug=True"))
		r.Questions = []schemas.Question{{Text: question + suffix, LookAt: []schemas.Location{*r.Sink}}}
		return r
	}
	return &schemas.Triage{
		Revision: schemas.Revision{TriagedRev: strings.Repeat("ab", 20), Dirty: true},
		Summary: schemas.Summary{
			Total: 11, TruePositives: 2, FalsePositives: 2, NeedsMoreInfo: 4, Blocked: 1, NotJudged: 2, Duplicates: 1,
			BySeverity: map[schemas.Severity]int{schemas.Low: 1, schemas.High: 1}, ScannerErrors: []string{"b.py: syntax error" + suffix},
		},
		Chains: []schemas.Chain{{
			Supplier: "low", Reopened: "f1", Supplies: "It gives a role." + suffix, Needs: "It takes one." + suffix,
			Verdict: schemas.TruePositive, Severity: schemas.Medium, Reason: "It is shown." + suffix,
		}},
		Findings: []schemas.Result{
			lint, lint, low, high, twin, open(30, "Does this ship?"), open(31, "Who can see it?"), open(32, "Does this ship?"),
			result("f1", schemas.StatusNotExploitable, schemas.XSS, "B308", 40, "It is constant."),
			result("f2", schemas.StatusNotExploitable, schemas.XSS, "B308", 41, "It is constant."),
			result("gone", schemas.StatusBlocked, schemas.XSS, "B308", 99, "There is no such line."),
		},
	}
}

func text(t *testing.T, outcome *schemas.Triage, options Options) string {
	var out strings.Builder
	if err := Write(&out, outcome, "text", options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `11 findings, judged at abababababab with uncommitted changes
    2 true positives (1 high, 1 low)
    3 open (neither proved nor ruled out)
    1 could not be triaged
    2 false positives
    2 not judged (lint, or third-party code that is not called)
    1 duplicate (folded into the above)

The scanner recorded 1 error, so its report may be incomplete.
  b.py: syntax error

== TRUE POSITIVES (2)

HIGH  a.py:9  SQL injection (B608, S1 at line 10; reported as medium)
  why      It is queried.
  route    GET /q, through log
  path     a.py:8   q = args['q']
           a.py:10  run(sql)
  witness  '--
  becomes  WHERE a = ''--
  also via /old
  attacker anonymous
  fix      Bind it.

LOW  a.py:2  log injection (L1)
  why      It is logged.

== CHAINS (1)

MEDIUM  a.py:2, then a.py:40  log injection, then cross-site scripting
  first    It gives a role.
  alone    It takes one.
  together It is shown.

== OPEN QUESTIONS (3)

a.py:30  unsafe setting (B201)
  question Does this ship?
  look at  a.py:30  debug=True
  likewise a.py:32  debug=True

a.py:31  unsafe setting (B201)
  question Who can see it?
  look at  a.py:31  debug=True

== COULD NOT BE TRIAGED (1)

a.py:99  cross-site scripting (B308)
  why      There is no such line.

== FALSE POSITIVES (2)

a.py:40 (B308), a.py:41 (B308)
  It is constant.

== NOT JUDGED (2)

    2 B101  Use of assert.

== ALSO NOTICED (1) (not judged; report one as a finding to have it triaged)

INFO  a.py:11  race (authz/race)
  note     It is read, then saved.
  code     save(row)

To settle an open question, read the code that it names, or let an agent answer it through ` + "`assay serve`.\n"
	if got := text(t, sample(""), Options{}); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestColourAddsNothingButColour(t *testing.T) {
	coloured, plain := text(t, sample(""), Options{Colour: true}), text(t, sample(""), Options{})
	if coloured == plain || regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("got %q", coloured)
	}
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	got := text(t, sample("\x1b[2J\r\n\u009b\u202eé"), Options{})
	if strings.ContainsAny(got, "\x1b\r\u009b\u202e") || !strings.Contains(got, `\x1b[2J\r\n\u009b\u202eé`) {
		t.Errorf("got %q", got)
	}
	if clean := text(t, sample(""), Options{}); strings.Count(got, "\n") != strings.Count(clean, "\n") {
		t.Errorf("a line break in users' text made a line of its own:\n%s", got)
	}
}

func TestRetractionsStandApartFromFalsePositives(t *testing.T) {
	fix := schemas.Fix{Commit: strings.Repeat("3f", 20), Subject: "Quote names", Date: "2024-01-15", Files: []string{"b.py"}}
	got := text(t, &schemas.Triage{Findings: []schemas.Result{
		{ID: "a", Verdict: schemas.FalsePositive, Status: schemas.StatusAlreadyFixed, Reason: "Retracted.", Fix: &fix},
		{ID: "b", Verdict: schemas.NeedsMoreInfo, FixCandidates: []schemas.FixCandidate{{Fix: fix}}},
	}}, Options{})
	for _, want := range []string{"== ALREADY FIXED (1)", "  why      Retracted.", "  commit   3f3f3f3f3f3f  2024-01-15  Quote names", "  changes  b.py", "  commits  3f3f3f3f3f3f"} {
		if !strings.Contains(got, want) || strings.Contains(got, "FALSE POSITIVES") {
			t.Errorf("want %q and no false positives in:\n%s", want, got)
		}
	}
}
