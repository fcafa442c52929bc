// Package poc gives the syntax facts about a proof of concept: whether its code
// is honest, and the program under test with one statement disabled.
package poc

import (
	"path"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"assay/callgraph/internal/syntax"
)

// dialect is a grammar, and the way to disable its statements.
type dialect struct {
	grammar func() *syntax.Grammar
	disable disabler
}

func newDialect(language func() *sitter.Language, disable disabler) *dialect {
	return &dialect{sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(language()) }), disable}
}

var (
	goDialect     = newDialect(golang.GetLanguage, disableGo)
	javaDialect   = newDialect(java.GetLanguage, disableJava)
	pythonDialect = newDialect(python.GetLanguage, disablePython)
	jsDialect     = newDialect(javascript.GetLanguage, script{}.disable)
	tsDialect     = newDialect(typescript.GetLanguage, script{typed: true}.disable)
	tsxDialect    = newDialect(tsx.GetLanguage, script{typed: true}.disable)
)

// dialectOf is nil for a file that is not code, or that only declares types.
func dialectOf(name string) *dialect {
	switch extension := path.Ext(name); extension {
	case ".go":
		return goDialect
	case ".java":
		return javaDialect
	case ".py", ".pyw", ".wsgi":
		return pythonDialect
	case ".js", ".jsx", ".mjs", ".cjs":
		return jsDialect
	case ".tsx":
		return tsxDialect
	case ".ts", ".mts", ".cts":
		if !strings.HasSuffix(name, ".d"+extension) {
			return tsDialect
		}
	}
	return nil
}

// The grammars' names do not clash, so one list serves every language.

func isFunction(n syntax.Node) bool {
	return n.Named() && n.Is("function_definition", "lambda", "function_declaration", "method_declaration", "func_literal",
		"constructor_declaration", "lambda_expression", "function", "function_expression", "arrow_function", "method_definition",
		"generator_function", "generator_function_declaration")
}

func isBlock(n syntax.Node) bool { return n.Is("block", "statement_block", "constructor_body") }

func isString(n syntax.Node) bool {
	return n.Named() && n.Is("string", "template_string", "string_literal", "interpreted_string_literal", "raw_string_literal")
}

// isDocstring holds for any string that is a statement by itself.
func isDocstring(n syntax.Node) bool {
	return n.Is("expression_statement") && len(n.Children()) == 1 && isString(n.Child(0)) &&
		!n.Child(0).Has("interpolation") && !n.Child(0).Has("template_substitution")
}

// lastName returns c for a name such as a.b.c, and nothing for what is no name.
func lastName(n syntax.Node) string {
	switch n.Kind() {
	case "identifier", "type_identifier", "field_identifier", "property_identifier", "shorthand_property_identifier":
		return n.Text()
	case "attribute", "selector_expression", "member_expression", "field_access", "method_reference", "scoped_type_identifier", "dotted_name":
		return lastName(n.Child(-1))
	case "parenthesized_expression", "non_null_expression", "generic_type", "expression_list":
		return lastName(n.Child(0))
	case "keyword_argument":
		return lastName(n.Field("value"))
	}
	return ""
}

// call is a call of a function, a method or a constructor.
type call struct {
	name                string
	receiver, arguments syntax.Node
}

func callAt(n syntax.Node) (call, bool) {
	c := call{arguments: n.Field("arguments")}
	switch n.Kind() {
	case "method_invocation":
		c.name, c.receiver = n.Field("name").Text(), n.Field("object")
	case "object_creation_expression":
		c.name = lastName(n.Field("type"))
	case "call", "call_expression", "new_expression":
		callee := n.Child(0)
		if callee.Is("await_expression") { // the grammar's reading of `await f<T>(x)`
			callee = callee.Child(0)
		}
		if c.name = lastName(callee); callee.Is("attribute", "selector_expression", "member_expression") {
			c.receiver = callee.Child(0)
		}
	default:
		return c, false
	}
	return c, true
}

// bindingAt returns the two sides of an assignment, a declaration or a renaming import.
func bindingAt(n syntax.Node) (name, value syntax.Node) {
	switch n.Kind() {
	case "assignment", "assignment_expression", "assignment_statement", "short_var_declaration":
		return n.Field("left"), n.Field("right")
	case "variable_declarator", "var_spec", "const_spec":
		return n.Field("name"), n.Field("value")
	case "aliased_import", "import_specifier":
		return n.Field("alias"), n.Field("name")
	case "pair_pattern":
		return n.Field("value"), n.Field("key")
	}
	return name, value
}

// each visits n and all that it holds.
func each(n syntax.Node, visit func(syntax.Node)) {
	n.Walk(func(d syntax.Node) bool {
		visit(d)
		return true
	})
}

func lineOf(n syntax.Node) int { return int(n.Span().Line) }
