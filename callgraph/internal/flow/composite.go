package flow

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

var compositeKinds = map[ir.CompositeKind]objectKind{ir.List: kindList, ir.Tuple: kindList, ir.Set: kindSet, ir.Map: kindMap, ir.Record: kindRecord}

// composite builds a collection or struct of a declared type.
func (m *machine) composite(e *ir.Composite, declared declaredType) *term {
	m.moveTo(e.Span)
	switch e.Kind {
	case ir.Typed:
		return m.typedComposite(e, declared)
	case ir.Tuple:
		if items, ok := m.tupleItems(e); ok {
			return newTuple(items...)
		}
	}
	built := m.newObject(compositeKinds[e.Kind])
	m.fillCollection(built, e, declaredType{})
	return built
}

func (m *machine) tupleItems(e *ir.Composite) ([]*term, bool) {
	for _, item := range e.Items {
		if item.Spread {
			return nil, false
		}
	}
	items := make([]*term, len(e.Items))
	for i, item := range e.Items {
		items[i] = m.evalCopy(item.Value)
	}
	return items, true
}

func (m *machine) typedComposite(e *ir.Composite, declared declaredType) *term {
	if declared.kind() == ir.PointerType {
		built := m.typedComposite(e, declared.arg(0))
		if pointer := pointerTo(built); pointer != nil {
			return pointer
		}
		return built
	}
	named := m.resolve(declared)
	c := asClass(named)
	switch name, isLibrary := named.Ref.(libraryName); {
	case c != nil && c.decl.Underlying == nil:
		return m.structLiteral(e, c)
	case c != nil:
		return withClass(m.typedComposite(e, c.underlying()), c)
	case isLibrary:
		return m.libraryLiteral(e, string(name))
	}
	kind := kindRecord
	if declared.t == nil {
		kind = literalKind(e, kindRecord)
	} else if declared.kind() == ir.ListType {
		kind = kindList
	} else if declared.kind() == ir.MapType {
		kind = kindMap
	}
	built := m.allocate(object{kind: kind, declared: declared}, "", &contents{})
	m.fillCollection(built, e, declared)
	return built
}

// item evaluates a member of a composite, which may leave out its type.
func (m *machine) item(expr ir.Expr, declared declaredType) *term {
	if inner, ok := expr.(*ir.Composite); ok && inner.Kind == ir.Typed && inner.Type == nil {
		return m.composite(inner, declared)
	}
	return m.evalCopy(expr)
}

func (m *machine) fillCollection(built *term, e *ir.Composite, declared declaredType) {
	o := built.Ref.(*object)
	for _, item := range e.Items {
		var key *term
		if item.Key != nil && (item.Name == "" || o.kind == kindMap || o.kind == kindList) {
			key = m.item(item.Key, declared.arg(0))
		} else if item.Name != "" {
			key = value.OfText(item.Name)
		}
		v := m.item(item.Value, declared.element())
		switch m.moveTo(e.Span); {
		case m.dead:
		case item.Spread && o.ordered():
			m.extend(built, m.elements(v, true))
		case item.Spread:
			m.putAll(built, m.elements(v, false))
		case key == nil:
			m.push(built, v)
		default:
			m.put(built, key, v)
		}
	}
}

func (m *machine) structLiteral(e *ir.Composite, c *class) *term {
	built := m.newInstance(c, 0)
	for i, item := range e.Items {
		name := item.Name
		if name == "" && i < len(c.decl.Fields) {
			name = c.decl.Fields[i].Name
		}
		declared := c.fieldType(name)
		m.setOwnField(built, name, m.annotate(m.item(item.Value, declared), declared))
	}
	return built
}

// literalKind tells from its items what a literal is, where its type's declaration is not at hand.
func literalKind(e *ir.Composite, withFields objectKind) objectKind {
	switch {
	case len(e.Items) == 0 || e.Items[0].Name != "":
		return withFields
	case e.Items[0].Key == nil:
		return kindList
	}
	return kindMap
}

func (m *machine) libraryLiteral(e *ir.Composite, name string) *term {
	kind := literalKind(e, kindInstance)
	built := m.allocate(object{kind: kind}, name, &contents{})
	for _, item := range e.Items {
		switch v := m.item(item.Value, declaredType{}); {
		case kind == kindInstance:
			m.setField(built, item.Name, v)
		case item.Key != nil:
			m.setIndex(built, m.eval(item.Key), v)
			m.lend(built, v)
		default:
			m.push(built, v)
			m.lend(built, v)
		}
	}
	return built
}
