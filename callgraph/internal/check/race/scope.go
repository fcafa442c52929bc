package race

import (
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
)

// mayBeOwn reports whether the object of an event may be made anew for each request.
// A run has one instance of a container's class, whatever its scope.
func (t *timeline) mayBeOwn(m moment) bool {
	scoped := false
	for stack := m.Stack; stack != nil; stack = stack.Caller {
		scoped = scoped || slices.ContainsFunc(classesOf(stack.Func), madeOften)
	}
	return scoped && !slices.ContainsFunc(t.run.Events[:m.index], func(e flow.Event) bool {
		return e.Kind == "" && len(e.Values) == 1 && e.Values[0].ID == m.Given[0].ID && isStatic(e)
	})
}

// classesOf lists the class that a function, or the method round it, belongs to.
func classesOf(fn *ir.Func) []*ir.Class {
	for fn.Owner == "" && fn.Parent != nil {
		fn = fn.Parent
	}
	return slices.DeleteFunc(slices.Clone(fn.File.Classes), func(c *ir.Class) bool { return c.Name != fn.Owner })
}

func madeOften(class *ir.Class) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(class.Annotations, func(a *ir.Annotation) bool { return slices.Contains(names, nameOf(a.Name)) })
	}
	return has("Scope", "RequestScope", "SessionScope", "RequestScoped", "SessionScoped", "Dependent", "Stateless") ||
		has("Path") && !has("Singleton", "ApplicationScoped", "Component")
}

// isStatic reports whether a step reads a class, or a field that belongs to one.
func isStatic(e flow.Event) bool {
	switch n := e.Node.(type) {
	case *ir.Global:
		return true
	case *ir.Field:
		return n.Name == "class" || slices.ContainsFunc(classesOf(e.At.Func), func(c *ir.Class) bool {
			return slices.ContainsFunc(c.Fields, func(f *ir.FieldDecl) bool { return f.Name == n.Name && f.Static })
		})
	}
	return false
}
