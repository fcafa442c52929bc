package prove

import (
	"testing"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

type term = *value.Value

func source(origin value.Origin, name string, sort value.Sort, args ...term) term {
	id := value.ID(value.Input).WithText(string(origin)).WithText(name)
	return &value.Value{ID: id, Kind: value.Input, Sort: sort, Args: args, Source: &value.Source{Origin: origin, Name: name}}
}

var (
	x       = source(value.Request, "x", value.Text)
	y       = source(value.Request, "y", value.Text)
	body    = source(value.Request, "body", value.Any)
	setting = source(value.Operator, "setting", value.Text)
	chance  = source(value.Generated, "chance", value.Bool)
)

// termOf takes a term, a string or an int.
func termOf(arg any) term {
	switch arg := arg.(type) {
	case string:
		return value.OfText(arg)
	case int:
		return value.OfInt(int64(arg))
	}
	return arg.(term)
}

func op(name string, args ...any) term {
	terms := make([]term, len(args))
	for i, arg := range args {
		terms[i] = termOf(arg)
	}
	return value.Derive(name, ops.Lookup(name).Sort, ir.Site{}, terms...)
}

func cat(parts ...any) term { return op("concat", parts...) }
func not(test term) term    { return op("not", test) }

func matches(v term, pattern string) term { return op("matches", v, pattern, "re2", "search") }

func sorted(sort value.Sort, v term) term {
	v.Sort = sort
	return v
}

func unknown(name string, args ...term) term {
	return &value.Value{ID: value.Derive(name, value.Any, ir.Site{}, args...).ID, Kind: value.Unknown, Name: name, Args: args}
}

func stored(key string, args ...term) term {
	v := unknown(key, args...)
	v.Kind = value.Stored
	return v
}

// literals puts each test on a line of its own.
func literals(tests ...term) []*value.Literal {
	var all []*value.Literal
	for i, test := range tests {
		all = append(all, &value.Literal{Test: test, Holds: true, Seq: i, At: ir.Site{Span: ir.Span{Line: int32(i + 1)}}})
	}
	return all
}

func when(tests ...term) (c value.Condition) {
	for _, literal := range literals(tests...) {
		c = c.Set(uint64(literal.Test.ID), literal)
	}
	return c
}

func gate(first, second []term) *value.Gate {
	g := &value.Gate{Sides: [2][]*value.Literal{literals(first...), literals(second...)}}
	for _, test := range append(first, second...) {
		g.ID = g.ID.With(uint64(test.ID))
	}
	return g
}

func ifElse(test term, then, otherwise any) term {
	return value.Choose(gate([]term{test}, []term{not(test)}), termOf(then), termOf(otherwise))
}

// anyOf holds if one of two lists of tests does.
func anyOf(first, second []term) term { return gate(first, second).Joined() }

// pick builds a pool, whose alternatives may use the Pick itself.
func pick(name string, sort value.Sort, alternatives func(self term) []value.Alternative) term {
	v := &value.Value{ID: value.ID(value.Pick).WithText(name), Kind: value.Pick, Sort: sort, Pool: &value.Pool{}}
	v.Pool.Alternatives = alternatives(v)
	return v
}

func alt(v any, tests ...term) value.Alternative {
	return value.Alternative{Value: termOf(v), When: when(tests...)}
}

func every(whole, element, test term) term {
	g := gate([]term{test}, nil)
	return &value.Value{ID: g.ID.WithText("every"), Kind: value.Every, Sort: value.Bool, Gate: g, Args: []term{whole, element}}
}

type world struct {
	writers map[string][]value.Alternative
	files   []value.Alternative
}

func (w world) Writers(key string) ([]value.Alternative, bool) {
	return w.writers[key], key != "partial"
}
func (w world) FileWrites() []value.Alternative { return w.files }

const (
	open      = schemas.Open
	stopped   = schemas.Stopped
	uncertain = schemas.Uncertain
)

type example struct {
	name  string
	want  schemas.Outcome
	value term
	when  []term
}

func ex(name string, want schemas.Outcome, v term, tests ...term) example {
	return example{name, want, v, tests}
}

func checkAll(t *testing.T, context string, w World, examples ...example) {
	t.Helper()
	for _, e := range examples {
		t.Run(context+"/"+e.name, func(t *testing.T) {
			goal := Goal{Context: context, Value: e.value, When: when(e.when...), World: w}
			flow := Check(goal)[0]
			if flow.Outcome != e.want {
				t.Fatalf("got %s (%s; witness %+v), want %s", flow.Outcome, flow.Why, flow.Witness, e.want)
			}
			t.Logf("%s; %+v", flow.Why, flow.Witness)
			if flow.Outcome == uncertain && len(flow.Doubts) == 0 && layerWith(flow, schemas.LayerUncertain) == nil {
				t.Error("an uncertain flow names no doubt")
			}
			if flow.Witness != nil {
				if again, _ := Try(goal, flow.Root, flow.Witness.Input); again != open {
					t.Errorf("the witness %q is %s when tried", flow.Witness.Input, again)
				}
			}
		})
	}
}

func layerWith(flow Flow, outcome schemas.LayerOutcome) *Layer {
	for _, layer := range flow.Layers {
		if layer.Outcome == outcome {
			return &layer
		}
	}
	return nil
}
