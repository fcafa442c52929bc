package ops

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// searching is an operation that gives absent if it does not find its second argument.
func searching(form, doc string, search func(s, sub string) int, absent int64) Op {
	return Op{
		form: form, Sort: value.Int, doc: doc,
		eval: func(a arguments) (value.Const, bool) {
			n, ok := onTexts(integer[int], search)(a)
			return n, ok && (absent == 0 || n.Int <= 0 || isASCII(a[0].Const.Text[:n.Int]))
		},
		image: func(arguments) *shape.Shape { return shape.Between(absent, math.MaxInt64).Loose() },
		preimage: func(result *shape.Shape, a arguments, i int) *shape.Shape {
			sub, ok := a.text(1)
			if i != 0 || !ok || !a.mayBeText(0) {
				return nil
			}
			found := shape.Literal(sub)
			texts := pick(result.Has(strconv.FormatInt(absent, 10)), without(found), shape.None)
			if result.Meets(shape.Between(1, math.MaxInt64)) {
				texts = shape.Union(texts, shape.Concat(pick(absent < 0, anyChar, shape.Empty), shape.Containing(found)))
			}
			return shape.Union(texts, pick(absent < 0 && result.Has("0"), shape.StartingWith(found), shape.None)).Loose()
		},
	}
}

// cutting takes the head or the tail from beside the first or last separator.
func cutting(form, doc string, last, head bool) Op {
	return Op{
		form: form, Sort: value.Text, doc: doc,
		eval: onTexts(text, func(s, sep string) string {
			switch at := pick(last, strings.LastIndex, strings.Index)(s, sep); {
			case at < 0:
				return pick(last != head, s, "")
			case head:
				return s[:at]
			default:
				return s[at+len(sep):]
			}
		}),
		rewrite: func(a arguments) *rewriting {
			if sep, ok := a.text(1); ok && sep != "" {
				return exactly(cut(sep, last, head))
			}
			return roughly(pick(head, shape.Seq(keepAny, dropAny), shape.Seq(dropAny, keepAny)))
		},
	}
}

func cut(sep string, last, head bool) shape.Rule {
	onHead, onTail := pick(head, shape.Keep, shape.Drop), pick(head, shape.Drop, shape.Keep)
	literal := shape.Literal(sep)
	if last {
		_, first := utf8.DecodeRuneInString(sep)
		tail := without(literal).After(shape.Literal(sep[first:]))
		return shape.Alt(shape.Seq(onHead(shape.Any), shape.Drop(literal), onTail(tail)), onTail(without(literal)))
	}
	return shape.Alt(shape.Seq(onHead(upToFirst(sep)), shape.Drop(literal), onTail(shape.Any)), onHead(without(literal)))
}

func splitting(form, doc string, fromEnd bool) Op {
	return Op{
		form: form, Sort: value.List, doc: doc,
		eval: func(a arguments) (value.Const, bool) {
			s, isText := a.text(0)
			sep, known := a.textOr(1, "")
			most, limited := a.integerOr(2, -1)
			turn := pick(fromEnd, backwards, strings.Clone)
			parts := strings.SplitN(turn(s), turn(sep), int(pick(most < 0, -1, min(most, maxText)+1)))
			if a.omitted(1) {
				parts = fields(turn(s), most)
			}
			for i := range parts {
				parts[i] = turn(parts[i])
			}
			if fromEnd {
				slices.Reverse(parts)
			}
			// Only Python takes the information separators for white space.
			return list(parts), isText && known && limited && utf8.ValidString(s) && !(a.omitted(1) && strings.ContainsAny(s, "\x1c\x1d\x1e\x1f"))
		},
		image: splitImage, preimage: splitPreimage,
	}
}

func fields(s string, most int64) (parts []string) {
	for s = strings.TrimLeftFunc(s, unicode.IsSpace); s != ""; s = strings.TrimLeftFunc(s, unicode.IsSpace) {
		end := strings.IndexFunc(s, unicode.IsSpace)
		if end < 0 || int64(len(parts)) == most {
			end = len(s)
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
	return parts
}

// separators returns what may part two elements, and what no element holds.
func separators(a arguments) (parting, gone *shape.Shape) {
	parting, gone = a.shape(1), shape.None
	if sep, _ := a.text(1); sep != "" {
		gone = parting
	} else if a.omitted(1) {
		parting, gone = like(`[`+pythonSpace+`]`), like(`[`+unicodeSpace+`]`)
	} else if a.sort(1) != value.Text {
		parting = shape.Any
	}
	most, ok := a.integerOr(2, -1)
	return parting, pick(ok && most < 0, gone, shape.None)
}

func splitImage(a arguments) *shape.Shape {
	parting, gone := separators(a)
	parts := a.shape(0).After(shape.EndingWith(parting).Optional()).Before(shape.StartingWith(parting).Optional())
	return shape.Intersect(parts, without(gone)).Loose()
}

func splitPreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	if i != 0 {
		return nil
	}
	parting, gone := separators(a)
	part := shape.Intersect(result, without(gone))
	if sep, _ := a.text(1); sep == "" {
		part = part.Optional()
	}
	return shape.Concat(part, shape.Concat(parting, part).Star()).Loose()
}
