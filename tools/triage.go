package tools

import (
	"context"
	"errors"

	"assay/schemas"
	"assay/tools/internal/intake"
)

// maxScannerErrors bounds the summary, which every page repeats.
const maxScannerErrors = 10

type triageInput struct {
	scope
	cursor
	Findings   []schemas.Finding `json:"findings"`
	Report     string            `json:"report"`
	ReportText string            `json:"report_text"`
	Verdict    schemas.Verdict   `json:"verdict"`
}

type triageOutput struct {
	SchemaVersion int `json:"schema_version"`
	schemas.Revision
	Summary  schemas.Summary        `json:"summary"`
	Findings []row                  `json:"findings"`
	Chains   []schemas.Chain        `json:"chains"`
	Profile  []schemas.ProfileValue `json:"profile,omitempty"`
	paging
}

// row is a result without its evidence.
type row struct {
	ID          string            `json:"id"`
	Verdict     schemas.Verdict   `json:"verdict"`
	Status      schemas.Status    `json:"status"`
	Reason      string            `json:"reason"`
	Basis       schemas.Basis     `json:"basis"`
	Fingerprint string            `json:"fingerprint,omitempty"`
	DuplicateOf string            `json:"duplicate_of,omitempty"`
	Class       schemas.Class     `json:"class,omitempty"`
	Rule        string            `json:"rule,omitempty"`
	File        string            `json:"file,omitempty"`
	Line        int               `json:"line,omitempty"`
	Severity    schemas.Severity  `json:"severity,omitempty"`
	Decision    *schemas.Decision `json:"decision,omitempty"`
	Tolerated   bool              `json:"tolerated,omitempty"`
	Fix         *schemas.Fix      `json:"fix,omitempty"`
	Finding     schemas.Finding   `json:"finding"`
}

func triage(ctx context.Context, code subject, in triageInput) (out triageOutput, err error) {
	outcome, err := in.judge(ctx, code)
	if err != nil {
		return out, err
	}
	reopening := map[string][]schemas.Chain{}
	for _, chain := range outcome.Chains {
		reopening[chain.Reopened] = append(reopening[chain.Reopened], abridge(chain, maxReply/10, (*abridger).chain))
	}
	var rows []chainedRow
	for _, r := range outcome.Findings {
		if in.Verdict == "" || r.Verdict == in.Verdict {
			short := row{r.ID, r.Verdict, r.Status, r.Reason, r.Basis, r.Fingerprint, r.DuplicateOf, r.Class, r.Rule, r.File, r.Line, r.Severity, r.Decision, r.Tolerated, r.Fix, r.Finding}
			rows = append(rows, chainedRow{short, reopening[r.ID]})
		}
	}
	out = triageOutput{SchemaVersion: outcome.SchemaVersion, Revision: outcome.Revision, Summary: outcome.Summary, Profile: outcome.Profile}
	out.Summary.ScannerErrors = someOf(out.Summary.ScannerErrors, maxScannerErrors)
	out.Profile = abridge(out.Profile, maxReply/10, (*abridger).profile)
	rows, out.paging, err = page(rows, in.cursor, size(out))
	for _, r := range rows {
		out.Findings, out.Chains = append(out.Findings, r.row), append(out.Chains, r.Chains...)
	}
	return out, err
}

// chainedRow keeps a row on one page with the chains that reopen it.
type chainedRow struct {
	row
	Chains []schemas.Chain `json:"chains,omitempty"`
}

func (in triageInput) judge(ctx context.Context, code subject) (*schemas.Triage, error) {
	switch listed, named, quoted := len(in.Findings) > 0, in.Report != "", in.ReportText != ""; {
	case listed && !named && !quoted:
		return code.triageFindings(ctx, in.Findings)
	case named && !listed && !quoted:
		content, err := code.folder.ReadFile(in.Report)
		if err != nil {
			return nil, err
		}
		return code.triageFile(ctx, File{in.Report, content})
	case quoted && !listed && !named:
		return code.triageFile(ctx, File{"report_text", []byte(in.ReportText)})
	}
	return nil, errors.New("give exactly one of `findings`, `report` and `report_text`")
}

// triageFindings gives rows even if none can be located: the caller wrote them, and can correct them.
func (s subject) triageFindings(ctx context.Context, findings []schemas.Finding) (*schemas.Triage, error) {
	var claims []intake.Claim
	for _, finding := range findings {
		claims = append(claims, intake.Claim{Finding: finding})
	}
	judged, err := s.judgeAll(ctx, claims)
	if err != nil {
		return nil, err
	}
	return s.tally(judged), nil
}

func (s subject) triageFile(ctx context.Context, file File) (*schemas.Triage, error) {
	report, err := readReport(file)
	if err != nil {
		return nil, err
	}
	return s.triageReports(ctx, []namedReport{report})
}
