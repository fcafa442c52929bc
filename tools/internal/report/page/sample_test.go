package page_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"assay/schemas"
	"assay/tools/internal/report"
)

func render(t *testing.T, outcome *schemas.Triage) string {
	var text strings.Builder
	check(t, report.Write(&text, outcome, "html", report.Options{}))
	return text.String()
}

func result(id string, status schemas.Status, class schemas.Class, file string, line int) schemas.Result {
	return schemas.Result{
		ID: id, Status: status, Verdict: status.Verdict(), Class: class, File: file, Line: line,
		Basis: schemas.BasisAnalysis, Reason: "The reason for `" + id + "`.",
	}
}

// booksPath leads from a route through one layer to a query.
func booksPath(outcome schemas.Outcome, layer schemas.LayerOutcome) schemas.Path {
	line := func(n int, code string) schemas.Location {
		return schemas.Location{File: "books.go", Line: n, Code: code}
	}
	return schemas.Path{
		Outcome: outcome, Context: "single-quoted SQL string",
		Entry:  schemas.Entry{Kind: "http", Method: "GET", Route: "/books", Handler: "search", Middleware: []string{"logRequests"}},
		Source: &schemas.Source{Name: `query parameter "q"`},
		Steps: []schemas.Step{
			{Location: line(10, `q := r.FormValue("q")`), Function: "search", Role: "source"},
			{Location: line(12, "rows := find(q)"), Function: "search", Role: "call"},
			{Location: line(30, `db.Query("SELECT * FROM books WHERE title = '" + q + "'")`), Function: "find", Role: "sink"},
		},
		Layers: []schemas.Layer{{Location: line(11, "q = tidy(q)"), Name: "tidy", Outcome: layer}},
	}
}

// sample has a result of every sort.
func sample() *schemas.Triage {
	query := result("query", schemas.StatusTruePositive, "sql_injection", "books.go", 30)
	query.Severity, query.Rule, query.Remedy = schemas.High, "G201", "Pass the value as a parameter."
	query.Paths = []schemas.Path{booksPath(schemas.Open, schemas.LayerPasses), booksPath(schemas.Stopped, schemas.LayerStopped)}
	query.Paths[0].Witness = &schemas.Witness{Input: "x' OR '1'='1", AtSink: "title = 'x' OR '1'='1'"}
	query.Gates = []schemas.Gate{{Number: 2, Name: "reachability", Outcome: schemas.GatePass, Evidence: "GET /books runs it"}}
	query.Decision = &schemas.Decision{As: schemas.AsFalsePositive, State: schemas.DecisionReopened, Reason: "It is escaped.", Why: "`tidy` has changed."}
	query.Baseline = &schemas.Change{State: schemas.ChangeWorse, Why: "It was a false positive in the baseline."}
	again := query
	again.ID, again.Rule, again.DuplicateOf = "again", "G701", "query"

	upload := result("upload", schemas.StatusTruePositive, "path_traversal", "covers.go", 8)
	upload.Severity = schemas.Medium
	upload.Decision = &schemas.Decision{As: schemas.AsAcceptedRisk, State: schemas.DecisionApplied, Reason: "Staff only."}
	export := result("export", schemas.StatusNeedsMoreInfo, "command_injection", "export.go", 5)
	export.Questions = []schemas.Question{{
		Text: "Does `clean` remove shell syntax?", Options: []string{"yes", "no"},
		LookAt: []schemas.Location{{File: "export.go", Line: 4, Code: "name = clean(name)"}},
	}}
	fixed := result("fixed", schemas.StatusAlreadyFixed, "sql_injection", "orders.go", 7)
	fixed.Fix = &schemas.Fix{Commit: strings.Repeat("ab", 20), Subject: "Bind the order's id", Date: "2024-05-06T07:08:09Z"}

	return &schemas.Triage{
		Summary: schemas.Summary{
			Total: 7, Duplicates: 1, BySeverity: map[schemas.Severity]int{schemas.High: 1, schemas.Medium: 1},
			Baseline: &schemas.Comparison{Worse: 1, Vanished: []schemas.Earlier{{Status: schemas.StatusTruePositive, File: "old.go", Line: 3}}},
		},
		Findings: []schemas.Result{
			fixed, export, upload, query, again,
			result("lint1", schemas.StatusOutOfScope, schemas.Lint, "main.go", 1),
			result("lint2", schemas.StatusOutOfScope, schemas.Lint, "main.go", 2),
		},
		Chains: []schemas.Chain{{
			Supplier: "upload", Reopened: "export", Verdict: schemas.TruePositive, Severity: schemas.Critical,
			Supplies: "It writes any file.", Needs: "The command is read from a file.", Reason: "The attacker writes the command.",
		}},
	}
}

func backlog(size int) *schemas.Triage {
	outcome := &schemas.Triage{Summary: schemas.Summary{Total: size}}
	for i := range size {
		r := result(fmt.Sprint("f", i), schemas.StatusNotExploitable, "sql_injection", fmt.Sprintf("file%04d.go", i), 1)
		r.Paths = []schemas.Path{booksPath(schemas.Stopped, schemas.LayerStopped)}
		outcome.Findings = append(outcome.Findings, r)
	}
	return outcome
}

// saturated has the text in every free string of a triage, so that a new field is covered when it is added.
func saturated(text string) *schemas.Triage {
	var outcome schemas.Triage
	saturate(reflect.ValueOf(&outcome).Elem(), text)
	outcome.Findings[0].DuplicateOf = ""
	return &outcome
}

func saturate(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() {
			v.SetString(text)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		saturate(v.Elem(), text)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		saturate(v.Index(0), text)
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				saturate(field, text)
			}
		}
	}
}
