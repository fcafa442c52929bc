package sqltext

import (
	"slices"
	"testing"
)

func TestColumns(t *testing.T) {
	for text, want := range map[string][]string{
		"SELECT id, Name AS n FROM Users WHERE id = '\x00';":                   {"users.id", "users.name"},
		"select distinct * from app.`users`":                                   {"users.*"},
		"select u.name, p.bio, age from users u left join profiles as p on 1":  {"users.name", "profiles.bio", ""},
		"select count(*), a || b, coalesce(c, ''), coalesce(c, d) from t":      {"", "", "t.c", ""},
		"select a from t union select b from u":                                {""},
		"select a from (select b as a from t) t":                               {""},
		"select a from \x00":                                                   {""},
		"insert into t (a) values ($1) returning id, a -- select b from other": {"t.id", "t.a"},
		"select a, \x00 from t":                                                nil,
		"with t as (select b as a from u) select a from t":                     nil,
		"": nil,
	} {
		if got, ok := Columns(text); !slices.Equal(got, want) || ok != (want != nil) {
			t.Errorf("Columns(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestWrites(t *testing.T) {
	for text, want := range map[string][]Write{
		"INSERT INTO t (a, b, c) VALUES (?, 'why?', lower(?))":               {{"t.a", 0, ""}, {"t.c", 1, ""}},
		"insert or replace into t values (%s, '\x00')":                       {{"t.*", 0, ""}, {"t.*", -1, ""}},
		"insert into t(a) values ($2) on conflict (a) do update set b = $1":  {{"t.a", 1, ""}, {"t.b", 0, ""}},
		"insert into t (a, b) select $1, $2 where not exists (select $3)":    {{"t.a", 0, ""}, {"t.b", 1, ""}},
		"update t set a = :x, t.b = %(y)s::text where id = :id":              {{"t.a", 0, "x"}, {"t.b", 1, "y"}},
		"update t set \x00 = ? where id = ?":                                 {{"t.*", -1, ""}, {"t.*", 0, ""}},
		"update \x00 set a = ?":                                              {{"", 0, ""}},
		"with n as (update t set a = $1 returning id) select $2 from n":      {{"t.a", 0, ""}},
		"delete from t where a = ?; select a from t where b = '\x00' or c=?": nil,
	} {
		if got := Writes(text); !slices.Equal(got, want) {
			t.Errorf("Writes(%q) = %v; want %v", text, got, want)
		}
	}
}
