package ops

import (
	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// Arg is what is known of an argument.
type Arg struct {
	Const *value.Const // its value, if it is a constant
	Shape *shape.Shape // else its shape; nil for any of its sort
	Sort  value.Sort
}

type arguments []Arg

// OfSort returns the texts that a value of the sort can have, in any language.
func OfSort(value.Sort) *shape.Shape { return shape.Any }

// OfConst returns the texts that a constant can have, in any language.
func OfConst(c value.Const) *shape.Shape { return shape.Literal(c.Text) }

// Pattern returns the texts that wholly match an RE2 expression.
func Pattern(string) *shape.Shape { return anything }
