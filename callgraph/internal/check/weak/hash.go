package weak

import (
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// passwordWeaknesses claim that a password is hashed without a salt, with a predictable one, or too quickly.
var passwordWeaknesses = []schemas.CWE{759, 760, 916}

// hashes rules on the digests that are begun, fed or finished at the place.
func (j judge) hashes() (rulings []check.Ruling) {
	finished := map[ir.Site]bool{}
	begun := map[value.ID]bool{}
	for _, i := range j.events("hash_begin", "hash") {
		e := j.run.Events[i]
		if e.Kind == "hash_begin" {
			begun[e.Values[1].ID] = j.reported(e)
			continue
		}
		origin := value.NewSearch(func(v *value.Value) bool { return begun[v.ID] || v.Kind == value.Input && j.Place.Covers(v.At) }).Find(e.Values[3])
		if origin != nil {
			finished[origin.At] = true
		}
		if origin != nil || j.reported(e) || j.feeds(i) {
			finished[e.Values[3].At] = true
			rulings = append(rulings, j.digest(i))
		}
	}
	for _, i := range j.events("hash_begin") {
		if e := j.run.Events[i]; j.reported(e) && !finished[e.At] {
			rulings = append(rulings, j.unfinished(e))
		}
	}
	return rulings
}

// feeds reports whether the place calls a method of the variable that the digest at an index is then taken from.
func (j judge) feeds(digest int) bool {
	var fed []*ir.Var
	for _, e := range j.run.Events {
		call, ok := e.Node.(*ir.Call)
		if !ok || e.Stack != j.run.Events[digest].Stack {
			continue
		}
		if hasher, ok := receiver(call).(*ir.Local); ok && j.Place.Covers(e.At) {
			fed = append(fed, hasher.Var)
		} else if ok && e.At == j.run.Events[digest].At {
			return slices.Contains(fed, hasher.Var)
		}
	}
	return false
}

type strength int

const (
	unsettled strength = iota
	broken
	sound
	keyed
)

// hashStrength gives the weakest algorithm that v may name.
func (j judge) hashStrength(v *value.Value) (name string, s strength) {
	names, all := j.algorithms(v)
	hashes := known().Hashes
	if i := slices.IndexFunc(names, hashes.Weak.MatchString); i >= 0 {
		return names[i], broken
	}
	switch {
	case all && matchAll(hashes.Keyed, names):
		return names[0], keyed
	case all && matchAll(hashes.Strong, names):
		return names[0], sound
	}
	return "a fast hash", unsettled
}

func (j judge) unfinished(e flow.Event) check.Ruling {
	switch name, s := j.hashStrength(e.Values[0]); s {
	case broken:
		return gap(e, "%s is broken, and what its digest is used for is not seen", name)
	case keyed:
		return stopped(e, "the hash is an HMAC, which no known collision weakens")
	case sound:
		return ask(e, "the %s hash made at %s is given a password", name, where(e.At))
	}
	return askAlgorithm(e)
}

func (j judge) digest(i int) check.Ruling {
	e := j.run.Events[i]
	data := e.Values[1]
	name, s := j.hashStrength(e.Values[0])
	password := j.password(i)
	if password != nil && s != keyed {
		return j.hashedPassword(i, name, password)
	}
	switch {
	case s == unsettled:
		return askAlgorithm(e)
	case s == broken:
		return j.brokenDigest(i, name)
	case slices.Contains(passwordWeaknesses, j.Finding.CWE) && data.May(value.HasData) || s == sound && j.mayBeGivenPassword(e):
		return ask(e, "what is hashed at %s holds a password", where(e.At))
	case s == keyed && password != nil:
		return ask(e, "the HMAC at %s is the stored form of a password", where(e.At))
	case s == keyed:
		return stopped(e, "the hash is an HMAC, which no known collision weakens")
	}
	return stopped(e, "the algorithm is %s, which is not broken, and no password is seen to reach it", name)
}

func (j judge) hashedPassword(i int, name string, password *check.Mark) check.Ruling {
	e := j.run.Events[i]
	t := j.follow(i, e.Values[2])
	if t.only(stretched) {
		return t.cited(stopped(e, "the digest of the password only goes on to a slow hash"))
	}
	r := open(e, "one round of %s is applied to a password, which lets whoever reads the digest guess it quickly, salted or not", name)
	if r.Source = password; hasOrigin(e.Values[1], value.Request) {
		r.Origin = schemas.OriginRequest
	}
	return t.cited(r)
}

func (j judge) brokenDigest(i int, name string) check.Ruling {
	e := j.run.Events[i]
	t := j.follow(i, e.Values[2])
	// A key that is only read may be looked up in a list of what is trusted, and one that is only written may be a token.
	cache := t.has(memoKey) || t.has(readKey) == t.has(writtenKey)
	if cache && t.only(readKey, writtenKey, memoKey, selects, versionTag, logged, timed) {
		return t.cited(stopped(e, "the %s digest %s, and no password is seen to reach it", name, t.summary()))
	}
	if use := j.credential(t); use != nil {
		return t.cited(open(e, "%s is broken, and its digest %s", name, use), *use)
	}
	return t.cited(gap(e, "%s is broken, and its digest is not shown to be harmless: %s", name, t.doubt()))
}

// password finds a password among what the digest at an index is made from.
func (j judge) password(i int) *check.Mark {
	variables := map[value.ID]string{}
	for _, e := range j.run.Events[:i] {
		if name := variableName(e.Node); name != "" && e.Values[0].May(value.HasData) && check.PasswordName.MatchString(name) {
			variables[e.Values[0].ID] = name
		}
	}
	return passwordIn(j.run.Events[i].Values[1], variables)
}

func passwordIn(data *value.Value, variables map[value.ID]string) (found *check.Mark) {
	value.NewSearch(func(v *value.Value) bool {
		name := variables[v.ID]
		switch {
		case name != "":
		case v.Kind == value.Input && v.Source.Origin == value.Request:
			name = v.Source.Name
		case v.Kind == value.Derived && v.Name == "member":
			name, _ = v.Args[1].AsText()
		}
		if check.PasswordName.MatchString(name) {
			found = &check.Mark{At: v.At, Name: name}
		}
		return found != nil
	}).Find(data)
	return found
}

// mayBeGivenPassword reports whether a function that runs alone hashes a parameter that its callers do not vouch for.
func (j judge) mayBeGivenPassword(e flow.Event) bool {
	if !hasOrigin(e.Values[1], value.Caller) {
		return false
	}
	called := false
	for _, run := range j.Analysis.Visiting(e.At.Func) {
		for _, other := range run.Events {
			if other.Kind == "hash" && other.At == e.At {
				if passwordIn(other.Values[1], nil) != nil {
					return true
				}
				called = called || !hasOrigin(other.Values[1], value.Caller)
			}
		}
	}
	return !called
}
