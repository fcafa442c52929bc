package authz

import (
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
)

// isSelfDeclared reports whether some request can put what it likes under the session key that a value
// is read from, or a row of its choice. A login does so too, but only after it has checked a secret.
func isSelfDeclared(a *program.Analysis, v *value.Value) bool {
	if v.Kind != value.Stored || !isSessionKey(v.Name) {
		return false
	}
	type verdicts map[string]bool
	known := program.Derived(a, func() verdicts { return verdicts{} })
	if _, ok := known[v.Name]; !ok {
		r := newReader(a, &flow.Run{}, nil)
		writes, _ := a.Goal("data", v, value.Condition{}).World.Writers(v.Name)
		known[v.Name] = slices.ContainsFunc(writes, func(w value.Alternative) bool {
			chosen := r.sources(w.Value)&^stored == request && !namingSecret().In(w.Value) || r.sources(w.Value).isChosen()
			return chosen && !slices.ContainsFunc(literals(w.When), func(l *value.Literal) bool { return vouchesFor(a, l, w.Value) })
		})
	}
	return known[v.Name]
}

func namingSecret() *value.Search {
	return value.NewSearch(func(v *value.Value) bool {
		return (v.Kind == value.Input || v.Name == "member") && check.CredentialName.MatchString(label(v))
	})
}

// vouchesFor reports whether a literal checks a password, or ties a value to who is already signed in.
func vouchesFor(a *program.Analysis, l *value.Literal, written *value.Value) bool {
	kept := value.NewSearch(func(v *value.Value) bool {
		return v.Kind == value.Stored || v.Kind == value.Input && v.Source.Origin == value.Operator
	})
	caller := value.NewSearch(func(v *value.Value) bool { return v.Kind == value.Stored && isSessionKey(v.Name) })
	if namingSecret().In(l.Test) && (kept.In(l.Test) || l.Test.Name == "eq" && l.Holds) || caller.In(l.Test) && holding(core(written)).In(l.Test) {
		return true
	}
	return slices.ContainsFunc(a.Runs, func(run *flow.Run) bool {
		return slices.ContainsFunc(run.Events, func(e flow.Event) bool { return e.Kind == "verify_password" && within(e.Stack, l.At.Func) })
	})
}
