package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
)

// This file tells apart the members that a subclass declares again without overriding them.
// An instance keeps the nearest field under its name, and each hidden one under "Class.name".

// hiddenFields lists, by name, the ancestors whose field a nearer one hides.
func (c *class) hiddenFields() (hidden map[string][]*class) {
	if len(c.bases) == 0 {
		return nil
	}
	for _, base := range c.ancestry[1:] {
		owner := asClass(base)
		if owner == nil {
			continue
		}
		for _, field := range owner.decl.Fields {
			if c.fieldOwner(field.Name) != owner {
				if hidden == nil {
					hidden = map[string][]*class{}
				}
				hidden[field.Name] = append(hidden[field.Name], owner)
			}
		}
	}
	return hidden
}

// viewpoint is the ancestor of c that a scope names, or nil.
func (m *machine) viewpoint(c *class, scope ir.Scope) *class {
	for _, base := range c.ancestry {
		if owner := asClass(base); owner != nil && owner.decl.Name == scope.Class && owner.decl.File == m.frame.fn().File {
			if scope.Super && len(owner.bases) > 0 {
				return asClass(owner.bases[0])
			}
			return owner
		}
	}
	return nil
}

// fieldsMeant lists the classes whose field a name may mean. It is nil if the only one is the nearest.
func (m *machine) fieldsMeant(x *term, name string, scope ir.Scope) []*class {
	c := classOf(x)
	if c == nil || c.hidden[name] == nil || !m.frame.native() {
		return nil
	}
	if from := m.viewpoint(c, scope); from != nil {
		if owner := from.fieldOwner(name); slices.Contains(c.hidden[name], owner) {
			return []*class{owner}
		}
		return nil
	}
	return append([]*class{c.fieldOwner(name)}, c.hidden[name]...)
}

// fieldPlace says where the field that a class declares for x is kept.
func fieldPlace(x *term, owner *class, name string) (holder *term, key string) {
	switch {
	case owner.hasStatic(name):
		return owner.self, name
	case owner == classOf(x).fieldOwner(name):
		return x, name
	}
	return x, owner.decl.Name + "." + name
}

// anyField reads one of the fields that the owners declare. One that the project has not
// assigned may have been filled in by a library, which knows only the name.
func (m *machine) anyField(x *term, owners []*class, name string) (v *term) {
	for _, owner := range owners {
		v = m.oneOf(v, m.orElse(m.ownField(fieldPlace(x, owner, name)), func() *term {
			return m.oneOf(m.lookup(x, name, false), m.zero(owner.fieldType(name), false, 0))
		}))
	}
	return m.settle(v)
}

// setAnyField assigns one of the fields that the owners declare.
func (m *machine) setAnyField(x *term, owners []*class, name string, v *term) {
	for _, owner := range owners {
		to := v
		if len(owners) > 1 {
			to = m.oneOf(v, m.anyField(x, []*class{owner}, name))
		}
		holder, key := fieldPlace(x, owner, name)
		m.setOwnField(holder, key, to)
	}
}

// methodFrom finds the method that a call in a scope means. Private and static methods are not overridden.
func (m *machine) methodFrom(scope ir.Scope, receiver *term, name string, args arguments) *term {
	nearest, c := m.lookup(receiver, name, true), classOf(receiver)
	if scope.Class == "" || c == nil {
		return nearest
	}
	from := m.viewpoint(c, scope)
	if from == nil || from == c {
		return nearest
	}
	declared := from.overloaded(name)
	if declared == nil {
		return nearest
	}
	fitting := m.fittingOverloads(declared.all(), args)
	isVirtual := func(fn *ir.Func) bool { return !fn.Private && fn.Binding != ir.BindStatic }
	switch {
	case !slices.ContainsFunc(fitting, isVirtual):
		return m.bindMethod(declared, receiver)
	case slices.ContainsFunc(fitting, func(fn *ir.Func) bool { return !isVirtual(fn) }):
		return m.oneOf(nearest, m.bindMethod(declared, receiver))
	}
	return nearest
}
