// Package race judges a check and a later act on state that several actors
// share: whether a second actor can come between the two, and what bridges them.
package race

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// Check judges the findings of the class race.
var Check = check.Check{Ran: func(s check.Subject, run *flow.Run) (rulings []check.Ruling) {
	for _, window := range Windows(s, run) {
		rulings = append(rulings, window.ruling())
	}
	return rulings
}}

// Window is the time from a check of shared state to the act that relies on it.
type Window struct {
	Check, Act ir.Site
	Medium     Medium
	State      string // names the variable, table or file
	Verdict

	stack *flow.Stack
}

// Verdict says whether a second actor can use a window.
type Verdict struct {
	Outcome schemas.Outcome
	// Why is a clause; for an uncertain outcome, the claim that would make it open.
	Why string
	// Bridge is what was meant to close the window, if anything.
	Bridge *check.Mark
}

func open(format string, args ...any) Verdict {
	return Verdict{Outcome: schemas.Open, Why: fmt.Sprintf(format, args...)}
}

func stopped(format string, args ...any) Verdict {
	return Verdict{Outcome: schemas.Stopped, Why: fmt.Sprintf(format, args...)}
}

func ask(format string, args ...any) Verdict {
	return Verdict{Outcome: schemas.Uncertain, Why: fmt.Sprintf(format, args...)}
}

// BridgeOutcome is what the bridge does to a second actor.
func (v Verdict) BridgeOutcome() schemas.LayerOutcome {
	switch v.Outcome {
	case schemas.Open:
		return schemas.LayerPasses
	case schemas.Stopped:
		return schemas.LayerStopped
	}
	return schemas.LayerUncertain
}

func (v Verdict) by(name string, at ir.Site) Verdict {
	v.Bridge = &check.Mark{At: at, Name: name}
	return v
}

// Windows judges those of an observed run that the subject's place has a part in.
func Windows(s check.Subject, run *flow.Run) []Window {
	t := timelineOf(s.Analysis, run)
	var own, around []judge
	for _, act := range t.accesses {
		j := judge{s, t, t.gapBefore(act)}
		switch {
		case j.gap == nil:
		case j.involvesPlace():
			own = append(own, j)
		case j.guardsPlace():
			around = append(around, j)
		}
	}
	var windows []Window
	for _, j := range own {
		windows = append(windows, j.window())
	}
	for _, j := range around {
		w := j.window()
		if w.Outcome == schemas.Open && own != nil {
			w.Verdict = ask("this line relies on the check of %s at %s, which a second actor can outdate", w.State, where(w.Check))
		}
		if w.Outcome != schemas.Stopped || own == nil {
			windows = append(windows, w)
		}
	}
	if windows != nil && !slices.ContainsFunc(windows, func(w Window) bool { return w.Outcome != schemas.Stopped }) {
		if at, found := (judge{Subject: s, timeline: t}).unexplained(own); found {
			windows[0].Verdict = ask("the call at %s checks or changes other state than %s, and a second actor can come between", where(at), windows[0].State)
		}
	}
	return windows
}

// judge decides one gap.
type judge struct {
	check.Subject
	*timeline
	*gap
}

func (j judge) window() Window {
	w := Window{Check: j.first().At, Act: j.act.At, Medium: j.act.medium, State: j.stateName(), stack: j.act.Stack}
	switch w.Medium {
	case Memory:
		w.Verdict = j.judgeMemory()
	case Row:
		w.Verdict = j.judgeRow()
	case File:
		w.Verdict = j.judgeFile()
	}
	if w.Outcome == schemas.Open {
		if at, found := j.unknownBridge(); found {
			w.Verdict = ask("what is done at %s does not keep a second actor from coming between %s", where(at), j.both()).by("code that is not understood", at)
		}
	}
	return w
}

func (w Window) ruling() check.Ruling {
	r := check.Ruling{Outcome: w.Outcome, Why: w.Why, At: w.Act, Stack: w.stack, Origin: schemas.OriginRequest, Uses: []ir.Site{w.Check}}
	look := []ir.Site{w.Check, w.Act}
	if w.Bridge != nil {
		r.Layers, look = []check.Layer{{Mark: *w.Bridge, Outcome: w.BridgeOutcome()}}, append(look, w.Bridge.At)
	}
	if w.Outcome == schemas.Uncertain {
		r.Why, r.Questions = "nothing is shown to make the check and the use of "+w.State+" one step", []check.Question{{Claim: w.Why, LookAt: look}}
	}
	return r
}

// concurrent reports whether an entry can run several times at once.
func concurrent(run *flow.Run) bool { return run.Entry.Kind == "http" || run.Entry.Kind == "rpc" }

func (j judge) both() string {
	return fmt.Sprintf("the check of %s at %s and its use at %s", j.stateName(), where(j.first().At), where(j.act.At))
}

func where(site ir.Site) string {
	if !program.InProject(site) {
		return "a library"
	}
	return fmt.Sprintf("%s:%d", site.Func.File.Path, site.Line)
}
