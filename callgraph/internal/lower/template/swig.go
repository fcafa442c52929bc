package template

import (
	"regexp"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// swig reads Swig and Nunjucks, which are Jinja with JavaScript's values.
type swig struct {
	jinja
	// exempts is set for Swig, which escapes no tag that calls a function or names a safe filter.
	exempts bool
}

var (
	swigSynonyms = map[string]string{"&&": "and", "||": "or", "!": "not", "===": "==", "!==": "!=", "null": "none"}
	swigElseIf   = regexp.MustCompile(`(\{%-?\s*)else(\s?)if\b`)
)

func lowerSwig(b *builder, exempts bool) ir.Expr {
	s := &swig{jinja{page{builder: b}}, exempts}
	s.dialect, b.synonyms = s, swigSynonyms
	return s.lower(jinjaSyntax.parse(swigElseIf.ReplaceAllString(b.source, "${1}elif  $2"))) // of the same length
}

func (s *swig) value(t *tokens) ir.Expr {
	exempt := false
	for i, token := range t.rest {
		filter := i > 0 && t.rest[i-1] == "|"
		exempt = exempt || filter && (token == "safe" || token == "raw") || !filter && t.peek(i+1) == "(" && leadingName.MatchString(token)
	}
	if s.exempts && exempt {
		return s.ask("markup", s.jinja.value(t))
	}
	return s.jinja.value(t)
}

func (s *swig) tag(n node, t *tokens) ir.Expr {
	if n.closed && n.kind != "macro" && s.leaks(n) {
		return t.fail()
	}
	switch {
	case n.kind == "parent":
		return s.output(s.ask("print", lower.Call(s.at, s.variable("super"))))
	case n.kind == "spaceless":
		return s.nodes(n.body)
	case n.kind == "for" && t.peek(1) == ",":
		targets := t.words()
		t.expect("in")
		return s.loop(n, targets, s.ask("pairs", s.condition(t)), "loop", nil)
	case n.kind == "include" && slices.Contains(t.rest, "with"):
		name := s.expression(t)
		t.take("ignore", "missing")
		t.expect("with")
		context := s.ask("scope", s.visible(), s.expression(t))
		t.take("only")
		return s.output(s.render(name, context, "enter"))
	}
	return s.jinja.tag(n, t)
}

// leaks reports whether the body of n sets a name that is used outside it, where Jinja would not see that.
func (s *swig) leaks(n node) bool {
	return slices.ContainsFunc(s.assigned(n.body), func(name string) bool {
		used := regexp.MustCompile(`\{[{%][^}]*\b` + regexp.QuoteMeta(name) + `\b`)
		return used.MatchString(s.source[:n.start]) || used.MatchString(s.source[n.body[len(n.body)-1].end:])
	})
}
