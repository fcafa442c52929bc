package java

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/syntax"
)

// An import's path is a top-level type's qualified name, and gives the package that
// holds that type; or else it is a package's name followed by wholePackage.
const wholePackage = ".*"

func (l *lowering) importDeclaration(n syntax.Node) {
	l.Statement(n.Span())
	name := dotted(n.ChildOf("identifier", "scoped_identifier"))
	owner, last := cutLast(name)
	l.lombok = l.lombok || strings.HasPrefix(name+".", "lombok.")
	switch whole := n.Has("asterisk"); {
	case whole && (n.Has("static") || isCapitalized(last)):
		l.wildcards = append(l.wildcards, name)
	case whole:
		l.File.Wildcards = append(l.File.Wildcards, &ir.Import{Span: n.Span(), Path: name + wholePackage})
	case n.Has("static"):
		l.statics[last] = append(l.statics[last], owner)
	default:
		l.imports[last] = name
	}
}

// rankWildcards puts first the package that a name without a model is likeliest
// to come from. Their order means nothing to the language.
func (l *lowering) rankWildcards() {
	rank := func(i *ir.Import) int {
		switch {
		case strings.Contains(i.Path, ".annotation"):
			return 0
		case strings.HasPrefix(i.Path, "java."):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(l.File.Wildcards, func(a, b *ir.Import) int { return cmp.Compare(rank(a), rank(b)) })
}

// qualified evaluates a name that starts with its package.
func qualified(at ir.Span, name string) ir.Expr {
	parts := strings.Split(name, ".")
	first := slices.IndexFunc(parts, isCapitalized)
	if first < 0 {
		first = len(parts) - 1
	}
	return members(at, &ir.Import{Span: at, Path: strings.Join(parts[:first+1], ".")}, parts[first:])
}

func members(at ir.Span, x ir.Expr, names []string) ir.Expr {
	for _, name := range names {
		x = field(at, x, name)
	}
	return x
}

// dotted spells a name without its annotations, type arguments and white space.
func dotted(n syntax.Node) string {
	var parts []string
	n.Walk(func(d syntax.Node) bool {
		if d.Is("identifier", "type_identifier") {
			parts = append(parts, cmp.Or(d.Text(), "_"))
		}
		return !d.Is("type_arguments", "annotation", "marker_annotation")
	})
	return cmp.Or(strings.Join(parts, "."), "_")
}

func cutLast(name string) (before, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

func isCapitalized(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// isCamelCase reports whether a name is spelled as only types usually are.
func isCamelCase(name string) bool { return isCapitalized(name) && strings.ToUpper(name) != name }
