package prove

import (
	"math/rand/v2"
	"testing"

	"assay/callgraph/internal/breakout"
	"assay/callgraph/internal/value"
)

// run computes a term of x the plain way, independently of replay.
func run(v term, input string) (value.Const, bool) {
	switch v.Kind {
	case value.Constant:
		return *v.Const, true
	case value.Input:
		return value.Const{Sort: value.Text, Text: input}, true
	case value.Choice:
		test, ok := run(v.Gate.Sides[0][0].Test, input)
		if !ok {
			return test, false
		}
		return run(v.Args[sideOf(test.Truth())], input)
	}
	args := make([]value.Const, len(v.Args))
	for i, arg := range v.Args {
		var ok bool
		if args[i], ok = run(arg, input); !ok {
			return args[i], false
		}
	}
	return compute(v.Name, args)
}

// programs makes random transforms and tests of x.
type programs struct{ *rand.Rand }

var fragments = []string{"'", `"`, `\`, "a", "1", " ", ";", "/", ".", "<", "$", "%", "\n", "&"}

func (g programs) fragment() string { return fragments[g.IntN(len(fragments))] }

func (g programs) text(depth int) term {
	if depth == 0 {
		return x
	}
	v := g.text(depth - 1)
	switch g.IntN(8) {
	case 0:
		return op("replace", v, g.fragment(), "")
	case 1:
		c := g.fragment()
		return op("replace", v, c, g.fragment()+c)
	case 2:
		return op([]string{"lower", "trim", "url_decode", "html_escape", "shell_quote", "path_base", "url_encode"}[g.IntN(7)], v)
	case 3:
		return op("slice", v, g.IntN(2), 1+g.IntN(3))
	case 4:
		return ifElse(g.test(depth-1), v, "a")
	case 5:
		return ifElse(g.test(depth-1), v, g.text(depth-1))
	case 6:
		return op("before", v, g.fragment())
	}
	return v
}

func (g programs) test(depth int) term {
	v := g.text(depth)
	switch g.IntN(7) {
	case 0:
		return not(op("includes", v, g.fragment()))
	case 1:
		return op("has_prefix", v, g.fragment())
	case 2:
		return matches(v, []string{`^\w*$`, `^[^'\\]*$`, `^[a1 ./]+$`, `^.$`}[g.IntN(4)])
	case 3:
		return op("lt", op("length", v), g.IntN(4))
	case 4:
		return op("eq", v, g.text(depth))
	case 5:
		return ifElse(g.test(depth), g.test(depth), value.OfBool(g.IntN(2) == 0))
	}
	return not(op("includes_any", v, g.fragment()+g.fragment()+g.fragment()))
}

func TestNoInputBreaksOutOfWhatIsStopped(t *testing.T) {
	sinks := []struct{ context, before, after string }{
		{"sql:sqlite", "a = '", "'"}, {"sql:mysql", "a = '", "'"}, {"shell", "ls ", ""}, {"shell", `ls "`, `"`},
		{"html", "<p>", ""}, {"path", "/srv/", "/a"}, {"log", "", ""}, {"redirect", "/", ""},
	}
	g, proved := programs{rand.New(rand.NewPCG(1, 2))}, 0
	for round := range 400 {
		sink, hole, guard := sinks[round%len(sinks)], g.text(2), g.test(g.IntN(2))
		if Check(Goal{Context: sink.context, Value: cat(sink.before, hole, sink.after), When: when(guard)})[0].Outcome != stopped {
			continue
		}
		proved++
		c := breakout.Lookup(sink.context)
		for range 400 {
			var input string
			for range g.IntN(5) {
				input += g.fragment()
			}
			passed, _ := run(guard, input)
			text, ok := run(hole, input)
			state := c.Read(c.Read(c.Read(c.Starts[0], sink.before, false), text.Text, true), sink.after, false)
			if ok && passed.Truth() && c.Harm(state) == breakout.Broken {
				t.Fatalf("round %d: %s is called stopped, but %q arrives as %q", round, sink.context, input, text.Text)
			}
		}
	}
	if proved < 40 {
		t.Errorf("only %d programs were stopped, too few to show anything", proved)
	}
}
