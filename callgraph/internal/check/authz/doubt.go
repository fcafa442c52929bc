package authz

import (
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// doubt returns something on the way that may be the missing check.
func (op operation) doubt() (Guard, bool) {
	guards := slices.Concat(op.passed, op.hidden())
	if op.murky || op.selectsShared() || op.isNarrowedLater() {
		return Guard{Name: "the query's filter"}, true
	}
	if op.followsBatchCheck() {
		return Guard{Name: "an earlier read of the same rows"}, true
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

// selectsShared reports whether the statement's own text may confine it to rows that are for all to see.
func (op operation) selectsShared() bool {
	return slices.ContainsFunc(op.run.Sinks, func(s *flow.Sink) bool {
		_, filter, _ := strings.Cut(strings.ToLower(label(s.Value)), "where")
		return s.At == op.At && sharedWords.MatchString(filter)
	})
}

// isNarrowedLater reports whether a method that is chained to the query is given the caller.
func (op operation) isNarrowedLater() bool {
	for i := op.index; i < len(op.run.Events); i++ {
		e := op.run.Events[i]
		call, ok := e.Node.(*ir.Call)
		if !ok || op.action == "" || e.At == op.At || e.At.Func != op.At.Func || !call.Fn.Range().Contains(op.At.Span) {
			continue
		}
		for _, arg := range call.Args {
			if v := op.run.ValueOf(arg.Value, i); v != nil && op.sources(v).has(principal) {
				return true
			}
		}
	}
	return false
}

// followsBatchCheck reports whether the key is one of many, which an earlier loop may have checked each of.
func (op operation) followsBatchCheck() bool {
	element := value.NewSearch(func(v *value.Value) bool { return v.Kind == value.Pick || v.Name == "each" })
	isOneOfMany := func(p predicate) bool { return element.In(p.value) }
	return slices.ContainsFunc(op.keys, isOneOfMany) && slices.ContainsFunc(op.accesses, func(a *access) bool {
		return a.index < op.index && a.action == reads && a.table == op.table
	})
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
