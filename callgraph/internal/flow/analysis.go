package flow

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

const (
	maxReruns     = 8  // of one entry, as the state that it shares grows
	maxPromotions = 16 // of entries that turn out to start servers
	maxBatch      = 48 // entries that run before their writes are shared, and their states are let go
	maxEntries    = 50_000

	// outsideReruns is the steps in which the entries that only outside code may start are all run again.
	outsideReruns = 4_000_000
)

// Analysis is the result of running a program. It is safe for concurrent use.
type Analysis struct {
	program        *program
	runs           []*Run
	effort         int
	entries        map[*Run]*entry
	head           state
	stores         map[string][]value.Alternative
	namedToUnknown map[string]bool
	writers        memo[string, writers]
	storeKeys      []string
	fileWrites     []value.Alternative
}

// Analyze runs a program's start-up, and then each of its entries.
func Analyze(ctx context.Context, source *Program) (*Analysis, error) {
	s := &scheduler{booter: booter{program: newProgram(ctx, source)}, promoted: map[value.ID]bool{}}
	s.boot()
	for s.restart(); !s.serve() && ctx.Err() == nil; {
		s.restart()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.ctx = context.WithoutCancel(ctx)
	a := &Analysis{program: s.program, head: s.world.head, stores: map[string][]value.Alternative{}, namedToUnknown: map[string]bool{}}
	a.entries, a.effort = map[*Run]*entry{}, s.effort
	for _, o := range s.outcomes {
		a.effort += o.run.Steps
	}
	s.markRetried()
	for _, e := range s.entries {
		if e.outcome != nil {
			a.entries[e.outcome.run] = &entry{base: e.base, info: e.info, budget: e.budget, start: e.start, selections: e.selections, bounds: e.bounds, share: e.share}
		}
	}
	for _, o := range s.allOutcomes() {
		a.runs, a.fileWrites = append(a.runs, o.run), append(a.fileWrites, o.fileWrites...)
		for _, text := range o.namedToUnknown {
			for _, word := range strings.FieldsFunc(strings.ToLower(text), isSeparator) {
				a.namedToUnknown[word] = true
			}
		}
		for _, write := range o.stores {
			if a.stores[write.key] == nil {
				a.storeKeys = append(a.storeKeys, write.key)
			}
			a.stores[write.key] = append(a.stores[write.key], write.Alternative)
		}
	}
	a.fileWrites = distinctWrites(a.fileWrites)
	return a, nil
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Runs lists start-up and every entry.
func (a *Analysis) Runs() []*Run { return a.runs }

// Effort is the number of steps taken, with those of runs that had to be repeated.
func (a *Analysis) Effort() int { return a.effort }

// Alone runs a function with nothing known of its arguments but their origin.
func (a *Analysis) Alone(fn *ir.Func, origin value.Origin) *Run {
	m := a.program.newMachine(a.head, value.ID(fn.ID).WithText("alone"), Entry{Kind: entryUnknown, Handler: fn}, entryBudget)
	m.observing, m.run.start = true, a.head.heap
	m.contain(func() {
		if result := m.callFromOutside(m.functionFor(fn), origin, m.anyReceiver); !m.dead {
			m.run.Result = &value.Alternative{Value: m.data(result), When: m.when}
		}
	})
	m.finish()
	return m.run
}

// Writers returns what is written to a stored key, and whether that is all there can be.
func (a *Analysis) Writers(key string) (written []value.Alternative, complete bool) {
	found := a.writers.get(key, func() (found writers) {
		found.written, found.complete = a.findWriters(key)
		found.written = distinctWrites(found.written)
		return found
	})
	return found.written, found.complete
}

type writers struct {
	written  []value.Alternative
	complete bool
}

// distinctWrites drops repeats of a constant, and puts first the writes that are simplest to follow.
func distinctWrites(written []value.Alternative) []value.Alternative {
	seen := map[value.ID]bool{}
	written = slices.DeleteFunc(written, func(w value.Alternative) bool {
		repeated := seen[w.Value.ID]
		seen[w.Value.ID] = !w.Value.May(value.HasData)
		return repeated
	})
	slices.SortStableFunc(written, func(a, b value.Alternative) int { return a.Value.Leaves() - b.Value.Leaves() })
	return written
}

func (a *Analysis) findWriters(key string) (written []value.Alternative, complete bool) {
	table, column, _ := strings.Cut(key, ".")
	complete = key != "" && !a.namedToUnknown[strings.ToLower(table)]
	for _, other := range a.storeKeys {
		otherTable, otherColumn, _ := strings.Cut(other, ".")
		if other == "" {
			complete = complete && !slices.ContainsFunc(a.stores[other], func(w value.Alternative) bool { return w.Value.May(value.HasData) })
		} else if table == otherTable && (column == otherColumn || column == "*" || otherColumn == "*") {
			written = append(written, a.stores[other]...)
		}
	}
	return written, complete && len(written) > 0
}

// FileWrites returns the paths that the program writes to.
func (a *Analysis) FileWrites() []value.Alternative { return a.fileWrites }

// SQLDialect returns the dialect of the drivers that the program uses, or "" if that is not certain.
func (a *Analysis) SQLDialect() string {
	m := a.program.newMachine(a.head, 0, Entry{}, 0)
	shared, _ := m.singleton("state")
	dialects := slices.DeleteFunc(alternatives(m.ownField(shared, "sql_dialect")), func(v *term) bool { return !isData(v) })
	if len(dialects) != 1 {
		return ""
	}
	dialect, _ := dialects[0].AsText()
	return dialect
}

// scheduler runs the entries until the state that they share is at rest.
type scheduler struct {
	booter
	world    *widening
	entries  []*entry
	known    map[value.ID]bool
	promoted map[value.ID]bool
	done     int
	batches  int
	effort   int
	rerun    int // steps, out of outsideReruns

	// These go by the entries' base.
	bounds     map[value.ID]bounds
	loosenings map[value.ID]int
}

func (s *scheduler) allOutcomes() []*outcome {
	all := slices.Clone(s.outcomes)
	for _, e := range s.entries {
		if e.outcome != nil {
			all = append(all, e.outcome)
		}
	}
	return all
}

// restart begins again from the state that start-up has reached.
func (s *scheduler) restart() {
	id := value.ID(0).WithText("shared")
	s.world, s.entries, s.known, s.done = newWidening(id, id, s.ready()), nil, map[value.ID]bool{}, 0
	s.world.shares, s.rerun = true, 0
	s.bounds, s.loosenings = map[value.ID]bounds{}, map[value.ID]int{}
	for _, o := range s.outcomes {
		for _, e := range o.postponed {
			if e.info.Kind != entryHTTP || !s.servesAlike(e) {
				s.add(e)
			}
		}
	}
	s.add(s.declaredEntries()...)
	s.add(s.exports()...)
}

func (e *entry) key() value.ID {
	key := e.base
	for _, s := range e.selections {
		key = key.With(uint64(s.list)).With(uint64(s.index))
	}
	return key
}

func (s *scheduler) add(entries ...*entry) {
	for _, e := range entries {
		within := s.loosen(e)
		if key := e.key(); !s.known[key] && len(s.entries) >= maxEntries {
			s.outcomes[0].run.Failure = "there are too many entries"
		} else if !s.known[key] {
			s.known[key] = true
			fresh := *e
			fresh.outcome, fresh.stale, fresh.runs, fresh.bounds = nil, false, 0, within
			s.entries = append(s.entries, &fresh)
			s.world.head.heap = e.carryTo(s.world.head.heap, true)
		}
	}
}

// serve reports false if start-up has grown, and everything must run again.
func (s *scheduler) serve() bool {
	for s.ctx.Err() == nil {
		batch := s.nextBatch()
		if len(batch) == 0 {
			if s.add(s.outsideEntries()...); len(s.nextBatch()) == 0 {
				break
			}
			continue
		}
		s.runAll(batch)
		if s.promoteServers(batch) {
			return false
		}
		for _, e := range batch {
			s.absorb(e)
		}
		s.markStale()
	}
	return true
}

// nextBatch prefers new entries, whose writes the others would have to run again for.
func (s *scheduler) nextBatch() (batch []*entry) {
	for _, wanted := range []func(*entry) bool{
		func(e *entry) bool { return e.outcome == nil && e.info.Kind != entryHTTP },
		func(e *entry) bool { return e.outcome == nil },
		func(e *entry) bool { return e.stale },
	} {
		for _, e := range s.entries {
			if wanted(e) {
				batch = append(batch, e)
			}
		}
		if len(batch) > 0 {
			break
		}
	}
	// In turns, so that the first entries do not run again for each batch of the others.
	slices.SortStableFunc(batch, func(a, b *entry) int { return a.runs - b.runs })
	return batch[:min(len(batch), maxBatch)]
}

// isServed tells the program's own entries from those that only outside code may start.
func (e *entry) isServed() bool { return e.info.Kind != entryExport && e.info.Kind != entryUnknown }

// shares divides the budgets among the entries that are served, and among the others.
func (s *scheduler) shares() map[bool]int {
	count := map[bool]int{true: 1, false: 1}
	for _, e := range s.entries {
		count[e.isServed()]++
	}
	return map[bool]int{true: max(servingBudget/count[true], leastBudget), false: max(outsideBudget/count[false], leastGapBudget)}
}

func (s *scheduler) runAll(batch []*entry) {
	if s.batches++; s.batches%8 == 1 {
		s.world.head.heap = s.world.head.heap.flattened(func(c *contents) *contents { return c })
	}
	shares := s.shares()
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(batch)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(batch) && s.ctx.Err() == nil; i = next.Add(1) - 1 {
				e := batch[i]
				e.outcome, e.stale = s.runEntry(e, s.world.head, shares[e.isServed()]), false
				e.runs++
			}
		})
	}
	workers.Wait()
	for _, e := range batch {
		if e.outcome == nil {
			continue
		}
		if s.effort += e.outcome.run.Steps; e.runs > 1 && !e.isServed() {
			s.rerun += e.outcome.run.Steps
		}
	}
	if s.done += len(batch); s.Progress != nil {
		s.Progress(min(s.done, len(s.entries)), len(s.entries))
	}
}

func (s *scheduler) promoteServers(batch []*entry) (promoted bool) {
	for _, e := range batch {
		if e.outcome != nil && e.outcome.wantsBoot && !s.promoted[e.key()] && len(s.promoted) < maxPromotions {
			s.promoted[e.key()], promoted = true, true
			s.state.heap = e.carryTo(s.state.heap, false)
			s.promote(e)
		}
	}
	return promoted
}

// absorb takes in what a run wrote for others to see, and the entries that it found.
func (s *scheduler) absorb(e *entry) {
	o := e.outcome
	if o == nil {
		return
	}
	for _, write := range o.published {
		s.world.begin(write.state)
		s.world.absorbObject(write.id, write.before, write.after)
	}
	if len(o.published) > 0 {
		s.world.begin(o.end)
		s.world.absorbHeap(o.start)
	}
	o.published, o.start, o.end = nil, state{}, state{}
	for depth := range e.selections {
		s.known[(&entry{base: e.base, selections: e.selections[:depth+1]}).key()] = true
	}
	for _, f := range o.fans {
		sibling := *e
		sibling.selections = append(slices.Clip(f.after), selection{f.list, -1})
		if s.known[sibling.key()] {
			continue
		}
		if s.known[sibling.key()] = true; f.way != 0 && s.known[f.way] {
			continue
		}
		s.known[f.way] = true
		for i := range f.size {
			sibling.selections = append(slices.Clip(f.after), selection{f.list, i})
			s.add(&sibling)
		}
	}
	if o.run.Failure != "" && e.retry != nil {
		s.add(e.retry)
	}
	s.add(o.postponed...)
	o.postponed = nil
}

// markStale finds the entries that read what has changed since they ran.
func (s *scheduler) markStale() {
	changed, summaries := map[location]bool{}, map[value.ID]bool{}
	for _, at := range s.world.changed {
		changed[at], changed[location{at.object, wholeObject}] = true, true
		summaries[at.object] = summaries[at.object] || at.part == restPart || at.part == sourcePart
	}
	if s.world.settled() {
		return
	}
	for _, e := range s.entries {
		if e.outcome == nil || e.stale {
			continue
		}
		for at := range e.outcome.reads {
			if !changed[at] && !summaries[at.object] {
				continue
			}
			if e.stale = e.runs < maxReruns && (e.isServed() || s.rerun < outsideReruns); !e.stale {
				e.outcome.run.Failure = "the state that requests share does not settle"
			}
			break
		}
	}
}
