package report

import (
	"fmt"
	"io"

	"assay/schemas"
	"assay/tools/internal/report/page"
)

func writeHTML(w io.Writer, outcome *schemas.Triage, _ Options) error {
	v := newView(outcome.Findings)
	report := page.Report{Triage: *outcome, Rows: []page.Row{}}
	report.Triage.Findings = nil
	for _, section := range []struct {
		group   page.Group
		label   string
		entries []entry
	}{
		{page.Confirmed, "true positive", v.confirmed},
		{page.Confirmed, "below tolerance", v.tolerated},
		{page.Open, "open", v.open},
		{page.Open, "not triaged", v.blocked},
		{page.Dismissed, "already fixed", v.retracted},
		{page.Dismissed, "false positive", v.dismissed},
		{page.Unjudged, "out of scope", v.outOfScope},
	} {
		for _, e := range section.entries {
			report.Rows = append(report.Rows, e.pageRow(section.group, section.label))
		}
	}
	for _, group := range groupBy(v.notJudged, entry.unjudgedKind) {
		row := group[0].pageRow(page.Unjudged, "not judged")
		for _, other := range group[1:] {
			row.Alike = append(row.Alike, other.place())
		}
		report.Rows = append(report.Rows, row)
	}
	return page.Write(w, report)
}

// unjudgedKind is equal for the unjudged entries that share a row: those of one rule, unless only one is new.
func (e entry) unjudgedKind() string { return fmt.Sprintf("%q %q %t", e.Rule, e.Class, e.Known()) }

func (e entry) pageRow(group page.Group, label string) page.Row {
	row := page.Row{
		Group: group, Label: label, Kind: e.kind(), Place: e.place(),
		ReportedAs: e.reportedAs(), Titles: e.titles(), Result: e.Result,
	}
	for _, duplicate := range e.duplicates {
		row.Duplicates = append(row.Duplicates, duplicate.ID)
	}
	// These are for an agent, and much the same on every true positive.
	row.Result.OptionalQuestions = nil
	return row
}
