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
// that of any one of its elements. docs/operations.md is made from the tables.
package ops

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// Op is an operation on values.
type Op struct {
	Name    string
	Sort    value.Sort // of the result
	MinArgs int
	MaxArgs int // or variadic

	// form is how a call is written, with "?" after an optional argument and "..."
	// after any number of them. The name and the arity are read from it.
	form string
	doc  string

	// Any reading may be nil, and all but eval may return nil for "anything".
	eval     evaluator
	image    func(arguments) *shape.Shape
	preimage func(result *shape.Shape, a arguments, i int) *shape.Shape
	branch   func(holds bool, a arguments, i int) *shape.Shape
	// rewrite gives both image and preimage, of a function of the first argument.
	rewrite func(arguments) *rewriting
}

type evaluator func(arguments) (value.Const, bool)

const (
	variadic = -1
	// maxText caps the constants that Eval makes.
	maxText = 1 << 18
)

var (
	families = []family{
		{"Structure", structureOps}, {"Numbers", numberOps}, {"Comparisons", comparisonOps}, {"Tests of text", testOps},
		{"Text", textOps}, {"Parts of text", partOps}, {"Regular expressions", regexOps}, {"Escapes", escapeOps},
		{"Encodings", encodingOps}, {"Paths", pathOps}, {"URLs", urlOps},
	}
	byName = index(families)
)

// family is a table of related operations.
type family struct {
	title string
	ops   []Op
}

func index(families []family) map[string]*Op {
	byName := map[string]*Op{}
	for _, f := range families {
		for i := range f.ops {
			op := &f.ops[i]
			name, params, _ := strings.Cut(op.form, "(")
			op.Name, op.MaxArgs = name, strings.Count(params, ",")+1
			op.MinArgs = op.MaxArgs - strings.Count(params, "?")
			if strings.Contains(params, "...") {
				op.MinArgs, op.MaxArgs = op.MinArgs-1, variadic
			}
			byName[name] = op
		}
	}
	return byName
}

// Lookup returns the operation of that name, or nil.
func Lookup(name string) *Op { return byName[name] }

// Names lists the operations in order.
func Names() []string { return slices.Sorted(maps.Keys(byName)) }

// IsTest reports whether the result is a truth value.
func (o *Op) IsTest() bool { return o.Sort == value.Bool }

// Evaluable reports whether Eval can ever give a result.
func (o *Op) Evaluable() bool { return o.eval != nil }

// Eval computes the operation. It reports false if the real operation would
// fail, or if its result depends on more than the arguments.
func (o *Op) Eval(args []value.Const) (value.Const, bool) {
	if o.eval == nil || !o.takes(len(args)) {
		return value.Const{}, false
	}
	known := make(arguments, len(args))
	for i := range args {
		known[i] = Arg{Const: &args[i], Sort: args[i].Sort}
	}
	result, ok := o.eval(known)
	return result, ok && len(result.Text) <= maxText
}

// Image returns what the result can be.
func (o *Op) Image(args []Arg) *shape.Shape {
	return o.read(readImage, args, 0, OfSort(o.Sort).Loose(), func(a arguments) *shape.Shape {
		switch {
		case o.image != nil:
			return o.image(a)
		case o.rewrite != nil:
			return o.rewrite(a).image(a.shape(0))
		}
		return nil
	})
}

// Preimage returns what argument i can have been, if the result is in result.
// It does not repeat what args[i] says.
func (o *Op) Preimage(result *shape.Shape, args []Arg, i int) *shape.Shape {
	if result.IsAny() {
		return anything
	}
	return o.read(readPreimage.With(result.ID()), args, i, anything, func(a arguments) *shape.Shape {
		switch {
		case o.preimage != nil:
			return o.preimage(result, a, i)
		case o.rewrite != nil && i == 0:
			return o.rewrite(a).preimage(result)
		}
		return nil
	})
}

// Holds returns what argument i can be, if the test is true.
func (o *Op) Holds(args []Arg, i int) *shape.Shape { return o.side(true, args, i) }

// Fails returns what argument i can be, if the test is false.
func (o *Op) Fails(args []Arg, i int) *shape.Shape { return o.side(false, args, i) }

func (o *Op) side(holds bool, args []Arg, i int) *shape.Shape {
	if o.branch == nil {
		return anything
	}
	return o.read(pick(holds, readHolds, readFails), args, i, anything, func(a arguments) *shape.Shape { return o.branch(holds, a, i) })
}

// The readings, as the starts of cache keys.
const (
	readImage value.ID = iota
	readPreimage
	readHolds
	readFails
)

// read remembers a reading, which is fallback if it has nothing to say.
func (o *Op) read(key value.ID, a arguments, i int, fallback *shape.Shape, reading func(arguments) *shape.Shape) *shape.Shape {
	if !o.takes(len(a)) {
		return fallback
	}
	return shape.Remember(o.form, uint64(a.mixedInto(key.With(uint64(i)))), func() *shape.Shape { return cmp.Or(reading(a), fallback) })
}

func (o *Op) takes(n int) bool { return n >= o.MinArgs && (o.MaxArgs == variadic || n <= o.MaxArgs) }

// anything is what a reading gives when it has nothing to say.
var anything = shape.Any.Loose()

func pick[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}
