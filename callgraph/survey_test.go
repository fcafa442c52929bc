package callgraph

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
)

var (
	surveyed  = flag.String("survey", "", "the folder that TestSurvey reads")
	surveyTop = flag.Int("top", 25, "how many rows each table of TestSurvey and TestCorpus has")
)

// TestSurvey runs every entry of the project in a folder, and prints what the
// engine does not understand there. It is run by hand, on any real project.
func TestSurvey(t *testing.T) {
	if *surveyed == "" {
		t.Skip("needs -survey FOLDER")
	}
	project := load(t, *surveyed)
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok { // stop in time for a profile to be written
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-5*time.Second))
		defer cancel()
	}
	for _, unit := range project.program.Codebase.Units {
		if len(unit.Files) == 0 {
			continue
		}
		fmt.Printf("\n== %s: %d files\n", unit.Language.Traits().Name, len(unit.Files))
		analysis, err := project.program.Analysis(ctx, unit)
		if err != nil {
			t.Fatal(err)
		}
		surveyRuns(analysis.Runs)
	}
}

func surveyRuns(runs []*flow.Run) {
	kinds, costs, failures, doubts, unknown := tally{}, tally{}, tally{}, tally{}, tally{}
	seen := map[ir.Site]bool{}
	for _, run := range runs {
		name := run.Entry.Kind + " " + run.Entry.Path
		if run.Entry.Handler != nil {
			name += " " + run.Entry.Handler.QualifiedName()
		}
		kinds[run.Entry.Kind]++
		costs[name] += run.Steps
		if run.Failure != "" {
			failures[run.Failure+": "+name]++
		}
		if doubt := run.Entry.Doubt; doubt != nil {
			doubts[fmt.Sprintf("%s %s", doubt.Kind, doubt.Subject)]++
		}
		for site, call := range run.Calls {
			if len(call.Unknown) > 0 && !seen[site] {
				seen[site] = true
				unknown[call.Unknown[0]]++
			}
		}
	}
	kinds.print("entries")
	costs.print("steps")
	failures.print("runs that stopped short")
	doubts.print("why entries are only possible")
	unknown.print("call sites with no model")
}

type tally map[string]int

func (t tally) total() (sum int) {
	for _, n := range t {
		sum += n
	}
	return sum
}

func (t tally) print(title string) {
	fmt.Printf("%d %s\n", t.total(), title)
	names := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), *surveyTop)] {
		fmt.Printf("%9d  %s\n", t[name], name)
	}
}
