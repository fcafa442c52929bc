package baseline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"assay/schemas"
)

// bug is a high true positive in "file function route"; all have one statement. The route may be left out.
func bug(where string, edits ...func(*schemas.Result)) schemas.Result {
	parts := append(strings.Fields(where), "")
	file, function, route := parts[0], parts[1], parts[2]
	r := schemas.Result{
		ID: where, Fingerprint: file + function, StatementHash: "query", Class: "sql_injection", File: file,
		Verdict: schemas.TruePositive, Status: schemas.StatusTruePositive, Severity: schemas.High,
	}
	if route != "" {
		r.Paths = []schemas.Path{{Entry: schemas.Entry{Kind: "http", Route: route}, Source: &schemas.Source{Name: "id"}, Steps: []schemas.Step{{Function: function}}}}
	}
	for _, edit := range edits {
		edit(&r)
	}
	return r
}

func status(s schemas.Status) func(*schemas.Result) {
	return func(r *schemas.Result) { r.Status, r.Verdict, r.Severity = s, s.Verdict(), "" }
}

func TestCompare(t *testing.T) {
	type results = []schemas.Result
	safe, asked, lint := status(schemas.StatusNotExploitable), status(schemas.StatusNeedsMoreInfo), status(schemas.StatusOutOfScope)
	low := func(r *schemas.Result) { r.Severity = schemas.Low }
	risk := func(r *schemas.Result) {
		r.Decision = &schemas.Decision{As: schemas.AsAcceptedRisk, State: schemas.DecisionApplied}
	}
	rewritten := func(r *schemas.Result) { r.StatementHash = "exec" }
	unhashed := func(r *schemas.Result) { r.StatementHash = "" }
	otherClass := func(r *schemas.Result) { r.Class = "xss" }
	otherInput := func(r *schemas.Result) { r.Paths[0].Source.Name = "name" }
	repeat := func(r *schemas.Result) { r.DuplicateOf = "first" }
	refused := func(r *schemas.Result) { r.Fingerprint, r.StatementHash, r.Finding.File = "", "", r.File }
	for _, test := range []struct {
		name        string
		before, now results
		want        string // the states, and how many vanished
	}{
		{"unchanged", results{bug("a f /x")}, results{bug("a f /x")}, "known 0"},
		{"guard removed", results{bug("a f /x", safe)}, results{bug("a f /x")}, "worse 0"},
		{"guard obscured", results{bug("a f /x", safe)}, results{bug("a f /x", asked)}, "worse 0"},
		{"guard added", results{bug("a f /x")}, results{bug("a f /x", safe)}, "known 0"},
		{"question confirmed", results{bug("a f /x", asked)}, results{bug("a f /x")}, "worse 0"},
		{"bug now a question", results{bug("a f /x")}, results{bug("a f /x", asked)}, "known 0"},
		{"now judged", results{bug("a f", lint)}, results{bug("a f", asked)}, "worse 0"},
		{"more severe", results{bug("a f /x", low)}, results{bug("a f /x")}, "worse 0"},
		{"less severe", results{bug("a f /x")}, results{bug("a f /x", low)}, "known 0"},
		{"acceptance lapsed", results{bug("a f /x", risk)}, results{bug("a f /x")}, "worse 0"},
		{"dead code routed", results{bug("a f", safe)}, results{bug("a f /x")}, "worse 0"},
		{"route renamed", results{bug("a f /x")}, results{bug("a f /y")}, "known 0"},
		{"second rule", results{bug("a f /x")}, results{bug("a f /x"), bug("a f /x", repeat)}, "known known 0"},

		{"function renamed", results{bug("a f /x")}, results{bug("a g /x")}, "known 0"},
		{"function moved", results{bug("kept f /x")}, results{bug("b f /x")}, "known 0"},
		{"both renamed", results{bug("a f /x")}, results{bug("b g /x")}, "known 0"},
		{"file renamed with its route", results{bug("a f /a")}, results{bug("b f /b")}, "known 0"},
		{"unrouted function renamed", results{bug("kept f")}, results{bug("kept g")}, "known 0"},
		{"unrouted file renamed", results{bug("a f")}, results{bug("b f")}, "known 0"},
		{"renamed and unguarded", results{bug("a f /x", safe)}, results{bug("b g /x")}, "worse 0"},
		{"guard swapped in a renamed file", results{bug("a f /x"), bug("a g /x", safe)}, results{bug("b f /x", safe), bug("b g /x")}, "known worse 0"},
		{"closure inherits a fingerprint", results{bug("a func1 /x"), bug("a func2 /y", safe)}, results{bug("a func1 /y")}, "worse 1"},
		{"statement inherits a fingerprint", results{bug("a f /x"), bug("a f#2 /x", safe, otherInput)}, results{bug("a f /x", otherInput)}, "worse 1"},

		{"copy", results{bug("a f /x")}, results{bug("a g /x"), bug("a f /x")}, "new known 0"},
		{"renamed and copied", results{bug("a f /x")}, results{bug("b g /x"), bug("b h /x")}, "known new 0"},
		{"either may be the old one", results{bug("a f /x")}, results{bug("b g /x"), bug("b h /x", safe)}, "new known 0"},
		{"alike on another route", results{bug("a f /x")}, results{bug("a g /y")}, "new 1"},
		{"alike beside an unscanned file", results{bug("kept f /x")}, results{bug("b f /y")}, "new 1"},
		{"unrouted beside an unscanned file", results{bug("kept f")}, results{bug("b f")}, "new 1"},
		{"unrouted in an old file", results{bug("a f"), bug("kept g")}, results{bug("kept g"), bug("kept f")}, "known new 1"},
		{"another input", results{bug("a f /x")}, results{bug("a g /x", otherInput)}, "new 1"},
		{"another statement", results{bug("a f /x")}, results{bug("a g /x", rewritten)}, "new 1"},
		{"another class", results{bug("a f /x")}, results{bug("a g /x", otherClass)}, "new 1"},
		{"no statements", results{bug("a f /x", unhashed)}, results{bug("a g /x", unhashed)}, "new 1"},
		{"no fingerprints", results{bug("a f", asked, refused)}, results{bug("b f", asked, refused), bug("a f", asked, refused)}, "new known 0"},
		{"clean baseline", nil, results{bug("a f /x")}, "new 0"},
		{"clean scan", results{bug("a f /x"), bug("a f /x", repeat)}, nil, "1"},
	} {
		outcome := &schemas.Triage{Findings: test.now}
		(&Baseline{results: test.before}).Compare(outcome, func(file string) bool {
			return file == "kept" || slices.ContainsFunc(test.now, func(r schemas.Result) bool { return r.File == file })
		})
		got, counts := "", map[schemas.ChangeState]int{}
		for _, result := range outcome.Findings {
			got += string(result.Baseline.State) + " "
			if result.DuplicateOf == "" {
				counts[result.Baseline.State]++
			}
		}
		sum := outcome.Summary.Baseline
		if got += fmt.Sprint(len(sum.Vanished)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
		if sum.New != counts[schemas.ChangeNew] || sum.Worse != counts[schemas.ChangeWorse] || sum.Known != counts[schemas.ChangeKnown] {
			t.Errorf("%s: the summary is %+v, and the results are %v", test.name, sum, counts)
		}
	}
}
