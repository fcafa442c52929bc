package intake

import (
	"encoding/json"
	"slices"

	"assay/schemas"
)

// banditReport is the output of `bandit -f json`.
type banditReport struct {
	GeneratedAt string `json:"generated_at"`
	Errors      []struct {
		File   string `json:"filename"`
		Reason string `json:"reason"`
	} `json:"errors"`
	Results []banditResult `json:"results"`
}

type banditResult struct {
	Rule     string `json:"test_id"`
	Text     string `json:"issue_text"`
	Severity string `json:"issue_severity"`
	CWE      struct {
		ID json.Number `json:"id"`
	} `json:"issue_cwe"`
	File string `json:"filename"`
	// Line may be any of Lines, such as that of a call's shell=True.
	Line  int   `json:"line_number"`
	Lines []int `json:"line_range"`
	// Offset counts from 0 in the first of Lines.
	Offset *int `json:"col_offset"`
}

func readBandit(text []byte) (Report, error) {
	var report banditReport
	if err := json.Unmarshal(text, &report); err != nil {
		return Report{}, err
	}
	// Other tools have "results" too, and theirs must not pass for a clean scan.
	if report.GeneratedAt == "" && !slices.ContainsFunc(report.Results, func(r banditResult) bool { return r.Rule != "" }) {
		return Report{}, errFormat
	}
	var findings []schemas.Finding
	for _, result := range report.Results {
		findings = append(findings, result.finding())
	}
	var failures []string
	for _, failure := range report.Errors {
		failures = append(failures, failure.File+": "+failure.Reason)
	}
	return scannerReport(findings, failures), nil
}

func (r banditResult) finding() schemas.Finding {
	finding := schemas.Finding{
		File: r.File, Line: position(r.Line),
		Rule: r.Rule, CWE: cwe(r.CWE.ID.String()), Title: r.Text, ClaimedSeverity: severity(r.Severity),
	}
	if len(r.Lines) > 0 {
		finding.EndLine = position(slices.Max(r.Lines))
		if r.Offset != nil && r.Lines[0] == r.Line {
			finding.Column = position(*r.Offset + 1)
		}
	}
	return finding
}
