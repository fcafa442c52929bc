package intake

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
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
			ID string `json:"id"`
		} `json:"cwe"`
		File   string `json:"file"`
		Line   string `json:"line"` // "37" or "37-40"
		Column string `json:"column"`
	}
}

func readGosec(text []byte) (Report, error) {
	var report gosecReport
	if err := json.Unmarshal(text, &report); err != nil {
		return Report{}, err
	}
	var findings []schemas.Finding
	for _, issue := range report.Issues {
		first, last, _ := strings.Cut(issue.Line, "-")
		findings = append(findings, schemas.Finding{
			File: issue.File, Line: gosecPosition(first), EndLine: gosecPosition(last), Column: gosecPosition(issue.Column),
			Rule: issue.Rule, CWE: cwe(issue.CWE.ID), Title: issue.Details, ClaimedSeverity: severity(issue.Severity),
		})
	}
	var failures []string
	for _, file := range slices.Sorted(maps.Keys(report.Errors)) {
		for _, failure := range report.Errors[file] {
			failures = append(failures, fmt.Sprintf("%s: %s", file, failure.Error))
		}
	}
	return scannerReport(findings, failures), nil
}

func gosecPosition(digits string) int {
	n, _ := strconv.Atoi(digits)
	return position(n)
}
