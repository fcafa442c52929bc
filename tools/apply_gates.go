package tools

import (
	"context"

	"assay/schemas"
	"assay/tools/internal/intake"
)

type applyGatesInput struct {
	scope
	Finding schemas.Finding  `json:"finding"`
	Answers []schemas.Answer `json:"answers"`
	Route   schemas.Depth    `json:"route"`
}

type applyGatesOutput struct {
	schemas.Result
	schemas.Revision
}

func applyGates(ctx context.Context, code subject, in applyGatesInput) (applyGatesOutput, error) {
	claim := intake.Claim{Finding: in.Finding}
	code, release := code.withHistory(claim)
	defer release()
	result := code.judge(ctx, claim, in.Answers, in.Route).Result
	revision := code.revision()
	return applyGatesOutput{abridge(result, maxReply-size(revision), (*abridger).result), revision}, nil
}
