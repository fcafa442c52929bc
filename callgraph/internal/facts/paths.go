package facts

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/check/authz"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/prove"
	"assay/schemas"
)

// How many paths are shown: of those that would raise the same question, and of those that are stopped.
const (
	maxAlike   = 3
	maxStopped = 10
)

// How many arrivals that are not stopped are judged: once one is open, while none is, and at what cost.
const (
	enoughOpen      = 8
	enoughUncertain = 24
	enoughSteps     = 250_000
	mostSteps       = 2_000_000 // while every arrival so far is stopped
)

// trace is a path as it is shown, with what it was made from.
type trace struct {
	schemas.Path
	hit
	flow prove.Flow
}

// paths returns one path for each input that arrives at each sink.
func (q *inquiry) paths(hits []hit) []trace {
	var paths []trace
	unclosed, confirmed, cost := 0, false, 0
	hits = slices.Clone(hits)
	slices.SortStableFunc(hits, func(a, b hit) int { return a.remoteness() - b.remoteness() })
	for i, h := range hits {
		if confirmed && unclosed >= enoughOpen || unclosed >= enoughUncertain || unclosed > 0 && cost > enoughSteps {
			q.limit("%s to the sink were not judged, since they could not close the finding", count(len(hits)-i, "more way"))
			break
		}
		if cost > mostSteps {
			last := &paths[len(paths)-1]
			last.doubt(q.unknownHere(schemas.UnknownBudget, program.Name(h.sink.At.Func)))
			break
		}
		closed := true
		for _, f := range q.prove(h) {
			p := q.path(h, f)
			cost += f.Cost
			paths, closed = append(paths, p), closed && p.Outcome == schemas.Stopped
			confirmed = confirmed || p.Outcome == schemas.Open && (p.Origin == schemas.OriginRequest || p.Origin == schemas.OriginStored)
		}
		if !closed {
			unclosed++
		}
	}
	return paths
}

// remoteness counts what keeps an arrival from confirming a finding, so that the budget goes to those that can.
func (h hit) remoteness() int {
	doubts := len(program.Doubts(h.run, h.sink.Stack))
	if h.run.Entry.Kind == "export" {
		doubts++
	}
	return doubts
}

func (q *inquiry) path(h hit, f prove.Flow) trace {
	f = q.inheritedUse(h, f)
	p := trace{hit: h, flow: f, Path: schemas.Path{
		Outcome: f.Outcome, Why: f.Why, Entry: q.program.Entry(h.run.Entry), Origin: f.Origin,
		Context: f.Context, Witness: f.Witness, Layers: q.layers(h, f), Attacker: q.attacker(h, f),
	}}
	if f.Root != nil {
		site := cmp.Or(inProject(f.Root.At), inProject(program.Start(h.run.Entry.Handler)), h.sink.At)
		p.Source = &schemas.Source{Location: q.program.Location(site), Name: program.Describe(f.Root)}
		p.Steps = append(p.Steps, q.program.Step("source", site))
	}
	for _, stored := range f.Through {
		if program.InProject(stored.At) {
			p.Steps = append(p.Steps, q.program.Step("store", stored.At))
		}
	}
	p.Steps = append(p.Steps, q.program.Chain(h.sink.Stack)...)
	if program.InProject(h.sink.Via) {
		p.Steps = append(p.Steps, q.program.Step("call", h.sink.At), q.program.Step("sink", h.sink.Via))
	} else {
		p.Steps = append(p.Steps, q.program.Step("sink", h.sink.At))
	}
	p.Steps = slices.DeleteFunc(p.Steps, func(step schemas.Step) bool { return step.File == "" })
	if h.sink.Class == schemas.Crash || q.finding.ClaimedImpact == schemas.ImpactProcessCrash {
		p.Recovery = new(q.program.Recovery(h.sink.Recovery))
	}
	if f.Origin == schemas.OriginUpstream && p.Source != nil {
		p.Precondition = fmt.Sprintf("the service whose reply is read at %s:%d must be compromised or impersonated, or pass on an attacker's data", p.Source.File, p.Source.Line)
	}
	if f.Origin == schemas.OriginOperator && f.Outcome != schemas.Stopped && p.Source != nil {
		p.Attacker, p.Precondition = "local", "the attacker sets "+p.Source.Name
	}
	if f.Screened && p.Entry.Kind == "export" && p.Source != nil {
		p.Precondition = fmt.Sprintf("a program passes an attacker's text to %s, which screens its %s and so invites that", p.Entry.Handler, p.Source.Name)
	}
	q.weighDoubts(&p)
	return p
}

// weighDoubts applies what is not certain about the way to the sink. A stopped
// path stays so whether or not it can be taken, but not if code on it is missing.
func (q *inquiry) weighDoubts(p *trace) {
	for _, doubt := range p.flow.Doubts {
		p.Unknowns = program.AddUnknowns(p.Unknowns, q.program.Unknown(flow.Doubt(doubt), p.sink.At))
	}
	q.doubtWay(p, p.run, p.sink.Stack, p.sink.At)
	uncertain := func(layer schemas.Layer) bool { return layer.Outcome == schemas.LayerUncertain }
	if p.Outcome == schemas.Uncertain && p.Unknowns == nil && !slices.ContainsFunc(p.Layers, uncertain) {
		p.doubt(q.program.Unknown(flow.Doubt{Kind: schemas.UnknownEscape, Subject: cmp.Or(p.Context, p.sink.Name), At: p.sink.At}))
	}
}

// doubtWay covers the entry, and the calls from there to a site.
func (q *inquiry) doubtWay(p *trace, run *flow.Run, stack *flow.Stack, at ir.Site) {
	for frame := stack; frame != nil; frame = frame.Caller {
		if frame.Func != nil && frame.Func.Broken {
			p.doubt(q.program.Unknown(program.SyntaxDoubt(frame.Func)))
		}
	}
	if p.Outcome == schemas.Stopped {
		return
	}
	for _, doubt := range program.Doubts(run, stack) {
		p.doubt(q.program.Unknown(doubt, program.Start(run.Entry.Handler), at))
	}
}

// doubt makes the path uncertain.
func (p *trace) doubt(unknowns ...schemas.Unknown) {
	if p.Outcome != schemas.Uncertain {
		p.Outcome = schemas.Uncertain
		p.Why += ", but " + unsettled(unknowns[0])
	}
	p.Unknowns = program.AddUnknowns(p.Unknowns, unknowns...)
}

func unsettled(unknown schemas.Unknown) string {
	switch unknown.Kind {
	case schemas.UnknownSyntax:
		return "code in " + unknown.Subject + " could not be read"
	case schemas.UnknownBudget:
		return "the analysis of " + unknown.Subject + " was cut short"
	case schemas.UnknownEscape:
		return "whether that is this line's doing is not known"
	case schemas.UnknownEdge:
		return "whether " + unknown.Subject + " leads here is not known"
	}
	return "what calls " + unknown.Subject + " is not known"
}

func (q *inquiry) layers(h hit, f prove.Flow) []schemas.Layer {
	layers := []schemas.Layer{}
	for _, layer := range f.Layers {
		site, name := cmp.Or(inProject(layer.At), h.sink.At), layer.Name
		if name == "" || ops.Lookup(name) != nil {
			name = program.Name(site.Func)
		}
		worded := schemas.Layer{Location: q.program.Location(site), Name: name, Outcome: layer.Outcome}
		if !slices.Contains(layers, worded) {
			layers = append(layers, worded)
		}
	}
	return layers
}

// inProject returns the site, or the zero Site if it is not in the project.
func inProject(site ir.Site) ir.Site {
	if !program.InProject(site) {
		return ir.Site{}
	}
	return site
}

// attacker says who can take a path. Stored data may have been written by another request, under other guards.
func (q *inquiry) attacker(h hit, f prove.Flow) string {
	switch {
	case f.Outcome == schemas.Stopped:
		return ""
	case len(f.Through) > 0, f.Origin != schemas.OriginRequest && h.run.Entry.Kind != "command":
		return "unknown"
	}
	who := authz.Attacker(q.analysis, h.run, h.sink.When, f.Root)
	if who == "admin" && (h.sink.Class == schemas.XSS || h.sink.Class == schemas.OpenRedirect) {
		return "unknown" // the administrator is the victim, of whoever can send a link
	}
	return who
}

func compareOutcomes(a, b schemas.Outcome) int {
	order := []schemas.Outcome{schemas.Open, schemas.Uncertain, schemas.Stopped}
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

// comparePaths puts the gravest first, and of equally grave ones the shortest.
func comparePaths(a, b trace) int {
	origins := []schemas.Origin{
		schemas.OriginRequest, schemas.OriginStored, schemas.OriginUpstream, schemas.OriginCaller,
		schemas.OriginUnknown, schemas.OriginOperator, schemas.OriginGenerated, schemas.OriginConstant,
	}
	none := &schemas.Recovery{}
	return cmp.Or(
		compareOutcomes(a.Outcome, b.Outcome),
		cmp.Compare(slices.Index(origins, a.Origin), slices.Index(origins, b.Origin)),
		program.CompareLosses(*cmp.Or(a.Recovery, none), *cmp.Or(b.Recovery, none)),
		cmp.Compare(len(a.Unknowns), len(b.Unknowns)),
		cmp.Compare(len(a.Steps), len(b.Steps)))
}

// gist is all of a path that a verdict or a question can turn on.
func (p trace) gist() string {
	gist := fmt.Sprintln(p.Outcome, p.Origin, p.Attacker, p.Context, p.sink.At.Line, p.Unknowns)
	if p.Recovery != nil {
		gist += p.Recovery.Loses
	}
	if p.Origin == schemas.OriginCaller {
		gist += p.Entry.Handler + p.Precondition
	}
	for _, layer := range p.Layers {
		if layer.Outcome != schemas.LayerPasses {
			gist += fmt.Sprintln(layer)
		}
	}
	return gist
}

// shown orders the paths and leaves out repeats. Every kind of open or uncertain path stays.
func (q *inquiry) shown(paths []trace) []trace {
	slices.SortStableFunc(paths, comparePaths)
	var (
		shown            []trace
		alike, seen      = map[string]int{}, map[string]bool{}
		origins          = map[schemas.Origin]bool{} // of the stopped paths
		stopped, omitted int
	)
	for _, p := range paths {
		gist := p.gist()
		identity := fmt.Sprintln(gist, p.Entry, cmp.Or(p.Source, &schemas.Source{}))
		if seen[identity] {
			continue
		}
		seen[identity] = true
		if alike[gist]++; alike[gist] > maxAlike || p.Outcome == schemas.Stopped && stopped >= maxStopped && origins[p.Origin] {
			omitted++
			continue
		}
		if p.Outcome == schemas.Stopped {
			stopped++
			origins[p.Origin] = true
		}
		shown = append(shown, p)
	}
	if omitted > 0 {
		q.limit("%s like those shown, or stopped, were judged but not listed", count(omitted, "more path"))
	}
	return shown
}
