package race

import (
	"path"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/source"
	"assay/callgraph/internal/sqltext"
	"assay/callgraph/internal/value"
)

// project is what all the runs together do to shared state.
type project struct {
	analysis  *program.Analysis
	writers   map[value.ID][]writer // by object
	timelines map[*flow.Run]*timeline
	keys      map[string][][]string // by table; nil until they are needed
}

type writer struct {
	cell flow.Cell
	run  *flow.Run
}

func timelineOf(a *program.Analysis, run *flow.Run) *timeline {
	p := program.Derived(a, func() *project { return newProject(a) })
	if p.timelines[run] == nil {
		p.timelines[run] = newTimeline(p, run)
	}
	return p.timelines[run]
}

func newProject(a *program.Analysis) *project {
	p := &project{analysis: a, writers: map[value.ID][]writer{}, timelines: map[*flow.Run]*timeline{}}
	for _, run := range a.Runs {
		for i := range run.Events {
			e := &run.Events[i]
			if w := (writer{e.Cell, run}); e.Kind == flow.Store && !initialises(e) && !slices.Contains(p.writers[e.Cell.Object], w) {
				p.writers[e.Cell.Object] = append(p.writers[e.Cell.Object], w)
			}
		}
	}
	return p
}

func (p *project) isWritten(cell flow.Cell) bool {
	return slices.ContainsFunc(p.writers[cell.Object], func(w writer) bool { return overlap(w.cell, cell) })
}

// rival is a change that another actor may make.
type rival struct {
	*timeline
	store *access
}

// rivals lists every change of a cell after start-up.
func (p *project) rivals(cell flow.Cell) (found []rival) {
	var seen []*flow.Run
	for _, w := range p.writers[cell.Object] {
		if !overlap(w.cell, cell) || slices.Contains(seen, w.run) {
			continue
		}
		seen = append(seen, w.run)
		t := timelineOf(p.analysis, p.analysis.Observed(w.run))
		for _, a := range t.accesses {
			if a.acts && a.medium == Memory && overlap(a.Cell, cell) {
				found = append(found, rival{t, a})
			}
		}
	}
	return found
}

// uniqueKeys returns a table's, and whether the project declares the table in SQL at all.
func (p *project) uniqueKeys(tree *source.Tree, table string) (keys [][]string, declared bool) {
	if p.keys == nil {
		p.keys = map[string][][]string{}
		for _, name := range tree.OwnPaths() {
			if path.Ext(name) != ".sql" {
				continue
			}
			if text, err := tree.Text(name); err == nil {
				sqltext.UniqueKeys(strings.Join(text.Lines(), "\n"), p.keys)
			}
		}
		for _, run := range p.analysis.Runs {
			for i := range run.Events {
				p.noteKeys(moment{i, &run.Events[i]})
			}
		}
	}
	keys, declared = p.keys[table]
	return keys, declared
}

func (p *project) noteKeys(m moment) {
	if m.Kind == "statement" {
		sqltext.UniqueKeys(statementText(m.Values[0]), p.keys)
	}
}
