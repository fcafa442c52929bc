package sqltext

import "slices"

// Outline is what a statement does that bears on others which run at the same time.
type Outline struct {
	Verb  string // its first word, such as "select" or "begin"
	Table string // empty if it is not known
	// Locks is set if a query locks its rows against other writers.
	Locks bool
	// Tolerant is set if an insert does not fail when its key is taken.
	Tolerant bool
	// Conditional is set if an insert has a query of its own.
	Conditional bool
	Sets, Tests []Clause
}

// Clause is an assignment, or a test that must hold for a row to be chosen.
type Clause struct {
	Column   string
	Equality bool   // of the bare column with something else
	Argument bool   // it has a placeholder or a hole
	Relative bool   // it names its column again, as in n = n - 1
	Number   string // the last that is written in it
}

// Outlines describes each statement of text.
func Outlines(text string) []Outline {
	var outlines []Outline
	for _, statement := range scan(text) {
		o := Outline{Verb: statement[0].text}
		_, where, _ := statement.cut("where")
		o.Tests = conjuncts(where.until("returning", "order", "group", "limit", "for"))
		switch o.Verb {
		case "select":
			_, from, _ := statement.cut("from")
			o.Table, _ = target(from)
			_, lock, _ := from.cut("for")
			o.Locks = lock.skip("no", "key").startsWith("update")
		case "update":
			o.Table, _ = target(statement)
			_, assignments, _ := statement.until("where", "returning").cut("set")
			for _, assignment := range assignments.split(",") {
				o.Sets = append(o.Sets, clauses(assignment.until("="), assignment)...)
			}
		case "insert", "replace", "delete":
			o.Table, _ = target(statement)
			_, _, o.Tolerant = statement.cut("replace", "ignore", "conflict", "duplicate")
			_, _, o.Conditional = statement.cut("select")
		}
		outlines = append(outlines, o)
	}
	return outlines
}

// conjuncts lists the columns of the tests that a condition joins by AND.
func conjuncts(condition tokens) (tests []Clause) {
	if _, _, either := condition.cut("or"); either {
		return nil
	}
	for _, test := range condition.split("and") {
		if len(test) == 1 && test[0].kind == group {
			tests = append(tests, conjuncts(test[0].inner)...)
		} else {
			tests = append(tests, clauses(test, test)...)
		}
	}
	return tests
}

// clauses makes one for each column that is named in a part of an expression.
func clauses(part, whole tokens) (found []Clause) {
	_, rest := whole.path()
	c := Clause{Equality: rest.startsWith("=")}
	whole.each(func(t token) {
		c.Argument = c.Argument || t.kind == placeholder || t.kind == hole
		if t.kind == literal && t.text != "" {
			c.Number = t.text
		}
	})
	for i, t := range part {
		qualifies := part[i+1:].startsWith(".")
		if c.Column = t.text; t.isName() && !qualifies && !t.is("is", "not", "null", "true", "false", "in") {
			c.Relative = false
			rest.each(func(later token) { c.Relative = c.Relative || later.isName() && later.text == t.text })
			found = append(found, c)
		}
	}
	return found
}

// UniqueKeys adds, for each table that text creates or constrains, the sets of columns that no two rows share.
func UniqueKeys(text string, keys map[string][][]string) {
	for _, statement := range scan(text) {
		_, rest, isTable := statement.cut("table")
		if !isTable {
			_, rest, _ = statement.cut("on")
		}
		table, rest := target(rest.skip("if", "not", "exists"))
		_, _, partial := rest.cut("where")
		switch {
		case table == "" || len(rest) == 0:
		case statement.startsWith("create") && isTable:
			keys[table] = slices.Clip(keys[table])
			for _, definition := range rest[0].inner.split(",") {
				keys[table] = appendKey(keys[table], definition)
			}
		case statement.startsWith("alter") && rest.startsWith("add"):
			keys[table] = appendKey(keys[table], rest.skip("add", "column"))
		case statement.startsWith("create") && statement[1].is("unique") && !partial:
			keys[table] = append(keys[table], firstList(rest))
		}
	}
}

// appendKey adds the key that a column's or a constraint's definition declares, if any.
func appendKey(keys [][]string, definition tokens) [][]string {
	_, rest, unique := definition.cut("unique", "primary")
	switch {
	case !unique:
		return keys
	case definition.startsWith("unique", "primary", "constraint"):
		return append(keys, firstList(rest))
	}
	return append(keys, []string{definition[0].text})
}

// firstList returns the first word of each item in the first parentheses.
func firstList(ts tokens) (names []string) {
	if i := slices.IndexFunc(ts, func(t token) bool { return t.kind == group }); i >= 0 {
		for _, item := range ts[i].inner.split(",") {
			if len(item) > 0 {
				names = append(names, item[0].text)
			}
		}
	}
	return names
}
