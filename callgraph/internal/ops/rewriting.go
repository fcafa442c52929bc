package ops

import (
	"slices"
	"unicode"

	"assay/callgraph/internal/regex"
	"assay/callgraph/internal/shape"
)

// Pattern returns the texts that wholly match an RE2 expression; any text if it
// is malformed.
func Pattern(expression string) *shape.Shape {
	return shape.Remember(expression, patternKey, func() *shape.Shape {
		re, err := regex.Parse(expression, "re2")
		if err != nil {
			return anything
		}
		return re.Matching(regex.Full)
	})
}

// patternKey keeps expressions apart from the other names in the cache.
const patternKey = 0x70617474_65726e73

// like is Pattern, with a dot that matches any character.
func like(expression string) *shape.Shape { return Pattern("(?s)" + expression) }

func keep(expression string) shape.Rule { return shape.Keep(like(expression)) }

func drop(expression string) shape.Rule { return shape.Drop(like(expression)) }

func write(text string) shape.Rule { return shape.Write(shape.Literal(text)) }

var (
	ascii    = shape.Range(0, unicode.MaxASCII)
	nonASCII = ascii.Not()
	anyChar  = shape.Char(shape.AllChars)
	keepAny  = shape.Keep(shape.Any)
	dropAny  = shape.Drop(shape.Any)
)

func without(s *shape.Shape) *shape.Shape { return shape.Containing(s).Complement() }

// always is the image of an operation whose results all match the expression.
func always(expression string) func(arguments) *shape.Shape {
	return func(arguments) *shape.Shape { return like(expression).Loose() }
}

// rewriting relates texts to what an operation may make of them, in stages. A nil
// one says nothing.
type rewriting struct {
	stages []*shape.Transducer
	loose  bool // it allows more than the operation does
}

func exactly(stages ...shape.Rule) *rewriting {
	r := &rewriting{}
	for _, stage := range stages {
		r.stages = append(r.stages, stage.Compile())
	}
	return r
}

func roughly(stages ...shape.Rule) *rewriting { return exactly(stages...).looseIf(true) }

func (r *rewriting) looseIf(loose bool) *rewriting { return &rewriting{r.stages, r.loose || loose} }

func (r *rewriting) then(next *rewriting) *rewriting {
	if r == nil || next == nil {
		return nil
	}
	return &rewriting{slices.Concat(r.stages, next.stages), r.loose || next.loose}
}

func (r *rewriting) image(s *shape.Shape) *shape.Shape {
	if r == nil {
		return nil
	}
	for _, stage := range r.stages {
		s = stage.Image(s)
	}
	return pick(r.loose, s.Loose(), s)
}

func (r *rewriting) preimage(s *shape.Shape) *shape.Shape {
	if r == nil {
		return nil
	}
	for _, stage := range slices.Backward(r.stages) {
		s = stage.Preimage(s)
	}
	return pick(r.loose, s.Loose(), s)
}

// fixed is the rewrite of an operation whose other arguments change nothing.
func fixed(build func() *rewriting) func(arguments) *rewriting {
	return func(arguments) *rewriting { return build() }
}

// stripPrefix drops a member of prefix if the text starts with one.
func stripPrefix(prefix *shape.Shape) shape.Rule {
	return shape.Alt(shape.Seq(shape.Drop(prefix), keepAny), shape.Keep(shape.StartingWith(prefix).Complement()))
}

// stripSuffix drops a member of suffix if the text ends with one.
func stripSuffix(suffix *shape.Shape) shape.Rule {
	return shape.Alt(shape.Seq(keepAny, shape.Drop(suffix)), shape.Keep(shape.EndingWith(suffix).Complement()))
}

// eachChar rewrites ASCII as f does, and every other character by a rule.
func eachChar(f func(string) string, other shape.Rule) shape.Rule {
	rules := []shape.Rule{other}
	var kept []shape.Span
	for r := range rune(unicode.MaxASCII + 1) {
		if out := f(string(r)); out == string(r) {
			kept = append(kept, shape.Span{Lo: r, Hi: r})
		} else {
			rules = append(rules, shape.Swap(shape.Literal(string(r)), shape.Literal(out)))
		}
	}
	return shape.Many(append(rules, shape.Keep(shape.Char(shape.FromSpans(kept))))...)
}

// byPosition applies rules that count characters. Some languages count bytes or
// code units instead, so a character beyond ASCII may be several, and be cut.
func byPosition(stages ...shape.Rule) *rewriting {
	whole, units := shape.Char(nonASCII), like(`\x{fffd}{2,4}`)
	explode := shape.Many(shape.Keep(anyChar), shape.Swap(whole, units))
	implode := shape.Many(shape.Keep(anyChar), shape.Swap(units, whole))
	return roughly(slices.Concat([]shape.Rule{explode}, stages, []shape.Rule{implode})...)
}
