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
	result := code.judge(ctx, intake.Claim{Finding: in.Finding}, in.Answers, in.Route).Result
	revision := code.revision()
	return applyGatesOutput{abridge(result, maxReply-size(revision), (*abridger).result), revision}, nil
}
