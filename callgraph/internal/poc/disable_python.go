package poc

import (
	"fmt"
	"strings"

	"assay/callgraph/internal/syntax"
)

// pythonMock has every attribute and takes every call, so the code after it goes on.
const pythonMock = `__import__("unittest.mock").mock.MagicMock()`

// disablePython puts a harmless value in the place of what a statement computes.
func disablePython(n syntax.Node) (edits []edit) {
	instead := func(value string, of syntax.Node) []edit {
		if !of.Exists() {
			return nil
		}
		return wrap(" ("+value+" if True else (", of, "))")
	}
	switch n.Kind() {
	case "return_statement":
		return instead(`""`, n.Child(0))
	case "if_statement", "elif_clause", "while_statement":
		return instead("False", n.Field("condition"))
	case "for_statement":
		return instead(pythonMock, n.Field("right"))
	case "with_statement":
		for _, item := range n.ChildOf("with_clause").Children() {
			value := item.Field("value")
			if value.Is("as_pattern") {
				value = value.Child(0)
			}
			edits = append(edits, instead(pythonMock, value)...)
		}
		return edits
	case "expression_statement":
		assignment := n.Child(0)
		for assignment.Field("right").Is("assignment") {
			assignment = assignment.Field("right")
		}
		switch left, right := assignment.Field("left"), assignment.Field("right"); {
		case isDocstring(n):
			return nil
		case assignment.Is("yield"):
			return instead(`""`, assignment.Child(0))
		case !assignment.Is("assignment"), left.Is("subscript"):
		case left.Is("pattern_list", "tuple_pattern", "list_pattern"):
			return instead(fmt.Sprintf("[%s] * %d", pythonMock, len(left.Children())), right)
		default:
			return instead(pythonMock, right)
		}
	case "raise_statement", "assert_statement", "delete_statement":
	default:
		return nil
	}
	start, end := n.Offsets()
	return []edit{{start, end, "(" + strings.Repeat("\n", strings.Count(n.Text(), "\n")) + ")"}}
}
