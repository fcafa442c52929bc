package ops

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/regex"
	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var regexOps = []Op{
	{
		form: "matches(s, pattern, dialect, mode)", Sort: value.Bool, eval: matches, branch: matchesBranch,
		doc: "`dialect` is `\"re2\"`, `\"python\"`, `\"javascript\"` or `\"java\"`; `mode` is `\"search\"`, `\"prefix\"` or `\"full\"`; flags go inline, as in `(?i)`",
	},
	{
		form: "regex_group(s, pattern, dialect, mode, group)", eval: regexGroup, image: groupImage, preimage: groupPreimage,
		doc: "a group of the first match, by index or name. One that took no part is nil; in `\"re2\"`, empty",
	},
	{
		form: "regex_replace(s, pattern, dialect, replacement, count?)", Sort: value.Text, eval: onText(regexReplace), rewrite: regexReplacing,
		doc: "with matches replaced, at most `count` unless that is negative. `replacement` refers to groups as the dialect does",
	},
	mapping("regex_quote(s, dialect?)", "a pattern that matches just `s`, as Go or `\"python\"` writes it", func(a arguments) *charMap {
		if a.is(1, "python") {
			return &charMap{apply: prefixing("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", `\`)}
		}
		return &charMap{apply: regexp.QuoteMeta}
	}),
}

// regexp reads arguments 1 and 2, the pattern and its dialect.
func (a arguments) regexp() (*regex.Regexp, bool) {
	source, ok := a[1:3].texts()
	if !ok {
		return nil, false
	}
	re, err := regex.Parse(source[0], source[1])
	return re, err == nil
}

// search also reads argument 3, the mode.
func (a arguments) search() (*regex.Regexp, regex.Mode, bool) {
	re, ok := a.regexp()
	mode, _ := a.text(3)
	return re, regex.Mode(mode), ok && regex.Mode(mode).Valid()
}

func (a arguments) firstMatch() (regex.Match, bool) {
	s, isText := a.text(0)
	if re, mode, ok := a.search(); ok && isText {
		return re.Find(s, mode)
	}
	return nil, false
}

// group also reads argument 4.
func (a arguments) group() (*regex.Regexp, int, bool) {
	re, ok := a.regexp()
	if !ok {
		return nil, 0, false
	}
	index, ok := a.integer(4)
	if name, _ := a.text(4); !ok {
		index = int64(re.GroupNamed(name))
	}
	return re, int(index), index >= 0 && index < int64(re.Groups())
}

func matches(a arguments) (value.Const, bool) {
	match, ok := a.firstMatch()
	return truth(match != nil), ok
}

func matchesBranch(holds bool, a arguments, i int) *shape.Shape {
	if re, mode, ok := a.search(); ok && i == 0 {
		return pick(holds, re.Matching, re.Failing)(mode)
	}
	return nil
}

func regexGroup(a arguments) (value.Const, bool) {
	match, matched := a.firstMatch()
	_, index, ok := a.group()
	if !ok || !matched || match == nil {
		return declined()
	}
	group, took := match.Group(a[0].Const.Text, index)
	return pick(took || a.is(2, "re2"), text(group), value.Const{Sort: value.Nil}), true
}

func groupImage(a arguments) *shape.Shape {
	parts := a.shape(0).Substrings()
	if re, index, ok := a.group(); ok {
		parts = shape.Intersect(parts, re.Captured(index))
		if re.Always(index) {
			return parts.Loose()
		}
	}
	return shape.Union(parts, pick(a.is(2, "re2"), shape.Empty, like(`|None|null|undefined`))).Loose()
}

func groupPreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	if re, index, ok := a.group(); ok && i == 0 && (re.Always(index) || !result.Meets(OfSort(value.Nil))) {
		return shape.Containing(shape.Intersect(result, re.Captured(index))).Loose()
	}
	return nil
}

func (a arguments) template() (*regex.Regexp, []regex.Part, bool) {
	re, ok := a.regexp()
	replacement, known := a.text(3)
	if !ok || !known {
		return re, nil, false
	}
	parts, ok := re.Template(replacement)
	return re, parts, ok
}

func regexReplace(s string, a arguments) (string, bool) {
	re, parts, ok := a.template()
	count, known := a.integerOr(4, -1)
	if !ok || !known {
		return "", false
	}
	return re.Replace(s, parts, int(count))
}

func regexReplacing(a arguments) *rewriting {
	re, parts, constant := a.template()
	if _, ok := a.regexp(); !ok || !constant && strings.ContainsFunc(`\$`, a.shape(3).Alphabet().Has) {
		return nil
	}
	match := re.Captured(0)
	swap := shape.Swap(match, a.shape(3))
	if constant {
		swap = substitution(re, parts)
	}
	// Only a match of one character leaves no choice of where it starts and ends.
	least, most := match.Lengths()
	return rounds(shape.Seq(shape.Keep(re.Skipped()), swap), re.Skipped(), a, 4).looseIf(!constant || len(parts) > 1 || least != 1 || most != 1)
}

// substitution rewrites one match. It is kept as it is where the template first
// quotes all of it; other groups may be any text that they can capture.
func substitution(re *regex.Regexp, parts []regex.Part) shape.Rule {
	quoted := slices.IndexFunc(parts, func(part regex.Part) bool { return re.IsWhole(part.Group) })
	var rules []shape.Rule
	if quoted < 0 {
		rules = append(rules, shape.Drop(re.Captured(0)))
	}
	for i, part := range parts {
		if rules = append(rules, write(part.Literal)); i == quoted {
			rules = append(rules, shape.Keep(re.Captured(0)))
		} else if group := part.Group; group >= 0 {
			rules = append(rules, shape.Write(pick(re.Always(group), re.Captured(group), re.Captured(group).Optional())))
		}
	}
	return shape.Seq(rules...)
}
