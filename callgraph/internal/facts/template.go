package facts

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// judgeTemplate decides a line of a template by the sinks on it, and by what it prints on pages.
func (q *inquiry) judgeTemplate() verdict {
	class := cmp.Or(q.facts.Class, schemas.XSS)
	var v verdict
	for _, run := range q.analysis.Runs {
		if run.SkipsTemplates {
			v.unknowns = program.AddUnknowns(v.unknowns, q.unknownHere(schemas.UnknownBudget, "some pages"))
		}
		for _, h := range sinks([]*flow.Run{run}, func(s *flow.Sink) bool { return s.Class == class }) {
			paths := q.printedPaths(h)
			if q.place.Covers(h.sink.Via) {
				paths = q.paths([]hit{h})
			}
			if v.paths = append(v.paths, paths...); paths != nil && program.InProject(h.sink.At) {
				v.unknowns = program.AddUnknowns(v.unknowns, q.program.Unseen(q.analysis, locate.Of(h.sink.At))...)
			}
		}
	}
	return v
}

// printedPaths returns the paths to a page of the inputs that the place prints.
func (q *inquiry) printedPaths(page hit) []trace {
	var paths []trace
	for _, printed := range page.run.Prints {
		if page.sink.Class != schemas.XSS || !q.place.Covers(printed.At) {
			continue
		}
		alone := prove.Check(q.analysis.Goal("html", printed.Value, page.sink.When))
		if alone[0].Root == nil {
			paths = append(paths, q.path(page, alone[0]))
		}
		for _, f := range q.analysis.Prove(page.sink) {
			inputs := append([]*value.Value{f.Root}, f.Through...)
			isInput := func(v *value.Value) bool {
				return slices.ContainsFunc(inputs, func(input *value.Value) bool { return input != nil && input.ID == v.ID })
			}
			if !value.NewSearch(isInput).In(printed.Value) {
				continue
			}
			p := q.path(page, f)
			// The page may owe its flaw to another line that prints the same input.
			if p.Outcome == schemas.Open && alone[0].Outcome != schemas.Open && q.printedElsewhere(page.run, printed, isInput) {
				p.doubt(q.unknownHere(schemas.UnknownEscape, f.Context))
			}
			paths = append(paths, p)
		}
	}
	return paths
}

// printedElsewhere reports whether another line prints an input, other than as a part that includes the given print.
func (q *inquiry) printedElsewhere(run *flow.Run, here flow.Print, isInput func(*value.Value) bool) bool {
	holdsInput, holdsPrint := value.NewSearch(isInput), value.NewSearch(func(v *value.Value) bool { return v.ID == here.Value.ID })
	return slices.ContainsFunc(run.Prints, func(other flow.Print) bool {
		includes := other.Value.ID != here.Value.ID && holdsPrint.In(other.Value)
		return !q.place.Covers(other.At) && !includes && holdsInput.In(other.Value)
	})
}
