package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A skipped call forgets its arguments, spoils the objects among them, and costs an
// entry. Two kinds of call are therefore made even when their caller has no steps left.

const (
	smallBody      = 24 // nodes
	leastExtending = 2  // methods, for their class to be a builder
)

// isIndispensable reports whether a call is of a small function, or works on a builder.
func (m *machine) isIndispensable(f *function, args arguments) bool {
	if m.steps > m.ceiling/2 || m.doubt != nil && m.doubt != m.run.Entry.Doubt {
		return false
	}
	// A page calls its helpers hundreds of times.
	return m.frame.own && m.isSmall(f.fn) || f.self != nil && m.holdsBuilder(f.self) || slices.ContainsFunc(args.positional, m.holdsBuilder)
}

func (p *program) isSmall(fn *ir.Func) bool {
	return p.small.get(fn, func() bool {
		size := 0
		ir.Inspect(fn, func(node ir.Node) bool {
			switch node.(type) {
			case *ir.Loop, *ir.ForEach:
				size += smallBody
			}
			size++
			return size <= smallBody
		})
		return size <= smallBody
	})
}

// holdsBuilder reports whether v may be an object that a chain of calls adds to, piece by piece.
func (p *program) holdsBuilder(v *term) bool {
	return v.May(value.HasReference) && v.Leaves() <= maxForks && slices.ContainsFunc(alternatives(v), func(leaf *term) bool {
		o, ok := leaf.Ref.(*object)
		return ok && o.class != nil && p.isBuilder(o.class)
	})
}

func (p *program) isBuilder(c *class) bool {
	return p.builders.get(c, func() bool {
		extending := 0
		for _, name := range c.methodNames {
			if method := c.methods[name].fn; returnsReceiver(method) && extendsField(method) {
				extending++
			}
		}
		return extending >= leastExtending
	})
}

// extendsField reports whether a method makes a field's new value from its old one.
func extendsField(method *ir.Func) (found bool) {
	ir.Inspect(method, func(node ir.Node) bool {
		if assign, ok := node.(*ir.Assign); ok && len(assign.Targets) == 1 && assign.Value != nil {
			if target, ok := assign.Targets[0].(*ir.Field); ok {
				ir.Inspect(assign.Value, func(node ir.Node) bool {
					read, ok := node.(*ir.Field)
					found = found || ok && read.Name == target.Name
					return !found
				})
			}
		}
		return !found
	})
	return found
}

func returnsReceiver(method *ir.Func) bool {
	receiver := method.Receiver
	if receiver == nil && len(method.Params) > 0 && method.Binding != ir.BindStatic {
		receiver = method.Params[0]
	}
	return receiver != nil && slices.ContainsFunc(method.Body, func(statement ir.Stmt) bool {
		last, ok := statement.(*ir.Return)
		if !ok {
			return false
		}
		local, ok := last.Value.(*ir.Local)
		return ok && local.Var == receiver.Var
	})
}
