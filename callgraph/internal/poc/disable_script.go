package poc

import (
	"regexp"

	"assay/callgraph/internal/syntax"
)

var errorParameter = regexp.MustCompile(`^(e|_|_?err(or)?)\b`)

// script disables statements of JavaScript and TypeScript, by putting a harmless value in the place of what they compute.
type script struct{ typed bool }

func (s script) disable(n syntax.Node) (edits []edit) {
	if n.FieldName() == "body" && n.Parent().Is("arrow_function") && !isBlock(n) {
		return s.skip(n)
	}
	if n.Parent().Is("for_statement") && n.FieldName() != "body" {
		return nil
	}
	switch n.Kind() {
	case "expression_statement":
		if isDocstring(n) || isFunction(n.Child(0).Field("right")) {
			return nil
		}
		// A leading parenthesis would continue a line that has no semicolon.
		return append(wrap("void ", n, ""), s.skip(n.Child(0))...)
	case "return_statement":
		return s.skip(n.Child(0))
	case "throw_statement":
		return wrap("{ if (false) ", n, " }")
	case "lexical_declaration", "variable_declaration":
		for _, declarator := range n.Children() {
			edits = append(edits, s.skip(declarator.Field("value"))...)
		}
	case "if_statement", "while_statement":
		return s.instead("false", n.Field("condition").Child(0))
	case "switch_statement":
		return s.skip(n.Field("value").Child(0))
	case "for_in_statement":
		return s.skip(n.Field("right"))
	}
	return edits
}

// skip leaves a function to the statements in it. It still calls a callback, or the request would never be answered.
func (s script) skip(value syntax.Node) []edit {
	if !value.Exists() || isFunction(value) {
		return nil
	}
	callback := value.Field("arguments").Child(-1)
	parameters := callback.Field("parameters").Children()
	if only := callback.Field("parameter"); only.Exists() {
		parameters = append(parameters, only)
	}
	if !value.Is("call_expression") || len(parameters) == 0 || len(parameters) > 3 || !errorParameter.MatchString(parameters[0].Text()) {
		return s.instead(`""`, value)
	}
	rest := "...given"
	if s.typed {
		rest += ": any[]"
	}
	return s.instead("(("+rest+`) => given.pop()(null, "", ""))`, value.Field("function"))
}

func (s script) instead(value string, of syntax.Node) []edit {
	if s.typed {
		value += " as never" // leaves the expression its type
	}
	return wrap("(true ? "+value+" : (", of, "))")
}
