package ops

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var partOps = []Op{
	{
		form: "slice(x, low, high?)", eval: slice, image: sliceImage, preimage: slicePreimage,
		doc: "`x[low:high]` of a text or list. A bound may be nil, negative or too large, as in Python",
	},
	{form: "char_at(s, i)", Sort: value.Text, doc: "the character at `i`", eval: onText(charAt), rewrite: picking},
	{
		form: "char_code(s, i?)", Sort: value.Int, doc: "the code of that character, or of the first",
		eval: charCode, image: charCodeImage, preimage: charCodePreimage,
	},
	{form: "from_code(n)", Sort: value.Text, doc: "the character with that code", eval: fromCode, image: fromCodeImage, preimage: fromCodePreimage},
	searching("index_of(s, sub)", "where `sub` first is, or -1", strings.Index, -1),
	searching("last_index_of(s, sub)", "where `sub` last is, or -1", strings.LastIndex, -1),
	searching("count(s, sub)", "how often `sub` occurs", strings.Count, 0),
	cutting("before(s, sep)", "up to the first `sep`; all of `s` if there is none", false, true),
	cutting("after(s, sep)", "from after the first `sep`; empty if there is none", false, false),
	cutting("before_last(s, sep)", "up to the last `sep`; empty if there is none", true, true),
	cutting("after_last(s, sep)", "from after the last `sep`; all of `s` if there is none", true, false),
	splitting("split(s, sep?, max?)", "the parts between each `sep`, or runs of white space; at most `max` cuts unless that is negative", false),
	splitting("rsplit(s, sep?, max?)", "likewise, cutting from the end", true),
}

func slice(a arguments) (value.Const, bool) {
	x := *a[0].Const
	size := int64(len(x.Text) + len(x.Items))
	bound := func(i int, fallback int64) (int64, bool) {
		n, ok := a.integerOr(i, fallback)
		return min(max(pick(n < 0, n+size, n), 0), size), ok
	}
	low, lowOK := bound(1, 0)
	high, highOK := bound(2, size)
	if high = max(low, high); x.Sort == value.Text {
		return text(x.Text[low:high]), lowOK && highOK && isASCII(x.Text)
	}
	return value.Const{Sort: value.List, Items: x.Items[low:high:high]}, lowOK && highOK && x.Sort == value.List
}

func sliceImage(a arguments) *shape.Shape {
	if a.sort(0) == value.List {
		return a.shape(0)
	}
	// Data of no known sort may be a list, whose elements stay whole.
	return shape.Union(slicing(a).image(a.shape(0)), pick(a.sort(0) == value.Text, shape.None, a.shape(0)))
}

func slicePreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	if i != 0 || !a.mayBeText(0) {
		return nil
	}
	return slicing(a).preimage(result)
}

// counted returns the texts of exactly n characters, and those of fewer.
func counted(n int64) (exact, fewer *shape.Shape) {
	size := int(min(max(n, -n), math.MaxInt32))
	return shape.Length(size, size), pick(size > 0, shape.Length(0, size-1), shape.None)
}

// cutAt applies one rule before a position and another after it.
func cutAt(n int64, head, tail func(*shape.Shape) shape.Rule) shape.Rule {
	exact, fewer := counted(n)
	if n < 0 {
		return shape.Alt(shape.Seq(head(shape.Any), tail(exact)), tail(fewer))
	}
	return shape.Alt(shape.Seq(head(exact), tail(shape.Any)), head(fewer))
}

func slicing(a arguments) *rewriting {
	end, start := shape.Seq(keepAny, dropAny), shape.Seq(dropAny, keepAny)
	if high, ok := a.integer(2); ok {
		end = cutAt(high, shape.Keep, shape.Drop)
	} else if a.omitted(2) {
		end = keepAny
	}
	if low, ok := a.integerOr(1, 0); ok && (low >= 0 || a.omitted(2)) {
		start = cutAt(low, shape.Drop, shape.Keep)
	}
	return byPosition(end, start)
}

func charAt(s string, a arguments) (string, bool) {
	i, ok := a.integerOr(1, 0)
	if i < 0 {
		i += int64(len(s))
	}
	if !ok || i < 0 || i >= int64(len(s)) || !isASCII(s) {
		return "", false
	}
	return s[i : i+1], true
}

func picking(a arguments) *rewriting {
	before, after := shape.Any, shape.Any
	if i, ok := a.integerOr(1, 0); ok && i >= 0 {
		before, _ = counted(i)
	} else if ok {
		after, _ = counted(i + 1)
	}
	return byPosition(shape.Seq(shape.Drop(before), shape.Keep(anyChar), shape.Drop(after)))
}

func charCode(a arguments) (value.Const, bool) {
	char, ok := onText(charAt)(a)
	code, _ := utf8.DecodeRuneInString(char.Text)
	return integer(int(code)), ok
}

// beyondASCII is the codes of other characters, and of their bytes.
func beyondASCII() *shape.Shape { return shape.Between(utf8.RuneSelf, unicode.MaxRune) }

func codesOf(chars shape.Chars) *shape.Shape {
	codes := pick(chars.Minus(ascii).IsEmpty(), shape.None, beyondASCII())
	for _, span := range chars.Intersect(ascii).Spans() {
		codes = shape.Union(codes, shape.Between(int64(span.Lo), int64(span.Hi)))
	}
	return codes.Loose()
}

func charsOf(codes *shape.Shape) *shape.Shape {
	var spans []shape.Span
	for r := range rune(utf8.RuneSelf) {
		if codes.Has(strconv.Itoa(int(r))) {
			spans = append(spans, shape.Span{Lo: r, Hi: r})
		}
	}
	if codes.Meets(shape.Integers.Minus(shape.Between(0, unicode.MaxASCII))) {
		spans = append(spans, nonASCII.Spans()...)
	}
	return shape.Char(shape.FromSpans(spans)).Loose()
}

func charCodeImage(a arguments) *shape.Shape { return codesOf(picking(a).image(a.shape(0)).Alphabet()) }

func charCodePreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	if i != 0 {
		return nil
	}
	return picking(a).preimage(charsOf(shape.Intersect(result, shape.Between(0, unicode.MaxRune))))
}

func fromCode(a arguments) (value.Const, bool) {
	n, ok := a.integer(0)
	return text(string(rune(n))), ok && n == int64(rune(n)) && utf8.ValidRune(rune(n))
}

func fromCodeImage(a arguments) *shape.Shape {
	return pick(a.sort(0) == value.Bool, anyChar, charsOf(a.shape(0)))
}

func fromCodePreimage(result *shape.Shape, a arguments, _ int) *shape.Shape {
	chars := shape.Intersect(result, anyChar).Alphabet()
	// Go makes the replacement character of every invalid code.
	return pick(chars.Has(utf8.RuneError) || a.sort(0) == value.Bool, nil, codesOf(chars))
}
