package tools

import (
	"context"

	"assay/schemas"
	"assay/tools/internal/mask"
)

type checkRaceInput struct {
	scope
	schemas.Target
	cursor
}

type checkRaceOutput struct {
	Windows []schemas.RaceWindow `json:"windows"`
	paging
}

func checkRace(ctx context.Context, code subject, in checkRaceInput) (out checkRaceOutput, err error) {
	target, err := code.target(in.Target)
	if err != nil {
		return out, err
	}
	windows, err := code.project.Races(ctx, target)
	if err != nil {
		return out, err
	}
	for i := range windows {
		w := &windows[i]
		if w.Check.Code, w.Act.Code = mask.Line(w.Check.Code), mask.Line(w.Act.Code); w.Bridge != nil {
			w.Bridge.Code = mask.Line(w.Bridge.Code)
		}
	}
	out.Windows, out.paging, err = page(windows, in.cursor, size(out))
	return out, err
}
