package ir

import (
	"fmt"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	label, one := &Label{}, &Const{Kind: IntConst, Int: 1}
	for want, stmt := range map[string]Stmt{
		"<nil>":                         &Loop{Label: label, Body: []Stmt{&Continue{Label: label}}},
		"repeats no enclosing loop":     &Block{Label: label, Body: []Stmt{&Continue{Label: label}}},
		"leaves no enclosing statement": &Break{Label: label},
		"is assigned to":                &Assign{Targets: []Expr{one}, Value: one},
		"has the operator plus":         &Eval{X: &Binary{Op: "plus", X: one, Y: one}},
		"lacks an operand":              &Eval{X: &Field{Name: "f"}},
		"v is out of scope":             &Eval{X: &Local{Var: &Var{Name: "v", Func: &Func{}}}},
	} {
		file := &File{Body: &Func{Body: []Stmt{stmt}}}
		Finish(file)
		if got := fmt.Sprint(Check(file)); !strings.Contains(got, want) {
			t.Errorf("Check = %s; want %s, for\n%s", got, want, Print(file))
		}
	}
}
