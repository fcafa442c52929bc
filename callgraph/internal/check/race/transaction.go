package race

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/sqltext"
	"assay/callgraph/internal/value"
)

// judgeRowLock reports false if no row is locked before the act.
func (j judge) judgeRowLock() (Verdict, bool) {
	i := slices.IndexFunc(j.accesses, func(a *access) bool { return a.index <= j.act.index && a.row.Locks && compatible(a.When, j.act.When) })
	if i < 0 {
		return Verdict{}, false
	}
	lock := j.accesses[i]
	if j.first().row.Locks {
		lock = j.first()
	}
	verdict := ask("the row lock that is taken at %s does not keep a second request from coming between %s", where(lock.At), j.both())
	unlocked := func(a *access) bool { return !a.row.Locks }
	switch end, ends := j.boundary(lock.index, j.act, "end"); {
	case lock.lock == "unsure":
	case lock.index > j.first().index:
		if !slices.ContainsFunc(j.checks, func(c *test) bool { return slices.Contains(c.on, lock) }) {
			verdict = open("the row is locked at %s only after the check at %s, which is not repeated", where(lock.At), where(j.first().At))
		}
	case ends && implied(end.When, j.act.When):
		verdict = open("the transaction, and with it the row lock, ends at %s, between %s", where(end.At), j.both())
	case ends || slices.ContainsFunc(j.reads, unlocked) || slices.ContainsFunc(j.earlier, unlocked):
	case j.act.row.Verb == "insert": // a row that is not there cannot be locked
	case j.Analysis.Goal("sql", nil, value.Condition{}).Context == "sql:sqlite": // which has no row locks
	case j.inTransaction(lock):
		verdict = stopped("the row is locked from the read at %s until the transaction ends, after the write", where(lock.At))
	case lock.lock == "brief" || !lock.orm && j.onSharedPool(lock):
		verdict = open("the query at %s runs outside any transaction, so its row lock ends before the write at %s", where(lock.At), where(j.act.At))
	}
	return verdict.by("a row lock", lock.At), true
}

var boundaries = map[string]string{"begin": "begin", "start": "begin", "commit": "end", "rollback": "end", "end": "end"}

// boundary finds the last "begin" or "end" of a transaction on the way from an index to an access.
func (t *timeline) boundary(from int, to *access, which string) (moment, bool) {
	for _, m := range slices.Backward(t.between(from, to.index, "transaction", "statement")) {
		word := m.word(0)
		if outlines := sqltext.Outlines(word); m.Kind == "statement" && len(outlines) > 0 {
			word = boundaries[outlines[0].Verb]
		}
		if word == which && compatible(m.When, to.When) {
			return m, true
		}
	}
	return moment{}, false
}

// inTransaction reports whether a query runs in a transaction that is the request's own.
func (j judge) inTransaction(query *access) bool {
	if query.lock == "held" || query.lock == "brief" {
		return query.lock == "held"
	}
	for stack := query.Stack; stack != nil; stack = stack.Caller {
		if slices.ContainsFunc(stack.Func.Annotations, func(a *ir.Annotation) bool { return nameOf(a.Name) == "Transactional" }) {
			return within(j.act.Stack, stack) && (stack.Caller == nil || stack.Caller.Func.Owner != stack.Func.Owner) // a call within the class passes no proxy
		}
	}
	begin, begun := j.boundary(-1, query, "begin")
	if !begun || !implied(begin.When, query.When) {
		return false
	}
	_, ended := j.boundary(begin.index, query, "end")
	return !ended && !j.onSharedPool(query) && !j.onSharedPool(j.act)
}

// onSharedPool reports whether a statement is sent straight to an object that all requests use.
func (j judge) onSharedPool(a *access) bool {
	if language := a.At.Func.File.Language; language != "go" && language != "javascript" {
		return false // elsewhere a shared object finds the thread's connection
	}
	for i := a.index; i < len(j.run.Events); i++ {
		e := &j.run.Events[i]
		if call, ok := e.Node.(*ir.Call); ok && a.sameCall(moment{i, e}) {
			if method, ok := call.Fn.(*ir.Field); ok {
				if receiver := j.run.ValueOf(method.X, i); receiver != nil {
					return value.NewSearch(func(v *value.Value) bool {
						pool, _ := j.run.ObjectOf(v)
						return pool.Shared && !pool.Many
					}).In(receiver)
				}
			}
			break
		}
	}
	return false
}
