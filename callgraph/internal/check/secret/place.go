// Package secret judges credentials that are written in the code, logged or serialised.
//
// No ruling quotes a literal, since it may be the secret.
package secret

import (
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/ir"
	"assay/schemas"
)

// Hardcoded judges the literals of a place by their uses. A secret leaks whether or not its line runs.
var Hardcoded = check.Check{Written: judgeLiterals}

func judgeLiterals(s check.Subject) (rulings []check.Ruling) {
	code := usage.Of(s.Analysis)
	literals, whole := literalsAt(s, code)
	for _, c := range literals {
		rulings = append(rulings, literal{code, c, code.Follow(c)}.judge())
	}
	if !whole && !slices.ContainsFunc(rulings, func(r check.Ruling) bool { return r.Outcome != schemas.Stopped }) {
		return nil
	}
	// Of a password and the user's name beside it, only the first is worth showing.
	if i := slices.IndexFunc(rulings, func(r check.Ruling) bool { return r.Outcome == schemas.Open }); i >= 0 {
		return rulings[i : i+1]
	}
	return rulings
}

// shortestPIN is the least number that may be a credential.
const shortestPIN = 1000

// literalsAt returns the string literals of the place, and those that its variables
// hold. They are not the whole story if a secret may be there in another form.
func literalsAt(s check.Subject, code *usage.Index) (literals []*ir.Const, whole bool) {
	whole = !s.Place.Func.Broken
	add := func(c *ir.Const) {
		if !slices.Contains(literals, c) {
			literals = append(literals, c)
		}
	}
	fromStart := int(s.Place.Statements[0].Line) >= s.Place.Line && !s.Place.Whole
	s.Place.Inspect(func(site ir.Site, node ir.Node) {
		_, isDefault := code.Parent(node).(*ir.Func)
		if !fromStart && !isDefault && !s.Place.Touches(site) {
			return
		}
		switch n := node.(type) {
		case *ir.Opaque:
			whole = false
		case *ir.Const:
			_, listed := code.Parent(n).(*ir.Composite)
			if n.Kind == ir.TextConst && isWritten(code, n) {
				add(n)
			} else if n.Kind == ir.CharConst || n.Kind == ir.IntConst && (listed || n.Int >= shortestPIN) {
				whole = false
			}
		case *ir.Local, *ir.Global, *ir.Field, *ir.Call:
			for _, v := range usage.Alternatives(code.Samples(n.(ir.Expr))...) {
				if text, ok := v.AsText(); ok && text != "" {
					for _, c := range code.Literals(text) {
						add(c)
					}
					whole = whole && code.Literals(text) != nil
				}
			}
		}
	})
	ir.InspectFile(s.Place.File, func(node ir.Node) bool {
		if c, ok := node.(*ir.Const); ok && c.Kind == ir.TextConst && s.Place.Touches(ir.Site{Span: c.Span}) {
			if _, annotates := code.Parent(c).(*ir.Annotation); annotates {
				add(c)
			}
		}
		return true
	})
	return literals, whole
}

// isWritten tells a literal from a name that the lowering turned into text: a library's, or a key with no quotes.
func isWritten(code *usage.Index, c *ir.Const) bool {
	switch parent := code.Parent(c).(type) {
	case *ir.Call:
		primitive, ok := parent.Fn.(*ir.Primitive)
		return !ok || primitive.Name != "lib"
	case *ir.Composite:
		bare := c.Line == c.EndLine && int(c.EndCol-c.Col) == len(c.Text)
		return !bare || mixed.MatchString(c.Text)
	}
	return true
}
