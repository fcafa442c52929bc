package javascript

import "assay/callgraph/internal/syntax"

// isTestedOwn reports whether n, which is object[key], runs only after a test that the property is the object's own.
func (l *lowerer) isTestedOwn(n syntax.Node, object, key string) bool {
	for inner, outer := n, n.Parent(); outer.Exists() && !isFunction(outer) && !outer.Is("arrow_function"); inner, outer = outer, outer.Parent() {
		var test syntax.Node
		switch {
		case outer.Is("if_statement", "ternary_expression") && inner == outer.Field("consequence"):
			test = outer.Field("condition")
		case outer.Is("binary_expression") && outer.Has("&&") && inner == outer.Field("right"):
			test = outer.Field("left")
		}
		if test.Exists() && l.testsOwn(test, object, key) {
			return !disturbs(outer, key, object)
		}
	}
	return false
}

// testsOwn reports whether a condition holds only if key is one of the object's own properties.
func (l *lowerer) testsOwn(test syntax.Node, object, key string) bool {
	if test = bare(test); test.Is("binary_expression") && test.Has("&&") {
		return l.testsOwn(test.Field("left"), object, key) || l.testsOwn(test.Field("right"), object, key)
	}
	callee, args := test.Field("function"), test.Field("arguments")
	receiver, first, second := callee.Field("object"), bare(args.Child(0)).Text(), bare(args.Child(1)).Text()
	switch callee.Field("property").Text() {
	case "hasOwnProperty":
		return bare(receiver).Text() == object && first == key
	case "hasOwn":
		return l.isBuiltin(receiver, "Object") && first == object && second == key
	case "call":
		return receiver.Field("property").Text() == "hasOwnProperty" && first == object && second == key
	}
	return false
}
