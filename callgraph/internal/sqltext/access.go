package sqltext

import "slices"

// Access is what one statement does to a table.
type Access struct {
	Action string // "read", "create", "write" or "delete"
	Table  string // empty if it is not known
	Where  []Operand
}

// Operand is an argument or a hole that takes part in choosing rows.
type Operand struct {
	// Column equals the operand in every row that is chosen. It is empty if there is no such column.
	Column string
	Hole   bool
	Index  int    // of the argument, or among the holes of the text
	Name   string // of the argument, if its placeholder has one
}

// Accesses returns what the statements in text do, as far as that can be read.
func Accesses(text string) (all []Access) {
	for _, statement := range scan(text) {
		if a := access(statement); a.Action != "" {
			all = append(all, a)
		}
	}
	return all
}

// Where returns the operands of a condition that stands alone, as query builders take it.
func Where(text string) (all []Operand) {
	for _, condition := range scan(text) {
		all = append(all, operands(condition, true)...)
	}
	return all
}

func access(statement tokens) (a Access) {
	head, tail, _ := statement.cut("where")
	a.Table, _ = target(head)
	var from tokens
	switch {
	case statement.startsWith("insert", "replace"):
		a.Action = "create"
		if _, _, upserts := statement.cut("update"); upserts || !statement.startsWith("insert") || statement[1:].startsWith("or") {
			a.Action, a.Where = "write", operands(statement, false)
		}
		return a
	case statement.startsWith("update"):
		a.Action = "write"
		_, from, _ = head.cut("from")
		from = slices.Concat(head.until("set"), from)
	case statement.startsWith("delete"):
		a.Action, from = "delete", head
	case statement.startsWith("select"):
		_, from, _ = head.cut("from")
		from = from.until(afterWhere...)
		a.Action, a.Table = "read", readSources(from)[0].table
	case statement.startsWith("with"):
		return Access{Action: commonTableAction(statement), Where: operands(statement, false)}
	default:
		return Access{}
	}
	// Where tables are not joined, a test of one says nothing of the other's rows.
	_, _, unjoined := from.cut(",", "cross")
	_, _, combined := statement.cut("union", "intersect", "except")
	if combined {
		a.Where = operands(statement, false)
	} else {
		a.Where = append(operands(tail.until(afterWhere...), !unjoined), operands(from, false)...)
	}
	return a
}

var afterWhere = []string{"group", "order", "limit", "offset", "for", "returning", "window", "fetch"}

func commonTableAction(statement tokens) string {
	action := "read"
	statement.each(func(t token) {
		if t.is("insert", "update", "delete") {
			action = "write"
		}
	})
	return action
}

// operands lists those of a condition. If it binds, those of its AND-ed equalities get their columns.
func operands(condition tokens, binds bool) (found []Operand) {
	if binds && isConjunction(condition) {
		for _, part := range condition.split("and") {
			if len(part) == 1 && part[0].kind == group && !part[0].inner.startsWith("select") {
				found = append(found, operands(part[0].inner, true)...)
			} else if column, operand, ok := equality(part); ok {
				found = append(found, operand.operand(column))
			} else {
				found = append(found, operands(part, false)...)
			}
		}
		return found
	}
	condition.each(func(t token) {
		if t.kind == placeholder || t.kind == hole {
			found = append(found, t.operand(""))
		}
	})
	return found
}

func (t token) operand(column string) Operand {
	if t.kind == hole {
		return Operand{Column: column, Hole: true, Index: t.index}
	}
	return Operand{Column: column, Index: t.index, Name: t.text}
}

// isConjunction reports whether each AND of a condition joins two parts that must both hold.
func isConjunction(condition tokens) bool {
	return !slices.ContainsFunc(condition, func(t token) bool { return t.is("or", "xor", "|", "case") })
}

// equality reads "column = operand", either way round.
func equality(part tokens) (column string, operand token, ok bool) {
	left, right, _ := part.cut("=")
	for range 2 {
		names, rest := left.path()
		if value := right.until("::"); len(names) > 0 && len(rest) == 0 && len(value) == 1 && len(right) <= 3 && value[0].isOperand() {
			return names[len(names)-1], value[0], true
		}
		left, right = right, left
	}
	return "", token{}, false
}

func (t token) isOperand() bool {
	return t.kind == placeholder || t.kind == hole && (t.text == "\x00" || t.text == "'\x00'")
}
