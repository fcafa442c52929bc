package javascript

import (
	"slices"
	"strings"

	"assay/callgraph/internal/syntax"
)

// hasOwnKey reports whether n is x[k] within a walk in which k is each key of x, or under a test that it is one.
// The property then exists, so that not even __proto__ leads to a prototype.
func (l *lowerer) hasOwnKey(n syntax.Node) bool {
	object, key := bare(n.Field("object")), bare(n.Field("index"))
	if !key.Is("identifier") || !isNamePath(object) {
		return false
	}
	if l.isTestedOwn(n, object.Text(), key.Text()) {
		return true
	}
	for walk := n.Parent(); walk.Exists(); walk = walk.Parent() {
		if variable, over := l.keyWalk(walk); variable == key.Text() {
			body := walk.Field("body")
			return over == object.Text() && !disturbs(body, variable, over) && !shadows(walk, over)
		}
	}
	return false
}

// isNamePath reports whether n is a name, or a chain of fixed members of one.
func isNamePath(n syntax.Node) bool {
	return n.Is("identifier", "this") || n.Is("member_expression") && isNamePath(n.Field("object"))
}

var arrayWalks = []string{"forEach", "map", "flatMap", "filter", "some", "every", "find", "reduce"}

// keyWalk returns the variable of a loop or callback that takes each key of an object, and that object's text.
func (l *lowerer) keyWalk(n syntax.Node) (variable, object string) {
	if n.Is("for_in_statement") && n.Field("kind").Exists() {
		if n.Has("in") {
			return n.Field("left").Text(), bare(n.Field("right")).Text()
		}
		return n.Field("left").Text(), l.keysOperand(n.Field("right"))
	}
	call := n.Parent().Parent()
	if !n.Is("arrow_function") && !isFunction(n) || call.Field("arguments").Child(0) != n {
		return "", ""
	}
	callee, position := call.Field("function"), 0
	method := callee.Field("property").Text()
	if method == "reduce" {
		position = 1
	}
	if parameters := parametersOf(n); slices.Contains(arrayWalks, method) && position < len(parameters) {
		return parameters[position].pattern.Text(), l.keysOperand(callee.Field("object"))
	}
	return "", ""
}

// keysOperand returns the text of x if n is Object.keys(x), perhaps sorted or filtered.
func (l *lowerer) keysOperand(n syntax.Node) string {
	n = bare(n)
	callee := n.Field("function")
	switch receiver, method := callee.Field("object"), callee.Field("property").Text(); {
	case method == "keys" && l.isBuiltin(receiver, "Object"):
		return bare(n.Field("arguments").Child(0)).Text()
	case method == "sort" || method == "filter":
		return l.keysOperand(receiver)
	}
	return ""
}

// disturbs reports whether code may give the key's or the object's name another meaning.
func disturbs(code syntax.Node, key, object string) (found bool) {
	code.Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case "assignment_expression", "augmented_assignment_expression", "for_in_statement":
			found = found || rebinds(n.Field("left"), key) || rebinds(n.Field("left"), object)
		case "variable_declarator":
			found = found || rebinds(n.Field("name"), key) || rebinds(n.Field("name"), object)
		default:
			found = found || shadows(n, key) || shadows(n, object)
		}
		return !found
	})
	return found
}

// shadows reports whether n is a function or catch clause within which path means something else.
func shadows(n syntax.Node, path string) bool {
	return isFunction(n) && !n.Is("arrow_function") && startsPath("this", path) ||
		slices.ContainsFunc(parametersOf(n), func(p parameter) bool { return rebinds(p.pattern, path) })
}

// rebinds reports whether assigning to a target or pattern changes what path means.
func rebinds(target syntax.Node, path string) bool {
	if target = bare(target); target.Is("member_expression", "subscript_expression") {
		return startsPath(target.Text(), path)
	}
	return slices.ContainsFunc(patternNames(target), func(name string) bool { return startsPath(name, path) })
}

func startsPath(start, path string) bool { return strings.HasPrefix(path+".", start+".") }
