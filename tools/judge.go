package tools

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/evidence"
	"assay/tools/internal/intake"
	"assay/tools/internal/mask"
)

var errNoPlace = errors.New("the finding names no place: give `file` with `line`, or `symbol`, `snippet` or `request`")

// judgement is a result, and whether its finding was found in the code at all.
type judgement struct {
	schemas.Result
	located bool
}

// judge takes one finding through every layer. Whatever goes wrong costs that finding alone.
func (s subject) judge(ctx context.Context, claim intake.Claim, answers []schemas.Answer, route schemas.Depth) judgement {
	return contained(intake.Normalise(claim.Finding), func() judgement {
		finding, facts := s.examine(ctx, claim)
		verified := evidence.Verify(s.citable, nil, answers)
		result := conclude(gates.Case{Finding: finding, Facts: facts, Answers: verified, Route: route})
		if len(claim.Ignored) > 0 {
			result.Notes = append(result.Notes, "Unknown fields were ignored: "+strings.Join(claim.Ignored, ", ")+".")
		}
		return judgement{result, facts.Blocked == ""}
	})
}

// contained turns a panic in decide into a blocked result.
func contained(finding schemas.Finding, decide func() judgement) (j judgement) {
	defer func() {
		if fault := recover(); fault != nil {
			j = judgement{conclude(gates.Case{Finding: finding, Facts: schemas.Facts{Blocked: internalError(fault)}}), true}
		}
	}()
	return decide()
}

func conclude(c gates.Case) schemas.Result {
	result := mask.Result(gates.Decide(c))
	if result.ID == "" {
		result.ID = digest(result.Finding) // what cannot be located has no fingerprint
	}
	return result
}

// examine normalises a finding and computes its facts.
func (s subject) examine(ctx context.Context, claim intake.Claim) (schemas.Finding, schemas.Facts) {
	finding, err := s.confined(intake.Normalise(claim.Finding))
	switch {
	case claim.Unusable != "":
		return finding, schemas.Facts{Blocked: claim.Unusable}
	case err != nil:
		return finding, schemas.Facts{Blocked: err.Error()}
	}
	return finding, s.project.Facts(ctx, finding)
}

// confined spells every file of a finding from the root.
func (s subject) confined(f schemas.Finding) (schemas.Finding, error) {
	if f.File == "" && f.Symbol == "" && f.Snippet == "" && f.Request == nil {
		return f, errNoPlace
	}
	files := []*string{&f.File}
	if f.Source != nil {
		f.Source = new(*f.Source)
		files = append(files, &f.Source.File)
	}
	f.Untrusted = slices.Clone(f.Untrusted)
	for i := range f.Untrusted {
		files = append(files, &f.Untrusted[i].File)
	}
	for _, file := range files {
		if err := s.confine(file); err != nil {
			return f, err
		}
	}
	return f, nil
}

// citable returns the lines of a file that an answer may quote.
func (s subject) citable(file string) ([]string, error) {
	if err := s.confine(&file); err != nil {
		return nil, err
	}
	return s.project.CodeWithoutComments(file)
}

// digest names a value by its content, in 16 hex digits.
func digest[T any](value T) string {
	text, _ := schemas.Marshal(value)
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}
