package shape

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

// language is a shape with a naive test of the set that it stands for.
type language struct {
	shape *Shape
	has   func(string) bool
}

var words = rapid.StringOfN(rapid.RuneFrom([]rune("abé")), 0, 5, -1)

func anySplit(s string, test func(head, tail string) bool) bool {
	for i := range s + " " {
		if test(s[:i], s[i:]) {
			return true
		}
	}
	return false
}

func drawLanguage(t *rapid.T, depth int) language {
	kind := rapid.IntRange(0, 2+6*min(depth, 1)).Draw(t, "kind")
	switch kind {
	case 0:
		word := words.Draw(t, "word")
		return language{Literal(word), func(s string) bool { return s == word }}
	case 1:
		word := words.Draw(t, "chars")
		return language{Over(CharsOf(word)), func(s string) bool { return strings.Trim(s, word) == "" }}
	case 2:
		least, most := rapid.IntRange(0, 3).Draw(t, "least"), rapid.SampledFrom([]int{1, 3, 100}).Draw(t, "most")
		return language{Length(least, most), func(s string) bool { return len([]rune(s)) >= least && len([]rune(s)) <= most }}
	}
	a, b := drawLanguage(t, depth-1), drawLanguage(t, depth-1)
	var star func(string) bool
	star = func(s string) bool {
		return s == "" || anySplit(s, func(head, tail string) bool { return head != "" && a.has(head) && star(tail) })
	}
	return []language{
		{Union(a.shape, b.shape), func(s string) bool { return a.has(s) || b.has(s) }},
		{Intersect(a.shape, b.shape), func(s string) bool { return a.has(s) && b.has(s) }},
		{a.shape.Minus(b.shape), func(s string) bool { return a.has(s) && !b.has(s) }},
		{Concat(a.shape, b.shape), func(s string) bool {
			return anySplit(s, func(head, tail string) bool { return a.has(head) && b.has(tail) })
		}},
		{a.shape.Star(), star},
		{Concat(Literal("ab"), a.shape, Literal("b")).After(Literal("ab")).Before(Literal("b")).Reverse().Reverse(), a.has},
	}[kind-3]
}

func TestAlgebra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := drawLanguage(t, 3)
		for _, word := range append(rapid.SliceOfN(words, 20, 20).Draw(t, "words"), l.shape.Samples(3)...) {
			if got, want := l.shape.Has(word), l.has(word); got != want && (want || l.shape.Exact()) {
				t.Fatalf("%v has %q: got %v", l.shape, word, got)
			}
		}
		if word, ok := l.shape.Shortest(); ok == l.shape.IsNone() || ok && !l.shape.Has(word) {
			t.Fatalf("the shortest of %v is %q, %v", l.shape, word, ok)
		}
	})
}

func TestEqualSetsShareAnID(t *testing.T) {
	if Union(Literal("a"), Literal("b")).Star().ID() != Over(CharsOf("ab")).ID() {
		t.Error("equal sets differ")
	}
	if Any.Loose().ID() == Any.ID() {
		t.Error("a loose shape passes for an exact one")
	}
}

func TestTheCapOnlyAddsMembers(t *testing.T) {
	letter := Char(CharsOf("ab"))
	s := Concat(letter.Star(), Concat(append([]*Shape{Literal("a")}, slices.Repeat([]*Shape{letter}, 16)...)...))
	if s.Exact() || !s.Has(strings.Repeat("ab", 20)+"b") || s.Has("c") || !s.Complement().Has("c") || Literal("b").SubsetOf(s) {
		t.Errorf("got %v, exact %v", s, s.Exact())
	}
	page := strings.Repeat("<p>text</p>", 500)
	if long := Concat(Literal(page), letter); !long.Exact() || long.CommonPrefix() != page {
		t.Error("a long literal was cut")
	}
}

func TestWideClassesBlurOnlyBeyondASCII(t *testing.T) {
	b, letters := NewBuilder(), FromTables(unicode.L)
	at := Start
	for range 20 {
		next := b.Node()
		b.Char(at, letters, next)
		b.Skip(next, End)
		at = next
	}
	if s := Concat(b.Shape(), Literal("!")); s.Exact() || !s.Has("aé!") || s.Has("a'!") || s.Has("!") {
		t.Errorf("got %v, exact %v", s, s.Exact())
	}
}

func TestIntegers(t *testing.T) {
	numbers := rapid.OneOf(rapid.Int64Range(-1200, 1200), rapid.Int64Range(-1e17, 1e17), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64}))
	rapid.Check(t, func(t *rapid.T) {
		lo, hi := numbers.Draw(t, "lo"), numbers.Draw(t, "hi")
		if lo == hi && (lo == math.MinInt64 || lo == math.MaxInt64) {
			return
		}
		s := Between(lo, hi)
		for _, n := range []int64{lo - 1, lo, hi, hi + 1, numbers.Draw(t, "n")} {
			if s.Has(strconv.FormatInt(n, 10)) != (lo <= n && n <= hi) {
				t.Fatalf("wrong about %d", n)
			}
		}
		if least, most, ok := s.Interval(); ok != (lo <= hi) || ok && (least != lo || most != hi) {
			t.Fatalf("the interval is %d to %d, %v", least, most, ok)
		}
	})
}

func TestRule(t *testing.T) {
	doubling := Many(Keep(Char(CharsOf("'").Not())), Swap(Literal("'"), Literal("''"))).Compile()
	if got, _ := doubling.Image(Literal("it's")).Single(); got != "it''s" {
		t.Errorf("the image is %q", got)
	}
	if got, _ := doubling.Preimage(OneOf("'", "''")).Single(); got != "'" {
		t.Errorf("the preimage is %q", got)
	}
}

func TestLexer(t *testing.T) {
	quoted := Lexer[bool]{Special: "'", Step: func(inside bool, r rune) bool { return inside != (r == '\'') }}
	if got := quoted.Run(OneOf("a''", "b"), true); !slices.Equal(got, []bool{true}) {
		t.Errorf("balanced quotes lead to %v", got)
	}
	if got, _ := quoted.Accepting(true, func(inside bool) bool { return !inside }).Shortest(); got != "'" {
		t.Errorf("the way out is %q", got)
	}
}
