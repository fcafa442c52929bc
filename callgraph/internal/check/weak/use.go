package weak

import (
	"cmp"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// role is what a program does with a value. It completes "the value ...".
type role string

const (
	timed      role = "sets a length of time"
	logged     role = "is written to a log"
	branches   role = "chooses between two branches"
	selects    role = "selects one of the program's own elements"
	versionTag role = "is an entity tag"
	readKey    role = "is the key of an entry that is read"
	writtenKey role = "is the key of an entry that is written"
	memoKey    role = "names an entry that is made on first use"
	stretched  role = "goes to a slow hash"

	compared role = "is compared with other data"
	kept     role = "is kept in a variable or field that outlives the call"
	returned role = "is returned to code that is not followed"
	handed   role = "is handed to a library"
	unseen   role = "is used in a way that is not followed"
)

// use is a role, at a place.
type use struct {
	role role
	at   ir.Site
}

func (u use) String() string { return string(u.role) + " at " + where(u.at) }

func (t *trail) has(r role) bool {
	return slices.ContainsFunc(t.uses, func(u use) bool { return u.role == r })
}

// only reports whether the value is seen to be used, and in no other roles.
func (t *trail) only(roles ...role) bool {
	return t.uses != nil && !slices.ContainsFunc(t.uses, func(u use) bool { return !slices.Contains(roles, u.role) })
}

// summary lists the value's roles.
func (t *trail) summary() string {
	var roles []string
	for _, u := range t.uses {
		if !slices.Contains(roles, string(u.role)) {
			roles = append(roles, string(u.role))
		}
	}
	return "only " + strings.Join(roles, " and ")
}

// doubt says why the value is not known to be harmless.
func (t *trail) doubt() string {
	if t.uses == nil {
		return "no use of it is seen"
	}
	i := slices.IndexFunc(t.uses, func(u use) bool { return slices.Contains([]role{compared, kept, returned, handed, unseen}, u.role) })
	return "it " + t.uses[max(i, 0)].String()
}

// maxCited bounds the uses that a ruling shows.
const maxCited = 4

// cited adds the places where the value is used to a ruling.
func (t *trail) cited(r check.Ruling, first ...use) check.Ruling {
	for _, u := range slices.Concat(first, t.uses) {
		if len(r.Uses) < maxCited && !slices.Contains(r.Uses, u.at) {
			r.Uses = append(r.Uses, u.at)
		}
	}
	return r
}

// credential finds a sign that the value must be unguessable, or nil.
func (j judge) credential(t *trail) *use {
	var named *use
	for _, e := range j.run.Events[t.start:] {
		if e.Kind == "cookie" && t.carries(e.Values[1]) {
			return &use{"is sent as a cookie", e.At}
		}
		if name := variableName(e.Node); named == nil && name != "" && check.CredentialName.MatchString(name) && t.carries(e.Values[0]) {
			named = &use{role("is used as " + name), e.At}
		}
	}
	return cmp.Or(t.presented, named)
}

// variableName is the name of the variable or field that a step reads, if it is one.
func variableName(node ir.Node) string {
	switch n := node.(type) {
	case *ir.Local:
		return n.Var.Name
	case *ir.Field:
		return n.Name
	}
	return ""
}

// receiver is x in x.f(), or nil.
func receiver(call *ir.Call) ir.Expr {
	if method, ok := call.Fn.(*ir.Field); ok {
		return method.X
	}
	return nil
}

// isVersionTag reports whether a value names, or is read from, a header that holds an entity tag.
func isVersionTag(v *value.Value) bool {
	return v != nil && value.NewSearch(func(v *value.Value) bool {
		name, _ := v.AsText()
		if v.Kind == value.Input {
			name = v.Source.Name
		}
		return strings.EqualFold(name, "etag") || strings.EqualFold(name, "if-none-match")
	}).In(v)
}
