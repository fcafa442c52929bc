package value

import (
	"math"
	"testing"

	"assay/callgraph/internal/ir"
)

func input(name string) *Value {
	return &Value{ID: ID(Input).WithText(name), Kind: Input, Sort: Text, Source: &Source{Origin: Request, Channel: "query", Name: name}}
}

func call(op string, args ...*Value) *Value { return Derive(op, Text, ir.Site{}, args...) }

func list(items ...Const) *Value { return Of(Const{Sort: List, Items: items}) }

func typed(v *Value, name string) *Value {
	copied := *v
	copied.Type = name
	return &copied
}

type thing string

func (t thing) Describe() string { return string(t) }

var (
	a, b         = input("a"), input("b")
	gate, second = &Gate{ID: 1}, &Gate{ID: 2}
	object       = &Value{ID: 3, Kind: Reference, Ref: thing("box")}
)

func TestOnlyTermsBuiltAlikeShareAnID(t *testing.T) {
	one, two := Const{Sort: Int, Int: 1}, Const{Sort: Int, Int: 2}
	build := func() []*Value {
		return []*Value{
			NilValue, AbsentValue, OfBool(true), OfBool(false), OfInt(0), OfInt(1), OfText(""), OfText("1"),
			Of(Const{Sort: Float}), Of(Const{Sort: Float, Float: 1}),
			list(), list(one), list(one, two), list(two, one), list(*list(one, two).Const), list(*list(one).Const, two),
			call("lower", a), call("upper", a), call("lower", b), call("lower", call("lower", a)),
			call("concat", a, b), call("concat", b, a), call("concat", a, a), call("concat", b, b),
			Choose(gate, a, b), Choose(gate, b, a), Choose(second, a, b), gate.Side(), gate.Joined(), second.Side(),
		}
	}
	for i, x := range build() {
		for j, y := range build() {
			if (x.ID == y.ID) != (i == j) {
				t.Errorf("term %d, %v, has ID %x; term %d, %v, has %x", i, x, x.ID, j, y, y.ID)
			}
		}
	}
}

func TestSame(t *testing.T) {
	elsewhere := Derive("lower", Text, ir.Site{Span: ir.Span{Line: 7}}, a)
	if !Same(elsewhere, call("lower", a)) {
		t.Error("where a term was made is part of its identity")
	}
	if Same(a, typed(a, "Markup")) {
		t.Error("a term's type is no part of its identity")
	}
}

func TestTruth(t *testing.T) {
	for want, values := range map[bool][]*Value{
		false: {NilValue, AbsentValue, False, OfInt(0), OfText(""), Of(Const{Sort: Float}), list()},
		true:  {True, OfInt(-1), OfText("0"), Of(Const{Sort: Float, Float: 0.5}), list(Const{Sort: Nil})},
	} {
		for _, v := range values {
			if v.Const.Truth() != want {
				t.Errorf("the truth of %v is not %v", v, want)
			}
		}
	}
}

func TestOnlyConstantsOfTheSortAreRead(t *testing.T) {
	for _, v := range []*Value{OfText("7"), OfInt(7), True, a, Choose(gate, OfInt(7), OfInt(8))} {
		if text, ok := v.AsText(); ok != (v.ID == OfText("7").ID) || ok && text != "7" {
			t.Errorf("%v.AsText() = %q, %v", v, text, ok)
		}
		if n, ok := v.AsInt(); ok != (v.ID == OfInt(7).ID) || ok && n != 7 {
			t.Errorf("%v.AsInt() = %d, %v", v, n, ok)
		}
	}
}

func TestChoose(t *testing.T) {
	x, y := OfText("x"), OfText("y")
	opaque := &Value{ID: 4, Kind: Unknown, Name: "f"}
	opaque.Mark(HasOpaque)
	for _, test := range []struct {
		name   string
		got    *Value
		want   string
		sort   Sort
		forms  Forms
		mixed  bool
		leaves int
	}{
		{"equal sides", Choose(gate, x, OfText("x")), `"x"`, Text, HasConstant, false, 1},
		{"data and a constant", Choose(gate, a, x), `choice(request[query a], "x")`, Text, HasData | HasConstant, false, 2},
		{"two sorts", Choose(gate, x, OfInt(1)), `choice("x", 1)`, Any, HasConstant, false, 2},
		{"one gate twice", Choose(gate, Choose(gate, x, a), Choose(gate, b, y)), `choice("x", "y")`, Text, HasConstant, false, 2},
		{"two gates", Choose(second, Choose(gate, x, y), x), `choice(choice("x", "y"), "x")`, Text, HasConstant, false, 3},
		{"nil or absent", Choose(gate, NilValue, AbsentValue), `choice(nil, absent)`, Any, HasNil | HasAbsent | HasTypes, true, 2},
		{"an object", Choose(gate, object, x), `choice(&box, "x")`, Any, HasReference | HasConstant | HasTypes, true, 2},
		{"an unknown", Choose(gate, opaque, x), `choice(unknown[f], "x")`, Any, HasData | HasOpaque | HasConstant, false, 2},
		{"one type", Choose(gate, typed(x, "T"), typed(y, "T")), `choice:T("x":T, "y":T)`, Text, HasConstant, false, 2},
		{"two types", Choose(gate, typed(x, "T"), x), `choice("x":T, "x")`, Text, HasConstant | HasTypes, true, 2},
	} {
		v := test.got
		if v.String() != test.want || v.Sort != test.sort || v.Forms() != test.forms || v.Mixed() != test.mixed || v.Leaves() != test.leaves {
			t.Errorf("%s: got %v of sort %d, forms %b, mixed %v, %d leaves; want %+v", test.name, v, v.Sort, v.Forms(), v.Mixed(), v.Leaves(), test)
		}
	}
}

func TestLeavesDoNotOverflow(t *testing.T) {
	v := a
	for i := range ID(20) {
		v = Choose(&Gate{ID: 3 * i}, Choose(&Gate{ID: 3*i + 1}, v, a), Choose(&Gate{ID: 3*i + 2}, v, b))
	}
	if v.Leaves() != math.MaxUint16 {
		t.Errorf("Leaves() = %d, want %d", v.Leaves(), math.MaxUint16)
	}
}

func TestArmHasTheTypeOfTheWhole(t *testing.T) {
	if arm := typed(Choose(gate, a, b), "Markup").Arm(1); arm.ID != b.ID || arm.Type != "Markup" || b.Type != "" {
		t.Errorf("the arm is %v, and the original %v", arm, b)
	}
	if arm := Choose(gate, typed(a, "Markup"), b).Arm(0); arm.Type != "Markup" {
		t.Errorf("the arm of a mixed choice lost its own type: %v", arm)
	}
}

func TestStringEndsOnAPoolThatHoldsItself(t *testing.T) {
	pick := &Value{Kind: Pick, Pool: &Pool{}}
	pick.Pool.Alternatives = []Alternative{{Value: call("lower", pick)}}
	if got, want := pick.String(), "pick[1](lower(pick[1](lower(pick[1](lower(…))))))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
