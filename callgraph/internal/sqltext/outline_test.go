package sqltext

import (
	"reflect"
	"testing"
)

func TestOutlines(t *testing.T) {
	for text, want := range map[string]Outline{
		"SELECT n FROM t FOR UPDATE":          {Verb: "select", Table: "t", Locks: true},
		"SELECT n FROM t FOR SHARE":           {Verb: "select", Table: "t"},
		"DELETE FROM t WHERE a = 1 OR b = 2":  {Verb: "delete", Table: "t"},
		"INSERT IGNORE INTO t (a) VALUES (?)": {Verb: "insert", Table: "t", Tolerant: true},
		"UPDATE t SET n = n - 50 WHERE n >= ?": {
			Verb: "update", Table: "t",
			Sets:  []Clause{{Column: "n", Equality: true, Relative: true, Number: "50"}},
			Tests: []Clause{{Column: "n", Argument: true}},
		},
	} {
		if got := Outlines(text); !reflect.DeepEqual(got, []Outline{want}) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestUniqueKeys(t *testing.T) {
	got := map[string][][]string{}
	UniqueKeys(`CREATE TABLE t (id int PRIMARY KEY, a int, b int, UNIQUE (a, b));
		CREATE UNIQUE INDEX whole ON t (b); CREATE UNIQUE INDEX part ON t (a) WHERE b > 0; CREATE INDEX plain ON t (a)`, got)
	if want := map[string][][]string{"t": {{"id"}, {"a", "b"}, {"b"}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
