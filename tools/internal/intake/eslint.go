package intake

import (
	"encoding/json"

	"assay/schemas"
)

// eslintFile is an item in the output of `eslint -f json`.
type eslintFile struct {
	Path       string          `json:"filePath"`
	Messages   []eslintMessage `json:"messages"`
	Suppressed []eslintMessage `json:"suppressedMessages"`
}

type eslintMessage struct {
	// Rule is empty where ESLint speaks for itself, as of a file that it ignored.
	Rule                  string `json:"ruleId"`
	Message               string `json:"message"`
	Fatal                 bool   `json:"fatal"`
	Severity              number `json:"severity"`
	Line, EndLine, Column number
	Suppressions          []suppression `json:"suppressions"`
}

// eslintLevels agree with ESLint's SARIF, which has "warning" and "error".
var eslintLevels = map[number]schemas.Severity{1: schemas.Medium, 2: schemas.High}

func readESLint(text []byte) (Report, error) {
	var files []eslintFile
	err := json.Unmarshal(text, &files)
	return eslintReport(files), err
}

func readESLintWithMetadata(text []byte) (Report, error) {
	var scan struct {
		Results []eslintFile `json:"results"`
	}
	err := json.Unmarshal(text, &scan)
	return eslintReport(scan.Results), err
}

func eslintReport(files []eslintFile) Report {
	report := Report{scanned: true}
	for _, file := range files {
		for _, m := range append(file.Messages, file.Suppressed...) {
			if m.Fatal {
				report.fail(file.Path, m.Message)
			} else if m.Rule != "" {
				report.Claims = append(report.Claims, m.claim(file.Path))
			}
		}
	}
	return report
}

func (m eslintMessage) claim(file string) Claim {
	claim := Claim{Finding: schemas.Finding{
		File: file, Line: m.Line.position(), EndLine: m.EndLine.position(), Column: m.Column.position(),
		Rule: m.Rule, Title: m.Message, ClaimedSeverity: eslintLevels[m.Severity],
	}}
	claim.noteSuppressions(m.Suppressions)
	return claim
}
