package authz

import (
	"fmt"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/value"
)

// confirm looks for what shows that a guard is meant to be here: one that fails, or a sibling that has it.
func (op operation) confirm() (check.Ruling, bool) {
	guard, route := strongest(op.passed), op.run.Entry.Path
	if g, ok := first(op.passed, ineffective); ok && guard.Kind < owner {
		r := op.open("ineffective-guard", g.Name, g.At)
		r.GrantsRole = g.subject != nil
		return r, true
	}
	if peer, ok := op.administrativePeer(); ok && guard.Kind < role {
		return op.open("missing-role-gate", fmt.Sprintf("%s asks for no role, although %s does", route, peer), peer.Guard.At), true
	}
	if _, owned := op.ownership(); owned || guard.Kind == public || op.action == "" {
		return check.Ruling{}, false
	}
	if g, ok := op.ownerTest(op.access); ok && op.action == reads && len(op.unguardedUses()) > 0 {
		return op.open("ineffective-guard", "the record is compared with the caller, but is also used where that has not held", g.At), true
	}
	rule := "unscoped-read"
	if op.action != reads {
		rule = "unscoped-write"
	}
	if peer, at, ok := op.scopedPeer(); ok {
		return op.open(rule, fmt.Sprintf("the request chooses the row of %s, and nothing ties it to the caller as in %s", op.table, peer), at.At), true
	}
	// Anyone may sign up, log in or leave a comment, so only a change to what exists is compared.
	if !op.changes() || !op.isKeyedByURL() && guard.Kind < login && op.action != deletes {
		return op.confirmOpenRead()
	}
	_, _, asWeak := op.peer(func(u tableUse) bool {
		return u.action != reads && u.action != creates && u.guard.Kind == login && u.owners == nil
	})
	if peer, use, ok := op.peer(func(u tableUse) bool { return u.action != reads && u.guard.Kind >= role }); ok && guard.Kind < role && !asWeak && len(op.keys) > 0 {
		return op.open("missing-role-gate", fmt.Sprintf("%s changes %s with no role, although %s asks for one", route, op.table, peer), use.guard.At), true
	}
	if peer, use, ok := op.peer(func(u tableUse) bool { return u.guard.Kind >= login }); ok && guard.Kind < login {
		return op.open(rule, fmt.Sprintf("anyone can change %s, which %s guards", op.table, peer), use.guard.At), true
	}
	return check.Ruling{}, false
}

// confirmOpenRead finds a read that is weaker than every other read of its table.
func (op operation) confirmOpenRead() (check.Ruling, bool) {
	level := login
	if strongest(op.passed).Kind >= login {
		level = role
	}
	peer, use, guarded := op.peer(func(u tableUse) bool { return u.action == reads && u.guard.Kind >= level && u.guard.Kind != owner })
	_, _, alsoOpen := op.peer(func(u tableUse) bool { return u.action == reads && u.guard.Kind < level })
	if op.action != reads || !guarded || alsoOpen || strongest(op.passed).Kind > login || !op.isKeyedByURL() || sharedSegments(peer.Run.Entry.Path, op.run.Entry.Path) == 0 {
		return check.Ruling{}, false
	}
	return op.open("missing-role-gate", fmt.Sprintf("every other read of %s asks more of the caller, as %s does", op.table, peer), use.guard.At), true
}

// scopedPeer finds a sibling that shows the rows to have owners.
func (op operation) scopedPeer() (*Route, Guard, bool) {
	loggedIn := strongest(op.passed).Kind >= login
	isSecret := func(p predicate) bool { return secretColumn.MatchString(p.column) }
	if len(op.keys) == 0 || op.action == creates || !loggedIn && !op.isKeyedByURL() || slices.ContainsFunc(op.keys, isSecret) {
		return nil, Guard{}, false
	}
	// What only its owner may change may yet be for all to read.
	if peer, use, ok := op.peer(func(u tableUse) bool { return u.owners != nil && (op.changes() || u.action == reads) }); ok {
		return peer, use.guard, op.changes() || !peer.changes(op.table) || loggedIn && !op.isReadOpenly()
	}
	// With no word on this table, the routes beside it speak for it if each is scoped.
	i := slices.IndexFunc(op.siblings, func(r *Route) bool { return r.Guard.Kind == owner && (op.changes() || !r.changes("")) })
	_, _, known := op.peer(func(tableUse) bool { return true })
	if i < 0 || known || !op.isKeyedByURL() || slices.ContainsFunc(op.siblings, func(r *Route) bool { return r.Guard.Kind == public }) {
		return nil, Guard{}, false
	}
	return op.siblings[i], op.siblings[i].Guard, true
}

func (op operation) isReadOpenly() bool {
	_, _, ok := op.peer(func(u tableUse) bool { return u.action == reads && u.guard.Kind <= public })
	return ok
}

// changes reports whether the route changes a table, or with "" any.
func (r *Route) changes(table string) bool {
	return slices.ContainsFunc(r.tables, func(u tableUse) bool { return u.action != reads && (table == "" || u.table == table) })
}

// peer finds a sibling's use of the same table. Routes that only read it come first.
func (op operation) peer(matches func(tableUse) bool) (found *Route, use tableUse, ok bool) {
	for _, route := range op.siblings {
		uses := route.on(op.table)
		if i := slices.IndexFunc(uses, matches); i >= 0 && (!ok || found.changes(op.table) && !route.changes(op.table)) {
			found, use, ok = route, uses[i], true
		}
	}
	return found, use, ok
}

// isAtLeast reports whether the operation does as much as another use of its table.
func (op operation) isAtLeast(u tableUse) bool { return op.changes() || u.action == op.action }

// administrativePeer finds a sibling that asks for a role, if the route's path says that it is the administrators'.
func (op operation) administrativePeer() (*Route, bool) {
	i := slices.IndexFunc(op.siblings, func(r *Route) bool { return r.Guard.Kind >= role })
	if i < 0 || !isAdministrative(op.run.Entry.Path) || op.signsIn() {
		return nil, false
	}
	return op.siblings[i], true
}

// signsIn reports whether the route is one that must be open for anybody to get a role.
func (op operation) signsIn() bool { return signInWords.MatchString(op.run.Entry.Path) }

// isKeyedByURL tells the lookup of a record from that of a login form.
func (op operation) isKeyedByURL() bool {
	inURL := value.NewSearch(func(v *value.Value) bool {
		return v.Kind == value.Input && (v.Source.Channel == "path" || v.Source.Channel == "query")
	})
	return slices.ContainsFunc(op.keys, func(p predicate) bool { return inURL.In(p.value) })
}

// doubt returns something on the way that may be the missing check.
func (op operation) doubt() (Guard, bool) {
	guards := slices.Concat(op.passed, op.hidden())
	if op.murky {
		return Guard{Name: "the query's filter"}, true
	}
	if n := len(op.requires); n > 0 && op.requires[n-1] > op.index && !op.changes() {
		return required(op.run.Events[op.requires[n-1]]), true
	}
	if op.action == reads && len(op.keys) > 0 {
		// One use that is plainly unguarded is enough.
		uses := op.unguardedUses()
		if len(uses) > 0 && !slices.ContainsFunc(uses, func(at []Guard) bool { return !slices.ContainsFunc(at, op.mayDecide) }) {
			guards = append(guards, uses[0]...)
		} else if len(uses) == 0 {
			guards = append(guards, op.laterGuards()...)
		}
	} else if !op.changes() {
		guards = append(guards, op.laterGuards()...)
	}
	if i := slices.IndexFunc(guards, op.mayDecide); i >= 0 {
		return guards[i], true
	}
	return Guard{}, false
}

// laterGuards returns what is tested after the operation.
func (op operation) laterGuards() (found []Guard) {
	seen := map[*value.Literal]bool{}
	for _, e := range op.run.Events[op.index:] {
		for id, l := range e.When.All() {
			if !seen[l] && op.When.Get(id) == nil {
				seen[l] = true
				for _, g := range op.all([]*value.Literal{l}) {
					if g.subject == nil || op.sources(g.subject).has(principal|credential) || op.concerns(g.subject) {
						g.Kind = min(g.Kind, unread)
						found = append(found, g)
					}
				}
			}
		}
	}
	return found
}

// mayDecide reports whether a guard that did not dismiss the finding might, if it were understood.
func (op operation) mayDecide(g Guard) bool {
	switch {
	case g.Kind == role:
		return len(op.keys) == 0 || !op.isScopedBeside(g)
	case g.Kind == owner && g.record == nil:
		return len(op.keys) == 0 || op.isBoundTo(g.subject)
	case g.Kind == owner:
		return op.sharesKey(g.record) || g.record.table != op.table && len(op.keys) == 0
	case g.Kind != unread:
		return false
	case g.record != nil && g.record.table == op.table && len(op.keys) > 0 && !op.sharesKey(g.record) && !op.isChosenBy(g.record):
		return false // it is about another row
	case g.record != nil && !g.record.authenticates:
		// An owner's name that the request supplies proves nothing.
		_, _, isOwner := op.peer(func(u tableUse) bool { return slices.Contains(u.owners, g.Name) })
		return !isOwner || len(g.record.owners) > 0 || g.subject != nil
	case g.subject != nil && op.concerns(g.subject), slices.Contains(op.run.Entry.Unmodelled, g.Name):
		return true
	}
	// What a sibling passes too, before a stronger check of its own, is not that check.
	return !op.isScopedBeside(g)
}

func (op operation) isScopedBeside(g Guard) bool {
	return slices.ContainsFunc(op.siblings, func(r *Route) bool {
		same := func(h Guard) bool { return h.Kind == g.Kind && h.At == g.At && h.Name == g.Name }
		_, scoped := first(r.passed, owner)
		return slices.ContainsFunc(r.passed, same) && (scoped || g.Kind < role && r.Guard.Kind >= role)
	})
}

func (op operation) sharesKey(other *access) bool {
	return slices.ContainsFunc(other.keys, func(p predicate) bool { return op.concerns(p.value) })
}

// isBoundTo reports whether a value chooses some row, or is tested together with the operation's.
func (op operation) isBoundTo(v *value.Value) bool {
	holds := holding(core(v)).In
	chooses := func(a *access) bool {
		return slices.ContainsFunc(a.keys, func(p predicate) bool { return holds(p.value) })
	}
	return slices.ContainsFunc(op.accesses, chooses) || slices.ContainsFunc(op.tests(), func(test *value.Value) bool { return holds(test) && op.concerns(test) })
}

// tests returns all that the run tests.
func (r *reader) tests() (found []*value.Value) {
	seen := map[value.ID]bool{}
	for _, e := range r.run.Events {
		for _, l := range e.When.All() {
			if !seen[l.Test.ID] {
				seen[l.Test.ID], found = true, append(found, l.Test)
			}
		}
	}
	return found
}

// isChosenBy reports whether a key of the operation comes from the record that another access read.
func (op operation) isChosenBy(other *access) bool {
	return slices.ContainsFunc(op.keys, func(p predicate) bool { return sameRows(op.recordOf(p.value), other) })
}

// concerns reports whether a value is made from a key of the operation, or from its record.
func (op operation) concerns(v *value.Value) bool {
	return value.NewSearch(func(part *value.Value) bool {
		isKey := func(p predicate) bool { return core(p.value).ID == part.ID }
		return slices.ContainsFunc(op.keys, isKey) || part.Kind == value.Stored && op.gave(part) || op.records[part.ID] == op.access
	}).In(v)
}
