package flow

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// This file is the lookup of languages with Traits.DeclaredMembers.

// declaredMember finds what a class or instance has by declaration alone, or gives nil.
func (m *machine) declaredMember(x *term, name string, called bool) *term {
	c := classOrClassOf(x)
	if c == nil {
		return nil
	}
	if called {
		if method := c.overloaded(name); method != nil {
			return m.bindMethod(method, x)
		}
		if c.fieldOwner(name) != nil {
			return m.libraryMethod(c, x, name)
		}
		return nil
	}
	switch owner := c.fieldOwner(name); {
	case owner == nil:
		return m.nestedClass(c, name)
	case owner.hasStatic(name):
		return m.orElse(m.ownField(owner.self, name), func() *term { return m.unknownName(owner.decl.Name + "." + name) })
	case asClass(x) != nil:
		return nil
	}
	return m.orElse(m.ownField(x, name), func() *term { return m.declaredField(c, x, name, false) })
}

// libraryMethod finds a method that a class has from its bases outside the project.
func (m *machine) libraryMethod(c *class, x *term, name string) *term {
	return m.classMember(slices.DeleteFunc(slices.Clone(c.ancestry), func(base *term) bool { return asClass(base) != nil }), x, name)
}

// meansLibraryOverload reports whether only a base outside the project can take the arguments.
func meansLibraryOverload(receiver, method *term, args arguments) bool {
	f, ok := method.Ref.(*function)
	return ok && f.model == nil && classOf(receiver) != nil && classOf(receiver).hasUnknownBase() &&
		!slices.ContainsFunc(f.all(), func(fn *ir.Func) bool { return accepts(fn, args) })
}

func classOrClassOf(x *term) *class {
	if c := asClass(x); c != nil {
		return c
	}
	return classOf(x)
}

// overloaded gathers the methods of one name that a class declares and inherits,
// less those that are overridden. It is nil unless one of them has a body.
func (c *class) overloaded(name string) *function {
	var methods []*ir.Func
	var first *function
	for _, base := range c.ancestry {
		owner := asClass(base)
		if owner == nil || owner.methods[name] == nil {
			continue
		}
		method, nearer := owner.methods[name], methods
		if name == ir.Constructor {
			return method
		}
		for _, fn := range method.all() {
			if !slices.ContainsFunc(nearer, func(override *ir.Func) bool { return !override.Abstract && mayOverride(override, fn) }) {
				methods = append(methods, fn)
			}
		}
		if first == nil {
			first = method
		}
	}
	concrete := slices.DeleteFunc(slices.Clone(methods), func(fn *ir.Func) bool { return fn.Abstract })
	if len(concrete) == 0 {
		return nil
	}
	methods = slices.DeleteFunc(methods, func(fn *ir.Func) bool {
		return fn.Abstract && slices.ContainsFunc(concrete, func(body *ir.Func) bool { return mayOverride(body, fn) })
	})
	if slices.Equal(methods, first.all()) {
		return first
	}
	gathered := c.declaring(methods[0])
	gathered.overloads, gathered.owner = methods, c
	return &gathered
}

func (f *function) all() []*ir.Func {
	if f.overloads != nil {
		return f.overloads
	}
	return []*ir.Func{f.fn}
}

// declaring returns a method as the ancestor that declares it has it.
func (c *class) declaring(fn *ir.Func) function {
	for _, base := range c.ancestry {
		if owner := asClass(base); owner != nil {
			if cells, ok := owner.captured[fn]; ok {
				return function{fn: fn, owner: owner, cells: cells}
			}
		}
	}
	return function{fn: fn, owner: c}
}

// mayOverride compares parameters by the form and simple name of their types. Those of
// the inherited method may be type variables, which anything matches.
func mayOverride(method, inherited *ir.Func) bool {
	return slices.EqualFunc(method.Params, inherited.Params, func(own, other *ir.Param) bool {
		a, b := declaredType{t: own.Var.Type}, declaredType{t: other.Var.Type}
		return b.kind() == ir.AnyType || a.kind() == b.kind() && (a.kind() != ir.NamedType || simpleName(a.t.Name) == simpleName(b.t.Name))
	})
}

func simpleName(name ir.Expr) string {
	if choice, ok := name.(*ir.Cond); ok {
		return simpleName(choice.Then)
	}
	full := targetName(name)
	return full[strings.LastIndexByte(full, '.')+1:]
}

// fieldOwner returns the nearest ancestor that declares a field, static or not.
func (c *class) fieldOwner(name string) *class {
	for _, base := range c.ancestry {
		if owner := asClass(base); owner != nil && slices.ContainsFunc(owner.decl.Fields, func(f *ir.FieldDecl) bool { return f.Name == name }) {
			return owner
		}
	}
	return nil
}

func (c *class) hasStatic(name string) bool {
	return slices.ContainsFunc(c.decl.Fields, func(f *ir.FieldDecl) bool { return f.Name == name && f.Static })
}

// nestedClass finds a member class, which its module declares as "Outer.Inner", or gives nil.
func (m *machine) nestedClass(c *class, name string) *term {
	for _, base := range c.ancestry {
		if owner := asClass(base); owner != nil {
			if mod, full := m.moduleOf[owner.decl.File], owner.decl.Name+"."+name; mod != nil && mod.decls[full] != nil {
				return m.moduleGlobal(mod, full)
			}
		}
	}
	return nil
}

// isUnboundMethod reports whether a call names an instance method through its class.
func (m *machine) isUnboundMethod(receiver *term, name string) bool {
	c := asClass(receiver)
	if c == nil || name == ir.Constructor {
		return false
	}
	f, ok := m.lookup(receiver, name, true).Ref.(*function)
	return ok && f.model == nil && !slices.ContainsFunc(f.all(), func(fn *ir.Func) bool { return fn.Binding == ir.BindStatic })
}

// declaresMember reports whether the type of x is known to have a member.
func (m *machine) declaresMember(x *term, name string) bool {
	modelled := func(owner string) bool {
		model := m.findMember(owner, name)
		return model.function != nil && !model.wildcard
	}
	if library, ok := x.Ref.(libraryName); ok {
		return modelled(string(library)) || m.Library.Knows(m.Library.Canonical(string(library)+"."+name))
	}
	c := classOrClassOf(x)
	if c == nil {
		return modelled(x.Type)
	}
	return c.fieldOwner(name) != nil || m.nestedClass(c, name) != nil || slices.ContainsFunc(c.ancestry, func(base *term) bool {
		if owner := asClass(base); owner != nil {
			return owner.methods[name] != nil
		}
		return m.isLibrary(base) && m.declaresMember(base, name)
	})
}

func (m *machine) declaresPrimitive(args arguments) *term {
	return mapAlternatives(m.settle(args.at(0)), func(x *term) *term { return value.OfBool(m.declaresMember(x, m.name(args, 1))) })
}
