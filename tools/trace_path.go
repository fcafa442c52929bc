package tools

import (
	"context"
	"slices"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/intake"
	"assay/tools/internal/mask"
)

type tracePathInput struct {
	scope
	cursor
	Finding schemas.Finding `json:"finding"`
}

type tracePathOutput struct {
	Outcome    string             `json:"outcome"`
	Why        string             `json:"why"`
	Class      schemas.Class      `json:"class,omitempty"`
	Sink       *schemas.Location  `json:"sink,omitempty"`
	Origins    []schemas.Origin   `json:"origins"`
	Paths      []schemas.Path     `json:"paths"`
	Unknowns   []schemas.Unknown  `json:"unknowns,omitempty"`
	Candidates []schemas.Location `json:"candidates,omitempty"`
	Limits     []string           `json:"limits,omitempty"`
	paging
}

func tracePath(ctx context.Context, code subject, in tracePathInput) (out tracePathOutput, err error) {
	finding, facts := code.examine(ctx, intake.Claim{Finding: in.Finding})
	outcome, paths := gates.Trace(facts)

	// The code is masked as in a result, which knows where a reported secret is.
	shown := schemas.Result{Finding: finding, Class: facts.Class, File: facts.Place.File, Line: facts.Place.Line, Paths: paths, Candidates: facts.Candidates, Limits: facts.Limits}
	if facts.Sink.File != "" {
		shown.Sink = &facts.Sink
	}
	shown.Questions = make([]schemas.Question, len(facts.Unknowns))
	for i, unknown := range facts.Unknowns {
		shown.Questions[i].LookAt = unknown.LookAt
	}
	shown = mask.Result(shown)

	out = tracePathOutput{
		Outcome: outcome, Why: mask.Line(why(facts, outcome, paths)), Class: facts.Class, Sink: shown.Sink,
		Unknowns: mask.Unknowns(facts.Unknowns), Candidates: shown.Candidates, Limits: shown.Limits,
	}
	for i := range out.Unknowns {
		out.Unknowns[i].LookAt = shown.Questions[i].LookAt
	}
	for i, path := range shown.Paths {
		if !slices.Contains(out.Origins, path.Origin) {
			out.Origins = append(out.Origins, path.Origin)
		}
		shown.Paths[i] = abridge(path, maxReply/2, (*abridger).path)
	}
	out = abridge(out, maxReply/3, (*abridger).trace)
	out.Paths, out.paging, err = page(shown.Paths, in.cursor, size(out))
	return out, err
}

// why says what decided the outcome of a trace, whose paths come worst first.
func why(facts schemas.Facts, outcome string, paths []schemas.Path) string {
	switch {
	case facts.Blocked != "":
		return facts.Blocked
	case len(paths) > 0 && (outcome != "unknown" || paths[0].Outcome != schemas.Stopped):
		return paths[0].Why
	case outcome == "no_path" && facts.Absence != nil:
		return facts.Absence.Why
	case len(paths) > 0:
		return "every path that was found is stopped, but another may exist"
	}
	return "no path was found, and none is ruled out"
}

func (a *abridger) trace(t tracePathOutput) tracePathOutput {
	t.Unknowns, t.Candidates, t.Limits = a.unknowns(t.Unknowns), head(a, t.Candidates), head(a, t.Limits)
	t.Limits = append(t.Limits, a.note())
	return t
}
