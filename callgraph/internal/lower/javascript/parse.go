package javascript

import (
	"bytes"
	"path"
	"regexp"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"assay/callgraph/internal/syntax"
)

var (
	plainGrammar = syntax.NewGrammar(javascript.GetLanguage())
	typedGrammar = syntax.NewGrammar(typescript.GetLanguage())
	tsxGrammar   = syntax.NewGrammar(tsx.GetLanguage())
)

// patches overwrite the first group of a pattern, which the grammars lack, padding with spaces.
var patches = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(?m)^[ \t]*((?:await )?using) \w+ *=`), "const"},
	{regexp.MustCompile(`\bexport (type) \*`), ""},
	{regexp.MustCompile(`\bimport (defer) \*`), ""},
	{regexp.MustCompile(`\bfrom ["'][^"'\n]*["'] ((?:with|assert) \{[^}\n]*\})`), ""},
	{regexp.MustCompile(`[<,] ?(in out|in|out) [A-Z]\w*(?:[,>]| extends| =)`), ""},
	{regexp.MustCompile(`[:<|] ?(import\(["'][^"'\n]*["']\)\.)[A-Z]`), ""},
	{regexp.MustCompile(`>[^<>{}&|=;()]* (&) [^<>{}|=;()]*<`), "+"},
}

// parse reads source with the grammar that its name calls for. JavaScript that
// does not parse may have Flow's types, which are much like TypeScript's.
func parse(file string, source []byte) *syntax.Tree {
	grammars := []*syntax.Grammar{plainGrammar, tsxGrammar}
	switch path.Ext(file) {
	case ".ts", ".mts", ".cts":
		grammars = []*syntax.Grammar{typedGrammar}
	case ".tsx":
		grammars = grammars[1:]
	}
	tree := grammars[0].Parse(source)
	if !tree.Root().HasError() {
		return tree
	}
	patched := bytes.Clone(source)
	for _, patch := range patches {
		for _, match := range patch.pattern.FindAllSubmatch(patched, -1) {
			copy(match[1], append([]byte(patch.with), bytes.Repeat([]byte(" "), len(match[1]))...))
		}
	}
	for _, grammar := range grammars {
		if second := grammar.ParsePatched(source, patched); !second.Root().HasError() {
			return second
		}
	}
	return tree
}

// bare returns what n holds, if n only adds parentheses or a type to it.
func bare(n syntax.Node) syntax.Node {
	for {
		switch n.Kind() {
		case "parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "instantiation_expression":
			n = n.Child(0)
		case "type_assertion":
			n = n.Child(-1)
		default:
			return n
		}
	}
}

func isFunction(n syntax.Node) bool {
	return n.Named() && n.Is("function", "function_expression", "generator_function", "arrow_function",
		"function_declaration", "generator_function_declaration", "method_definition")
}

func isNil(n syntax.Node) bool { return bare(n).Is("null", "undefined") }

// isOptional reports whether a member access or call is written with "?.".
func isOptional(n syntax.Node) bool { return n.Has("optional_chain") || n.Has("?.") }

// patternNames lists the names that a binding pattern declares.
func patternNames(pattern syntax.Node) (names []string) {
	pattern.Walk(func(n syntax.Node) bool {
		if n != pattern && (n.FieldName() == "right" || n.FieldName() == "key") {
			return false
		}
		if n.Is("identifier", "shorthand_property_identifier_pattern") {
			names = append(names, n.Text())
		}
		return true
	})
	return names
}

// unwrapped returns the declaration that a statement exports, or else the statement.
func unwrapped(n syntax.Node) syntax.Node {
	switch {
	case n.Is("export_statement") && n.Field("declaration").Exists():
		return n.Field("declaration")
	case n.Is("expression_statement") && n.Child(0).Is("internal_module"):
		return n.Child(0)
	}
	return n
}

// declaredNames lists the values that a statement declares.
func declaredNames(n syntax.Node) (names []string) {
	switch n = unwrapped(n); n.Kind() {
	case "lexical_declaration", "variable_declaration":
		for _, declarator := range n.Children() {
			names = append(names, patternNames(declarator.Field("name"))...)
		}
	case "function_declaration", "generator_function_declaration", "class_declaration", "abstract_class_declaration",
		"enum_declaration", "internal_module", "module":
		names = append(names, n.Field("name").Text())
	}
	return names
}

// hoistedNames lists what var declares anywhere in a function's body, and the
// functions of inner blocks, which sloppy code may call from outside them.
func hoistedNames(body syntax.Node) (names []string) {
	body.Walk(func(n syntax.Node) bool {
		switch {
		case n.Is("variable_declaration", "function_declaration"):
			names = append(names, declaredNames(n)...)
		case n.Is("for_in_statement") && n.Has("var"):
			names = append(names, patternNames(n.Field("left"))...)
		}
		return !isFunction(n) && !n.Is("class_body", "ambient_declaration", "internal_module")
	})
	return names
}

// mentions reports whether a function, or an arrow function in it, spells a word such as this.
func mentions(function syntax.Node, word string) (found bool) {
	function.Walk(func(n syntax.Node) bool {
		found = found || n.Is("this", "super", "identifier") && n.Text() == word
		return !found && (n == function || !isFunction(n) || n.Is("arrow_function"))
	})
	return found
}
