package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// invokeOverload calls each function of one name that may take the arguments.
func (m *machine) invokeOverload(f *function, args arguments) *term {
	candidates := m.fittingOverloads(f.overloads, args)
	var try func(candidates []*ir.Func) *term
	try = func(candidates []*ir.Func) *term {
		chosen := f.owner.declaring(candidates[0])
		if chosen.fn.Binding != ir.BindStatic {
			chosen.self = f.self
		}
		if len(candidates) == 1 {
			return m.invoke(&chosen, args)
		}
		return m.fork(m.maybe(), func() *term { return m.invoke(&chosen, args) }, func() *term { return try(candidates[1:]) })
	}
	return try(candidates)
}

// fittingOverloads returns the functions whose parameters may fit the arguments. None is
// preferred: the compiler chooses by declared types, which the values do not tell.
func (m *machine) fittingOverloads(overloads []*ir.Func, args arguments) []*ir.Func {
	accepting := slices.DeleteFunc(slices.Clone(overloads), func(fn *ir.Func) bool { return !accepts(fn, args) })
	fitting := slices.DeleteFunc(slices.Clone(accepting), func(fn *ir.Func) bool { return !m.mayFit(fn, args) })
	switch {
	case len(fitting) > 0:
		return fitting
	case len(accepting) > 0:
		return accepting
	}
	return overloads
}

func (m *machine) mayFit(fn *ir.Func, args arguments) bool {
	for i, param := range fn.Params[:min(len(fn.Params), len(args.positional))] {
		arg, declared := args.positional[i], declaredType{param.Var.Type, fn.File}
		_, isFunction := arg.Ref.(*function)
		switch kind := declared.kind(); {
		case param.Kind != ir.Positional, arg.Sort == value.Nil:
		case kind == ir.FloatType && isNumber(arg), kind == ir.NamedType && isFunction:
		case m.decide(m.hasType(arg, declared)) == refuted:
			return false
		}
	}
	return true
}
