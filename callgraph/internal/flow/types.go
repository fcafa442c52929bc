package flow

import (
	"cmp"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// declaredType is a type as written, with the file whose names it uses.
type declaredType struct {
	t    *ir.Type
	file *ir.File
}

var (
	anyType  = &ir.Type{}
	textType = declaredType{t: &ir.Type{Kind: ir.TextType}}
)

func (declaredType) Describe() string { return "type" }

func (d declaredType) kind() ir.TypeKind { return cmp.Or(d.t, anyType).Kind }

func (d declaredType) arg(i int) declaredType {
	if d.t == nil || i < 0 || i >= len(d.t.Args) {
		return declaredType{}
	}
	return declaredType{d.t.Args[i], d.file}
}

// element is the type of a collection's elements or values.
func (d declaredType) element() declaredType {
	if kind := d.kind(); kind != ir.ListType && kind != ir.MapType && kind != ir.ChanType {
		return declaredType{}
	}
	return d.arg(len(d.t.Args) - 1)
}

func (d declaredType) pointee() declaredType {
	if d.kind() == ir.PointerType {
		return d.arg(0).pointee()
	}
	return d
}

func (d declaredType) isArray() bool { return d.kind() == ir.ListType && len(d.t.Meta) > 0 }

func (m *machine) declared(t *ir.Type) declaredType { return declaredType{t, m.frame.fn().File} }

// resolve returns the class or library name that a named type is, or absent.
func (m *machine) resolve(d declaredType) *term {
	if d.kind() != ir.NamedType || m.dead {
		return absent
	}
	named := m.resolvedTypes[d.t]
	if named == nil {
		if named = m.evalIn(d.file, d.t.Name); asClass(named) == nil && !m.isLibrary(named) {
			return absent
		}
		if _, local := d.t.Name.(*ir.Local); !local && !m.booting {
			m.resolvedTypes[d.t] = named
		}
	}
	return named
}

// evalIn evaluates an expression that belongs to a declaration in a file.
func (m *machine) evalIn(file *ir.File, expr ir.Expr) *term {
	if _, local := expr.(*ir.Local); local && m.frame.fn().File == file {
		if v := expr.(*ir.Local).Var; v.Func == m.frame.fn() || v.Boxed {
			return m.eval(expr)
		}
	}
	own := m.moduleOf[file] != nil
	if !own && !file.Native {
		return absent
	}
	before, outer, at := m.snapshot(), m.frame, m.at
	m.frame = &frame{callee: &function{fn: file.Body}, caller: outer, depth: outer.depth + 1, own: own, context: m.here(), limit: outer.limit, stack: outer.stack, visit: &Visit{}}
	m.locals = make([]*term, max(len(file.Body.Vars), highestSlot(expr)+1))
	v := m.eval(expr)
	if m.frame, m.at, m.locals, m.ownsLocals = outer, at, before.locals, false; m.dead {
		m.state = before
		return absent
	}
	return v
}

// highestSlot is the last variable that an expression uses, or -1.
func highestSlot(expr ir.Expr) int {
	highest := -1
	switch expr.(type) {
	case nil, *ir.Global, *ir.Const:
	default:
		ir.Inspect(expr, func(node ir.Node) bool {
			if local, ok := node.(*ir.Local); ok {
				highest = max(highest, local.Var.Slot)
			}
			return true
		})
	}
	return highest
}

var typeSorts = map[ir.TypeKind]value.Sort{ir.TextType: value.Text, ir.IntType: value.Int, ir.FloatType: value.Float, ir.BoolType: value.Bool, ir.ListType: value.List}

// annotate tells data that has no type yet what a declaration says of it.
func (m *machine) annotate(v *term, d declaredType) *term {
	if d.t == nil || v.Type != "" || v.Ref != nil || v.Mixed() || v.Sort == value.Absent {
		return v
	}
	if v.Sort == value.Nil {
		if d.kind() == ir.PointerType || d.kind() == ir.NamedType {
			return m.annotateNamed(v, d.pointee())
		}
		return v
	}
	switch d = d.pointee(); d.kind() {
	case ir.NamedType:
		return m.annotateNamed(v, d)
	case ir.IntType, ir.FloatType:
		if isNumber(v) {
			return v
		}
		if d.kind() == ir.IntType {
			return m.derive("to_int", v)
		}
		return m.derive("to_float", v)
	case ir.TextType, ir.BoolType, ir.ListType, ir.MapType, ir.ChanType:
		typed := *v
		if v.Sort == value.Any {
			typed.Sort = typeSorts[d.kind()]
		}
		if d.element().t != nil && v.Sort != value.Text {
			typed.Ref = d
		} else if v.Sort != value.Any {
			return v
		}
		return &typed
	}
	return v
}

func (m *machine) annotateNamed(v *term, d declaredType) *term {
	named := m.resolve(d)
	c := asClass(named)
	switch name, isLibrary := named.Ref.(libraryName); {
	case c != nil && c.decl.Underlying != nil:
		if c.underlying().kind() == ir.NamedType {
			return withClass(v, c)
		}
		return withClass(m.annotate(v, c.underlying()), c)
	case c != nil && (v.Sort == value.Any || v.Sort == value.Nil && !c.decl.Interface):
		return withClass(v, c)
	case isLibrary && (v.Sort == value.Any || v.Sort == value.Nil) && (m.Library.Knows(string(name)) || !strings.HasPrefix(string(name), m.Traits.Builtins)):
		return withLibraryType(v, string(name))
	}
	return v
}

// withClass gives a value the methods of one of the project's types.
func withClass(v *term, c *class) *term {
	return mapAlternatives(v, func(leaf *term) *term {
		switch r := leaf.Ref.(type) {
		case *object:
			converted := *r
			converted.class = c
			return converted.value(leaf.Type)
		case *function:
			converted := *r
			converted.class = c
			return converted.value()
		}
		if leaf.Kind == value.Reference || leaf.Sort == value.Absent {
			return leaf
		}
		typed := *leaf
		typed.Ref = c
		return &typed
	})
}

func withLibraryType(v *term, name string) *term {
	return mapAlternatives(v, func(leaf *term) *term {
		if leaf.Type == name || leaf.Sort == value.Absent {
			return leaf
		}
		typed := *leaf
		typed.Type = name
		return &typed
	})
}

// zero is the value of a variable that has not been assigned.
func (m *machine) zero(d declaredType, made bool, nesting int) *term {
	if d.t != nil && d.t.Name != nil && d.kind() != ir.NamedType {
		return nothing
	}
	switch d.kind() {
	case ir.TextType:
		return value.OfText("")
	case ir.IntType:
		return value.OfInt(0)
	case ir.FloatType:
		return value.Of(value.Const{Sort: value.Float})
	case ir.BoolType:
		return value.False
	case ir.ListType, ir.MapType, ir.ChanType:
		if made || d.isArray() {
			return m.emptyCollection(d)
		}
	case ir.PointerType:
		return m.annotate(nothing, d)
	case ir.NamedType:
		return m.zeroOfNamed(d, made, nesting)
	}
	return nothing
}

var collectionKinds = map[ir.TypeKind]objectKind{ir.ListType: kindList, ir.MapType: kindMap, ir.ChanType: kindChannel}

func (m *machine) emptyCollection(d declaredType) *term {
	c := &contents{}
	if d.isArray() {
		c.rest = m.zero(d.element(), false, maxNesting)
	}
	return m.allocate(object{kind: collectionKinds[d.kind()], declared: d}, "", c)
}

func (m *machine) zeroOfNamed(d declaredType, made bool, nesting int) *term {
	named := m.resolve(d)
	switch c := asClass(named); {
	case c != nil && c.decl.Underlying != nil && nesting < maxNesting:
		return withClass(m.zero(c.underlying(), made, nesting+1), c)
	case c != nil && c.decl.ByValue && !c.decl.Interface:
		return m.newInstance(c, nesting)
	}
	name, ok := named.Ref.(libraryName)
	if !ok || strings.HasPrefix(string(name), m.Traits.Builtins) || !m.Traits.Structural {
		return nothing
	}
	if zero := m.Library.Function(string(name) + ".@zero"); zero != nil {
		return m.activate(m.newFrame(&function{fn: zero.Func, model: zero}, false), arguments{})
	}
	return m.allocate(object{kind: cmp.Or(m.collectionKind(string(name)), kindInstance), unset: !made}, string(name), &contents{})
}

// convert casts a value to a type.
func (m *machine) convert(v *term, d declaredType) *term {
	if c := asClass(m.resolve(d)); c != nil && c.decl.Underlying == nil {
		return m.annotate(v, d)
	}
	return mapAlternatives(m.settle(v), func(leaf *term) *term {
		switch kind := d.kind(); {
		case kind == ir.TextType && leaf.Sort == value.Nil:
			return value.OfText("")
		case kind == ir.TextType && leaf.Sort == value.Int:
			return m.derive("from_code", leaf)
		case kind == ir.TextType && (leaf.Kind == value.Reference || leaf.Sort == value.List):
			return m.annotate(m.derive("mangle", m.data(leaf)), d)
		case kind == ir.TextType:
			return m.annotate(untyped(leaf), d)
		case kind == ir.IntType && isData(leaf):
			return m.toInteger(untyped(leaf), d.t.Bits)
		case kind == ir.FloatType && isData(leaf):
			return m.derive("to_float", leaf)
		case kind == ir.IntType || kind == ir.FloatType:
			return m.derive("number", m.data(leaf))
		}
		return m.annotate(leaf, d)
	})
}

func (m *machine) toInteger(v *term, bits int8) *term {
	if v.Sort != value.Int {
		v = m.derive("to_int", v)
	}
	if bits == 0 || bits == -64 {
		return v
	}
	return m.derive("wrap", v, value.OfInt(int64(bits)))
}

func (m *machine) convertToClass(v *term, c *class) *term {
	switch {
	case c.decl.Interface:
		return v
	case c.decl.Underlying != nil && c.underlying().kind() != ir.NamedType:
		v = m.convert(v, c.underlying())
	}
	return withClass(v, c)
}
