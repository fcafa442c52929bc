package prove

import (
	"fmt"
	"testing"

	"assay/callgraph/internal/value"
	"assay/schemas"
)

func TestConditions(t *testing.T) {
	word := matches(x, `^\w+$`)
	valid := ifElse(op("eq", x, ""), value.False, ifElse(word, value.True, value.False))
	lenient := ifElse(op("has_prefix", x, "_"), value.True, word)
	name, char := op("member", body, "name"), sorted(value.Text, op("each", x))
	items := source(value.Request, "items", value.List)
	checkAll(t, "sql:sqlite", nil,
		ex("predicate", stopped, bare(x), valid),
		ex("predicate denied", open, bare(x), not(valid)),
		ex("lenient predicate", open, bare(x), lenient),
		ex("default", stopped, bare(ifElse(word, x, "id"))),
		ex("default the wrong way", open, bare(ifElse(word, "id", x))),
		ex("one arm unescaped", open, quoted(ifElse(chance, op("replace", x, "'", "''"), x))),
		ex("arm ruled out", stopped, quoted(ifElse(chance, "a", x)), chance),
		ex("nil ruled out", stopped, bare(x), not(op("is_nil", ifElse(word, x, value.NilValue)))),
		ex("empty or valid", stopped, bare(x), anyOf([]term{op("eq", x, "")}, []term{word})),
		ex("skipped or valid", open, bare(x), anyOf([]term{chance}, []term{not(chance), word})),
		ex("not skipped", stopped, bare(x), anyOf([]term{chance}, []term{not(chance), word}), not(chance)),
		ex("contradiction", stopped, bare(x), op("eq", y, "a"), op("eq", y, "b")),
		ex("listed", stopped, bare(x), op("one_of", x, "name DESC", "id")),
		ex("listed in lower case", stopped, bare(x), op("one_of", op("lower", x), "asc", "desc")),
		ex("equal to a setting", stopped, bare(x), op("eq", x, setting)),
		ex("equal to another input", open, bare(x), op("eq", x, y)),
		ex("table", stopped, bare(op("member", op("list", "a b", "c"), x))),
		ex("member", open, quoted(name), body, op("includes", body, "name"), matches(op("member", body, "id"), `^\d+$`)),
		ex("member checked", stopped, quoted(name), matches(name, `^\d+$`)),
		ex("decoded member", open, quoted(op("member", op("decode", x, "json"), "name"))),
		ex("every character", stopped, quoted(x), every(x, char, not(op("eq", char, "'")))),
		ex("every character, weakly", open, quoted(x), every(x, char, not(op("eq", char, ";")))),
		ex("every element", stopped, bare(op("join", items, ",")), every(items, op("each", items), matches(op("each", items), `^\d+$`))),
		ex("every element, weakly", open, bare(op("join", items, ",")), every(items, op("each", items), matches(op("each", items), `\d`))),
	)
}

func TestUnknowns(t *testing.T) {
	tested := unknown("acme.valid", x)
	checkAll(t, "sql:sqlite", nil,
		ex("produces", uncertain, quoted(unknown("acme.get"))),
		ex("transforms", uncertain, quoted(unknown("acme.clean", x))),
		ex("then a number", stopped, quoted(op("to_int", unknown("acme.clean", x)))),
		ex("beside", open, cat(unknown("acme.table"), " '", x, "'")),
		ex("tests", uncertain, quoted(x), tested),
		ex("tests the whole", uncertain, quoted(op("member", body, "a")), unknown("acme.valid", body)),
		ex("tests another", open, quoted(x), unknown("acme.valid", y)),
		ex("tests to no effect", open, quoted(x), anyOf([]term{tested}, []term{not(tested)})),
		ex("row found", uncertain, quoted(x), not(op("is_nil", stored("users.id", x)))),
		ex("row not found", open, quoted(x), op("is_nil", stored("users.id", x))),
	)
}

func TestPools(t *testing.T) {
	repeated := func(part term, tests ...term) term {
		return pick("text", value.Text, func(self term) []value.Alternative {
			return []value.Alternative{alt(""), alt(cat(self, part), tests...)}
		})
	}
	char := sorted(value.Text, op("each", x))
	checkAll(t, "sql:sqlite", nil,
		ex("clauses", open, bare(repeated(cat("'", x, "',")))),
		ex("escaped clauses", stopped, bare(repeated(cat("'", op("replace", x, "'", "''"), "',")))),
		ex("transformed", stopped, quoted(op("reverse", repeated(x, matches(x, `^\w+$`))))),
		ex("transformed, unchecked", open, quoted(op("reverse", repeated(x)))),
		ex("filtered characters", stopped, quoted(repeated(char, not(op("eq", char, "'"))))),
		ex("other characters filtered", open, quoted(repeated(char, op("includes", "'OR1", char)))),
		ex("copied characters", open, quoted(repeated(char))),
		ex("checked at another moment", uncertain, quoted(repeated(x)), matches(x, `^\w+$`)),
	)
}

func TestOrigins(t *testing.T) {
	w := world{
		writers: map[string][]value.Alternative{
			"city":    {alt("Oslo"), alt(x)},
			"code":    {alt(x, matches(x, `^\w+$`))},
			"state":   {alt("new"), alt(stored("state"))},
			"partial": {alt("new")},
		},
		files: []value.Alternative{alt(cat("/srv/uploads/", x))},
	}
	for _, c := range []struct {
		value   term
		outcome schemas.Outcome
		origin  schemas.Origin
	}{
		{termOf("a"), stopped, schemas.OriginConstant},
		{op("to_text", chance), stopped, schemas.OriginGenerated},
		{setting, stopped, schemas.OriginOperator},
		{op("to_int", x), stopped, schemas.OriginRequest},
		{source(value.Upstream, "", value.Text), open, schemas.OriginUpstream},
		{source(value.Caller, "p", value.Any), open, schemas.OriginCaller},
		{stored("city"), open, schemas.OriginStored},
		{stored("code"), stopped, schemas.OriginStored},
		{stored("state"), stopped, schemas.OriginConstant},
		{stored("partial"), uncertain, schemas.OriginStored},
		{stored("unwritten"), uncertain, schemas.OriginStored},
		{source(value.File, "", value.Text, termOf("/etc/app.conf")), stopped, schemas.OriginOperator},
		{source(value.File, "", value.Text, termOf("/srv/uploads/a")), uncertain, schemas.OriginStored},
		{source(value.File, "", value.Text, x), uncertain, schemas.OriginStored},
	} {
		flow := Check(Goal{Context: "sql", Value: quoted(c.value), World: w})[0]
		if flow.Outcome != c.outcome || flow.Origin != c.origin {
			t.Errorf("%s: got %s from %s, want %s from %s", flow.Why, flow.Outcome, flow.Origin, c.outcome, c.origin)
		}
	}
}

func TestFailures(t *testing.T) {
	n, parts := op("to_int", x), op("split", x, "-")
	beyond := func(i any, list term) term { return op("le", op("length", list), i) }
	counter := pick("i", value.Int, func(self term) []value.Alternative {
		return []value.Alternative{alt(0), alt(sorted(value.Int, op("plus", self, 1)))}
	})
	checkAll(t, holds, nil,
		ex("second field", open, beyond(1, parts)),
		ex("first field", stopped, beyond(0, parts)),
		ex("counted fields", stopped, beyond(1, parts), op("eq", op("length", parts), 2)),
		ex("miscounted fields", open, beyond(2, parts), op("le", 2, op("length", parts))),
		ex("separator seen", stopped, beyond(1, parts), op("includes", x, "-")),
		ex("first character", open, beyond(0, x)),
		ex("first character, not empty", stopped, beyond(0, x), not(op("eq", x, ""))),
		ex("first element, not empty", stopped, beyond(0, body), body),
		ex("index", open, op("le", 4, n), op("le", n, 4)),
		ex("bounded index", stopped, op("le", 4, n), op("lt", n, 4)),
		ex("negative index", open, op("lt", n, 0), op("lt", n, 4)),
		ex("loop", stopped, ifElse(op("lt", counter, 0), value.True, beyond(counter, parts)), op("lt", counter, op("length", parts))),
		ex("divisor", open, op("eq", n, 0)),
		ex("checked divisor", stopped, op("eq", n, 0), op("lt", 0, n)),
		ex("throw on input", open, value.True, op("eq", x, "boom")),
		ex("throw on a setting", stopped, value.True, op("eq", setting, "")),
		ex("throw by chance", uncertain, value.True, chance),
		ex("throw on an unknown", uncertain, value.True, unknown("acme.parse", x)),
		ex("throw always", open, value.True),
	)
}

func TestLayersNameWhatDecided(t *testing.T) {
	short, word := op("lt", op("length", x), 100), matches(x, `^\w+$`)
	for _, c := range []struct {
		goal    Goal
		outcome schemas.LayerOutcome
		name    string
		line    int32
		why     string
	}{
		{Goal{Value: quoted(x), When: when(short, word)}, schemas.LayerStopped, "matches", 2, `only letters, digits and "_" can reach the statement`},
		{Goal{Value: quoted(op("to_int", op("trim", x)))}, schemas.LayerStopped, "to_int", 0, "only a number can reach the statement"},
		{Goal{Value: quoted(x), When: when(short, unknown("acme.valid", x))}, schemas.LayerUncertain, "acme.valid", 2, "what acme.valid does with the value is not known"},
		{Goal{Value: quoted(x), When: when(short)}, schemas.LayerPasses, "lt", 1, "the input can change the statement, and no check or transform on the way prevents it"},
	} {
		c.goal.Context = "sql"
		flow := Check(c.goal)[0]
		if layer := layerWith(flow, c.outcome); layer == nil || layer.Name != c.name || layer.At.Line != c.line || flow.Why != c.why {
			t.Errorf("got %q with %+v, want %q with %s at line %d", flow.Why, flow.Layers, c.why, c.name, c.line)
		}
	}
}

func TestEachInputHasItsOwnFlow(t *testing.T) {
	flows := Check(Goal{Context: "sql", Value: cat(quoted(op("to_int", x)), " AND b = '", y, "'")})
	if len(flows) != 2 || flows[0].Root != y || flows[0].Outcome != open || flows[1].Root != x || flows[1].Outcome != stopped {
		t.Errorf("got %+v", flows)
	}
}

func TestTry(t *testing.T) {
	goal := Goal{Context: "shell", Value: cat("ping ", x), When: when(not(op("includes", x, ";")))}
	for payload, want := range map[string]schemas.Outcome{"a; id": stopped, "example.com": stopped, "a | id": open} {
		if got, atSink := Try(goal, x, payload); got != want || want == open && atSink != "ping "+payload {
			t.Errorf("%q is %s, as %q; want %s", payload, got, atSink, want)
		}
	}
}

func TestLongChainsOfChoices(t *testing.T) {
	build := func(last func(term) term) term {
		query := termOf("SELECT * FROM t WHERE 1")
		for i := range 60 {
			field := op("member", body, fmt.Sprint("field", i))
			query = ifElse(field, cat(query, " AND a = '", op("replace", field, "'", "''"), "'"), query)
		}
		return last(query)
	}
	checkAll(t, "sql:sqlite", nil,
		ex("escaped", stopped, build(func(query term) term { return query })),
		ex("then raw", open, build(func(query term) term { return cat(query, " ORDER BY ", x) })),
	)
}
