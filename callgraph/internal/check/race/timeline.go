package race

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// timeline is what one run does to shared state, and what its branches depend on.
//
// Every read of a shared cell gives the same term, so values cannot tell a stale
// read from a fresh one. Reads are followed through the steps of the run instead.
type timeline struct {
	project  *project
	run      *flow.Run
	accesses []*access
	tests    []*test

	paths     map[callKey]*value.Value // what each call uses as a file's path
	frames    map[*flow.Stack]*frame
	variables map[*ir.Var][]definition
}

type callKey struct {
	at ir.Site
	in *ir.Func
}

// frame is a call in progress.
type frame struct {
	statement ir.Stmt
	pending   []*access // what the statement has come to depend on
}

type definition struct {
	from    []*access
	when    value.Condition
	partial bool
}

// test is a branch that depends on shared state.
type test struct {
	moment
	on        []*access
	statement ir.Stmt
	taken     value.Condition // on the first side that was run
}

func newTimeline(p *project, run *flow.Run) *timeline {
	t := &timeline{project: p, run: run, paths: map[callKey]*value.Value{}, frames: map[*flow.Stack]*frame{}, variables: map[*ir.Var][]definition{}}
	for _, sink := range run.Sinks {
		if sink.Context == "path" || sink.Context == "path:folder" {
			t.paths[callKey{sink.At, sink.At.Func}] = sink.Value
		}
	}
	for i := range run.Events {
		m := moment{i, &run.Events[i]}
		if m.Stack == nil || m.At.Func == nil {
			continue
		}
		f := t.frameOf(m)
		for _, a := range t.accessesAt(m) {
			a.feeds, t.accesses = f.pending, append(t.accesses, a)
			t.depend(m.Stack, a)
		}
		if m.Kind == "" {
			t.step(m, f)
		}
	}
	return t
}

// frameOf starts a frame at its first event. Its parameters depend on all that the calling statement does.
func (t *timeline) frameOf(m moment) *frame {
	if t.frames[m.Stack] == nil {
		t.frames[m.Stack] = &frame{}
		if caller := t.frames[m.Stack.Caller]; caller != nil {
			for _, param := range m.Stack.Func.Params {
				t.variables[param.Var] = []definition{{from: caller.pending}}
			}
		}
	}
	return t.frames[m.Stack]
}

// depend notes accesses for the current statement, and for those that called it.
func (t *timeline) depend(stack *flow.Stack, on ...*access) {
	for ; stack != nil; stack = stack.Caller {
		for _, a := range on {
			if f := t.frames[stack]; f != nil && !slices.Contains(f.pending, a) {
				f.pending = append(f.pending, a)
			}
		}
	}
}

func (t *timeline) step(m moment, f *frame) {
	switch n := m.Node.(type) {
	case ir.Stmt:
		if f.statement == nil || !inHeader(f.statement, n) {
			f.statement, f.pending = n, nil
		}
		return
	case *ir.Local:
		for _, d := range slices.Backward(t.variables[n.Var]) {
			if t.depend(m.Stack, d.from...); !d.partial && implied(d.when, m.When) {
				break
			}
		}
	case *ir.Call:
		t.fill(m, n, f)
	}
	switch s := f.statement.(type) {
	case *ir.Assign:
		if s.Value == m.Node {
			for _, target := range s.Targets {
				t.define(target, m, f)
			}
		}
	case *ir.ForEach:
		if s.Over == m.Node {
			t.variables[s.Value] = []definition{{from: f.pending}}
		}
	case *ir.If:
		t.branch(s.Cond, m, f)
	case *ir.Loop:
		t.branch(s.Cond, m, f)
	}
}

// inHeader reports whether a statement is only part of the expression that another one evaluates.
func inHeader(outer, inner ir.Stmt) bool {
	var header ir.Expr
	switch s := outer.(type) {
	case *ir.If:
		header = s.Cond
	case *ir.Assign:
		header = s.Value
	}
	found := false
	if header != nil && header.Range().Contains(inner.Range()) {
		ir.Inspect(header, func(n ir.Node) bool { found = found || n == inner; return !found })
	}
	return found
}

func (t *timeline) branch(condition ir.Expr, m moment, f *frame) {
	if condition == m.Node && f.pending != nil {
		next := t.run.Events[min(m.index+1, len(t.run.Events)-1)]
		t.tests = append(t.tests, &test{m, f.pending, f.statement, next.When})
	}
}

// fill follows what a call leaves in the variables that it is given the address of, or in a cursor.
func (t *timeline) fill(m moment, call *ir.Call, f *frame) {
	if f.pending == nil {
		return
	}
	for _, arg := range call.Args {
		if pointer, ok := arg.Value.(*ir.AddressOf); ok {
			t.define(pointer.X, m, f)
		}
	}
	_, discarded := f.statement.(*ir.Eval)
	if method, ok := call.Fn.(*ir.Field); ok && discarded {
		if last := t.lastAccess(); last.medium == Row && last.sameCall(m) {
			t.define(method.X, m, &frame{pending: []*access{last}})
		}
	}
}

func (t *timeline) define(target ir.Expr, m moment, f *frame) {
	for partial := false; ; partial = true {
		switch n := target.(type) {
		case *ir.Field:
			target = n.X
			continue
		case *ir.Index:
			target = n.X
			continue
		case *ir.Local:
			// What is put in a shared object is followed as a load from it.
			from := slices.DeleteFunc(slices.Clone(f.pending), func(a *access) bool { return partial && a.medium == Memory })
			t.variables[n.Var] = append(t.variables[n.Var], definition{from, m.When, partial})
		}
		return
	}
}

// between lists the events of some kinds that lie strictly between two indices.
func (t *timeline) between(from, to int, kinds ...string) (found []moment) {
	for i := from + 1; i < to; i++ {
		if e := &t.run.Events[i]; slices.Contains(kinds, e.Kind) {
			found = append(found, moment{i, e})
		}
	}
	return found
}

// within reports whether a call is another one, or was made from it.
func within(inner, outer *flow.Stack) bool {
	for ; inner != nil; inner = inner.Caller {
		if inner == outer {
			return true
		}
	}
	return false
}
