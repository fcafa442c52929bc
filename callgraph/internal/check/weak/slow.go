package weak

import (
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
}

func slowHashOf(called []string) *slowHash {
	for i, h := range known().SlowHashes {
		if h.Calls.hasAll(called) {
			return &known().SlowHashes[i]
		}
	}
	return nil
}

// slowHashes rules on the password hashes at the place. The work factor may
// come with a salt that was made earlier, so the calls before it count too.
func (j judge) slowHashes() (rulings []check.Ruling) {
	if j.Finding.CWE != 0 && !slices.Contains(hashWeaknesses, j.Finding.CWE) {
		return nil
	}
	var earlier []check.Ruling
	for i, e := range j.run.Events {
		call, ok := e.Node.(*ir.Call)
		if !ok || j.run.Calls[e.At] == nil || j.run.Calls[e.At].Funcs != nil {
			continue
		}
		called := slices.Concat(j.run.Calls[e.At].Modelled, j.run.Calls[e.At].Unknown)
		if h := slowHashOf(called); h != nil {
			if earlier = append(earlier, j.work(e, called[0], h.Cost, j.factor(h.Cost, call, i))); j.reported(e) {
				rulings, earlier = append(rulings, earlier...), nil
			}
		}
	}
	return rulings
}

// hashWeaknesses are those that the choice of a slow hash answers. Others, such as a fixed salt, are not about its speed.
var hashWeaknesses = []schemas.CWE{326, 327, 328, slowHashNeeded}

// factor is the work factor that a call gives, or nil if it leaves it to the library.
func (j judge) factor(c *cost, call *ir.Call, i int) *value.Value {
	for position, arg := range call.Args {
		switch {
		case c == nil:
		case arg.Spread != ir.NoSpread:
			return j.run.Events[i].Values[0] // stands for a factor that cannot be read
		case arg.Name == "" && position == c.Position, arg.Name != "" && arg.Name == c.Keyword:
			return j.run.ValueOf(arg.Value, i)
		}
	}
	return nil
}

func (j judge) work(e flow.Event, name string, c *cost, factor *value.Value) check.Ruling {
	if factor != nil && !j.isSalt(factor) {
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

// isSalt reports whether an earlier call of a slow hash's library made v, and so chose the factor.
func (j judge) isSalt(v *value.Value) bool {
	return v.Sort != value.Int && slices.ContainsFunc(j.run.Events, func(e flow.Event) bool {
		_, isCall := e.Node.(*ir.Call)
		return isCall && e.Values[0].ID == v.ID && j.run.Calls[e.At] != nil && slowHashOf(j.run.Calls[e.At].Modelled) != nil
	})
}
