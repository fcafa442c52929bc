package poc

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/syntax"
)

// edit replaces a range of bytes, which may be empty.
type edit struct {
	start, end int
	text       string
}

// disabler returns the edits that disable n, or none if n is no statement that can be.
// The edits of a compound statement concern its header.
type disabler func(n syntax.Node) []edit

func wrap(before string, n syntax.Node, after string) []edit {
	start, end := n.Offsets()
	return []edit{{start, start, before}, {end, end, after}}
}

// Disable returns a file in which the statements on a line are never evaluated.
// The dead code stays where it can, as it keeps variables and imports in use,
// and every line keeps its number.
//
// It avoids throwing: that would end a faked proof before it fakes its effect,
// and so make the effect seem to depend on the statement.
func Disable(name string, content []byte, line int) ([]byte, error) {
	d := dialectOf(name)
	if d == nil {
		return nil, fmt.Errorf("%s is not in Go, Python, JavaScript, TypeScript or Java", name)
	}
	tree := d.grammar().Parse(content)
	edits := d.editsOn(tree.Root(), line)
	if len(edits) == 0 {
		return nil, fmt.Errorf("%s:%d has no statement that can be disabled", name, line)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var disabled []byte
	done := 0
	for _, e := range edits {
		disabled, done = append(append(disabled, content[done:e.start]...), e.text...), e.end
	}
	disabled = append(disabled, content[done:]...)
	if len(d.grammar().Parse(disabled).Errors()) > len(tree.Errors()) {
		return nil, fmt.Errorf("%s:%d cannot be disabled without breaking the file", name, line)
	}
	return disabled, nil
}

// editsOn disables the outermost statements that start on the line, or else the innermost that runs over it.
func (d *dialect) editsOn(root syntax.Node, line int) []edit {
	var starting, continuing []edit
	root.Walk(func(n syntax.Node) bool {
		span := n.Span()
		if int(span.Line) > line || int(span.EndLine) < line {
			return false
		}
		if isBlock(n) && int(span.Line) < line {
			continuing = nil
		}
		switch edits := d.disable(n); {
		case len(edits) == 0:
		case int(span.Line) == line:
			starting = append(starting, edits...)
			return bodyOf(n).Exists()
		case line <= int(n.SpanBefore(bodyOf(n)).EndLine):
			continuing = edits
		}
		return true
	})
	if len(starting) > 0 {
		return starting
	}
	return continuing
}

// bodyOf returns what follows the header of a compound statement.
func bodyOf(n syntax.Node) syntax.Node {
	switch {
	case n.Has(":") && !n.Is("enhanced_for_statement"): // an indented block starts after its comments
		return n.ChildOf(":")
	case n.Is("if_statement"):
		return n.Field("consequence")
	case n.Is("expression_switch_statement", "type_switch_statement", "select_statement"):
		return n.ChildOf("{")
	}
	return n.Field("body")
}

// labelled returns a statement together with its labels, from which nothing may part a loop.
func labelled(n syntax.Node) syntax.Node {
	for n.Parent().Is("labeled_statement") {
		n = n.Parent()
	}
	return n
}
