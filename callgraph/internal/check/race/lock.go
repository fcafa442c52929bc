package race

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// hold is a lock that is held at some point.
type hold struct {
	moment // of taking it
	lock   flow.Object
	// sure is unset if it may not have been taken, or may have been released, or is not known to be one object.
	sure      bool
	exclusive bool
}

// holds lists the locks that are held, without a break, from one moment to another.
func (t *timeline) holds(from, to *access) (held []hold) {
	for _, taken := range t.between(-1, from.index, "lock") {
		if !compatible(taken.When, to.When) || taken.Spawned != from.Spawned && !t.singleThreaded() {
			continue
		}
		lock, known := t.run.ObjectOf(taken.Given[0])
		h := hold{taken, lock, known && implied(taken.When, to.When), taken.word(1) != "shared"}
		h.sure = h.sure && (!lock.Many || t.belongsTo(taken, to)) && !t.mayBeOwn(taken)
		if released, ok := t.release(taken, to); !ok {
			held = append(held, h)
		} else if !implied(released.When, to.When) && t.releasedOnlySometimes(taken, to) || t.yieldsBetween(taken.index, released.index) {
			h.sure = false
			held = append(held, h)
		}
	}
	return held
}

// release finds an unlock on the way to an access.
func (t *timeline) release(taken moment, to *access) (moment, bool) {
	releases := t.releases(taken, to)
	if len(releases) == 0 {
		return moment{}, false
	}
	return releases[0], true
}

func (t *timeline) releases(taken moment, to *access) []moment {
	return slices.DeleteFunc(t.between(taken.index, to.index, "unlock"), func(m moment) bool {
		return m.Given[0].ID != taken.Given[0].ID || !compatible(m.When, to.When)
	})
}

func (t *timeline) releasedOnlySometimes(taken moment, to *access) bool {
	return !slices.ContainsFunc(t.releases(taken, to), func(m moment) bool { return implied(m.When, to.When) || m.Stack != to.Stack })
}

// yieldsBetween finds a generator's pause. A run has finished the generator before its consumer goes on.
func (t *timeline) yieldsBetween(from, to int) bool {
	return slices.ContainsFunc(t.run.Events[from:to], func(e flow.Event) bool {
		_, yields := e.Node.(*ir.Yield)
		return yields
	})
}

// belongsTo reports whether a lock is the very object that is accessed, or one of its fields.
func (t *timeline) belongsTo(taken moment, a *access) bool {
	if a.medium != Memory {
		return false
	}
	owner := t.holderOf(taken.Given[0], taken.index)
	same := func(x, y *value.Value) bool { return x != nil && y != nil && x.ID == y.ID }
	return same(taken.Given[0], a.Given[0]) || same(owner, a.Given[0]) || same(owner, t.holderOf(a.Given[0], a.index))
}

// holderOf returns the object from whose field a value was last read.
func (t *timeline) holderOf(v *value.Value, before int) *value.Value {
	for i, e := range slices.Backward(t.run.Events[:before]) {
		if field, ok := e.Node.(*ir.Field); ok && e.Values[0].ID == v.ID {
			return t.run.ValueOf(field.X, i)
		}
	}
	return nil
}

// synchronising matches the names of what may bridge a gap. They only ever raise a question.
var synchronising = regexp.MustCompile(`(?i:(^|[^bc])lock|mutex|semaphore|acquire|exclusive|serializ?able|repeatable.?read|isolation|for_?update|for\s+share|pessimistic|optimistic|singleflight|setnx|p-?(limit|queue))|\b(IMMEDIATE|Version|version_id_col)\b`)

// unknownBridge finds something before the act that may synchronise in a way that has no model.
func (j judge) unknownBridge() (ir.Site, bool) {
	for i, e := range j.run.Events[:j.act.index] {
		inLockingQuery := func(a *access) bool { return a.lock != "" && a.At.Func == e.At.Func && a.At.Contains(e.At.Span) }
		if !compatible(e.When, j.act.When) || slices.ContainsFunc(j.accesses, inLockingQuery) {
			continue
		}
		var names []string
		switch n := e.Node.(type) {
		case *ir.Send, *ir.Receive:
			if i < j.first().index {
				return e.At, true
			}
		case *ir.Call:
			if call := j.run.Calls[e.At]; call != nil {
				names = call.Unknown
			}
			if j.act.medium != Memory {
				names = append(slices.Clip(names), optionNames(n)...)
				if method := nameOf(n.Fn); strings.HasPrefix(method, "set") {
					names = append(names, method)
				}
			}
		}
		if e.Kind == "statement" {
			names = []string{statementText(e.Values[0])}
		}
		if slices.ContainsFunc(names, synchronising.MatchString) {
			return e.At, true
		}
	}
	return j.synchronisingCaller()
}

// synchronisingCaller looks at the calls that are still in progress at the act, and at their annotations.
func (j judge) synchronisingCaller() (ir.Site, bool) {
	for at, stack := j.act.At, j.act.Stack; stack != nil; at, stack = stack.From, stack.Caller {
		var names []string
		if call := j.run.Calls[stack.From]; call != nil {
			names = slices.Clip(call.Unknown)
		}
		for _, annotation := range stack.Func.Annotations {
			names = append(names, optionNames(&ir.Call{Fn: annotation.Name, Args: annotation.Args})...)
		}
		if slices.ContainsFunc(names, synchronising.MatchString) {
			return at, true
		}
	}
	return ir.Site{}, false
}

// optionNames lists the words by which a call may be told to lock or to isolate.
func optionNames(call *ir.Call) (names []string) {
	for _, arg := range call.Args {
		names = append(names, arg.Name)
		ir.Inspect(arg.Value, func(node ir.Node) bool {
			switch n := node.(type) {
			case *ir.Field:
				names = append(names, n.Name)
			case *ir.Composite:
				for _, item := range n.Items {
					names = append(names, item.Name)
				}
			case *ir.Closure, *ir.Func:
				return false
			}
			return true
		})
	}
	return names
}
