package ops

import (
	"cmp"
	"math"
	"slices"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var comparisonOps = []Op{
	{
		form: "not(x)", Sort: value.Bool, doc: "`x` is nil, false, zero or empty",
		eval: func(a arguments) (value.Const, bool) { return truth(!a[0].Const.Truth()), true }, branch: falsy,
	},
	{form: "eq(a, b)", Sort: value.Bool, doc: "`a == b`", eval: oneOf, branch: func(holds bool, a arguments, i int) *shape.Shape {
		return oneOfBranch(holds, arguments{a[i], a[1-i]}, 0)
	}},
	{form: "one_of(x, a...)", Sort: value.Bool, doc: "`x` equals one of the others", eval: oneOf, branch: oneOfBranch},
	ordering("lt(a, b)", "`a < b`, of numbers or texts", true),
	ordering("le(a, b)", "`a <= b`", false),
	{form: "is_nil(x)", Sort: value.Bool, doc: "`x` is nil", eval: func(a arguments) (value.Const, bool) { return truth(a.omitted(0)), true }},
	{
		form: "is_kind(x, kind)", Sort: value.Bool, doc: "`x` is a `\"nil\"`, `\"bool\"`, `\"int\"`, `\"float\"`, `\"text\"`, `\"list\"`, ...",
		eval: isKind, branch: func(holds bool, a arguments, i int) *shape.Shape {
			if kind, _ := a.text(1); holds && i == 0 {
				// Python's booleans are integers.
				return shape.Union(OfSort(kinds[kind]), pick(kind == "int", OfSort(value.Bool), shape.None)).Loose()
			}
			return nil
		},
	},
	{form: "check(x...)", Sort: value.Bool, doc: "a test of `x` that is not modelled; it makes a layer uncertain"},
}

var kinds = map[string]value.Sort{
	"nil": value.Nil, "bool": value.Bool, "int": value.Int, "float": value.Float, "text": value.Text, "list": value.List,
}

func isKind(a arguments) (value.Const, bool) {
	kind, ok := a.text(1)
	// A constant list also stands for tuples and sets.
	return truth(a.sort(0) == kinds[kind]), ok && (a.sort(0) != value.List || kinds[kind] != value.Any)
}

func falsy(holds bool, a arguments, _ int) *shape.Shape {
	switch sort := a.sort(0); {
	case sort == value.Text || sort == value.Int:
		return exactlyOf(shape.Literal(pick(sort == value.Int, "0", ""))).side(holds)
	case sort == value.Any && holds:
		return shape.Union(OfSort(value.Nil), like(`-?0(\.0)?|[Ff]alse|NaN|\[\]|\{\}`)).Loose()
	}
	return nil
}

// compare orders two numbers or two texts.
func compare(a arguments) (int, bool) {
	if texts, ok := a.texts(); ok {
		return cmp.Compare(texts[0], texts[1]), true
	}
	if a.allIntegers() {
		return cmp.Compare(a[0].Const.Int, a[1].Const.Int), true
	}
	x, xOK := a.float(0)
	y, yOK := a.float(1)
	return cmp.Compare(x, y), xOK && yOK && !math.IsNaN(x) && !math.IsNaN(y)
}

func equal(x, y value.Const) bool {
	if order, ok := compare(arguments{{Const: &x}, {Const: &y}}); ok {
		return order == 0
	}
	return x.Sort == y.Sort && x.Sort != value.Float && slices.EqualFunc(x.Items, y.Items, equal)
}

func oneOf(a arguments) (value.Const, bool) {
	return truth(slices.ContainsFunc(a[1:], func(arg Arg) bool { return equal(*a[0].Const, *arg.Const) })), true
}

func oneOfBranch(holds bool, a arguments, i int) *shape.Shape {
	if i != 0 || a.sort(0) == value.List {
		return nil
	}
	// Values of different sorts can be equal with different texts (1, 1.0, True), or
	// unequal with the same text (1, "1").
	numeric := shape.Union(OfSort(value.Float), OfSort(value.Bool))
	var possible, sure []*shape.Shape
	for j := 1; j < len(a); j++ {
		s, sort := a.shape(j), a.sort(j)
		alike := sort == a.sort(0) && (sort == value.Int || sort == value.Text)
		switch {
		case alike || sort == value.Text || a.sort(0) == value.Text:
			possible = append(possible, s)
		case sort == value.List:
			possible = append(possible, anything)
		case sort == value.Nil:
			possible = append(possible, OfSort(value.Nil))
		case sort == value.Int:
			possible = append(possible, s, numeric.Minus(shape.Integers), shape.Literal("-0"))
		default:
			possible = append(possible, s, pick(s.Meets(numeric), numeric, shape.None))
		}
		if _, single := s.Single(); single && (alike || sort == value.Text && a.sort(0) == value.Any && !s.Meets(numeric) && !s.Meets(like(`None|null|undefined|<nil>`))) {
			sure = append(sure, s)
		}
	}
	return verdict{shape.Union(sure...), shape.Union(possible...)}.side(holds)
}

func ordering(form, doc string, strict bool) Op {
	return Op{
		form: form, Sort: value.Bool, doc: doc,
		eval: func(a arguments) (value.Const, bool) {
			order, ok := compare(a)
			return truth(order < 0 || order == 0 && !strict), ok
		},
		branch: func(holds bool, a arguments, i int) *shape.Shape {
			// Where a < b fails, b <= a holds.
			return beyond(arguments{a[i], a[1-i]}, holds == (i == 0), holds == strict)
		},
	}
}

// beyond returns what a[0] can be if it is below a[1], or else above it.
func beyond(a arguments, below, strict bool) *shape.Shape {
	if limit, ok := a.text(1); ok && a.mayBeText(0) && isASCII(limit) {
		lower := textsBelow(limit)
		if below != strict {
			lower = shape.Union(lower, shape.Literal(limit))
		}
		return pick(below, lower, lower.Complement())
	}
	if a.sort(1) != value.Int || a.sort(0) == value.Text || a.sort(0) == value.List {
		return nil
	}
	bounds, step := a.bounds(1), pick[int64](strict, 1, 0)
	if isUnbounded(bounds[pick(below, 1, 0)]) {
		return nil
	}
	s := shape.Between(pick(below, math.MinInt64, bounds[0]+step), pick(below, bounds[1]-step, math.MaxInt64))
	if a.sort(0) != value.Int {
		s = shape.Union(s, shape.Integers.Complement())
	}
	return pick(a.sort(0) == value.Int && bounds[0] == bounds[1], s, s.Loose())
}

func textsBelow(limit string) *shape.Shape {
	b := shape.NewBuilder()
	at, below := shape.Start, b.Node()
	b.Text(below, shape.Any, shape.End)
	for _, r := range limit {
		next := b.Node()
		b.Skip(at, shape.End)
		b.Char(at, shape.Range(0, r-1), below)
		b.Char(at, shape.Range(r, r), next)
		at = next
	}
	return b.Shape()
}
