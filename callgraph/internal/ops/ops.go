// Package ops defines the operations that derived values are built from.
//
// Each operation is one row of a table, one table to a family. A row has up to
// four readings. Eval computes it on constants, as the libraries do, and
// declines where languages disagree. Image says what its result can be, given
// the shapes of its arguments; Preimage says what an argument can have been,
// given the result; and for a test, Holds and Fails say what an argument must
// be on each branch. All but Eval over-approximate, so a row that leaves one
// out is imprecise but never wrong.
//
// The shape of a number is that of its decimal text, and the shape of a list is
// that of any one of its elements.
package ops

import (
	"maps"
	"slices"

	"assay/callgraph/internal/value"
)

// Op is an operation on values.
type Op struct {
	Name    string
	Sort    value.Sort // of the result
	MinArgs int
	MaxArgs int // or variadic

	eval func(constants) (value.Const, bool)
}

const variadic = -1

var byName = map[string]*Op{}

// register adds a family's table.
func register(family []Op) {
	for i := range family {
		byName[family[i].Name] = &family[i]
	}
}

// Lookup returns the operation of that name, or nil.
func Lookup(name string) *Op { return byName[name] }

// Names lists the operations in order.
func Names() []string { return slices.Sorted(maps.Keys(byName)) }

// IsTest reports whether the result is a truth value.
func (o *Op) IsTest() bool { return o.Sort == value.Bool }

// Eval computes the operation. It reports false if the real operation would
// fail, or if its result depends on more than the arguments.
func (o *Op) Eval(args []value.Const) (value.Const, bool) {
	if o.eval == nil || !o.takes(len(args)) {
		return value.Const{}, false
	}
	return o.eval(args)
}

func (o *Op) takes(n int) bool { return n >= o.MinArgs && (o.MaxArgs == variadic || n <= o.MaxArgs) }
