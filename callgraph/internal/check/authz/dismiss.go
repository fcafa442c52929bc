package authz

import (
	"cmp"
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/schemas"
)

func (op operation) rule(cwe schemas.CWE) check.Ruling {
	if r, ok := op.dismiss(cwe); ok {
		return r
	}
	doubt, inDoubt := op.doubt()
	if r, ok := op.confirm(); ok && !inDoubt {
		return r
	}
	what := "data or an action"
	if op.table != "" {
		what = "rows of " + op.table
	}
	claim := fmt.Sprintf("a caller of %s can reach %s here that the caller is not meant to", op.run.Entry.Path, what)
	switch guard := strongest(op.passed); {
	case inDoubt:
		return op.ask("it is not known whom "+cmp.Or(doubt.Name, "a check on the way")+" keeps out", claim)
	case guard.Kind == public:
		return op.ask("the route is declared public", claim)
	case guard.Kind > login, len(op.owners) > 0:
		return op.ask("the caller is checked, but it is not known that this suffices", claim)
	case guard.Kind == login:
		return op.ask("any authenticated caller gets here", claim)
	}
	return op.ask("nothing on the way checks who is calling", claim)
}

func (op operation) dismiss(cwe schemas.CWE) (check.Ruling, bool) {
	guard := strongest(op.passed)
	// A role is enough unless the routes beside this one ask for more.
	_, _, scoped := op.peer(func(u tableUse) bool { return u.owners != nil && u.guard.Kind == role && u.guard.Name == guard.Name })
	_, _, higher := op.peer(func(u tableUse) bool { return u.guard.Kind >= role && u.guard.Name != guard.Name && op.isAtLeast(u) })
	_, needsRole := op.administrativePeer()
	switch {
	case guard.Kind == key:
		return op.stop("only a request that holds the operator's secret gets here", guard), true
	case cwe == missingAuthentication && guard.Kind >= login:
		return op.stop("only an authenticated caller gets here", guard), true
	case guard.isAdmin() && !scoped, guard.Kind == role && cwe != userControlledKey && !scoped && !higher && !op.lacksAdmin():
		return op.stop(fmt.Sprintf("only a caller with the role %q gets here", guard.Name), guard), true
	}
	if g, ok := op.ownership(); ok && (!needsRole || guard.Kind == role) && !op.isPartial(g) && !op.setsRole() {
		return op.stop(fmt.Sprintf("only a record whose %s is the caller's is used", cmp.Or(g.Name, "owner")), g), true
	}
	return check.Ruling{}, false
}

// setsRole reports whether a write lists a role among its fields, which owning the row does not justify.
func (op operation) setsRole() bool {
	if op.action != writes && op.action != creates {
		return false
	}
	names, _ := op.listedFields(op.access)
	return slices.ContainsFunc(names, roleWords.MatchString)
}

// lacksAdmin reports whether a path of the administrators' asks for a lesser role than those beside it.
func (op operation) lacksAdmin() bool {
	return isAdministrative(op.run.Entry.Path) && slices.ContainsFunc(op.siblings, func(r *Route) bool { return r.Guard.isAdmin() })
}

// ownership finds what ties the rows to the caller: a predicate, a check before the
// operation or, if it only reads, one before all that is done with the record.
func (op operation) ownership() (Guard, bool) {
	if len(op.owners) > 0 {
		return Guard{Kind: owner, Name: op.owners[0].column, At: op.At, record: op.access}, true
	}
	if g, ok := op.tie(op.access, op.passed); ok || op.action != reads || len(op.keys) == 0 {
		return g, ok
	}
	g, tested := op.ownerTest(op.access)
	if !tested || len(op.unguardedUses()) > 0 {
		return Guard{}, false
	}
	// A read that serves only to decide is as safe as the change that it leads to.
	isChecked := func(a *access) bool { _, ok := op.tie(a, op.guards(a.When, a.index)); return ok && a.index > op.index }
	return g, len(op.uses(op.access)) > 0 || slices.ContainsFunc(op.accesses, isChecked)
}

// tie finds the guard, if any, that shows some key of an access to be the caller's.
func (r *reader) tie(a *access, guards []Guard) (Guard, bool) {
	for _, p := range a.keys {
		if p.column == "" {
			continue
		}
		from := r.recordOf(p.value)
		if from != nil && from != a && len(from.owners) > 0 {
			return Guard{Kind: owner, Name: from.owners[0].column, At: from.At, record: from}, true
		}
		isKey := func(q predicate) bool { return q.column != "" && core(q.value).ID == core(p.value).ID }
		for _, g := range guards {
			switch {
			case g.Kind != owner:
			case g.record == nil && isKey(predicate{p.column, g.subject}):
				g.Name, g.record = p.column, a
				return g, true
			case g.record == nil:
			case sameRows(g.record, from), slices.ContainsFunc(g.record.keys, isKey) && mayName(g.record, a, p):
				return g, true
			}
		}
	}
	return Guard{}, false
}

// mayName reports whether the key of a checked record means the same thing in another access: the ids of two tables do not.
func mayName(checked, a *access, p predicate) bool {
	isOwnID := func(q predicate) bool {
		return core(q.value).ID == core(p.value).ID && (checked.inMemory || primaryKey.MatchString(q.column))
	}
	return checked.table == a.table || !slices.ContainsFunc(checked.keys, isOwnID) || !a.inMemory && !primaryKey.MatchString(p.column)
}

// unguardedUses returns the guards at each use of the record that a stranger may get to.
func (op operation) unguardedUses() (found [][]Guard) {
	for _, i := range op.uses(op.access) {
		guards := op.guards(op.run.Events[i].When, i)
		if _, ok := op.tie(op.access, guards); !ok && !strongest(guards).isAdmin() {
			found = append(found, guards)
		}
	}
	return found
}

// isPartial reports whether the routes beside this one tie the table to the caller by more: by the
// user as well as the tenant, or by an owner where this compares the record's own id.
func (op operation) isPartial(g Guard) bool {
	own := []string{g.Name}
	for _, p := range op.owners {
		own = append(own, p.column)
	}
	_, _, ok := op.peer(func(u tableUse) bool {
		more := slices.ContainsFunc(u.owners, func(column string) bool { return !slices.Contains(own, column) })
		return more && sameRows(g.record, op.access) && (primaryKey.MatchString(g.Name) || slices.Contains(u.owners, g.Name) && op.isAtLeast(u))
	})
	return ok
}
