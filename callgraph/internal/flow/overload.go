package flow

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// invokeOverload calls each function of one name that may take the arguments.
func (m *machine) invokeOverload(f *function, args arguments) *term {
	candidates := m.bestOverloads(f.overloads, args)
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

// bestOverloads returns the functions whose parameters fit the arguments best.
func (m *machine) bestOverloads(overloads []*ir.Func, args arguments) (best []*ir.Func) {
	bestFit := refuted
	for _, fn := range overloads {
		fit := verdictOf(accepts(fn, args))
		for i, param := range fn.Params {
			if fit != refuted && i < len(args.positional) && param.Kind == ir.Positional && args.positional[i].Sort != value.Nil {
				fit = min(fit, m.decide(m.hasType(args.positional[i], declaredType{param.Var.Type, fn.File})))
			}
		}
		if fit > bestFit {
			best, bestFit = nil, fit
		}
		if fit == bestFit && (fit != refuted || accepts(fn, args)) {
			best = append(best, fn)
		}
	}
	if best == nil {
		return overloads
	}
	return best
}
