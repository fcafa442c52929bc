package regex

import (
	"strings"
	"sync"
	"unicode"

	"assay/callgraph/internal/shape"
)

var (
	ascii       = shape.Range(0, unicode.MaxASCII)
	asciiDigit  = shape.Range('0', '9')
	asciiLower  = shape.Range('a', 'z')
	asciiUpper  = shape.Range('A', 'Z')
	asciiLetter = asciiLower.Union(asciiUpper)
	asciiWord   = asciiLetter.Union(asciiDigit, shape.CharsOf("_"))
	asciiSpace  = shape.CharsOf(" \t\n\v\f\r")
)

// classes are what \d, \s and \w stand for.
type classes struct{ digit, space, word shape.Chars }

var (
	asciiClasses  = classes{asciiDigit, asciiSpace, asciiWord}
	scriptClasses = classes{asciiDigit, shape.FromTables(unicode.Z).Union(asciiSpace, shape.CharsOf("\ufeff")), asciiWord}
	pythonClasses = sync.OnceValue(func() classes {
		space := shape.FromTables(unicode.White_Space).Union(shape.Range(0x1c, 0x1f))
		return classes{shape.FromTables(unicode.Nd), space, shape.FromTables(unicode.L, unicode.N).Union(asciiWord)}
	})
	javaClasses = sync.OnceValue(func() classes {
		word := shape.FromTables(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control)
		return classes{shape.FromTables(unicode.Nd), shape.FromTables(unicode.White_Space), word}
	})
)

// posix holds Java's \p{...} classes of ASCII.
var posix = map[string]shape.Chars{
	"Lower": asciiLower, "Upper": asciiUpper, "ASCII": ascii, "Alpha": asciiLetter, "Digit": asciiDigit,
	"Alnum": asciiLetter.Union(asciiDigit), "Punct": shape.Range('!', '~').Minus(asciiLetter.Union(asciiDigit)),
	"Graph": shape.Range('!', '~'), "Print": shape.Range(' ', '~'), "Blank": shape.CharsOf(" \t"), "Space": asciiSpace,
	"Cntrl": ascii.Minus(shape.Range(' ', '~')), "XDigit": asciiDigit.Union(shape.CharsOf("abcdefABCDEF")),
}

// property returns the characters of a Unicode category or script.
func property(name string) (shape.Chars, bool) {
	for _, prefix := range []string{"Is", "gc=", "General_Category=", "sc=", "Script=", "script="} {
		name = strings.TrimPrefix(name, prefix)
	}
	for _, table := range []*unicode.RangeTable{unicode.Categories[name], unicode.Categories[unicode.CategoryAliases[name]], unicode.Scripts[name]} {
		if table != nil {
			return shape.FromTables(table), true
		}
	}
	return shape.Chars{}, false
}

var cased = sync.OnceValue(func() shape.Chars {
	spans := []shape.Span{{Lo: 'ß', Hi: 'ß'}, {Lo: 'ΐ', Hi: 'ΰ'}, {Lo: 0x1fd3, Hi: 0x1fe3}, {Lo: 'ﬅ', Hi: 'ﬆ'}}
	for _, r := range unicode.CaseRanges {
		spans = append(spans, shape.Span{Lo: rune(r.Lo), Hi: rune(r.Hi)})
	}
	return shape.FromSpans(spans)
})

// Fold adds the characters that equal one of chars under Unicode's simple case folding.
func Fold(chars shape.Chars) shape.Chars {
	var spans []shape.Span
	for _, span := range chars.Intersect(cased()).Spans() {
		for r := span.Lo; r <= span.Hi; r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				spans = append(spans, shape.Span{Lo: other, Hi: other})
			}
		}
	}
	return chars.Union(shape.FromSpans(spans))
}

func foldASCII(chars shape.Chars) shape.Chars {
	return chars.Union(Fold(chars.Intersect(ascii)).Intersect(ascii))
}

// foldApart never takes a character into ASCII or out of it.
func foldApart(chars shape.Chars) shape.Chars {
	return foldASCII(chars).Union(Fold(chars.Minus(ascii)).Minus(ascii))
}

// foldDotted also joins i with the Turkish letters that change case to it.
func foldDotted(chars shape.Chars) shape.Chars {
	if dotted := shape.CharsOf("iIİı"); !chars.Intersect(dotted).IsEmpty() {
		chars = chars.Union(dotted)
	}
	return Fold(chars)
}
