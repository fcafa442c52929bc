package java

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// characterLoop lowers `for (int i = 0; i < s.length(); i++)` as a loop over the characters of s,
// so that what it tests of s.charAt(i) holds for all of s. It reports whether n is such a loop.
// The loop's variables have been declared.
func (l *lowering) characterLoop(n syntax.Node, label string) bool {
	index, subject := l.countedText(n)
	if !subject.Exists() {
		return false
	}
	var reads []syntax.Node
	numbered, changed := false, false
	walk(n.Field("body"), func(use syntax.Node) bool {
		switch {
		case assigns(use, index) || assigns(use, subject.Text()):
			changed = true
		case isCharacterOf(use, subject.Text(), index):
			reads = append(reads, use)
			return false
		case lengthOf(use).Exists():
			return false
		case use.Is("identifier"):
			numbered = numbered || use.Text() == index
			changed = changed || use.Text() == subject.Text() && l.sortOf(subject) == chars // an array may be written to
		}
		return !use.Is("class_body")
	})
	if changed || len(reads) == 0 {
		return false
	}
	at := subject.Span()
	loop := &ir.ForEach{Span: n.Span(), Over: l.expr(subject), Value: l.Temp()}
	if l.sortOf(subject) == text {
		loop.Over = lower.Primitive(at, "text", loop.Over)
	}
	if numbered {
		loop.Key = l.Lookup(index)
	}
	for _, read := range reads {
		l.characters[read] = loop.Value
	}
	loop.Label = l.InTarget(lower.LoopTarget, label, func() { loop.Body = l.body(n.Field("body")) })
	l.Emit(loop)
	return true
}

// countedText finds the index of a loop that counts from zero to the length of a text or
// array of characters, and the local variable that holds that.
func (l *lowering) countedText(n syntax.Node) (index string, subject syntax.Node) {
	condition, updates := n.Field("condition"), n.Fields("update")
	index = condition.Field("left").Text()
	if condition.Field("operator").Text() != "<" || len(updates) != 1 || !updates[0].Has("++") || updates[0].Child(0).Text() != index {
		return "", syntax.Node{}
	}
	fromZero := slices.ContainsFunc(n.Field("init").Fields("declarator"), func(d syntax.Node) bool {
		return d.Field("name").Text() == index && d.Field("value").Text() == "0"
	})
	end := condition.Field("right")
	if end.Is("identifier") {
		end = l.fixedLength(end.Text())
	}
	subject = lengthOf(end)
	if s := l.sortOf(subject); !fromZero || l.Lookup(subject.Text()) == nil || s != text && s != chars {
		return "", syntax.Node{}
	}
	return index, subject
}

// fixedLength is the length that a variable was declared with, if neither it nor what was measured is assigned after that.
func (l *lowering) fixedLength(name string) syntax.Node {
	length := l.lengths[l.Lookup(name)]
	fixed := length.Exists()
	walk(l.within.code, func(n syntax.Node) bool {
		fixed = fixed && !assigns(n, name) && !assigns(n, lengthOf(length).Text())
		return fixed
	})
	if !fixed || !l.within.code.Exists() {
		return syntax.Node{}
	}
	return length
}

// lengthOf is the variable x, if n is x.length or x.length().
func lengthOf(n syntax.Node) syntax.Node {
	if x := n.Field("object"); x.Is("identifier") && (n.Field("field").Text() == "length" || n.Field("name").Text() == "length") {
		return x
	}
	return syntax.Node{}
}

func isCharacterOf(n syntax.Node, subject, index string) bool {
	if n.Is("array_access") {
		return n.Field("array").Text() == subject && n.Field("index").Text() == index
	}
	return n.Field("name").Text() == "charAt" && n.Field("object").Text() == subject && n.Field("arguments").Child(0).Text() == index
}

// assigns reports whether n changes a variable or an element of it.
func assigns(n syntax.Node, name string) bool {
	if !n.Is("assignment_expression", "update_expression") {
		return false
	}
	target := n.Child(0)
	for target.Is("parenthesized_expression", "array_access") {
		target = target.Child(0)
	}
	return target.Text() == name
}

// walk visits a node and, where visit says so, those under it.
func walk(root syntax.Node, visit func(syntax.Node) bool) {
	for pending := []syntax.Node{root}; len(pending) > 0; pending = pending[1:] {
		if visit(pending[0]) {
			pending = append(pending, pending[0].Children()...)
		}
	}
}
