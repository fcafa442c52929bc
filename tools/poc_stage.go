package tools

import (
	"fmt"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/evidence"
)

// review takes a result through the PoC stage. The runs come from assay's own record, never from the caller.
func (s subject) review(static judgement, answers []schemas.Answer) (schemas.Result, schemas.PoCStage, error) {
	poc := gates.PoC{Answers: evidence.Verify(s.citable, nil, answers), Safety: gates.Safety{Level: gates.Local}}
	if static.Fingerprint != "" {
		var err error
		if poc.Runs, err = s.pocRuns(static.Fingerprint); err != nil {
			return schemas.Result{}, schemas.PoCStage{}, fmt.Errorf("reading the runs of its PoCs: %w", err)
		}
	}
	result, stage := gates.Review(static.Result, static.from.Facts, poc)
	return result, stage, nil
}
