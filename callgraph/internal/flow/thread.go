package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// threads is the machine's state for concurrency, and for what a crash loses.
type threads struct {
	recovery  Recovery // what a crash here would lose, unless the project's code recovers
	thread    *task    // nil on the entry's own thread
	handlers  int      // how many callers would see an exception
	guards    int      // how many of those would catch it
	unwinding *unwinding
	waiting   []*task // threads and callbacks that may run again
	inLoops   int     // loops that start-up is inside of
	receives  int
	exitCalls int
	exposures []*exposure
}

// task is a call on a thread of its own.
type task struct {
	call     preparedCall
	loses    string
	channels []value.ID
	running  bool
	awaited  bool
	heap     heap            // as its first run left it
	doubt    *Doubt          // set for a callback that unknown code holds
	when     value.Condition // what still holds if it runs late
	at       ir.Site
	stack    *Stack
	wakes    int
}

const maxWakes = 4

// spawn starts a thread. One that start-up leaves running becomes an entry. In
// an entry it runs at once, and again whenever a channel that it read is sent to.
func (m *machine) spawn(call preparedCall, loses string) {
	if m.dead {
		return
	}
	if m.booting {
		m.postponeThread(call, loses)
		return
	}
	t := &task{call: call, loses: loses, at: m.at, stack: m.frame.stack, doubt: m.doubt}
	m.runTask(t)
	t.heap, m.waiting = m.heap, append(m.waiting, t)
}

// spawnAwaited runs a call on a thread of its own and waits for it, so its effects are certain.
func (m *machine) spawnAwaited(call preparedCall) {
	if !m.dead {
		m.runTask(&task{call: call, loses: losesProcess, awaited: true})
	}
}

func (m *machine) runTask(t *task) {
	outer, at, mark := m.threads, m.at, len(m.frame.exits)
	m.thread, m.handlers, m.guards, m.unwinding = t, 0, 0, nil
	m.recovery = threadRecovery(t.loses, m.at)
	t.running = true
	before := m.snapshot()
	m.lastStand = before
	m.perform(t.call)
	if m.dead {
		m.heap = m.lastStand.heap // it may loop for ever, and yet have sent something
	}
	if t.awaited && !m.dead {
		before.heap = m.snapshot().heap
	}
	after := m.snapshot()
	after.locals, after.dead, m.state = before.locals, false, before
	gate, _ := m.gateBetween(after.when, before.when)
	m.merge(gate, after, before)
	t.running = false
	m.thread, m.handlers, m.guards, m.unwinding, m.recovery = outer.thread, outer.handlers, outer.guards, outer.unwinding, outer.recovery
	m.at, m.frame.exits = at, m.frame.exits[:mark]
}

// rerunLate runs again, at the end of an entry, each thread or callback that can
// see something which has changed since it first ran.
func (m *machine) rerunLate() {
	if m.dead {
		m.state = m.lastStand
	}
	for _, t := range slices.Clone(m.waiting) {
		if restored, changed := m.changedSince(t.heap, append(t.call.args.all(), t.call.callee)); changed {
			m.heap = restored
			m.at, m.frame.stack, m.doubt, m.when = t.at, t.stack, t.doubt, t.when
			m.runTask(t)
		}
	}
}

// changedSince reports whether an object that roots led to has changed. It returns
// the current heap, with those of them back that were dropped as garbage.
func (m *machine) changedSince(earlier heap, roots []*term) (restored heap, changed bool) {
	restored = m.heap
	walkNew(heap{base: m.heap.base}, earlier, roots, func(id value.ID, c *contents) bool {
		if now := m.heap.get(id); now == nil {
			restored = restored.set(id, c)
		} else if now != c {
			changed = true
		}
		return true
	})
	return restored, changed
}

func threadRecovery(loses string, at ir.Site) Recovery {
	if loses == losesProcess {
		return Recovery{Loses: loses, By: "nothing recovers on this thread", At: at}
	}
	return Recovery{Loses: loses, By: "the run time ends only this thread", At: at}
}

func (m *machine) send(channel, v *term) {
	m.eachPresent(channel, func(channel *term) *term {
		if _, ok := channel.Ref.(*object); !ok {
			m.escape(m.unknown("a channel", v), v)
		}
		m.update(channel, func(c *contents) { c.rest = m.oneOf(v, c.rest) })
		for _, t := range slices.Clone(m.waiting) {
			if !t.running && t.wakes < maxWakes && slices.Contains(t.channels, storage(channel)) {
				t.wakes++
				m.runTask(t)
			} else if t.wakes == maxWakes {
				t.wakes++
				m.escapeFunctions(m.unknown("a busy channel"), t.call.callee)
			}
		}
		return nil
	})
}

// received summarises what a channel may deliver. It is absent if nothing has been sent.
func (m *machine) received(channel *term) *term {
	m.receives++
	if m.thread != nil && !slices.Contains(m.thread.channels, storage(channel)) {
		m.thread.channels = append(m.thread.channels, storage(channel))
	}
	c := m.read(channel)
	sent := c.rest
	for _, item := range c.items {
		sent = m.oneOf(item, sent)
	}
	switch {
	case isData(channel):
		sent = m.oneOf(m.anyElement(channel), sent)
	case c.source != nil:
		sent = m.oneOf(m.anyElement(c.source), sent)
	case m.booting && m.inLoops == 0:
		sent = m.oneOf(m.unknown("a channel that is read during start-up"), sent)
	case channel.Type != "" && sent == nil:
		sent = m.unknown(channel.Type)
	case sent == nil:
		return absent
	}
	return sent
}

func (m *machine) receive(channel *term) *term {
	return m.eachPresent(channel, func(channel *term) *term {
		if _, ok := channel.Ref.(libraryName); ok {
			channel = m.data(channel)
		}
		return m.sample(m.received(channel), m.fresh())
	})
}

// resumeIfWaiting makes an entry of a loop that start-up ends in, if it reads a
// channel: it must see what requests send. Call the result when the loop is done.
func (m *machine) resumeIfWaiting(loop ir.Stmt) func() {
	if !m.booting || !m.frame.own {
		return func() {}
	}
	receives, callee, locals := m.receives, m.frame.callee, m.snapshot().locals
	m.inLoops++
	return func() {
		if m.inLoops--; m.receives > receives {
			m.postponeLoop(callee, locals, loop)
		}
	}
}
