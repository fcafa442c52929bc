package program

import (
	"reflect"
	"slices"
	"strings"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/link"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/source"
	"assay/callgraph/internal/value"
)

// Analysis is the interpreter's record of one language, indexed for questions.
type Analysis struct {
	Unit *source.Unit
	Runs []*flow.Run
	// Hidden holds the calls that may happen although no run shows them.
	Hidden *link.Hidden

	flow     *flow.Analysis
	visitors map[*ir.Func][]*flow.Run
	touching map[string][]*flow.Run // by path
	alone    map[aloneKey]*flow.Run
	observed map[*flow.Run]*flow.Run
	derived  map[reflect.Type]any
	memory   *prove.Memory
	distrust prove.Distrust
	proofs   map[*flow.Sink][]prove.Flow

	observedSteps int
}

type aloneKey struct {
	fn     *ir.Func
	origin value.Origin
}

func newAnalysis(result *flow.Analysis, unit *source.Unit, index *link.Index, distrust prove.Distrust) *Analysis {
	a := &Analysis{
		Unit: unit, Runs: result.Runs(), flow: result, distrust: distrust,
		visitors: map[*ir.Func][]*flow.Run{},
		touching: map[string][]*flow.Run{},
		alone:    map[aloneKey]*flow.Run{},
		observed: map[*flow.Run]*flow.Run{},
		derived:  map[reflect.Type]any{},
		memory:   prove.NewMemory(),
		proofs:   map[*flow.Sink][]prove.Flow{},
	}
	for _, run := range a.Runs {
		for fn := range run.Visits {
			a.visitors[fn] = append(a.visitors[fn], run)
		}
		for path := range filesOf(run) {
			a.touching[path] = append(a.touching[path], run)
		}
	}
	a.Hidden = index.Hidden(a.Runs, a.visitors)
	return a
}

// filesOf returns the paths of the files in which a run recorded anything.
func filesOf(run *flow.Run) map[string]bool {
	paths := map[string]bool{}
	add := func(fn *ir.Func) {
		if fn != nil && fn.File != nil {
			paths[fn.File.Path] = true
		}
	}
	for fn := range run.Visits {
		add(fn)
	}
	for site := range run.Calls {
		add(site.Func)
	}
	for _, sink := range run.Sinks {
		add(sink.At.Func)
		for frame := sink.Stack; frame != nil; frame = frame.Caller {
			add(frame.From.Func)
		}
	}
	return paths
}

// Effort is the number of steps that the analysis took.
func (a *Analysis) Effort() int { return a.flow.Effort() }

// Touching returns the runs that recorded anything in a file, in their order.
func (a *Analysis) Touching(path string) []*flow.Run { return a.touching[path] }

// Visiting returns the runs that called any of the functions, in their order.
func (a *Analysis) Visiting(funcs ...*ir.Func) []*flow.Run {
	if len(funcs) == 1 {
		return a.visitors[funcs[0]]
	}
	return slices.DeleteFunc(slices.Clone(a.Runs), func(run *flow.Run) bool {
		return !slices.ContainsFunc(funcs, func(fn *ir.Func) bool { return run.Visits[fn] != nil })
	})
}

// IsTestCode reports whether the file belongs to the tests, and nothing that ships runs any of it.
func (a *Analysis) IsTestCode(file *ir.File) bool {
	ran := func(fn *ir.Func) bool { return len(a.visitors[fn]) > 0 }
	return a.Unit.Layout().IsTest(file) && !slices.ContainsFunc(file.Funcs, ran)
}

// Alone runs a function with inputs of the given origin for its parameters.
func (a *Analysis) Alone(fn *ir.Func, origin value.Origin) *flow.Run {
	key := aloneKey{fn, origin}
	if a.alone[key] == nil {
		a.alone[key] = a.flow.Alone(fn, origin)
	}
	return a.alone[key]
}

// maxObservedSteps bounds the memory of the observed runs that are kept.
const maxObservedSteps = 1_000_000

// Observed returns the same run, with every step of the project's code among its events.
func (a *Analysis) Observed(run *flow.Run) *flow.Run {
	if a.observed[run] == nil {
		if a.observedSteps > maxObservedSteps {
			a.observed, a.observedSteps = map[*flow.Run]*flow.Run{}, 0
		}
		a.observed[run] = a.flow.Observe(run)
		a.observedSteps += run.Steps
	}
	return a.observed[run]
}

// Derived returns the one T of an analysis, which is computed on first need.
func Derived[T any](a *Analysis, compute func() T) T {
	key := reflect.TypeFor[T]()
	if a.derived[key] == nil {
		a.derived[key] = compute()
	}
	return a.derived[key].(T)
}

// Goal asks what an attacker can do with a value in a context of this program.
func (a *Analysis) Goal(context string, v *value.Value, when value.Condition) prove.Goal {
	if context == "sql" {
		context = strings.TrimSuffix("sql:"+a.flow.SQLDialect(), ":")
	}
	return prove.Goal{Context: context, Value: v, When: when, World: a.flow, Memory: a.memory, Distrust: a.distrust}
}

// FileWrites returns the paths that requests and jobs write files to.
func (a *Analysis) FileWrites() []value.Alternative { return a.flow.FileWrites() }

// Prove judges every input that arrives at a sink.
func (a *Analysis) Prove(sink *flow.Sink) []prove.Flow {
	if a.proofs[sink] == nil {
		a.proofs[sink] = prove.Check(a.Goal(sink.Context, sink.Value, sink.When))
	}
	return a.proofs[sink]
}
