package intake

import (
	"cmp"
	"encoding/json"
	"strings"

	"assay/schemas"
)

// semgrepReport is the output of `semgrep --json`.
type semgrepReport struct {
	Errors []struct {
		Level   string `json:"level"`
		Path    string `json:"path"`
		Message string `json:"message"`
		Long    string `json:"long_msg"`
	} `json:"errors"`
	Results []semgrepResult `json:"results"`
}

type semgrepPlace struct {
	Path       string `json:"path"`
	Start, End struct{ Line, Col number }
}

type semgrepResult struct {
	semgrepPlace
	Rule  string `json:"check_id"`
	Extra struct {
		Message  string `json:"message"`
		Severity string `json:"severity"`
		Ignored  bool   `json:"is_ignored"`
		Metadata struct {
			CWE words `json:"cwe"`
		} `json:"metadata"`
		Trace struct {
			Source json.RawMessage `json:"taint_source"`
		} `json:"dataflow_trace"`
	} `json:"extra"`
}

func readSemgrep(text []byte) (Report, error) {
	var scan semgrepReport
	if err := json.Unmarshal(text, &scan); err != nil {
		return Report{}, err
	}
	report := Report{scanned: true}
	for _, result := range scan.Results {
		report.Claims = append(report.Claims, result.claim())
	}
	for _, failure := range scan.Errors {
		if strings.EqualFold(failure.Level, "error") {
			report.fail(cmp.Or(failure.Path, "semgrep"), cmp.Or(failure.Message, failure.Long))
		}
	}
	return report, nil
}

func (r semgrepResult) claim() Claim {
	claim := Claim{Finding: withCWEs(schemas.Finding{
		File: r.Path, Line: r.Start.Line.position(), EndLine: r.End.Line.position(), Column: r.Start.Col.position(),
		Rule: r.Rule, Title: r.Extra.Message, ClaimedSeverity: grade(r.Extra.Severity), Source: semgrepSource(r.Extra.Trace.Source),
	}, cwes(r.Extra.Metadata.CWE...))}
	if r.Extra.Ignored {
		claim.noteSuppressed("")
	}
	return claim
}

// semgrepSource reads ["CliLoc", [place, code]], or the trace that ends ["CliCall", [call, variables, trace]].
func semgrepSource(trace json.RawMessage) *schemas.Variable {
	var tagged, parts []json.RawMessage
	if json.Unmarshal(trace, &tagged) != nil || len(tagged) != 2 || json.Unmarshal(tagged[1], &parts) != nil || len(parts) == 0 {
		return nil
	}
	if scalar(tagged[0]) == "CliCall" {
		return semgrepSource(parts[len(parts)-1])
	}
	var place semgrepPlace
	if json.Unmarshal(parts[0], &place) != nil {
		return nil
	}
	return claimedSource(place.Path, place.Start.Line)
}
