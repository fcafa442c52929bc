package intake

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"assay/schemas"
)

// gosecReport is the output of `gosec -fmt json`.
type gosecReport struct {
	Errors map[string][]struct {
		Error string `json:"error"`
	} `json:"Golang errors"`
	Issues []struct {
		Rule     string `json:"rule_id"`
		Details  string `json:"details"`
		Severity string `json:"severity"`
		CWE      struct {
			ID word `json:"id"`
		} `json:"cwe"`
		File   string `json:"file"`
		Line   word   `json:"line"` // "37" or "37-40"
		Column number `json:"column"`
	}
}

func readGosec(text []byte) (Report, error) {
	var scan gosecReport
	if err := json.Unmarshal(text, &scan); err != nil {
		return Report{}, err
	}
	report := Report{scanned: true}
	for _, issue := range scan.Issues {
		first, last, _ := strings.Cut(string(issue.Line), "-")
		report.Claims = append(report.Claims, Claim{Finding: withCWEs(schemas.Finding{
			File: issue.File, Line: gosecLine(first), EndLine: gosecLine(last), Column: issue.Column.position(),
			Rule: issue.Rule, Title: issue.Details, ClaimedSeverity: severity(issue.Severity),
		}, cwes(string(issue.CWE.ID)))})
	}
	for _, file := range slices.Sorted(maps.Keys(scan.Errors)) {
		for _, failure := range scan.Errors[file] {
			report.fail(file, failure.Error)
		}
	}
	return report, nil
}

func gosecLine(digits string) int {
	n, _ := wholeNumber(digits)
	return number(n).position()
}
