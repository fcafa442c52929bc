package poc

import (
	"strings"

	"assay/callgraph/internal/syntax"
)

// disableGo skips a statement that declares nothing. The types of what one
// declares are not in the syntax, so there the function returns early instead.
func disableGo(n syntax.Node) []edit {
	if n.Is("if_statement") && !n.Field("initializer").Exists() {
		return wrap("false && (", n.Field("condition"), ")")
	}
	whole := labelled(n)
	if !whole.Parent().Is("block", "expression_case", "type_case", "default_case", "communication_case") || n.FieldName() == "communication" {
		return nil
	}
	switch n.Kind() {
	case "expression_statement", "assignment_statement", "inc_statement", "dec_statement", "send_statement", "go_statement", "defer_statement":
		if !isPanic(n) { // a function may end in one
			return wrap("if false { ", n, " }")
		}
	case "short_var_declaration", "var_declaration", "return_statement", "if_statement", "for_statement",
		"expression_switch_statement", "type_switch_statement", "select_statement":
	default:
		return nil
	}
	return wrap("if true { return "+goZeroResults(n)+" }; ", whole, "")
}

func goZeroResults(n syntax.Node) string {
	for n.Exists() && !isFunction(n) {
		n = n.Parent()
	}
	var zeros []string
	add := func(t syntax.Node) {
		if t.Is("pointer_type", "slice_type", "map_type", "function_type", "channel_type") {
			zeros = append(zeros, "nil") // a variable may hide the type's package
		} else {
			zeros = append(zeros, "*new("+t.Text()+")")
		}
	}
	switch result := n.Field("result"); {
	case result.Is("parameter_list"):
		for _, group := range result.Children() {
			for range max(1, len(group.Fields("name"))) {
				add(group.Field("type"))
			}
		}
	case result.Exists():
		add(result)
	}
	return strings.Join(zeros, ", ")
}
