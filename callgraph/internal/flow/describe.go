package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// description gives a model what is declared about a function, class or module.
func (m *machine) description(x *term) *term {
	switch r := x.Ref.(type) {
	case *function:
		return m.describeFunc(r.fn, r.self != nil && r.fn.Receiver == nil)
	case *module:
		file := ""
		if len(r.files) > 0 {
			file = r.files[0].Path
		}
		return m.record(named("name", r.name), named("module", r.name), named("file", file))
	case libraryName:
		return m.record(named("name", string(r)))
	}
	if c := asClass(x); c != nil {
		return m.describeClass(c)
	}
	return m.record()
}

func named(name, text string) namedValue { return namedValue{name, value.OfText(text)} }

func (m *machine) whereDeclared(name string, file *ir.File, annotations []*ir.Annotation, more ...namedValue) *term {
	module := ""
	if mod := m.moduleOf[file]; mod != nil {
		module = mod.name
	}
	common := []namedValue{named("name", name), named("module", module), named("file", file.Path), {"annotations", m.describeAnnotations(annotations, file)}}
	return m.record(append(common, more...)...)
}

func (m *machine) describeFunc(fn *ir.Func, firstIsBound bool) *term {
	var params []*term
	for i, param := range fn.Params {
		if i == 0 && firstIsBound && param.Kind == ir.Positional {
			continue
		}
		fallback := nothing
		if param.Default != nil {
			fallback = orNil(m.evalIn(fn.File, param.Default))
		}
		params = append(params, m.record(
			named("name", param.Var.Name), named("kind", paramKindNames[param.Kind]), namedValue{"type", m.describeType(declaredType{param.Var.Type, fn.File})},
			namedValue{"default", fallback}, namedValue{"has_default", value.OfBool(param.Default != nil)},
			namedValue{"annotations", m.describeAnnotations(param.Annotations, fn.File)},
		))
	}
	var results []*term
	for _, result := range fn.Results {
		results = append(results, m.describeType(declaredType{result, fn.File}))
	}
	return m.whereDeclared(fn.Name, fn.File, fn.Annotations,
		namedValue{"params", m.newList(params, nil)}, namedValue{"results", m.newList(results, nil)},
		namedValue{"generator", value.OfBool(fn.Generator)}, namedValue{"async", value.OfBool(fn.Async)},
		namedValue{"abstract", value.OfBool(fn.Abstract)}, namedValue{"public", value.OfBool(fn.Public)})
}

var paramKindNames = map[ir.ParamKind]string{ir.Positional: "positional", ir.KeywordOnly: "named", ir.Rest: "rest", ir.RestKeyword: "keywords"}

func (m *machine) describeClass(c *class) *term {
	var fields, methods []*term
	for _, field := range c.decl.Fields {
		fallback := m.ownField(c.self, field.Name)
		fields = append(fields, m.record(
			named("name", field.Name), namedValue{"type", m.describeType(declaredType{field.Type, c.decl.File})},
			namedValue{"default", orNil(fallback)}, namedValue{"has_default", isPresent(fallback)},
			namedValue{"annotations", m.describeAnnotations(field.Annotations, c.decl.File)},
			namedValue{"embedded", value.OfBool(field.Embedded)}, namedValue{"public", value.OfBool(field.Public)},
		))
	}
	for _, name := range c.methodNames {
		method := *c.methods[name]
		if method.overloads == nil {
			methods = append(methods, method.value())
		}
		for _, fn := range method.overloads {
			methods = append(methods, function{fn: fn, owner: c, cells: c.captured[fn]}.value())
		}
	}
	return m.whereDeclared(c.decl.Name, c.decl.File, c.decl.Annotations,
		namedValue{"fields", m.newList(fields, nil)}, namedValue{"methods", m.newList(methods, nil)},
		namedValue{"bases", m.newList(slices.Clone(c.bases), nil)}, namedValue{"ancestry", m.newList(slices.Clone(c.ancestry), nil)},
		namedValue{"interface", value.OfBool(c.decl.Interface)})
}

// typeField is where a type's description keeps the declaration itself, for coerce.
const typeField = "@declared"

func (m *machine) describeType(d declaredType) *term {
	if d.t == nil {
		return nothing
	}
	class := nothing
	if d.kind() == ir.NamedType {
		class = orNil(m.evalIn(d.file, d.t.Name))
	}
	var args, meta []*term
	for i := range d.t.Args {
		args = append(args, m.describeType(d.arg(i)))
	}
	for _, expr := range d.t.Meta {
		meta = append(meta, orNil(m.evalIn(d.file, expr)))
	}
	return m.record(
		named("kind", typeKindNames[d.kind()]), namedValue{"class", class}, namedValue{"args", m.newList(args, nil)}, namedValue{"meta", m.newList(meta, nil)},
		namedValue{typeField, reference(m.fresh(), d)})
}

func (m *machine) describeAnnotations(annotations []*ir.Annotation, file *ir.File) *term {
	var described []*term
	for _, annotation := range annotations {
		var args []*term
		var keywords []namedValue
		for _, arg := range annotation.Args {
			if v := orNil(m.evalIn(file, arg.Value)); arg.Name == "" {
				args = append(args, v)
			} else {
				keywords = append(keywords, namedValue{arg.Name, v})
			}
		}
		kind := m.evalIn(file, annotation.Name)
		name := kind
		if kind.Kind == value.Reference {
			name = value.OfText(kind.Ref.Describe())
		}
		described = append(described, m.record(
			namedValue{"name", name}, namedValue{"class", kind}, namedValue{"args", m.newList(args, nil)}, namedValue{"named", m.keywords(keywords, nil)}))
	}
	return m.newList(described, nil)
}
