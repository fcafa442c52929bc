package decisions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/gates"
	"assay/schemas"
)

// Verdict is a person's decision. Expires is the last day on which it holds, or empty.
type Verdict struct {
	As      schemas.DecisionKind
	Reason  string
	Expires string
}

// Check says what keeps v from being recorded today.
func (v Verdict) Check(today string) error {
	err := v.check()
	if err == nil && v.Expires != "" && v.Expires < today {
		return fmt.Errorf("expires: %s is in the past", v.Expires)
	}
	return err
}

func (v Verdict) check() error {
	switch {
	case v.As != schemas.AsFalsePositive && v.As != schemas.AsTruePositive && v.As != schemas.AsAcceptedRisk:
		return fmt.Errorf("as: got %q, want one of %s, %s, %s", v.As, schemas.AsFalsePositive, schemas.AsTruePositive, schemas.AsAcceptedRisk)
	case strings.TrimSpace(v.Reason) == "":
		return errors.New("reason: it must not be empty")
	}
	return checkDate(v.Expires)
}

// Decided makes the records of a person's verdict on some cases. Those that are one finding share a record.
func (c *Code) Decided(v Verdict, cases []gates.Case) ([]Record, error) {
	reason := strings.TrimSpace(v.Reason)
	for _, of := range cases {
		reason = maskedText(of, reason)
	}
	var records []Record
	index := map[key]int{}
	for _, of := range cases {
		i, known := index[c.keyOf(of)]
		if !known {
			i, records = len(records), append(records, c.newRecord(of, v.As))
			index[c.keyOf(of)] = i
		}
		r := &records[i]
		r.Reason, r.Expires = reason, v.Expires
		r.Paths = sorted(append(r.Paths, waysOf(of.Facts)...), way.compare)
		r.Code = sorted(append(r.Code, c.reliedOn(of.Facts, nil)...), piece.compare)
		if severity := severityOf(gates.Decide(of)); v.As == schemas.AsAcceptedRisk && severity.Rank() > r.Severity.Rank() {
			r.Severity = severity
		}
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", of.Facts.Place.File, of.Facts.Place.Line, err)
		}
	}
	return records, nil
}

// severityOf is what a finding rates if it is real.
func severityOf(result schemas.Result) schemas.Severity {
	return cmp.Or(result.Severity, result.Class.Info().Severity, schemas.Medium)
}

// overrule puts a person's verdict in place of the analysis', whose evidence stays.
func (r Record) overrule(result schemas.Result) schemas.Result {
	result.Notes = append(slices.Clip(result.Notes), fmt.Sprintf("By the analysis alone this is %s. %s", result.Status, result.Reason))
	result.Basis, result.Questions, result.OptionalQuestions = schemas.BasisOperator, nil, nil
	result.Fix, result.FixCandidates = nil, nil
	result.Reason = fmt.Sprintf("Recorded as %s: %s", strings.ReplaceAll(string(r.As), "-", " "), r.shown("", "").Reason)
	if r.As == schemas.AsFalsePositive {
		result.Verdict, result.Status, result.Tolerated = schemas.FalsePositive, schemas.StatusFalsePositive, false
		result.Severity, result.SeverityNotes, result.Impact, result.Cause = "", nil, "", ""
		result.Attacker, result.Preconditions, result.Remedy = "", nil, ""
		return result
	}
	landing := ""
	if len(result.Paths) > 0 {
		landing = result.Paths[0].Context
	}
	result.Verdict, result.Status, result.Severity = schemas.TruePositive, schemas.StatusTruePositive, severityOf(result)
	result.SeverityNotes, result.Preconditions = append([]string{}, result.SeverityNotes...), append([]string{}, result.Preconditions...)
	result.Attacker, result.Remedy = cmp.Or(result.Attacker, "unknown"), cmp.Or(result.Remedy, result.Class.Info().Remedy(landing))
	return result
}
