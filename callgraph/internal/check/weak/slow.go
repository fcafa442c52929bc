package weak

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// slowHash is a family of functions that are made for passwords.
type slowHash struct {
	Calls names
	Cost  *cost
}

// cost says where a slow hash is given its work factor, and how large that must be.
type cost struct {
	Position     int
	Keyword      string
	Weak, Enough int64
	Optional     bool
}

func slowHashOf(called []string) *slowHash {
	for i, h := range known().SlowHashes {
		if h.Calls.hasAll(called) {
			return &known().SlowHashes[i]
		}
	}
	return nil
}

// slowHashes rules on the password hashes at the place.
func (j judge) slowHashes() (rulings []check.Ruling) {
	if j.Finding.CWE != 0 && !slices.Contains(hashWeaknesses, j.Finding.CWE) {
		return nil
	}
	for i, e := range j.run.Events {
		if _, called := j.libraryCall(e); slowHashOf(called) != nil && j.reported(e) {
			rulings = append(rulings, j.work(i))
		}
	}
	return rulings
}

// hashWeaknesses are those that the choice of a slow hash answers. Others, such as a fixed salt, are not about its speed.
var hashWeaknesses = []schemas.CWE{326, 327, 328, 916}

// factor is the work factor that a call gives, or nil if it leaves it to the library.
func (j judge) factor(c *cost, call *ir.Call, i int) *value.Value {
	if c == nil {
		return nil
	}
	unread := &value.Value{Kind: value.Unknown}
	for position, arg := range call.Args {
		switch {
		case arg.Spread != ir.NoSpread:
			return unread
		case arg.Name == "" && position == c.Position, arg.Name != "" && arg.Name == c.Keyword:
			return cmp.Or(j.run.ValueOf(arg.Value, i), unread)
		}
	}
	if c.Optional {
		return nil
	}
	return unread
}

// work rules on the call of a slow hash at an index.
func (j judge) work(i int) check.Ruling {
	e := j.run.Events[i]
	call, called := j.libraryCall(e)
	name, c := called[0], slowHashOf(called).Cost
	if factor := j.factor(c, call, i); factor != nil {
		if salting := j.salting(factor, i); salting >= 0 {
			return j.work(salting)
		}
		factors, settled := constants(factor)
		for _, f := range factors {
			if f.Sort == value.Int && f.Int < c.Weak {
				return gap(e, "the work factor of %s is %d, and should be at least %d", name, f.Int, c.Enough)
			}
			settled = settled && f.Sort == value.Int && f.Int >= c.Enough
		}
		if !settled {
			return ask(e, "the work factor at %s is too small for a password", where(e.At))
		}
	}
	return stopped(e, "%s belongs to a slow hash that is made for passwords", name)
}

// salting finds the call, before an index, that made v as a salt and so chose the factor. It gives -1 if there is none.
func (j judge) salting(v *value.Value, before int) int {
	return slices.IndexFunc(j.run.Events[:before], func(e flow.Event) bool {
		_, called := j.libraryCall(e)
		return slowHashOf(called) != nil && e.Values[0].ID == v.ID
	})
}

// libraryCall names what a step calls, if it is a call of nothing but libraries.
func (j judge) libraryCall(e flow.Event) (*ir.Call, []string) {
	call, ok := e.Node.(*ir.Call)
	if !ok {
		return nil, nil
	}
	if seen := j.run.Calls[e.At]; seen != nil && seen.Funcs == nil {
		return call, slices.Concat(seen.Modelled, seen.Unknown)
	}
	return nil, nil
}
