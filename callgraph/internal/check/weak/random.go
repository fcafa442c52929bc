package weak

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

const (
	tooLittleEntropy schemas.CWE = 331
	tooFewValues     schemas.CWE = 334
	weakGenerator    schemas.CWE = 338

	// A token of fewer than fewBytes can be guessed; one of enoughBytes cannot.
	fewBytes    = 8
	enoughBytes = 16
)

// draws rules on the random values that are drawn at the place, or else from a generator that is made there.
func (j judge) draws() (rulings []check.Ruling) {
	// The trail of a draw takes in those that the same call site then repeats.
	type source struct {
		at           ir.Site
		secure, size value.ID
	}
	followed := map[source]bool{}
	for _, i := range j.events("random") {
		e := j.run.Events[i]
		if s := (source{e.At, e.Values[0].ID, e.Values[2].ID}); j.reported(e) && !followed[s] {
			rulings, followed[s] = append(rulings, j.draw(i)), true
		}
	}
	for _, i := range j.events("random_pick") {
		if j.reported(j.run.Events[i]) {
			rulings = append(rulings, j.draw(i))
		}
	}
	if rulings != nil {
		return rulings
	}
	for _, i := range j.events("generator") {
		if j.reported(j.run.Events[i]) {
			rulings = append(rulings, j.generator(i)...)
		}
	}
	return rulings
}

// doubtsSize reports whether the finding is about how much is drawn, and not from where.
func (j judge) doubtsSize() bool {
	return j.Finding.CWE == tooLittleEntropy || j.Finding.CWE == tooFewValues
}

func isSecure(e flow.Event) bool { return e.Values[0].ID == value.True.ID }

// generator rules on all that the run draws from any generator of that strength, once one is made.
func (j judge) generator(made int) (rulings []check.Ruling) {
	e := j.run.Events[made]
	for _, i := range j.events("random", "random_pick") {
		if i > made && (isSecure(e) || !isSecure(j.run.Events[i])) {
			rulings = append(rulings, j.draw(i))
		}
	}
	switch {
	case isSecure(e) && rulings == nil && !j.doubtsSize():
		return []check.Ruling{stopped(e, "the generator is a cryptographic one")}
	case !isSecure(e) && (rulings == nil || !j.staysLocal(made)):
		return append(rulings, gap(e, "the generator can be predicted, and not all that is drawn from it is seen"))
	}
	return rulings
}

// staysLocal reports whether what is made at an index goes to a variable that is only used to call its methods.
func (j judge) staysLocal(made int) bool {
	site := j.run.Events[made].At
	var held *ir.Var
	loose := map[*ir.Var]int{}
	ir.Inspect(site.Func, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Assign:
			if local, ok := n.Targets[0].(*ir.Local); ok && n.Value.Range() == site.Span {
				held = local.Var
				loose[held]--
			}
		case *ir.Call:
			if local, ok := receiver(n).(*ir.Local); ok {
				loose[local.Var]--
			}
		case *ir.Local:
			loose[n.Var]++
		}
		return true
	})
	return held != nil && !held.Boxed && loose[held] <= 0
}

func (j judge) draw(i int) check.Ruling {
	e := j.run.Events[i]
	if isSecure(e) && j.Finding.CWE == weakGenerator {
		return stopped(e, "%s draws from a cryptographic generator", e.Name)
	}
	t := j.follow(i, e.Values[1])
	flaw := "comes from a generator that can be predicted"
	if isSecure(e) {
		size := j.size(e)
		switch {
		case size > 0 && size < fewBytes:
			flaw = fmt.Sprintf("has only %d random bytes", size)
		case t.shortest > 0 && t.shortest < fewBytes:
			flaw = fmt.Sprintf("is cut to %d characters", t.shortest)
		case j.doubtsSize() && (size < enoughBytes || t.shortest > 0 && t.shortest < 2*enoughBytes):
			return ask(e, "the value that is drawn at %s must be unguessable, and is too short for that", where(e.At))
		default:
			return stopped(e, "%s draws from a cryptographic generator", e.Name)
		}
	}
	if t.only(timed, logged, branches, selects) {
		return t.cited(stopped(e, "the value %s, so knowing it gains nothing", t.summary()))
	}
	if use := j.credential(t); use != nil {
		return t.cited(open(e, "the value %s, and it %s", flaw, use), *use)
	}
	return t.cited(gap(e, "the value %s, and is not shown to be harmless: %s", flaw, t.doubt()))
}

// size is the number of bytes that are drawn, or 0 if it is not known.
func (j judge) size(e flow.Event) (bytes int64) {
	if e.Kind != "random" {
		return 0
	}
	size := e.Values[2]
	if size.Kind == value.Derived && size.Name == "length" {
		// A fresh buffer is an unknown, whose length shows only in the call that made it.
		for i, step := range j.run.Events {
			if call, ok := step.Node.(*ir.Call); ok && len(call.Args) == 1 && step.Values[0].ID == size.Args[0].ID && j.isModelled(step.At) {
				size = cmp.Or(j.run.ValueOf(call.Args[0].Value, i), size)
				break
			}
		}
	}
	bytes, _ = size.AsInt()
	return bytes
}

func (j judge) isModelled(site ir.Site) bool {
	call := j.run.Calls[site]
	return call != nil && call.Modelled != nil && call.Unknown == nil
}

// drawnOnce reports whether nothing else is drawn in the same call, and no loop or library repeats the draw at an index.
func (j judge) drawnOnce(i int) bool {
	e := j.run.Events[i]
	again := func(other int) bool {
		o := j.run.Events[other]
		return other != i && (o.Stack == e.Stack || o.At == e.At)
	}
	if slices.ContainsFunc(j.events("random", "random_pick"), again) || inLoop(e.At) {
		return false
	}
	for s := e.Stack; s != nil && s.Caller != nil; s = s.Caller {
		if inLoop(s.From) || !j.isDirect(s.From) {
			return false
		}
	}
	return true
}

// isDirect reports whether a site calls nothing but the project's functions.
func (j judge) isDirect(site ir.Site) bool {
	call := j.run.Calls[site]
	return call != nil && call.Funcs != nil && call.Modelled == nil && call.Unknown == nil
}

func inLoop(site ir.Site) (inside bool) {
	if site.Func == nil {
		return false
	}
	var walk func(node ir.Node, looping bool)
	walk = func(node ir.Node, looping bool) {
		ir.Inspect(node, func(n ir.Node) bool {
			switch n.(type) {
			case *ir.Loop, *ir.ForEach:
				if !looping {
					walk(n, true)
					return false
				}
			}
			inside = inside || looping && n.Range() == site.Span
			return !inside
		})
	}
	walk(site.Func, false)
	return inside
}
