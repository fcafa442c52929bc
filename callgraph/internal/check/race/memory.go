package race

import (
	"regexp"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/schemas"
)

func (j judge) judgeMemory() Verdict {
	verdict := j.judgeFrom(j.first())
	if verdict.Outcome != schemas.Stopped {
		return verdict
	}
	for _, read := range j.earlier {
		if read.index < j.first().index && j.judgeFrom(read).Outcome != schemas.Stopped {
			return ask("the change of %s at %s relies on what was read at %s, which a second actor can outdate", j.stateName(), where(j.act.At), where(read.At))
		}
	}
	return verdict
}

// judgeFrom judges the time from a read to the end of the gap.
func (j judge) judgeFrom(start *access) Verdict {
	name, rivals := j.stateName(), j.project.rivals(j.act.Cell)
	onlyIf, atomic := j.atomicity(j.act)
	switch tested := j.resultTested(); {
	case atomic && tested && !onlyIf && !j.retestsBounds():
		return ask("the test of what %s gives at %s does not repeat the check of %s at %s", j.act.Name, where(j.act.At), name, where(start.At))
	case atomic && (start == j.act && !onlyIf || tested):
		return stopped("%s tests and changes %s in one atomic step", j.act.Name, name).by(j.act.Name, j.act.At)
	case atomic && onlyIf:
		return ask("the code goes on as if it had won, when %s at %s leaves %s unchanged", j.act.Name, where(j.act.At), name)
	}
	if j.singleThreaded() && !slices.ContainsFunc(rivals, func(r rival) bool { return !r.singleThreaded() }) {
		if _, pauses := j.pause(start, j.last); !pauses {
			if at, found := j.calledBack(start, j.last); found {
				return ask("the library that goes on at %s lets other requests run between %s", where(at), j.both())
			}
			return stopped("one thread runs all requests, and it does not pause between %s", j.both()).by("the event loop", start.At)
		}
	}
	verdict, locked := j.judgeLocks(start, rivals)
	switch {
	case locked:
		return verdict
	case !atomic && j.act.Name != "" && j.resultTested():
		return ask("the result of %s at %s does not tell which of two actors came first", j.act.Name, where(j.act.At))
	case j.byUnknownCode(j.act):
		return ask("the call at %s changes %s while another request relies on it", where(j.act.At), name)
	case j.mayBeOwn(j.act.moment):
		return ask("requests that run at once share the object whose %s is changed at %s", name, where(j.act.At))
	case !concurrent(j.run) && !slices.ContainsFunc(rivals, func(r rival) bool { return concurrent(r.run) }):
		return ask("a second actor can run between %s", j.both())
	case verdict.Why != "":
		return verdict
	case j.last != j.act:
		return open("another request can change %s between its assignment at %s and its use at %s", name, where(j.act.At), where(j.last.At))
	}
	if at, pauses := j.pause(start, j.last); pauses && j.singleThreaded() {
		return open("other requests run during the wait at %s, between %s", where(at), j.both())
	}
	return open("requests run in parallel, and no lock is held over both %s", j.both())
}

// judgeLocks reports false if no lock that others share is held throughout. The verdict then says why one fails, if any does.
func (j judge) judgeLocks(start *access, rivals []rival) (verdict Verdict, locked bool) {
	for _, h := range j.holds(start, j.last) {
		var found Verdict
		switch {
		case !h.sure:
			found = ask("the lock that is taken at %s does not exclude every other actor from %s", where(h.At), j.both())
		case !h.lock.Shared:
			verdict = open("the lock that is taken at %s belongs to one request, so others still come between %s", where(h.At), j.both()).by("a lock", h.At)
			continue
		case !h.exclusive:
			verdict = open("the lock that is taken at %s admits several holders, so others still come between %s", where(h.At), j.both()).by("a lock", h.At)
			continue
		default:
			found = j.judgeRivals(h, rivals)
		}
		if !locked || found.Outcome == schemas.Stopped || verdict.Outcome == schemas.Open {
			verdict, locked = found.by("a lock", h.At), true
		}
		if found.Outcome == schemas.Stopped {
			break
		}
	}
	return verdict, locked
}

// judgeRivals asks whether every other change of the state respects a lock.
func (j judge) judgeRivals(h hold, rivals []rival) Verdict {
	verdict := stopped("one lock is held over %s, and by everything else that changes it", j.both())
	for _, r := range rivals {
		held := slices.DeleteFunc(r.holds(r.store, r.store), func(other hold) bool { return other.sure && other.lock.ID != h.lock.ID })
		switch {
		case slices.ContainsFunc(held, func(other hold) bool { return other.sure }):
		case len(held) > 0 || r.byUnknownCode(r.store) || r.store.Stack.Doubt != nil || !concurrent(r.run) && r.run.Entry.Kind != "job":
			verdict = ask("%s is changed at %s without the lock that is taken at %s", j.stateName(), where(r.store.At), where(h.At))
		default:
			return open("%s is also changed at %s, without the lock that is taken at %s", j.stateName(), where(r.store.At), where(h.At))
		}
	}
	return verdict
}

// byUnknownCode reports whether a store is only what a call with no model might do.
func (t *timeline) byUnknownCode(store *access) bool {
	call := t.run.Calls[store.At]
	return call != nil && len(call.Unknown) > 0
}

// atomicity reports whether a store is one indivisible operation, and whether that may decline to store.
func (t *timeline) atomicity(store *access) (onlyIf, atomic bool) {
	for _, m := range t.between(-1, store.index, "atomic") {
		if m.sameCall(store.moment) {
			return m.word(0) == "conditional", true
		}
	}
	return false, false
}

// resultTested reports whether a branch depends on what the act's call gave.
func (j judge) resultTested() bool {
	return slices.ContainsFunc(j.tests, func(c *test) bool {
		return c.index > j.act.index && slices.Contains(c.on, j.act) && (c.Stack == j.act.Stack || j.returned())
	})
}

// retestsBounds reports whether the act's result is compared with all that the checks compared the state with.
func (j judge) retestsBounds() bool {
	var again []string
	for _, c := range j.tests {
		if c.index > j.act.index && slices.Contains(c.on, j.act) {
			again = append(again, bounds(c.Node)...)
		}
	}
	return !slices.ContainsFunc(j.checks, func(c *test) bool {
		return slices.ContainsFunc(bounds(c.Node), func(bound string) bool { return !slices.Contains(again, bound) })
	})
}

// bounds lists the constants and variables that a condition's operators are applied to.
func bounds(condition ir.Node) (found []string) {
	ir.Inspect(condition, func(node ir.Node) bool {
		if n, ok := node.(*ir.Binary); ok {
			found = append(found, form(n.Y)+nameOf(n.Y))
		}
		return true
	})
	return found
}

// returned reports whether the act is in what its function returns.
func (j judge) returned() bool {
	for _, e := range slices.Backward(j.run.Events[:j.act.index]) {
		if stmt, ok := e.Node.(ir.Stmt); ok && e.Stack == j.act.Stack {
			_, returns := stmt.(*ir.Return)
			return returns
		}
	}
	return false
}

// singleThreaded reports whether the entry runs on an event loop, which others get only when it pauses.
func (t *timeline) singleThreaded() bool {
	if t.project.analysis.Unit.Language.Traits().Name == "javascript" {
		return true
	}
	// A server with a loop for each request, such as Flask's, does not keep its handlers on one thread.
	handler := t.run.Entry.Handler
	return handler != nil && handler.Async && t.project.servesAsync() && !slices.ContainsFunc(t.accesses, func(a *access) bool { return a.Spawned })
}

// servesAsync reports whether no route is served on a thread of a library that only imitates an event loop.
func (p *project) servesAsync() bool {
	return !slices.ContainsFunc(p.analysis.Unit.Files, func(file *ir.File) bool {
		return slices.ContainsFunc(file.Imports, func(i *ir.Import) bool { return threadedServer.MatchString(i.Path) })
	})
}

var (
	threadedServer = regexp.MustCompile(`^(flask|django)\b`)
	// The IR does not keep that a loop or a context manager waits.
	waitingHeader = regexp.MustCompile(`\b(async\s+(with|for)|for\s+await|await\s+using)\b`)
)

// pause finds where the thread may turn to other work between two accesses.
func (j judge) pause(from, to *access) (ir.Site, bool) {
	for _, e := range j.run.Events[from.index:to.index] {
		if !compatible(e.When, to.When) || !within(from.Stack, e.Stack) && !within(to.Stack, e.Stack) {
			continue
		}
		switch e.Node.(type) {
		case *ir.Await, *ir.Yield:
			return e.At, true
		case ir.Stmt:
			if text, err := j.Program.Codebase.Stripped(e.At.Func.File.Path); err != nil || waitingHeader.Match(text.Line(int(e.At.Line))) {
				return e.At, true
			}
		}
	}
	if at, found := j.calledBack(from, to); found && to.Spawned {
		return at, true
	}
	if to.Stack.Doubt != from.Stack.Doubt {
		return to.Stack.From, true
	}
	return ir.Site{}, false
}

// atOnce matches the library functions that call back before they return.
var atOnce = regexp.MustCompile(`^js\.(Array|Map|Set)\.`)

// calledBack finds where a library, such as a chain of middleware, calls the code of the second access after the first.
func (j judge) calledBack(from, to *access) (ir.Site, bool) {
	for stack := to.Stack; stack != nil && !within(from.Stack, stack); stack = stack.Caller {
		call, entry := j.run.Calls[stack.From], j.run.Entry
		if call == nil || len(call.Unknown) > 0 || stack.Func == entry.Handler || slices.Contains(entry.Middleware, stack.Func.QualifiedName()) {
			return stack.From, true
		}
		direct := len(call.Modelled) == 0 && (slices.Contains(call.Funcs, stack.Func) || stack.Func.Synthetic())
		if !direct && (to.Spawned || !slices.ContainsFunc(call.Modelled, atOnce.MatchString)) {
			return stack.From, true
		}
	}
	return ir.Site{}, false
}
