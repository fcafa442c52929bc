package poc

import "assay/callgraph/internal/syntax"

const javaThrow = `throw new IllegalStateException("disabled by assay");`

// disableJava skips a call, and leaves the method before any other statement.
// The compiler takes what follows `if (true) return` as reachable, and its variables as assigned.
func disableJava(n syntax.Node) []edit {
	if !n.Is("expression_statement", "local_variable_declaration", "return_statement", "throw_statement", "yield_statement", "if_statement",
		"for_statement", "enhanced_for_statement", "while_statement", "try_with_resources_statement", "switch_expression") ||
		n.FieldName() == "init" || givesValue(n) {
		return nil
	}
	if n.Parent().Is("switch_rule") && givesValue(n.Parent().Parent().Parent()) && !n.Is("throw_statement") {
		return wrap("{ if (true) "+javaThrow+" yield ", n, " }")
	}
	if n.Is("expression_statement") && !n.Child(0).Is("assignment_expression") {
		return wrap("{ if (false) ", n, " }")
	}
	exit, whole := "if (true) "+javaExit(n)+" ", labelled(n)
	if isBlock(whole.Parent()) || whole.Parent().Is("switch_block_statement_group") {
		return wrap(exit, whole, "")
	}
	return wrap("{ "+exit, whole, " }")
}

// givesValue tells a switch expression from a switch statement, which the grammar does not.
func givesValue(n syntax.Node) bool {
	return n.Is("switch_expression") && !isBlock(n.Parent()) && !n.Parent().Is("switch_block_statement_group", "labeled_statement", "if_statement")
}

// javaExit returns from the method around n. It throws where no return is sure to compile.
func javaExit(n syntax.Node) string {
	for n.Exists() && !isFunction(n) && !n.Is("class_body") && !givesValue(n) {
		n = n.Parent()
	}
	switch result := n.Field("type"); {
	case n.Is("lambda_expression") && !leavesWithValue(n), result.Is("void_type"):
		return "return;"
	case !n.Is("method_declaration"):
		return javaThrow
	case result.Is("boolean_type"):
		return "return false;"
	case result.Is("integral_type", "floating_point_type"):
		return "return 0;"
	case result.Text() == "String":
		return `return "";`
	}
	return "return null;"
}

// leavesWithValue reports whether a lambda may be of a type that has a result.
func leavesWithValue(lambda syntax.Node) (found bool) {
	lambda.Field("body").Walk(func(n syntax.Node) bool {
		found = found || n.Is("return_statement") && n.Child(0).Exists()
		return !isFunction(n)
	})
	return found || lambda.Field("body").Child(-1).Is("throw_statement")
}
