package ops

import (
	"math"
	"strings"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var structureOps = []Op{
	{
		form: "concat(a...)", Sort: value.Text, doc: "the texts, one after another",
		eval: concat, image: func(a arguments) *shape.Shape { return shape.Concat(a.shapes()...) }, preimage: concatPreimage,
	},
	{form: "add(a, b)", doc: "a sum or a concatenation, where it is not known which", eval: add, image: addImage},
	{
		form: "to_text(x)", Sort: value.Text, doc: "the plain text of `x`",
		eval:  func(a arguments) (value.Const, bool) { s, ok := plainText(*a[0].Const); return text(s), ok },
		image: func(a arguments) *shape.Shape { return pick(a.sort(0) == value.List, nil, a.shape(0)) },
		preimage: func(result *shape.Shape, a arguments, _ int) *shape.Shape {
			return pick(a.sort(0) == value.List, nil, result)
		},
	},
	{form: "list(a...)", Sort: value.List, doc: "a list of these", eval: makeList, image: anyArgument, preimage: unchanged},
	{form: "repeat(x)", Sort: value.List, doc: "any number of values like `x`", image: anyArgument},
	{form: "bundle(a...)", doc: "an object that holds these"},
	{form: "member(x, key)", doc: "a field or element of data", eval: member, image: element},
	{form: "each(x)", doc: "any element of data", image: element},
	{form: "each_key(x)", doc: "any key of data"},
	{form: "decode(x, format?)", doc: "structured data parsed from `x`, whose strings may be anything"},
	{form: "reshape(x)", doc: "the same data in another container", image: func(a arguments) *shape.Shape {
		return shape.Union(a.shape(0), element(a))
	}},
	{form: "mangle(x...)", Sort: value.Text, doc: "any text made from `x` in a way that an attacker may steer"},
	{
		form: "format_java(template, a...)", Sort: value.Text, doc: "Java's `String.format`; evaluated if the template has no directive",
		eval:  onText(func(s string, _ arguments) (string, bool) { return s, !strings.Contains(s, "%") }),
		image: filledJava,
	},
	{
		form: "restrict(x, pattern)", Sort: value.Text, doc: "some text made from `x` that wholly matches an RE2 pattern",
		image: func(a arguments) *shape.Shape {
			if pattern, ok := a.text(1); ok {
				return Pattern(pattern).Loose()
			}
			return nil
		},
	},
	{
		form: "length(x)", Sort: value.Int, doc: "the length of a text or list",
		eval: length, image: lengthImage, preimage: lengthPreimage,
	},
}

func concat(a arguments) (value.Const, bool) {
	var all strings.Builder
	for _, arg := range a {
		s, ok := plainText(*arg.Const)
		if !ok {
			return declined()
		}
		all.WriteString(s)
	}
	return text(all.String()), true
}

func concatPreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	return between(result, a.shapes(), i)
}

// between returns what part i of a concatenation can be, given the others.
func between(whole *shape.Shape, parts []*shape.Shape, i int) *shape.Shape {
	return whole.After(shape.Concat(parts[:i]...)).Before(shape.Concat(parts[i+1:]...))
}

func add(a arguments) (value.Const, bool) {
	if texts, ok := a.texts(); ok {
		return text(texts[0] + texts[1]), true
	}
	return plus.eval(a)
}

func addImage(a arguments) *shape.Shape {
	joined, sum := shape.Concat(a.shapes()...), plus.image(a)
	switch x, y := a.sort(0), a.sort(1); {
	case x == value.List || y == value.List:
		return shape.Union(element(a), element(a[1:]))
	case x == value.Text || y == value.Text:
		return joined
	case x == value.Any && y == value.Any:
		return shape.Union(joined, sum, anyArgument(a)).Loose()
	case x == value.Any || y == value.Any:
		return shape.Union(joined, sum).Loose()
	}
	return sum
}

func makeList(a arguments) (value.Const, bool) {
	all := value.Const{Sort: value.List}
	for _, arg := range a {
		if arg.Sort != value.Absent {
			all.Items = append(all.Items, *arg.Const)
		}
	}
	return all, true
}

func anyArgument(a arguments) *shape.Shape { return shape.Union(a.shapes()...) }

func unchanged(result *shape.Shape, _ arguments, _ int) *shape.Shape { return result }

func member(a arguments) (value.Const, bool) {
	items := a[0].Const.Items
	i, ok := a.integer(1)
	if i < 0 {
		i += int64(len(items))
	}
	if !ok || i < 0 || i >= int64(len(items)) {
		return declined()
	}
	return items[i], true
}

// element keeps only the alphabet of data of no known sort, because a test may have
// read it as a text: its length may be a count of members.
func element(a arguments) *shape.Shape {
	switch s := a.shape(0); a.sort(0) {
	case value.List:
		return s
	case value.Text:
		return shape.Char(s.Alphabet()).Loose()
	default:
		return shape.Over(s.Alphabet()).Loose()
	}
}

// length declines where bytes and characters differ.
func length(a arguments) (value.Const, bool) {
	if s, ok := a.text(0); ok {
		return integer(len(s)), isASCII(s)
	}
	return integer(len(a[0].Const.Items)), a.sort(0) == value.List
}

const maxBytesInChar = 4

func lengthImage(a arguments) *shape.Shape {
	if a.sort(0) != value.Text {
		return shape.Between(0, math.MaxInt64).Loose()
	}
	least, most := a.shape(0).Lengths()
	if most == shape.Unbounded || most > math.MaxInt32 {
		return shape.Between(int64(least), math.MaxInt64).Loose()
	}
	if !a.shape(0).Alphabet().Minus(ascii).IsEmpty() {
		most *= maxBytesInChar
	}
	return shape.Between(int64(least), int64(most)).Loose()
}

func lengthPreimage(result *shape.Shape, a arguments, _ int) *shape.Shape {
	if !a.mayBeText(0) {
		return nil
	}
	lo, hi, ok := shape.Intersect(result, shape.Between(0, math.MaxInt64)).Interval()
	if !ok {
		return shape.None
	}
	least, most := int(min(lo, math.MaxInt32)), pick(hi > math.MaxInt32, shape.Unbounded, int(hi))
	// Counted in bytes, fewer characters will do if some are beyond ASCII.
	fewer := shape.Intersect(shape.Length((least+maxBytesInChar-1)/maxBytesInChar, most), shape.Containing(shape.Char(nonASCII)))
	return shape.Union(shape.Length(least, most), pick(least > 1, fewer, shape.None)).Loose()
}
