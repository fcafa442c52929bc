package flow

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/sqltext"
	"assay/callgraph/internal/value"
)

// predicate is a value that takes part in choosing rows.
// Its column, unless that is empty, equals it in all of them.
type predicate struct {
	column string
	value  *term
}

// reportAccess records an access event, and returns the values that chose the rows.
func (m *machine) reportAccess(action, table string, where []predicate) *term {
	values := []*term{value.OfText(action), value.OfText(strings.ToLower(table))}
	var selectors []*term
	for _, p := range where {
		v := m.data(p.value)
		values = append(values, value.OfText(strings.ToLower(p.column)), v)
		if v.Kind != value.Constant {
			selectors = append(selectors, v)
		}
	}
	if !m.dead {
		m.addEvent(Event{Kind: "access", Values: values, Name: m.calledModel(), At: m.at})
	}
	if selectors == nil {
		return nothing
	}
	return value.Derive("bundle", value.Any, m.at, selectors...)
}

func (m *machine) accessPrimitive(a arguments) *term {
	action, _ := m.settle(a.at(0)).AsText()
	table, _ := m.settle(a.at(1)).AsText()
	var where []predicate
	for _, filter := range a.from(2).all() {
		where = append(where, m.predicates(filter, 0)...)
	}
	return m.reportAccess(action, table, where)
}

var columnName = regexp.MustCompile(`^[\pL_][\pL\w.]*$`)

// maxFilterDepth bounds the steps of a chain of filters that are read one by one.
const maxFilterDepth = 12

// predicates reads a filter: a map from columns to values, or a list of filters that all hold.
func (m *machine) predicates(filter *term, depth int) (found []predicate) {
	if filter = m.settle(filter); filter.Kind == value.Constant {
		return nil
	}
	var parts []*term
	switch r := filter.Ref.(type) {
	case *tuple:
		parts = r.items
	case *object:
		c := m.read(filter)
		for _, rest := range []*term{c.rest, c.source} {
			if rest != nil {
				found = append(found, predicate{value: rest})
			}
		}
		// What is not known may have replaced any entry.
		exact := found == nil
		for _, s := range entries(c) {
			column, _ := s.key.AsText()
			if !exact || !columnName.MatchString(column) || !m.isOperand(s.value) {
				column = ""
			}
			found = append(found, predicate{column, s.value})
		}
		parts = c.items
	default:
		return []predicate{{value: filter}}
	}
	for _, part := range parts {
		if depth == maxFilterDepth {
			found = append(found, predicate{value: part})
		} else {
			found = append(found, m.predicates(part, depth+1)...)
		}
	}
	return found
}

// entries are those of a map, or the fields of a record.
func entries(c *contents) []*slot { return slices.Concat(c.inOrder(false), c.inOrder(true)) }

// isOperand reports whether v is certainly there, and is no object of operators.
func (m *machine) isOperand(v *term) bool {
	v = m.settle(v)
	return !v.May(value.HasAbsent) && !v.May(value.HasReference)
}

// sqlAccess reports what a statement does. The arguments are a list, or a map by index or name.
func (m *machine) sqlAccess(statement, args *term) *term {
	return m.eachConstant(m.text(statement), func(statement *term) *term {
		text, holes := outline(statement)
		selectors := nothing
		for _, a := range sqltext.Accesses(text) {
			selectors = m.reportAccess(a.Action, a.Table, m.bindOperands(a.Where, holes, args))
		}
		return selectors
	})
}

// sqlWhere turns a condition and its arguments into a filter.
func (m *machine) sqlWhere(condition, args *term) *term {
	text, holes := outline(m.text(condition))
	var filters []*term
	for _, p := range m.bindOperands(sqltext.Where(text), holes, args) {
		filter := m.newObject(kindMap)
		m.put(filter, value.OfText(p.column), p.value)
		filters = append(filters, filter)
	}
	return newTuple(filters...)
}

func (m *machine) bindOperands(operands []sqltext.Operand, holes []*term, args *term) []predicate {
	where := make([]predicate, len(operands))
	for i, o := range operands {
		if o.Hole {
			where[i] = predicate{o.Column, holes[o.Index]}
		} else if v := m.boundArgument(o, m.settle(args)); !v.May(value.HasAbsent) {
			where[i] = predicate{o.Column, v}
		} else {
			where[i] = predicate{value: args}
		}
		// Text that is spliced in elsewhere may hold an OR.
		if slices.ContainsFunc(operands, func(other sqltext.Operand) bool { return other != o && other.Hole && !isNumeral(holes[other.Index]) }) {
			where[i].column = ""
		}
	}
	return where
}

func (m *machine) boundArgument(o sqltext.Operand, args *term) *term {
	if args.Kind != value.Reference {
		return absent
	}
	if o.Name == "" {
		return m.settle(m.entry(args, value.OfInt(int64(o.Index))))
	}
	if r, ok := args.Ref.(*object); ok && !r.ordered() {
		for _, s := range entries(m.read(args)) {
			if name, _ := s.key.AsText(); strings.TrimLeft(name, "$:@") == o.Name {
				return m.settle(s.value)
			}
		}
	}
	return absent
}

func isConstant(v *term) bool { return v.Kind == value.Constant }

func isNumeral(v *term) bool { return v.Sort == value.Int || v.Sort == value.Float }

// outline is a statement's text with a hole for each value that is spliced in, and those values.
func outline(statement *term) (text string, holes []*term) {
	budget := 8 * maxCompared
	var add func(v *term)
	add = func(v *term) {
		switch {
		case v.Kind == value.Derived && v.Name == "concat" && budget > 0:
			budget--
			for _, part := range v.Args {
				add(part)
			}
		case v.Kind == value.Derived && (v.Name == "trim" || v.Name == "to_text"):
			add(v.Args[0])
		default:
			part := skeleton(v, &budget)
			text += part
			for range strings.Count(part, hole) {
				holes = append(holes, v)
			}
		}
	}
	add(statement)
	return text, holes
}
