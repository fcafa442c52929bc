package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// unknown is a value made from others in a way that is not understood.
func (m *machine) unknown(why string, from ...*term) *term {
	v := &term{ID: m.fresh(), Kind: value.Unknown, Name: why, At: m.at}
	for _, arg := range from {
		if arg = m.data(arg); arg.May(value.HasData) {
			v.Args = append(v.Args, arg)
			v.Mark(arg.Forms())
		}
	}
	v.Mark(value.HasOpaque)
	return v
}

// unknownName is an unknown that is the same each time it is read.
func (m *machine) unknownName(name string) *term {
	v := m.unknown(name)
	v.ID = value.ID(value.Unknown).WithText(name)
	return v
}

// callUnknown calls code that has no model.
func (m *machine) callUnknown(name string, receiver *term, args arguments) *term {
	given := m.argumentData(args)
	m.handOver(name, given)
	if receiver != nil {
		given = append(given, m.data(receiver))
	}
	result := m.unknown(name, given...)
	m.escape(result, args.all()...)
	if receiver != nil && len(result.Args) > 0 {
		m.taint(receiver, result, args)
	}
	return result
}

// taint lets a method that is not understood keep its arguments in its receiver.
func (m *machine) taint(receiver, result *term, args arguments) {
	if !slices.ContainsFunc(m.argumentData(args), func(v *term) bool { return v.May(value.HasData) }) {
		return
	}
	if o, ok := receiver.Ref.(*object); ok && !m.peek(receiver).shared {
		if o.class != nil || isCollection(receiver) {
			m.disturb(receiver, o, result)
		} else {
			m.update(receiver, func(c *contents) { c.source = m.oneOf(result, c.source) })
		}
	}
}

// maxPossible is how many methods of one name are tried on a receiver of unknown type.
const maxPossible = 4

// callMissing calls a method that the receiver is not known to have. If the
// receiver could be one of the project's objects, so could the method be.
func (m *machine) callMissing(receiver *term, name string, args arguments) *term {
	if receiver == nil {
		receiver = nothing
	}
	subject := m.describe(receiver) + "." + name
	var candidates []*ir.Func
	if receiver.May(value.HasOpaque|value.HasNil) && receiver.Sort != value.Text || classOf(receiver) != nil && classOf(receiver).decl.Interface {
		candidates = m.methodsNamed(receiver, name, args)
	}
	result := m.callUnknown(subject, receiver, args)
	doubt := &Doubt{Kind: schemas.UnknownEdge, Subject: subject, At: m.at}
	for _, method := range candidates {
		m.notePossible(method)
		callee := m.functionFor(method)
		if len(candidates) > maxPossible || m.doubt != nil && m.doubt.Kind == schemas.UnknownEdge && m.possibleDepth > 1 {
			m.postponeUnknown(callee.value(), doubt)
			continue
		}
		self := untyped(receiver)
		if !isData(self) {
			self = m.unknown(subject)
		}
		if callee.owner != nil {
			self = withClass(self, callee.owner)
		}
		result = m.oneOf(result, nilIfAbsent(m.callPossibly(doubt, callee.bound(self), args)))
	}
	return result
}

// methodsNamed lists the project's methods that a call by this name could mean.
// What a library returns can only be an object that the project has handed out.
func (m *machine) methodsNamed(receiver *term, name string, args arguments) (methods []*ir.Func) {
	fromLibrary := receiver.May(value.HasOpaque) && !receiver.May(value.HasOwn) && classOf(receiver) == nil
	for _, method := range m.methods[name] {
		if c := m.classes[m.classOf[method]]; fromLibrary && c != nil && !m.isHandedOut(c) {
			continue
		}
		given := args
		if method.Receiver == nil && method.Binding != ir.BindStatic {
			given = args.prepend(nothing)
		}
		if accepts(method, given) || m.Traits.RecordType != "" {
			methods = append(methods, method)
		}
	}
	return methods
}

func (m *machine) isHandedOut(c *class) bool {
	inherits := func(e exposedClass) bool { return e.class.inherits(c) }
	return c.hasUnknownBase() || slices.ContainsFunc(m.exposed, inherits) || slices.ContainsFunc(m.exposedAtStart, inherits)
}

// callPossibly makes a call that may not happen.
func (m *machine) callPossibly(doubt *Doubt, callee *term, args arguments) *term {
	outer, mark := m.doubt, len(m.frame.exits)
	m.doubt = doubt
	m.possibleDepth++
	result := absent
	m.perhaps(func() { result = m.call(callee, args) })
	m.possibleDepth--
	m.doubt, m.frame.exits = outer, m.frame.exits[:mark]
	return result
}

// maxEscaped is how many objects unknown code is taken to reach from what it is given.
const maxEscaped = 32

// escape hands values to unknown code, which may put by into them and call them.
func (m *machine) escape(by *term, values ...*term) {
	queue := slices.Clone(values)
	var seen []value.ID
	for i := 0; i < len(queue) && !m.dead; i++ {
		if !queue[i].May(value.HasReference) {
			continue
		}
		for _, leaf := range alternatives(queue[i]) {
			if leaf.Kind != value.Reference || slices.Contains(seen, leaf.ID) {
				continue
			}
			if _, isObject := leaf.Ref.(*object); !isObject || len(seen) < maxEscaped {
				seen = append(seen, leaf.ID)
				queue = append(queue, m.escapeOne(leaf, by, i < len(values))...)
			}
		}
	}
}

// escapeOne returns what else becomes reachable.
func (m *machine) escapeOne(v, by *term, direct bool) []*term {
	if hook := m.special(v, "@escape"); hook != absent && !slices.Contains(m.rendering, v.ID) {
		m.rendering = append(m.rendering, v.ID)
		m.perhaps(func() { m.call(hook, positional(by)) })
		m.rendering = m.rendering[:len(m.rendering)-1]
		return nil
	}
	switch r := v.Ref.(type) {
	case *function:
		m.escapeFunctions(by, v)
	case *tuple:
		return r.items
	case *class:
		m.expose(r, by)
	case *place:
		held := m.load(r)
		m.storeThrough(v, m.oneOf(m.annotate(by, r.declared), held))
		return []*term{held}
	case *object:
		if r.class == nil && v.Type != "" && r.kind == kindInstance {
			if direct && !m.peek(v).shared && len(by.Args) > 0 {
				m.update(v, func(c *contents) { c.source = m.oneOf(by, c.source) })
			}
			return nil
		}
		if r.class != nil {
			m.expose(r.class, by)
		}
		reachable := m.visibleParts(v, r)
		if !r.copiedByAssignment() && (direct || !m.peek(v).shared) {
			m.disturb(v, r, by)
		}
		return reachable
	}
	return nil
}

// visibleSlots are the fields and entries that other code can reach.
func (m *machine) visibleSlots(o *object, c *contents) (visible map[uint64]*slot, keys []uint64) {
	visible = map[uint64]*slot{}
	for key, s := range c.slots.All() {
		if name, _ := s.key.AsText(); !s.field || o.class == nil || !o.class.hides(name) {
			visible[key], keys = s, append(keys, key)
		}
	}
	return visible, keys
}

func (c *class) hides(name string) bool {
	return c.decl.ByValue && slices.ContainsFunc(c.decl.Fields, func(field *ir.FieldDecl) bool { return field.Name == name && !field.Public && !field.Embedded })
}

func (m *machine) visibleParts(v *term, o *object) []*term {
	c := m.peek(v)
	parts := slices.Clone(c.items)
	visible, keys := m.visibleSlots(o, c)
	for _, key := range keys {
		parts = append(parts, visible[key].value)
	}
	if c.rest != nil {
		parts = append(parts, c.rest)
	}
	return parts
}

// disturb lets unknown code change the data in an object, and add to it.
func (m *machine) disturb(v *term, o *object, by *term) {
	m.update(v, func(c *contents) {
		visible, keys := m.visibleSlots(o, c)
		for _, key := range keys {
			if s := visible[key]; !s.value.May(value.HasReference) {
				changed := m.dataMember(by, m.data(s.key))
				if name, ok := s.key.AsText(); ok && o.class != nil && m.Traits.Static {
					changed = m.annotate(changed, o.class.fieldType(name))
				}
				c.slots = c.slots.Set(key, &slot{key: s.key, value: m.oneOf(s.value, changed), order: s.order, field: s.field})
			}
		}
		if o.ordered() {
			c.shuffled = c.shuffled || len(c.items) > 1
		}
		c.source = m.oneOf(by, c.source)
	})
}

// escapeFunctions lets unknown code call functions, with arguments made from by.
func (m *machine) escapeFunctions(by *term, functions ...*term) {
	doubt := &Doubt{Kind: schemas.UnknownEdge, Subject: by.Name, At: m.at}
	for _, v := range functions {
		for _, leaf := range alternatives(v) {
			f, ok := leaf.Ref.(*function)
			if !ok || f.model != nil || f.collects != nil || !m.holdsOwnCode(f, 0) || slices.Contains(m.rendering, leaf.ID) {
				continue
			}
			if m.booting {
				m.postponeUnknown(leaf, doubt)
				continue
			}
			m.rendering = append(m.rendering, leaf.ID)
			args := m.inventArguments(f, func(string) *term { return m.part("member", by, m.generated(value.Int, "")) })
			m.callPossibly(doubt, leaf, args)
			call := preparedCall{callee: leaf, args: args}
			m.waiting = append(m.waiting, &task{call: call, loses: losesUnknown, at: m.at, stack: m.frame.stack, doubt: doubt, heap: m.heap})
			m.rendering = m.rendering[:len(m.rendering)-1]
		}
	}
}

// holdsOwnCode reports whether a function is the project's, or wraps something that is.
func (m *machine) holdsOwnCode(f *function, depth int) bool {
	if m.isOwn(f.fn) {
		return true
	}
	return depth < maxNesting && slices.ContainsFunc(f.cells, func(cell *term) bool {
		return slices.ContainsFunc(alternatives(m.ownField(cell, cellField)), func(held *term) bool {
			inner, ok := held.Ref.(*function)
			return ok && m.holdsOwnCode(inner, depth+1) || classOf(held) != nil || asClass(held) != nil
		})
	})
}

// inventArguments makes an argument for each parameter of a function.
func (m *machine) inventArguments(f *function, invent func(name string) *term) (args arguments) {
	params := f.fn.Params
	if f.self != nil && f.fn.Receiver == nil && len(params) > 0 && params[0].Kind == ir.Positional {
		params = params[1:]
	}
	for _, param := range params {
		switch v := invent(param.Var.Name); param.Kind {
		case ir.Positional:
			args.positional = append(args.positional, v)
		case ir.KeywordOnly:
			args.named = append(args.named, namedValue{param.Var.Name, v})
		case ir.Rest:
			args.more = v
		case ir.RestKeyword:
			args.moreNamed = v
		}
	}
	return args
}

// opaque runs code that the lowering did not understand.
func (m *machine) opaque(e *ir.Opaque) *term {
	used := m.evalAll(e.Uses)
	m.moveTo(e.Span)
	subject := "a " + e.What + " that is not understood"
	result := m.callUnknown(subject, nil, positional(used...))
	for i, use := range e.Uses {
		switch use.(type) {
		case *ir.Local, *ir.Global:
			if !used[i].May(value.HasReference) {
				m.assign(use, m.oneOf(used[i], result))
			}
		}
	}
	for _, name := range e.Names {
		for _, method := range m.methods[name] {
			m.postponeUnknown(m.functionFor(method).value(), &Doubt{Kind: schemas.UnknownSyntax, Subject: subject, At: m.at})
		}
	}
	return result
}

// brokenBody accounts for what a function with a syntax error may do to its arguments.
func (m *machine) brokenBody(args arguments) {
	m.escape(m.unknown("a syntax error in "+m.frame.fn().QualifiedName(), m.argumentData(args)...), args.all()...)
}

// lend notes functions that the project stored in something of a library's,
// which may call them without the model knowing.
func (m *machine) lend(holder, v *term) {
	if !v.May(value.HasReference) {
		return
	}
	doubt := &Doubt{Kind: schemas.UnknownEdge, Subject: m.describe(holder), At: m.at}
	if holder.Type != "" && m.Library.Knows(holder.Type) {
		for _, f := range positional(v).functions() {
			m.lent = append(m.lent, lentFunction{f.Ref.(*function).fn, doubt})
		}
		return
	}
	for _, leaf := range alternatives(v) {
		if o, ok := leaf.Ref.(*object); ok && o.class != nil {
			m.expose(o.class, m.unknown(doubt.Subject))
		} else if ok && leaf.Type == "" && m.possibleDepth < maxNesting {
			m.possibleDepth++
			for _, part := range m.visibleParts(leaf, o) {
				m.lend(holder, part)
			}
			m.possibleDepth--
		} else if leaf.Kind == value.Reference && (!ok || m.special(leaf, "@escape") != absent) {
			m.escape(m.unknown(doubt.Subject), leaf)
		}
	}
}
