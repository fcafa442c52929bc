package ops

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var textOps = []Op{
	caseChange("lower(s)", "in lower case", strings.ToLower, `[İΣ]`, lowering),
	caseChange("upper(s)", "in upper case", strings.ToUpper, specialInUpperCase, raising),
	{
		form: "title(s)", Sort: value.Text, doc: "with words capitalised; evaluated on lower-case words and punctuation",
		eval: onText(title), rewrite: fixed(titling),
	},
	trimming("trim(s, chars?)", "without the characters, or white space, at either end", true, true),
	trimming("trim_left(s, chars?)", "likewise, at the start", true, false),
	trimming("trim_right(s, chars?)", "likewise, at the end", false, true),
	{
		form: "trim_prefix(s, prefix)", Sort: value.Text, doc: "without `prefix`, once", eval: onTexts(text, strings.TrimPrefix),
		rewrite: withText(stripPrefix, shape.Seq(dropAny, keepAny)),
	},
	{
		form: "trim_suffix(s, suffix)", Sort: value.Text, doc: "without `suffix`, once", eval: onTexts(text, strings.TrimSuffix),
		rewrite: withText(stripSuffix, shape.Seq(keepAny, dropAny)),
	},
	{
		form: "replace(s, old, new, count?)", Sort: value.Text, doc: "with `old` replaced, at most `count` times unless that is negative",
		eval: onText(replace), rewrite: replacing,
	},
	{form: "join(list, sep)", Sort: value.Text, doc: "the elements with `sep` between them", eval: join, image: func(a arguments) *shape.Shape {
		item := element(a)
		return shape.Concat(item, shape.Concat(a.shape(1), item).Star()).Optional().Loose()
	}},
	{
		form: "reverse(s)", Sort: value.Text, doc: "the characters backwards",
		eval:     onText(func(s string, _ arguments) (string, bool) { return backwards(s), true }),
		image:    func(a arguments) *shape.Shape { return a.shape(0).Reverse() },
		preimage: func(result *shape.Shape, _ arguments, _ int) *shape.Shape { return result.Reverse() },
	},
	{
		form: "times(s, n)", Sort: value.Text, doc: "`s`, `n` times over",
		eval: onText(func(s string, a arguments) (string, bool) {
			if n, ok := a.integer(1); ok && n <= int64(maxText/max(len(s), 1)) {
				return strings.Repeat(s, int(max(n, 0))), true
			}
			return "", false
		}),
		image: func(a arguments) *shape.Shape { return a.shape(0).Star().Loose() },
	},
	{form: "pad(s)", Sort: value.Text, doc: "with some spaces or zeros round it, or zeros after its sign", rewrite: fixed(padded)},
	{
		form: "truncate(s)", Sort: value.Text, doc: "`%5.9s`: some start of `s`, padded",
		rewrite: fixed(func() *rewriting { return exactly(shape.Seq(keepAny, dropAny)).then(padded()) }),
	},
}

var padded = sync.OnceValue(func() *rewriting {
	fill := shape.Write(like(` *|0*`))
	return roughly(shape.Seq(shape.Alt(fill, shape.Seq(keep(`[-+]`), shape.Write(like(`0*`)))), keepAny, fill))
})

func trimming(form, doc string, left, right bool) Op {
	trim := func(s string, chars shape.Chars) string {
		s = pick(left, strings.TrimLeftFunc(s, chars.Has), s)
		return pick(right, strings.TrimRightFunc(s, chars.Has), s)
	}
	return Op{
		form: form, Sort: value.Text, doc: doc,
		eval: onText(func(s string, a arguments) (string, bool) {
			sure, possible := trimmed(a)
			out := trim(s, sure)
			return out, out == trim(s, possible)
		}),
		rewrite: func(a arguments) *rewriting {
			sure, possible := trimmed(a)
			margin := func(trimmed bool) shape.Rule { return shape.Drop(pick(trimmed, shape.Over(possible), shape.Empty)) }
			edge := shape.Char(sure)
			kept := shape.Union(pick(left, shape.StartingWith(edge), shape.None), pick(right, shape.EndingWith(edge), shape.None)).Complement()
			return exactly(shape.Seq(margin(left), shape.Keep(kept), margin(right))).looseIf(!possible.Minus(sure).IsEmpty())
		},
	}
}

// trimmed returns the characters that are surely trimmed, and those that may be.
func trimmed(a arguments) (sure, possible shape.Chars) {
	if a.omitted(1) {
		return like(`[` + unicodeSpace + `]`).Alphabet(), like(padding).Alphabet()
	}
	if chars, ok := a.text(1); ok {
		return shape.CharsOf(chars), shape.CharsOf(chars)
	}
	return shape.Chars{}, a.shape(1).Alphabet().Union(like(padding).Alphabet())
}

// withText is a rewrite that depends on the second argument, if that is one text.
func withText(known func(*shape.Shape) shape.Rule, otherwise shape.Rule) func(arguments) *rewriting {
	return func(a arguments) *rewriting {
		if s, ok := a.text(1); ok {
			return exactly(known(shape.Literal(s)))
		}
		return roughly(otherwise)
	}
}

func replace(s string, a arguments) (string, bool) {
	texts, ok := a[:3].texts()
	count, known := a.integerOr(3, -1)
	if !ok || !known || strings.Count(s, texts[1])*len(texts[2]) > maxText {
		return "", false
	}
	return strings.Replace(s, texts[1], texts[2], int(count)), true
}

// upToFirst returns the texts that can come before the first occurrence of sub.
func upToFirst(sub string) *shape.Shape {
	_, last := utf8.DecodeLastRuneInString(sub)
	return without(shape.Literal(sub)).Before(shape.Literal(sub[:len(sub)-last]))
}

func replacing(a arguments) *rewriting {
	swap := shape.Swap(a.shape(1), a.shape(2))
	old, ok := a.text(1)
	if !ok || old == "" {
		return roughly(shape.Many(shape.Keep(anyChar), swap))
	}
	_, constant := a.text(2)
	return rounds(shape.Seq(shape.Keep(upToFirst(old)), swap), without(shape.Literal(old)), a, 3).looseIf(!constant)
}

// rounds applies a round until what is left is done, or as often as argument i allows.
func rounds(round shape.Rule, done *shape.Shape, a arguments, i int) *rewriting {
	const maxSpelled = 4
	count, known := a.integerOr(i, -1)
	switch {
	case known && count < 0:
		return exactly(shape.Seq(shape.Many(round), shape.Keep(done)))
	case !known || count > maxSpelled:
		return roughly(shape.Seq(shape.Many(round), keepAny))
	}
	rest := keepAny
	for range count {
		rest = shape.Alt(shape.Keep(done), shape.Seq(round, rest))
	}
	return exactly(rest)
}

func join(a arguments) (value.Const, bool) {
	var items []string
	for _, item := range a[0].Const.Items {
		if items = append(items, item.Text); item.Sort != value.Text {
			return declined()
		}
	}
	sep, ok := a.text(1)
	return text(strings.Join(items, sep)), ok && a.sort(0) == value.List
}

func backwards(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}
