package python

import (
	"bytes"
	"regexp"
	"slices"

	grammar "github.com/smacker/go-tree-sitter/python"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/syntax"
)

var parser = syntax.NewGrammar(grammar.GetLanguage())

var (
	typeAsName     = regexp.MustCompile(`^type[ \t]*[(\[.]`)
	templateString = regexp.MustCompile(`\b[rR]?([tT])[rR]?["']`)
	exceptList     = regexp.MustCompile(`(?m)^[ \t]*except\*?[ \t]+[\w.]+(?:,[ \t]*[\w.]+){2,}[ \t]*:`)
	typeParameters = regexp.MustCompile(`(?m)^[ \t]*(?:async def|def|class|type) \w+(\[(?:[^\[\]]|\[[^\[\]]*\])*\])`)
)

// parse returns the tree and the comments of source. Syntax that the grammar
// lacks or misreads is overwritten, at equal length, with syntax that it has.
func parse(source []byte) (*syntax.Tree, []ir.Span) {
	patched := bytes.Clone(source)
	renameTypeCalls(patched)
	tree := parser.ParsePatched(source, patched)
	comments := tree.Comments()
	if blankStrayComments(patched, comments) {
		tree = parser.ParsePatched(source, patched)
	}
	if tree.Root().HasError() {
		patchNewerSyntax(patched)
		joinBracketedLines(patched)
		if second := parser.ParsePatched(source, patched); !second.Root().HasError() {
			tree = second
		}
	}
	return tree, comments
}

// blankStrayComments removes the comment lines that are not indented like the code
// after them, and reports whether there were any. The grammar can end a block at one.
func blankStrayComments(source []byte, comments []ir.Span) (found bool) {
	starts := map[int]int{}
	for _, comment := range comments {
		starts[int(comment.Line)] = int(comment.Col)
	}
	next := 0
	for i, line := range slices.Backward(bytes.Split(source, []byte("\n"))) {
		text := bytes.TrimLeft(line, " \t\r\f")
		switch indent := len(line) - len(text); {
		case len(text) == 0:
		case starts[i+1] != indent+1:
			next = indent
		case indent != next:
			blank(text)
			found = true
		}
	}
	return found
}

// renameTypeCalls keeps `type(o).x = v` from being read as a type alias.
func renameTypeCalls(source []byte) {
	for {
		at := bytes.Index(source, []byte("type"))
		if at < 0 {
			return
		}
		if typeAsName.Match(source[at:min(at+16, len(source))]) {
			source[at+1] = 'Y'
		}
		source = source[at+1:]
	}
}

func patchNewerSyntax(source []byte) {
	for _, match := range templateString.FindAllSubmatchIndex(source, -1) {
		source[match[2]] = 'f'
	}
	for _, clause := range exceptList.FindAll(source, -1) {
		copy(clause, bytes.ReplaceAll(clause, []byte(","), []byte("|")))
	}
	for _, match := range typeParameters.FindAllSubmatch(source, -1) {
		blank(match[1])
	}
}

// joinBracketedLines blanks the line breaks and comments within brackets, where
// the grammar can take a line that is indented less for the end of a block.
func joinBracketedLines(source []byte) {
	depth := 0
	for i := 0; i < len(source); i++ {
		switch c := source[i]; c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '"', '\'':
			i += stringLength(source[i:]) - 1
		case '#':
			comment, _, _ := bytes.Cut(source[i:], []byte("\n"))
			if depth > 0 {
				blank(comment)
			}
			i += len(comment) - 1
		case '\n', '\r', '\\':
			if depth > 0 {
				source[i] = ' '
			}
		}
	}
}

// stringLength measures the string literal that text starts with.
func stringLength(text []byte) int {
	quote := text[:1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if bytes.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
	}
	return len(text)
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// parts returns the named children of n, without the backslashes that join lines.
func parts(n syntax.Node) []syntax.Node {
	return slices.DeleteFunc(n.Children(), func(c syntax.Node) bool { return c.Is("line_continuation") })
}

// part returns one of the parts of n, or the zero Node.
func part(n syntax.Node, index int) syntax.Node {
	if all := parts(n); index < len(all) {
		return all[index]
	}
	return syntax.Node{}
}

// bare returns what n holds, if n is only parentheses around it.
func bare(n syntax.Node) syntax.Node {
	for n.Is("parenthesized_expression") || n.Is("tuple_pattern") && !n.Has(",") && part(n, 0).Exists() {
		n = part(n, 0)
	}
	return n
}

// starred reports whether n starts with a star. The grammar may hang the star
// of `*a.b()` on the innermost operand.
func starred(n syntax.Node) bool {
	for n.Is("call", "attribute", "subscript", "binary_operator", "boolean_operator", "conditional_expression") {
		n = n.Child(0)
	}
	return n.Is("list_splat", "list_splat_pattern", "parenthesized_list_splat")
}

// aliasOf returns the target in `n as target`. The grammar hangs it on the last
// operand of a conditional expression.
func aliasOf(n syntax.Node) syntax.Node {
	for n = bare(n); n.Is("conditional_expression"); {
		n = n.Child(-1)
	}
	return part(n.Field("alias"), 0)
}

// holds reports whether a node of the kind lies within n, outside any function there.
func holds(n syntax.Node, kind string) (found bool) {
	n.Walk(func(d syntax.Node) bool {
		found = found || d.Is(kind)
		return !found && !d.Is("function_definition", "lambda")
	})
	return found
}

// lastName returns c for a name such as a.b.c.
func lastName(n syntax.Node) string {
	switch n.Kind() {
	case "identifier":
		return n.Text()
	case "attribute":
		return n.Field("attribute").Text()
	}
	return ""
}
