package facts

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/authz"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// ruled is a path as it is shown, with the ruling that it words.
type ruled struct {
	schemas.Path
	ruling check.Ruling
}

func (r ruled) gist() string {
	return fmt.Sprintln(r.Outcome, r.Why, r.Severity, r.Cause, r.Attacker, r.Unknowns)
}

// worded turns the rulings on an arrival into paths. The arrival is nil for those that need no run.
func (q *inquiry) worded(arrival *program.Arrival, rulings []check.Ruling) (found []ruled) {
	for _, r := range rulings {
		r.At = cmp.Or(inProject(r.At), q.place.Site())
		if arrival != nil {
			r.Stack = cmp.Or(r.Stack, arrival.Visit.Stack)
			if r.Attacker == "" && r.Outcome != schemas.Stopped && r.Origin == schemas.OriginRequest {
				r.Attacker = authz.AttackerAt(q.analysis, q.analysis.Observed(arrival.Run), r.At)
			}
		}
		p := trace{Path: q.rulingPath(r)}
		if arrival != nil {
			p.Entry = q.program.Entry(arrival.Run.Entry)
			q.doubtWay(&p, arrival.Run, r.Stack, r.At)
		}
		found = append(found, ruled{p.Path, r})
	}
	return found
}

func (q *inquiry) rulingPath(r check.Ruling) schemas.Path {
	p := schemas.Path{
		Outcome: r.Outcome, Why: r.Why, Entry: schemas.Entry{Kind: "source"}, Origin: cmp.Or(r.Origin, schemas.OriginConstant), Layers: []schemas.Layer{},
		Witness: r.Witness, Severity: r.Severity, Cause: r.Cause, Precondition: r.Precondition, Attacker: r.Attacker,
	}
	if r.Source != nil {
		site := cmp.Or(inProject(r.Source.At), r.At)
		p.Source = &schemas.Source{Location: q.program.Location(site), Name: r.Source.Name}
		p.Steps = append(p.Steps, q.program.Step("source", site))
	}
	p.Steps = append(append(p.Steps, q.program.Chain(r.Stack)...), q.program.Step("sink", r.At))
	for _, use := range r.Uses {
		if program.InProject(use) {
			p.Steps = append(p.Steps, q.program.Step("use", use))
		}
	}
	p.Steps = slices.Compact(slices.DeleteFunc(p.Steps, func(step schemas.Step) bool { return step.File == "" }))
	for _, layer := range r.Layers {
		p.Layers = append(p.Layers, schemas.Layer{Location: q.program.Location(layer.At, r.At), Name: layer.Name, Outcome: layer.Outcome})
	}
	for _, question := range r.Questions {
		unknown := schemas.Unknown{Kind: schemas.UnknownClaim, Subject: question.Claim, LookAt: []schemas.Location{}}
		for _, site := range question.LookAt {
			unknown.LookAt = append(unknown.LookAt, q.program.Location(site, r.At))
		}
		p.Unknowns = program.AddUnknowns(p.Unknowns, unknown)
	}
	return p
}

func (q *inquiry) relateRuling(r check.Ruling) {
	q.relateStack(r.Stack)
	q.relate(r.At)
	q.relate(r.Uses...)
	for _, layer := range r.Layers {
		q.relate(layer.At)
	}
	for _, question := range r.Questions {
		q.relate(question.LookAt...)
	}
}
