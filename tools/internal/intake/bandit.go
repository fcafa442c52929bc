package intake

import (
	"encoding/json"
	"slices"

	"assay/schemas"
)

// banditReport is the output of `bandit -f json`.
type banditReport struct {
	Errors []struct {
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
		ID word `json:"id"`
	} `json:"issue_cwe"`
	File string `json:"filename"`
	// Line may be any of Lines, such as that of a call's shell=True.
	Line  number   `json:"line_number"`
	Lines []number `json:"line_range"`
	// Offset counts from 0 in the first of Lines.
	Offset *number `json:"col_offset"`
}

func readBandit(text []byte) (Report, error) {
	var scan banditReport
	if err := json.Unmarshal(text, &scan); err != nil {
		return Report{}, err
	}
	report := Report{scanned: true}
	for _, result := range scan.Results {
		report.Claims = append(report.Claims, Claim{Finding: result.finding()})
	}
	for _, failure := range scan.Errors {
		report.fail(failure.File, failure.Reason)
	}
	return report, nil
}

func (r banditResult) finding() schemas.Finding {
	finding := schemas.Finding{
		File: r.File, Line: r.Line.position(),
		Rule: r.Rule, Title: r.Text, ClaimedSeverity: severity(r.Severity),
	}
	if len(r.Lines) > 0 {
		finding.EndLine = slices.Max(r.Lines).position()
		if r.Offset != nil && r.Lines[0] == r.Line {
			finding.Column = (*r.Offset + 1).position()
		}
	}
	return withCWEs(finding, cwes(string(r.CWE.ID)))
}
