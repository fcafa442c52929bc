// Package sqltext reads just enough of an SQL statement to tie what it writes
// and what it yields to columns. A hole in the text, where a value was spliced
// in, is "\x00". Keys are "table.column", in lower case.
package sqltext

import "slices"

// Columns returns the key of each column that a query yields: "" where it is not
// known, and "table.*" for a star. It reports false if it cannot read the query.
func Columns(text string) (keys []string, ok bool) {
	statements := scan(text)
	if len(statements) != 1 {
		return nil, false
	}
	statement := statements[0]
	var items tokens
	var from sources
	if head, returned, found := statement.cut("returning"); found {
		table, _ := target(head)
		items, from = returned, sources{{table: table}}
	} else if statement.startsWith("select") {
		var rest tokens
		items, rest, _ = statement[1:].skip("distinct", "all").cut("from")
		if _, _, combined := statement.cut("union", "intersect", "except"); !combined {
			from = readSources(rest.until("where", "group", "having", "order", "limit", "offset", "for", "window"))
		}
	} else {
		return nil, false
	}
	for _, item := range items.split(",") {
		// A bare hole may stand for any number of columns.
		if slices.ContainsFunc(item, func(t token) bool { return t.kind == hole && t.text[0] != '\'' }) {
			return nil, false
		}
		keys = append(keys, from.key(item))
	}
	return keys, true
}

// source is a table that a query reads. Its name is empty for a subquery.
type source struct{ table, alias string }

type sources []source

func readSources(from tokens) sources {
	var all sources
	for _, part := range from.split(",", "join") {
		var s source
		names, rest := part.path()
		if len(names) > 0 && (len(rest) == 0 || rest[0].kind != group) {
			s.table = names[len(names)-1]
		} else if len(rest) > 0 {
			rest = rest[1:]
		}
		rest = rest.skip("as").until("on", "using", "left", "right", "inner", "outer", "full", "cross", "natural")
		if len(rest) > 0 {
			s.alias = rest[0].text
		}
		all = append(all, s)
	}
	return all
}

// key ties a result column to a table's, if it is one, perhaps renamed or cast.
func (from sources) key(item tokens) string {
	names, rest := item.path()
	if len(names) == 0 || item.startsWith("null", "true", "false") {
		return ""
	}
	if names[0] == "coalesce" && len(rest) > 0 && rest[0].kind == group {
		if args := rest[0].inner.split(","); len(args) == 2 && len(args[1]) == 1 && args[1][0].kind == literal {
			return from.key(slices.Concat(args[0], rest[1:]))
		}
	}
	if rest = rest.skip("as", "::"); len(rest) > 1 || len(rest) == 1 && !rest[0].isName() {
		return ""
	}
	column := names[len(names)-1]
	for _, s := range from {
		named := len(names) > 1 && slices.Contains([]string{s.table, s.alias}, names[len(names)-2])
		if s.table != "" && (named || len(from) == 1) {
			return s.table + "." + column
		}
	}
	return ""
}
