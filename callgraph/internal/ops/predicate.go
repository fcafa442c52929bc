package ops

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"assay/callgraph/internal/regex"
	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var testOps = []Op{
	{
		form: "includes(s, sub)", Sort: value.Bool, doc: "`s` holds `sub`",
		eval: onTexts(truth, strings.Contains), branch: located(shape.Containing, (*shape.Shape).Substrings),
	},
	{
		form: "has_prefix(s, prefix)", Sort: value.Bool, doc: "`s` starts with `prefix`",
		eval: onTexts(truth, strings.HasPrefix), branch: located(shape.StartingWith, (*shape.Shape).Prefixes),
	},
	{
		form: "has_suffix(s, suffix)", Sort: value.Bool, doc: "`s` ends with `suffix`",
		eval: onTexts(truth, strings.HasSuffix), branch: located(shape.EndingWith, (*shape.Shape).Suffixes),
	},
	{
		form: "includes_any(s, chars)", Sort: value.Bool, doc: "`s` holds one of the characters",
		eval: onTexts(truth, strings.ContainsAny), branch: includesAny,
	},
	{form: "equal_fold(a, b)", Sort: value.Bool, doc: "equal but for case", eval: onTexts(truth, strings.EqualFold), branch: equalFold},
	decided(Op{
		form: "is_int(s, base?, dialect?)", Sort: value.Bool, eval: isInt,
		doc: "`s` parses as an integer. `\"go\"` is strict; `\"python\"` also takes spaces, underscores and Unicode digits",
	}, integerTexts),
	decided(Op{form: "is_float(s, dialect?)", Sort: value.Bool, doc: "`s` parses as a number, likewise", eval: isFloat}, floatTexts),
	decided(Op{
		form: "is_uuid(s, dialect?)", Sort: value.Bool,
		doc: "`s` parses as a UUID. `\"go\"` takes any two characters for braces; `\"python\"` ignores hyphens and more",
	}, uuidTexts),
	decided(Op{
		form: "is_ip(s, dialect?)", Sort: value.Bool, eval: isIP,
		doc: "`s` parses as an IP address. Except with `\"go\"` (net.ParseIP), any text may follow as a `%zone`",
	}, func(a arguments) verdict {
		plain := `\d{1,3}(\.\d{1,3}){3}|[[:xdigit:]]*:[[:xdigit:]]*:[[:xdigit:]:.]*`
		return verdict{shape.None, like(plain + pick(a.is(1, "go"), ``, `(%.+)?`))}
	}),
	decided(Op{
		form: "is_class(s, class)", Sort: value.Bool,
		doc: "Python's `isdigit` and the like: `digit`, `decimal`, `numeric`, `alpha`, `alnum`, `space`, `ascii`, `identifier`, `lower`, `upper`, `printable`",
	}, func(a arguments) verdict {
		name, _ := a.text(1)
		if class, ok := textClasses[name]; ok {
			return verdict{like(class[0]), like(class[len(class)-1])}
		}
		return verdict{}
	}),
}

// located is the branch of a test that finds its second argument in its first.
func located(around, within func(*shape.Shape) *shape.Shape) func(bool, arguments, int) *shape.Shape {
	return func(holds bool, a arguments, i int) *shape.Shape {
		if !a.mayBeText(0) || !a.mayBeText(1) {
			return nil
		}
		other := a.shape(1 - i)
		possible := pick(i == 0, around, within)(other)
		_, single := other.Single()
		return verdict{pick(single, possible, shape.None), possible}.side(holds)
	}
}

func includesAny(holds bool, a arguments, i int) *shape.Shape {
	chars, ok := a.text(1 - i)
	if !ok {
		return nil
	}
	return exactlyOf(shape.Containing(shape.Char(shape.CharsOf(chars)))).side(holds)
}

func equalFold(holds bool, a arguments, i int) *shape.Shape {
	const maxWords = 64
	words, ok := a.shape(1 - i).Members(maxWords)
	if !ok {
		return nil
	}
	possible := shape.None
	for _, word := range words {
		folded := shape.Empty
		for _, r := range word {
			folded = shape.Concat(folded, shape.Char(regex.Fold(shape.Range(r, r))))
		}
		possible = shape.Union(possible, folded)
	}
	return verdict{pick(len(words) == 1, possible, shape.None), possible}.side(holds)
}

// textClasses gives the texts that surely pass, then those that may, if they differ.
var textClasses = map[string][]string{
	"decimal":    {`\p{Nd}+`},
	"digit":      {`\p{Nd}+`, `[\p{Nd}\p{No}]+`},
	"numeric":    {`\pN+`, `[\pN\p{Han}]+`},
	"alpha":      {`\pL+`},
	"alnum":      {`[\pL\pN]+`},
	"space":      {`[` + pythonSpace + `]+`},
	"ascii":      {`[[:ascii:]]*`},
	"identifier": {`[A-Za-z_]\w*`, `[A-Za-z_[:^ascii:]][\w[:^ascii:]]*`},
	"lower":      {`[^A-Z[:^ascii:]]*[a-z][^A-Z[:^ascii:]]*`, `[^A-Z]*[a-z[:^ascii:]][^A-Z]*`},
	"upper":      {`[^a-z[:^ascii:]]*[A-Z][^a-z[:^ascii:]]*`, `[^a-z]*[A-Z[:^ascii:]][^a-z]*`},
	"printable":  {`[ -~]*`, `[ -~\x{a1}-\x{2027}\x{2030}-\x{10ffff}]*`},
}

const (
	unicodeSpace = `\t-\r\x85\pZ`
	pythonSpace  = unicodeSpace + `\x1c-\x1f`
	padding      = `[` + pythonSpace + `]*`
)

// integerTexts is sure of no more digits than fit any language's integers.
func integerTexts(a arguments) verdict {
	base, ok := a.integerOr(1, 10)
	if !ok || base < 0 || base == 1 || base > 36 {
		return verdict{}
	}
	digit, prefix := fmt.Sprintf(`0-%d`, min(base, 10)-1), pick(base == 10, ``, `(0[bBoOxX]_?)?`)
	if base > 10 {
		digit += fmt.Sprintf(`a-%cA-%c`, 'a'+base-11, 'A'+base-11)
	}
	sure := `[-+]?[` + digit + `]{1,` + pick(base > 10, `5`, `9`) + `}`
	if base == 0 {
		digit, sure = `[:xdigit:]`, `[-+]?[1-9]\d{0,8}`
	}
	switch unicode := `[` + digit + `\p{Nd}]+`; {
	case !a.is(2, "go"):
		possible := padding + `[-+]?` + prefix + unicode + `(_` + unicode + `)*` + padding
		return verdict{like(pick(a.is(2, "python") && base == 10, `[\t-\r ]*[-+]?\d+(_\d+)*[\t-\r ]*`, sure)), like(possible)}
	case base == 0:
		return verdict{like(sure), like(`[-+]?` + prefix + `[_[:xdigit:]]+`)}
	}
	return verdict{like(sure), like(`[-+]?[` + digit + `]+`)}
}

func isInt(a arguments) (value.Const, bool) {
	s, ok := a.text(0)
	if base, known := a.integerOr(1, 10); a.is(2, "go") {
		_, err := strconv.ParseInt(s, int(base), 64)
		return truth(err == nil), ok && known
	}
	if _, isNumber := a.integer(0); isNumber {
		return truth(true), true
	}
	return integerTexts(a).of(a)
}

func floatTexts(a arguments) verdict {
	const words = `(?i:inf|infinity|nan)`
	sure := like(`[-+]?(\d{1,9}(\.\d*)?|\.\d+)([eE][-+]?\d)?`)
	strict := like(`[-+]?([\d_]*\.?[\d_]*([eE][-+]?[\d_]+)?|0[xX][[:xdigit:]_.]+[pP][-+]?[\d_]+|` + words + `)`)
	lenient := like(padding + `[-+]?([\p{Nd}_.]+([eE][-+]?[\p{Nd}_]+)?|` + words + `)` + padding)
	return verdict{sure, shape.Intersect(like(`.+`), pick(a.is(1, "go"), strict, shape.Union(strict, lenient)))}
}

func isFloat(a arguments) (value.Const, bool) {
	s, ok := a.text(0)
	_, err := strconv.ParseFloat(pick(a.is(1, "python"), strings.TrimSpace(s), s), 64)
	_, isNumber := a.float(0)
	switch {
	case isNumber:
		return truth(true), true
	case a.is(1, "go"):
		return truth(err == nil), ok
	case (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(s, "xX"):
		return truth(true), ok
	}
	return floatTexts(a).of(a)
}

func uuidTexts(a arguments) verdict {
	const canonical = `[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`
	sure := like(canonical + `|[[:xdigit:]]{32}|\{` + canonical + `\}|urn:uuid:` + canonical)
	golang := like(`[[:xdigit:]]{32}|((?i:urn:uuid:))?` + canonical + `|[[:ascii:]\x{fffd}]` + canonical + `[[:ascii:]\x{fffd}]`)
	python := shape.Intersect(like(`[-+{}:_urnixX[:xdigit:]\p{Nd}`+pythonSpace+`]*`), shape.Length(32, shape.Unbounded))
	switch {
	case a.is(1, "go"):
		return exactlyOf(golang)
	case a.is(1, "python"):
		return verdict{sure, python}
	}
	return verdict{sure, shape.Union(golang, python)}
}

func isIP(a arguments) (value.Const, bool) {
	s, ok := a.text(0)
	if a.is(1, "go") {
		return truth(net.ParseIP(s) != nil), ok
	}
	address, err := netip.ParseAddr(s)
	// Python refuses these two in a zone, and Go does not.
	refused := strings.ContainsAny(address.Zone(), "%/")
	return truth(err == nil && !refused), ok && (!refused || a.is(1, "python"))
}
