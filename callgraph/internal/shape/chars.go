package shape

import (
	"cmp"
	"slices"
	"unicode"
)

// Span is the characters from Lo to Hi, both included.
type Span struct{ Lo, Hi rune }

// Chars is an immutable set of characters. The zero value is empty.
type Chars struct {
	spans []Span // in order, with a gap between each two
}

// AllChars holds every character.
var AllChars = Range(0, unicode.MaxRune)

// Range returns the characters from lo to hi, both included.
func Range(lo, hi rune) Chars { return FromSpans([]Span{{lo, hi}}) }

// CharsOf returns the characters of text.
func CharsOf(text string) Chars {
	var spans []Span
	for _, r := range text {
		spans = append(spans, Span{r, r})
	}
	return FromSpans(spans)
}

// FromSpans returns the characters of the spans, which it takes over.
func FromSpans(spans []Span) Chars {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Lo, b.Lo) })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Lo <= merged[last].Hi+1 {
			merged[last].Hi = max(merged[last].Hi, span.Hi)
		} else if span.Lo <= span.Hi {
			merged = append(merged, span)
		}
	}
	return Chars{merged}
}

// FromTables returns the characters of Unicode tables.
func FromTables(tables ...*unicode.RangeTable) Chars {
	var spans []Span
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			spans = append(spans, Span{lo, hi})
			return
		}
		for r := lo; r <= hi; r += stride {
			spans = append(spans, Span{r, r})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return FromSpans(spans)
}

// Spans returns the set in order. The caller must not change it.
func (c Chars) Spans() []Span { return c.spans }

// IsEmpty reports whether the set holds no character.
func (c Chars) IsEmpty() bool { return len(c.spans) == 0 }

// Has reports whether r is in the set.
func (c Chars) Has(r rune) bool {
	_, found := slices.BinarySearchFunc(c.spans, r, Span.compare)
	return found
}

// Union returns the characters that are in any of the sets.
func (c Chars) Union(others ...Chars) Chars {
	spans := slices.Clone(c.spans)
	for _, other := range others {
		spans = append(spans, other.spans...)
	}
	return FromSpans(spans)
}

// Intersect returns the characters that are in both sets.
func (c Chars) Intersect(other Chars) Chars {
	var spans []Span
	overlaps(c.spans, other.spans, func(both, _, _ Span) { spans = append(spans, both) })
	return Chars{spans}
}

// Minus returns the characters that are not also in other.
func (c Chars) Minus(other Chars) Chars { return c.Intersect(other.Not()) }

// Not returns all other characters.
func (c Chars) Not() Chars {
	var spans []Span
	next := rune(0)
	for _, span := range c.spans {
		if next < span.Lo {
			spans = append(spans, Span{next, span.Lo - 1})
		}
		next = span.Hi + 1
	}
	if next <= unicode.MaxRune {
		spans = append(spans, Span{next, unicode.MaxRune})
	}
	return Chars{spans}
}

func (s Span) span() Span { return s }

// compare places the span before, around or after r.
func (s Span) compare(r rune) int {
	switch {
	case s.Hi < r:
		return -1
	case s.Lo > r:
		return 1
	}
	return 0
}

type spanner interface{ span() Span }

// overlaps visits, in order, each overlap of two ordered lists of disjoint spans.
func overlaps[A, B spanner](as []A, bs []B, visit func(Span, A, B)) {
	for len(as) > 0 && len(bs) > 0 {
		a, b := as[0].span(), bs[0].span()
		if both := (Span{max(a.Lo, b.Lo), min(a.Hi, b.Hi)}); both.Lo <= both.Hi {
			visit(both, as[0], bs[0])
		}
		if a.Hi < b.Hi {
			as = as[1:]
		} else {
			bs = bs[1:]
		}
	}
}

// readability lists characters from the most to the least pleasant in an example.
var readability = []Span{
	{'a', 'z'}, {'1', '9'}, {'0', '0'}, {'A', 'Z'}, {'_', '_'}, {'-', '/'}, {' ', '~'},
	{'\n', '\n'}, {'\t', '\r'}, {0xe0, 0xd7ff}, {1, 0xdf}, {0xe000, unicode.MaxRune}, {0, 0},
}

// readable returns the span's most readable character and its rank, lowest first.
func (s Span) readable() (r rune, rank int) {
	for rank, nice := range readability {
		if lo := max(s.Lo, nice.Lo); lo <= min(s.Hi, nice.Hi) {
			return lo, rank
		}
	}
	return s.Lo, len(readability)
}
