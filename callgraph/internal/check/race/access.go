package race

import (
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/sqltext"
	"assay/callgraph/internal/value"
)

// Medium is where shared state is kept.
type Medium string

// The media.
const (
	Memory Medium = "memory"
	Row    Medium = "row"
	File   Medium = "file"
)

// moment is an event, with its place in the run.
type moment struct {
	index int
	*flow.Event
}

// sameCall reports whether two events come from one expression.
func (m moment) sameCall(other moment) bool { return m.At == other.At && m.Stack == other.Stack }

// word returns one of the event's values if it is constant text.
func (m moment) word(i int) (text string) {
	if i < len(m.Values) {
		text, _ = m.Values[i].AsText()
	}
	return text
}

// access is a read or a change of shared state.
type access struct {
	moment
	medium Medium
	acts   bool      // it is no mere check
	feeds  []*access // what its statement has read so far

	row  sqltext.Outline
	orm  bool   // the row's outline comes from a model, which knows only the columns that are matched
	lock string // how a model says that the rows are locked
	path *value.Value
	how  string // the action of a file event, or "use"
}

func (a *access) sameState(b *access) bool {
	switch {
	case a.medium != b.medium:
		return false
	case a.medium == Memory:
		return overlap(a.Cell, b.Cell)
	case a.medium == Row:
		return a.row.Table == b.row.Table
	}
	return a.path.ID == b.path.ID
}

func overlap(a, b flow.Cell) bool {
	return a.Object == b.Object && (a.Field == b.Field || a.Field == "" || b.Field == "")
}

// accessesAt returns what an event does to shared state.
func (t *timeline) accessesAt(m moment) (found []*access) {
	switch m.Kind {
	case flow.Load, flow.Store:
		if t.project.isWritten(m.Cell) && !initialises(m.Event) {
			return []*access{{moment: m, medium: Memory, acts: m.Kind == flow.Store}}
		}
	case "statement":
		for _, o := range sqltext.Outlines(statementText(m.Values[0])) {
			if o.Table != "" {
				found = append(found, &access{moment: m, medium: Row, acts: o.Verb != "select", row: o})
			}
		}
	case "access":
		if last := t.lastAccess(); m.word(1) != "" && (last == nil || last.Kind != "statement" || !last.sameCall(m)) {
			return []*access{t.ormAccess(m)}
		}
	case "file":
		return []*access{{moment: m, medium: File, acts: m.word(0) != "test", path: m.Values[1], how: m.word(0)}}
	case "":
		if path := t.paths[callKey{m.At, m.Stack.Func}]; path != nil && isCall(m.Node) {
			if last := t.lastAccess(); last == nil || last.medium != File || !last.sameCall(m) {
				return []*access{{moment: m, medium: File, acts: true, path: path, how: "use"}}
			}
		}
	}
	return found
}

func (t *timeline) lastAccess() *access {
	if len(t.accesses) == 0 {
		return nil
	}
	return t.accesses[len(t.accesses)-1]
}

var verbs = map[string]string{"read": "select", "create": "insert", "write": "update", "delete": "delete"}

func (t *timeline) ormAccess(m moment) *access {
	a := &access{moment: m, medium: Row, acts: m.word(0) != "read", orm: true, row: sqltext.Outline{Verb: verbs[m.word(0)], Table: m.word(1)}}
	for i := 2; i < len(m.Values); i += 2 {
		if m.word(i) != "" || !onlyIdentifies(m.Values[i+1]) {
			a.row.Tests = append(a.row.Tests, sqltext.Clause{Column: m.word(i), Equality: m.word(i) != "", Argument: true})
		}
	}
	for _, said := range t.between(-1, m.index, "row_lock") {
		if said.sameCall(m) && compatible(said.When, m.When) {
			if a.lock, a.row.Locks = said.word(0), true; !implied(said.When, m.When) {
				a.lock = "unsure"
			}
		}
	}
	return a
}

// onlyIdentifies reports whether what helps to choose rows is nothing, a row that was loaded, or its key.
func onlyIdentifies(v *value.Value) bool {
	if v.Kind == value.Choice {
		return slices.ContainsFunc(v.Args, func(side *value.Value) bool { return side.Kind == value.Stored && onlyIdentifies(side) })
	}
	_, column, _ := strings.Cut(v.Name, ".")
	return v.ID == value.NilValue.ID || v.Kind == value.Stored && slices.Contains([]string{"*", "id", "_id"}, column)
}

// initialises reports whether an event is the first use of a declaration, which the language makes safe.
func initialises(e *flow.Event) bool { return e.Name == "" && e.At.Func.Synthetic() }

func isCall(node ir.Node) bool {
	_, ok := node.(*ir.Call)
	return ok
}

// statementText is a statement with a hole for each part that is computed.
func statementText(v *value.Value) string {
	if text, ok := v.AsText(); ok {
		return text
	}
	if v.Kind != value.Derived || v.Name != "concat" {
		return "\x00"
	}
	var text strings.Builder
	for _, part := range v.Args {
		text.WriteString(statementText(part))
	}
	return text.String()
}

func (j judge) stateName() string {
	switch a := j.act; {
	case a.medium == Row:
		return "the table " + a.row.Table
	case a.medium == File:
		return "the file"
	case a.Cell.Field != "" && a.Name == "" && a.Cell.Field != "value":
		return a.Cell.Field
	}
	for _, e := range slices.Backward(j.run.Events[:j.act.index]) {
		if len(e.Values) == 1 && e.Values[0].ID == j.act.Given[0].ID {
			if name := nameOf(e.Node); name != "" {
				return name
			}
		}
	}
	return "a shared variable"
}

func nameOf(node ir.Node) string {
	switch n := node.(type) {
	case *ir.Field:
		return n.Name
	case *ir.Global:
		return n.Name
	case *ir.Local:
		return n.Var.Name
	}
	return ""
}
