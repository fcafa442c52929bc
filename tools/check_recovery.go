package tools

import (
	"context"

	"assay/schemas"
	"assay/tools/internal/mask"
)

type checkRecoveryInput struct {
	scope
	schemas.Target
}

func checkRecovery(ctx context.Context, code subject, in checkRecoveryInput) (schemas.Recovery, error) {
	target, err := code.target(in.Target)
	if err != nil {
		return schemas.Recovery{}, err
	}
	recovery, err := code.project.Recovery(ctx, target)
	if recovery.Where != nil {
		recovery.Where = new(*recovery.Where)
		recovery.Where.Code = mask.Line(recovery.Where.Code)
	}
	return recovery, err
}
