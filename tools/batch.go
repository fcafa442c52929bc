package tools

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"assay/schemas"
	"assay/tools/internal/intake"
	"assay/tools/internal/mask"
)

// namedReport is a report, with what errors call it.
type namedReport struct {
	name string
	intake.Report
}

// Triage judges every finding of some reports about the toolbox's only root.
// It fails on a report that is malformed, that records nothing but its
// scanner's errors, or none of whose findings is in that code.
func (b *Toolbox) Triage(ctx context.Context, files []File) (*schemas.Triage, error) {
	var reports []namedReport
	for _, file := range files {
		report, err := readReport(file)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	code, err := b.open(ctx, "")
	if err != nil {
		return nil, err
	}
	return code.triageReports(ctx, reports)
}

func readReport(file File) (namedReport, error) {
	report, err := intake.Parse(file.Name, file.Content)
	if err == nil && len(report.Claims) == 0 && len(report.ScannerErrors) > 0 {
		err = fmt.Errorf("%s has no results because its scanner failed: %s", file.Name, strings.Join(someOf(mask.Lines(report.ScannerErrors), 3), "; "))
	}
	return namedReport{file.Name, report}, err
}

func (s subject) triageReports(ctx context.Context, reports []namedReport) (*schemas.Triage, error) {
	var claims []intake.Claim
	var scannerErrors []string
	for _, report := range reports {
		report.Relocate(s.folder)
		claims = append(claims, report.Claims...)
		scannerErrors = append(scannerErrors, report.ScannerErrors...)
	}
	judged, err := s.judgeAll(ctx, claims)
	if err != nil {
		return nil, err
	}
	rest := judged
	for _, report := range reports {
		own := rest[:len(report.Claims)]
		rest = rest[len(own):]
		if len(own) > 0 && !slices.ContainsFunc(own, func(j judgement) bool { return j.located }) {
			return nil, fmt.Errorf("%s: none of its findings can be located in %s; is that the right root? The first: %s", report.name, s.folder.Dir(), own[0].Reason)
		}
	}
	outcome := s.tally(judged)
	outcome.Summary.ScannerErrors = mask.Lines(scannerErrors)
	return outcome, nil
}

// judgeAll judges the findings of a batch in parallel, and keeps their order.
func (s subject) judgeAll(ctx context.Context, claims []intake.Claim) ([]judgement, error) {
	if err := checkIDs(claims); err != nil {
		return nil, err
	}
	judged := make([]judgement, len(claims))
	var taken, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(claims) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				judged[i] = s.judge(ctx, claims[i], nil, "")
				s.progress("judging", int(done.Add(1)), len(claims))
			}
		})
	}
	workers.Wait()
	return judged, ctx.Err()
}

func checkIDs(claims []intake.Claim) error {
	seen := map[string]bool{}
	for _, claim := range claims {
		id := claim.Finding.ID
		if id != "" && seen[id] {
			return fmt.Errorf("two findings have the id %q: ids must differ, or be left out", id)
		}
		seen[id] = true
	}
	return nil
}

// tally makes one outcome of a batch's results.
func (s subject) tally(judged []judgement) *schemas.Triage {
	results := make([]schemas.Result, len(judged))
	for i, j := range judged {
		results[i] = j.Result
	}
	numberRepeats(results)
	markDuplicates(results)
	return &schemas.Triage{SchemaVersion: schemas.SchemaVersion, Revision: s.revision(), Summary: summarise(results), Findings: results}
}

// numberRepeats makes the default ids differ from each other and from the caller's.
func numberRepeats(results []schemas.Result) {
	taken := map[string]bool{}
	for _, result := range results {
		taken[result.Finding.ID] = true
	}
	for i := range results {
		result := &results[i]
		if result.Finding.ID != "" {
			continue
		}
		for base, n := result.ID, 2; taken[result.ID]; n++ {
			result.ID = fmt.Sprintf("%s-%d", base, n)
		}
		taken[result.ID] = true
	}
}

// markDuplicates points each result at the first with its fingerprint. Views
// fold duplicates, so one that came out differently, as it may with other
// `untrusted` variables, is not one: a true positive must not hide under a dismissal.
func markDuplicates(results []schemas.Result) {
	type sameness struct {
		fingerprint string
		status      schemas.Status
		severity    schemas.Severity
	}
	first := map[sameness]string{}
	for i, result := range results {
		key := sameness{result.Fingerprint, result.Status, result.Severity}
		if id, ok := first[key]; ok {
			results[i].DuplicateOf = id
		} else if result.Fingerprint != "" {
			first[key] = result.ID
		}
	}
}

func summarise(results []schemas.Result) schemas.Summary {
	summary := schemas.Summary{Total: len(results), BySeverity: map[schemas.Severity]int{}}
	for _, result := range results {
		switch {
		case result.DuplicateOf != "":
			summary.Duplicates++
		case result.Verdict == schemas.TruePositive:
			summary.TruePositives++
			summary.BySeverity[result.Severity]++
		case result.Verdict == schemas.FalsePositive:
			summary.FalsePositives++
		case result.Status == schemas.StatusOutOfScope:
			summary.NotJudged++
		case result.Status == schemas.StatusBlocked:
			summary.Blocked++
			summary.NeedsMoreInfo++
		default:
			summary.NeedsMoreInfo++
		}
	}
	return summary
}
