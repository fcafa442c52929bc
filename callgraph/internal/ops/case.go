package ops

import (
	"strings"
	"sync"
	"unicode"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// specialInUpperCase holds what becomes ASCII, or several characters, in some language.
const specialInUpperCase = `[ßıŉſǰΐΰևẖ-ẚ\x{1f50}-\x{1fff}\x{fb00}-\x{fb17}]`

// caseChange does not evaluate the characters on which languages differ.
func caseChange(form, doc string, change func(string) string, disputed string, rewrite func() *rewriting) Op {
	return Op{
		form: form, Sort: value.Text, doc: doc, rewrite: fixed(rewrite),
		eval: onText(func(s string, _ arguments) (string, bool) {
			return change(s), isASCII(s) || !shape.Containing(like(disputed)).Has(s)
		}),
	}
}

// recased takes a character beyond ASCII to any other.
var recased = shape.Swap(shape.Char(nonASCII), shape.Char(nonASCII))

// lowerCase knows that the Kelvin sign and the dotted I become ASCII.
func lowerCase() shape.Rule {
	return eachChar(strings.ToLower, shape.Alt(recased, shape.Swap(like(`\x{212a}`), like(`k`)), shape.Swap(like(`İ`), like(`i\x{307}?`))))
}

var (
	lowering = sync.OnceValue(func() *rewriting { return roughly(lowerCase()) })
	raising  = sync.OnceValue(func() *rewriting {
		return roughly(eachChar(strings.ToUpper, shape.Alt(recased, shape.Swap(like(specialInUpperCase), like(`[A-Z[:^ascii:]]{1,3}`)))))
	})
	titling = sync.OnceValue(func() *rewriting {
		letter := like(`[A-Za-z]`)
		return roughly(shape.Many(shape.Keep(anyChar), shape.Swap(letter, letter), shape.Swap(shape.Char(nonASCII), like(`[A-Za-z[:^ascii:]]+`))))
	})
)

func title(s string, _ arguments) (string, bool) {
	out := []byte(s)
	for i, c := range out {
		if i == 0 || !unicode.IsLetter(rune(s[i-1])) {
			out[i] = byte(unicode.ToUpper(rune(c)))
		}
	}
	return string(out), !like(`.*([[:^ascii:]]|[\d_][a-z]|\w[A-Z]).*`).Has(s)
}
