package flow

import (
	"cmp"

	"assay/callgraph/internal/value"
)

// maxReentries is how often a function may call itself with new constants or
// objects before the calls are summarised.
const maxReentries = 12

// recursion is the state of a frame that its callees have called again.
type recursion struct {
	signature value.ID
	reentries int
	recursed  bool
	calls     []recursiveCall // of the current round
	summary   *widening
	result    *term // what the rounds so far have returned
}

type recursiveCall struct {
	state state
	self  *term
	args  arguments
}

// signature hashes what is concrete in a call.
func signature(self *term, args arguments) (id value.ID) {
	if self != nil && !self.May(value.HasData) {
		id = self.ID
	}
	for _, arg := range args.positional {
		if id = id.With(0); !arg.May(value.HasData) {
			id = id.With(uint64(arg.ID))
		}
	}
	return id
}

// recursingFrame returns the frame that stands for this call, if it is not to be run.
func (m *machine) recursingFrame(f *function, args arguments) *frame {
	var outermost *frame
	repeated := false
	for active := m.frame; active != nil; active = active.caller {
		if active.fn() == f.fn && active.callee.identity() == f.identity() {
			outermost, repeated = active, repeated || active.signature == signature(f.self, args)
		}
	}
	if outermost == nil {
		return nil
	}
	// A dispatcher may call one middleware twice, and keep its own place in the chain.
	if !outermost.recursed && outermost.reentries < maxReentries && (!repeated || !m.frame.own && outermost.reentries == 0) {
		outermost.reentries++
		return nil
	}
	return outermost
}

// recurse stands in for a recursive call with what the outer frame is known to do.
func (m *machine) recurse(outer *frame, f *function, args arguments) *term {
	outer.recursed = true
	outer.calls = append(outer.calls, recursiveCall{m.snapshot(), f.self, args})
	if outer.summary == nil {
		return absent
	}
	m.oldestWritten = 0
	for id := range outer.summary.touched {
		m.heap = m.heap.set(id, outer.summary.head.heap.get(id))
	}
	return m.sample(outer.result, m.fresh())
}

// The places of a recursive function's summary, besides its arguments.
const (
	resultPart uint64 = 1<<32 + iota
	selfPart
	morePart
	moreNamedPart
)

// rerun repeats the current frame until it covers its recursive calls too.
func (m *machine) rerun(entry state, progress progress, args arguments, result *term) *term {
	f := m.frame
	w := newWidening(f.context.With(uint64(m.epoch)), m.fresh(), entry)
	f.summary = w
	callee := *f.callee
	f.callee = &callee
	for start := entry; ; {
		for _, call := range f.calls {
			w.begin(call.state)
			w.absorbHeap(start)
			if args = w.coverArguments(args, call.args); call.self != nil {
				callee.self = w.cover(location{part: selfPart}, callee.self, call.self)
			}
		}
		if f.calls = nil; !m.dead {
			w.begin(m.snapshot())
			w.absorbHeap(start)
			f.result = w.cover(location{part: resultPart}, f.result, result)
		}
		f.result = cmp.Or(f.result, absent)
		m.charge(w.effort)
		if w.effort = 0; w.settled() && w.rounds > 1 {
			return result
		}
		if w.rounds == maxRounds {
			m.skip(f.callee, nil)
			m.spoil(w)
			return m.oneOf(result, m.unknown("a recursion that does not settle"))
		}
		start = w.head
		m.state = start
		m.rewind(progress)
		result = m.runBody(args)
	}
}

// coverArguments returns arguments that stand for both.
func (w *widening) coverArguments(held, given arguments) arguments {
	covered := arguments{positional: make([]*term, max(len(held.positional), len(given.positional)))}
	for i := range covered.positional {
		covered.positional[i] = w.cover(location{part: uint64(i)}, itemAt(held.positional, i), itemAt(given.positional, i))
	}
	values := map[string][2]*term{}
	for side, args := range []arguments{held, given} {
		for _, arg := range args.named {
			pair, seen := values[arg.name]
			if pair[side] = arg.value; !seen {
				covered.named = append(covered.named, arg)
			}
			values[arg.name] = pair
		}
	}
	for i, arg := range covered.named {
		pair := values[arg.name]
		covered.named[i].value = w.cover(location{part: fieldKey(arg.name)}, cmp.Or(pair[0], absent), cmp.Or(pair[1], absent))
	}
	covered.more = w.coverOptional(location{part: morePart}, held.more, nil, given.more)
	covered.moreNamed = w.coverOptional(location{part: moreNamedPart}, held.moreNamed, nil, given.moreNamed)
	return covered
}
