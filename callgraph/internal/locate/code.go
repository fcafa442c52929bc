package locate

import (
	"slices"

	"assay/callgraph/internal/ir"
)

// Inspect visits each node that the place covers, with the function that holds it.
func (p *Place) Inspect(visit func(site ir.Site, node ir.Node)) {
	for _, fn := range p.Funcs() {
		ir.Inspect(fn, func(node ir.Node) bool {
			if inner, ok := node.(*ir.Func); ok {
				return inner == fn
			}
			if site := (ir.Site{Func: fn, Span: node.Range()}); p.Covers(site) {
				visit(site, node)
			}
			return true
		})
	}
}

// WithLiterals returns the place together with the bodies of the functions that
// it defines or decorates, or the place itself if there are none.
func (p *Place) WithLiterals() *Place {
	wider := *p
	p.Inspect(func(_ ir.Site, node ir.Node) {
		if _, ok := node.(ir.Expr); !ok {
			return
		}
		ir.Inspect(node, func(node ir.Node) bool {
			fn, ok := node.(*ir.Func)
			if ok && !slices.Contains(wider.Statements, fn.Span) {
				wider.Statements, wider.Whole = append(slices.Clip(wider.Statements), fn.Span), true
			}
			return !ok
		})
	})
	if p.Whole || !wider.Whole {
		return p
	}
	return &wider
}
