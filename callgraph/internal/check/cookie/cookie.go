// Package cookie judges the flags that a cookie has when it is sent.
package cookie

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Check judges findings about Secure, HttpOnly and SameSite.
var Check = check.Check{Ran: judge}

// flag is an attribute, and its place among the values of the event "cookie".
type flag struct {
	name  string
	cwe   schemas.CWE
	index int
}

var flags = []flag{{"Secure", 614, 2}, {"HttpOnly", 1004, 3}, {"SameSite", 1275, 4}}

func judge(s check.Subject, run *flow.Run) (rulings []check.Ruling) {
	// A cookie that is built or changed at the place is known later by its object or, once copied, by its name.
	built := false
	seen := map[value.ID]bool{}
	for _, e := range run.Events {
		if _, ok := e.Node.(ir.Expr); ok && s.Place.Covers(e.At) {
			seen[e.Values[0].ID] = true
			built = built || strings.HasSuffix(e.Values[0].Type, ".Cookie")
		}
		if e.Kind != "cookie" {
			continue
		}
		same := reported(s, e) || len(e.Given) > objectIndex && seen[e.Given[objectIndex].ID]
		if same || built && seen[e.Values[0].ID] {
			rulings, built = append(rulings, rule(s, e)...), built && !same
		}
	}
	return rulings
}

// objectIndex is the place of the cookie's object among the event's values, if the library has one.
const objectIndex = 5

func reported(s check.Subject, e flow.Event) bool {
	for stack := e.Stack; stack != nil; stack = stack.Caller {
		if s.Place.Covers(stack.From) {
			return true
		}
	}
	return s.Place.Covers(e.At)
}

// claimed lists the flags that a finding is about. A scanner's rule may cover them all under one CWE.
func claimed(f schemas.Finding) []flag {
	for _, one := range flags {
		if f.CWE == one.cwe && (f.Rule == "" || strings.Contains(strings.ToLower(f.Rule), strings.ToLower(one.name))) {
			return []flag{one}
		}
	}
	return flags
}

func rule(s check.Subject, e flow.Event) (rulings []check.Ruling) {
	name, _ := e.Values[0].AsText()
	subject := strings.TrimSpace("the cookie " + name)
	for _, f := range claimed(s.Finding) {
		r := check.Ruling{At: e.At, Stack: e.Stack}
		setting := e.Values[f.index]
		// To turn Secure off in so many words is a choice to send the cookie in the clear, whatever it holds today.
		refused := f.name == "Secure" && setting.ID == value.False.ID
		switch state := f.state(setting); {
		case state == on:
			r.Outcome, r.Why = schemas.Stopped, fmt.Sprintf("%s is sent with %s", subject, f.name)
		case e.Values[1].ID == value.OfText("").ID:
			r.Outcome, r.Why = schemas.Stopped, subject+" is sent empty"
		case name != "" && !refused && !check.CredentialName.MatchString(name) && isPreference(s, e):
			r.Outcome, r.Why = schemas.Stopped, subject+" holds only one of the program's own constants, which the sender chose"
		case state == off:
			r.Outcome, r.Why = schemas.Open, fmt.Sprintf("%s is sent without %s", subject, f.name)
			if !check.CredentialName.MatchString(name) && !isGenerated(e.Values[1]) {
				r.Cause = schemas.CauseHardeningGap
			}
		default:
			r.Outcome, r.Why = schemas.Uncertain, fmt.Sprintf("whether %s has %s is decided when the program runs", subject, f.name)
			r.Questions = []check.Question{{Claim: fmt.Sprintf("%s is sent without %s in production", subject, f.name), LookAt: []ir.Site{cmp.Or(setting.At, e.At)}}}
		}
		rulings = append(rulings, r)
	}
	return rulings
}

type state int

const (
	varies state = iota
	on
	off
)

func (f flag) state(v *value.Value) state {
	if v.Kind != value.Constant {
		return varies
	}
	if mode := strings.ToLower(v.Const.Text); !v.Const.Truth() || f.name == "SameSite" && (strings.Contains(mode, "none") || strings.Contains(mode, "default")) {
		return off
	}
	return on
}

func isGenerated(v *value.Value) bool {
	return value.NewSearch(func(v *value.Value) bool { return v.Kind == value.Input && v.Source.Origin == value.Generated }).In(v)
}

// isPreference reports whether a cookie's value is a parameter of the request that is held to a few constants.
func isPreference(s check.Subject, e flow.Event) bool {
	v := e.Values[1]
	isRequest := func(v *value.Value) bool { return v.Kind == value.Input && v.Source.Origin == value.Request }
	foreign := value.NewSearch(func(v *value.Value) bool {
		return v.Kind == value.Stored || v.Kind == value.Unknown || v.Kind == value.Input && !isRequest(v)
	})
	if foreign.In(v) || !value.NewSearch(isRequest).In(v) {
		return false
	}
	return !slices.ContainsFunc(prove.Check(s.Analysis.Goal("data", v, e.When)), func(f prove.Flow) bool { return f.Outcome != schemas.Stopped })
}
