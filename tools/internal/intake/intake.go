// Package intake reads reports of security findings, and detects their format:
// assay's own findings, SARIF 2.1.0, and the JSON of gosec and bandit.
//
// A format is one file with a function from text to [Report], and a row in [formats].
package intake

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"assay/schemas"
)

// Report is what one file claims.
type Report struct {
	Claims []Claim
	// ScannerErrors are the failures that the scanner itself recorded.
	ScannerErrors []string

	// scanned is set if the paths are a scanner's, which ran in some other folder.
	scanned bool
}

// Claim is one finding of a report.
type Claim struct {
	Finding schemas.Finding
	// Unusable says why the finding cannot be triaged as it is written.
	Unusable string
	// Ignored are the fields of the finding that assay does not know.
	Ignored []string
}

// format is a kind of report, which a member of its top-level object gives away.
type format struct {
	marker string
	read   func(text []byte) (Report, error)
}

var formats = []format{
	{"findings", readNativeObject},
	{"runs", readSARIF},
	{"Issues", readGosec},
	{"results", readBandit},
}

var errFormat = errors.New(`not a report that assay reads: want SARIF 2.1.0, the JSON of gosec or bandit, or findings as {"findings": [...]}, a list or JSON Lines`)

// Parse reads a report. An error starts with the name, and the position if there is one.
func Parse(name string, content []byte) (Report, error) {
	text := bytes.TrimPrefix(content, []byte("\uFEFF"))
	report, err := parse(text)
	if err != nil {
		return Report{}, Explain(name, text, err)
	}
	return report, nil
}

func parse(text []byte) (Report, error) {
	values, err := split(text)
	switch {
	case err != nil:
		return Report{}, err
	case len(values) == 0:
		return Report{}, errors.New("the report is empty")
	case len(values) > 1:
		return readNativeLines(values)
	case values[0][0] == '[':
		return readNativeList(text)
	}
	if f, ok := detect(values[0]); ok {
		return f.read(text)
	}
	return readNativeLines(values)
}

func detect(value json.RawMessage) (format, bool) {
	members := membersOf(value)
	for _, f := range formats {
		if _, ok := members[f.marker]; ok {
			return f, true
		}
	}
	return format{}, false
}

// scannerReport collects the findings of a scanner.
func scannerReport(findings []schemas.Finding, failures []string) Report {
	report := Report{scanned: true}
	for _, finding := range findings {
		report.Claims = append(report.Claims, Claim{Finding: finding})
	}
	for _, failure := range failures {
		report.ScannerErrors = append(report.ScannerErrors, clip(failure, maxTitle))
	}
	return report
}

// Explain words an error from decoding a JSON text for the person who wrote it.
func Explain(name string, text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%s: malformed JSON: %w", name, lineAndColumn(text, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%s: %s cannot be a JSON %s", name, lineAndColumn(text, wrong.Offset), wrong.Field, wrong.Value)
	}
	return fmt.Errorf("%s: %w", name, err)
}
