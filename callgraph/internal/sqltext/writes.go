package sqltext

// Write is a value that a statement puts in a column.
type Write struct {
	Key   string // "table.*" if the column is not known, and "" if the table is not
	Index int    // of the argument; -1 if the value is a hole in the text
	Name  string // of the argument, if its placeholder has one
}

// Writes returns the arguments and holes that the statements in text store.
func Writes(text string) []Write {
	var w writes
	for _, statement := range scan(text) {
		w.statement(statement)
	}
	return w
}

type writes []Write

func (w *writes) statement(statement tokens) {
	table, rest := target(statement)
	switch {
	case statement.startsWith("insert", "replace"):
		w.insert(table, rest.until("returning"))
	case statement.startsWith("update"):
		_, assignments, _ := rest.cut("set")
		w.assignments(table, assignments)
	case statement.startsWith("with"):
		for i, t := range statement {
			if t.kind == group {
				w.statement(t.inner)
			} else if t.is("insert", "update") {
				w.statement(statement[i:])
				return
			}
		}
	case statement.startsWith("merge", "call", "exec", "execute"), len(statement) > 0 && statement[0].kind == hole:
		w.values("", statement)
	}
}

// target reads the table that a statement changes.
func target(statement tokens) (table string, rest tokens) {
	names, rest := statement.skip("insert", "replace", "update", "delete", "or", "ignore", "abort", "into", "from", "only").path()
	if len(names) == 0 {
		return "", rest
	}
	return names[len(names)-1], rest
}

func (w *writes) insert(table string, rest tokens) {
	rest, upsert, _ := rest.cut("set", "update")
	head, rows, listed := rest.cut("values", "value", "select")
	if !listed {
		w.values(key(table, nil), rest)
	}
	var columns []tokens
	if len(head) > 0 {
		columns = head[len(head)-1].inner.split(",")
	}
	if listed && rest[len(head)].is("select") {
		selected, from, _ := rows.until("where").cut("from")
		w.row(table, columns, selected)
		w.values(key(table, nil), from)
	} else {
		for _, row := range rows.until("on") {
			if row.kind == group {
				w.row(table, columns, row.inner)
			} else {
				w.values(key(table, nil), tokens{row})
			}
		}
	}
	w.assignments(table, upsert.skip("set"))
}

func (w *writes) row(table string, columns []tokens, row tokens) {
	values := row.split(",")
	for i, value := range values {
		var column tokens
		if len(columns) == len(values) {
			column = columns[i]
		}
		w.values(key(table, column), value)
	}
}

func (w *writes) assignments(table string, list tokens) {
	for _, assignment := range list.until("where", "returning").split(",") {
		column, _, _ := assignment.cut("=")
		w.values(key(table, column), assignment)
	}
}

func (w *writes) values(key string, expression tokens) {
	expression.each(func(t token) {
		switch t.kind {
		case placeholder:
			*w = append(*w, Write{Key: key, Index: t.index, Name: t.text})
		case hole:
			*w = append(*w, Write{Key: key, Index: -1})
		}
	})
}

func key(table string, column tokens) string {
	names, rest := column.path()
	switch {
	case table == "":
		return ""
	case len(names) == 0 || len(rest) > 0:
		return table + ".*"
	}
	return table + "." + names[len(names)-1]
}
