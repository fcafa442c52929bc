package sqltext

import (
	"fmt"
	"strings"
	"testing"
)

func TestAccesses(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT * FROM Docs WHERE id = $2 AND Owner = $1::int LIMIT $3":        "read docs id=?1 owner=?0",
		"select a from t where (? = t.a and b > ?) and (c = ? or d = ?)":       "read t a=?0 =?1 =?2 =?3",
		"select a from t where a = ? and b = ? or c = 1":                       "read t =?0 =?1",
		"select a from t where not a = ? and b != ? and c >= ? and d = ? + 1":  "read t =?0 =?1 =?2 =?3",
		"select a from t left join u on u.a = ? where t.b = ?":                 "read t b=?1 =?0",
		"select a from t, u where u.a = ?":                                     "read t =?0",
		"select a from t where a = ? union select a from t":                    "read t =?0",
		"select a from t where a in (select a from u where b = ?)":             "read t =?0",
		"select \x00 from t where a = '\x00' and b like '%\x00' and c = \x00":  "read t a=#1 =#2 c=#3",
		"update t set a = ?, b = ? where id = :id; delete from u where id = ?": "write t id=?2id; delete u id=?3",
		"insert into t (a) values (?)":                                         "create t",
		"insert into t (a) values (?) on conflict (a) do update set b = 1":     "write t =?0",
		"with n as (delete from t where a = ?) select 1":                       "write  =?0",
		"begin": "",
	} {
		var got []string
		for _, a := range Accesses(text) {
			line := a.Action + " " + a.Table
			for _, o := range a.Where {
				line += fmt.Sprint(" ", o.Column, map[bool]string{false: "=?", true: "=#"}[o.Hole], o.Index, o.Name)
			}
			got = append(got, line)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("Accesses(%q) = %q; want %q", text, got, want)
		}
	}
}
