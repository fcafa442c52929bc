package flow

import (
	"cmp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

func projectPrimitives() map[string]primitive {
	return map[string]primitive{
		"lib": func(m *machine, a arguments) *term {
			return m.eachConstant(a.at(0), func(key *term) *term {
				if name, ok := key.AsText(); ok {
					return m.library(name)
				}
				return m.unknown("a library with a computed name", key)
			})
		},
		"module": func(m *machine, a arguments) *term { return m.eachConstant(a.at(0), m.moduleNamed) },
		"modules": func(m *machine, _ arguments) *term {
			modules := make([]*term, len(m.shipped))
			for i, mod := range m.shipped {
				modules[i] = mod.self
			}
			return m.inventory(modules)
		},
		"loaded": func(m *machine, _ arguments) *term { return value.OfBool(m.modulesLoaded) },
		"classes": func(m *machine, _ arguments) *term {
			classes := make([]*term, len(m.classOrder))
			for i, c := range m.classOrder {
				classes[i] = c.self
			}
			return m.inventory(classes)
		},
		"declares": (*machine).declaresPrimitive,
		"class_of": onEach(func(m *machine, x *term, _ arguments) *term {
			if c := classOf(x); c != nil {
				return c.self
			}
			if x.Type != "" {
				return libraryName(x.Type).value()
			}
			return nothing
		}),
		"construct": func(m *machine, a arguments) *term { return m.call(a.at(0), a.from(1)) },
		"describe":  onEach(func(m *machine, x *term, _ arguments) *term { return m.description(x) }),
		"template": func(m *machine, a arguments) *term {
			return m.templatesFor(a.at(1), func(name string) []*ir.Func { return m.Templates.Find(m.name(a, 0), name) })
		},
		"templates": func(m *machine, a arguments) *term {
			return m.eachConstant(a.at(1), func(pattern *term) *term {
				var found []*term
				if text, ok := pattern.AsText(); ok && m.Templates != nil {
					for _, fn := range m.Templates.Find(m.name(a, 0), text) {
						found = append(found, function{fn: fn}.value())
					}
				}
				return m.newList(found, nil)
			})
		},
		"template_text": func(m *machine, a arguments) *term {
			return m.templatesFor(a.at(1), func(text string) []*ir.Func { return []*ir.Func{m.Templates.Compile(m.name(a, 0), text)} })
		},
		"version": func(m *machine, a arguments) *term {
			if version, ok := m.Layout.Version(m.name(a, 0)); ok {
				return value.OfText(version)
			}
			return nothing
		},
	}
}

// moduleNamed is the module that an import path means, or any that a computed path may:
// a list of them, if they are many or the path has no literal part.
func (m *machine) moduleNamed(path *term) *term {
	if text, ok := path.AsText(); ok {
		var from *ir.File
		if m.at.Func != nil {
			from = m.at.Func.File
		}
		if name, inProject := m.Layout.Resolve(from, text); inProject {
			m.loadModule(m.module(name))
			return m.module(name).self
		}
		return nothing
	}
	template, found := m.text(path), nothing
	if folder := leadingFolder(template); folder != "" && m.at.Func != nil {
		return m.newList(m.modulesUnder(m.at.Func.File, folder), nil)
	}
	var candidates []*term
	for _, mod := range slices.Backward(m.shipped) {
		// A module may be imported from any folder above it.
		for name, more := mod.name, true; more; _, name, more = strings.Cut(name, ".") {
			if mayRead(template, name) {
				if candidates = append(candidates, mod.self); len(candidates) < maxForks {
					found = m.either(m.derive("eq", template, value.OfText(name)), mod.self, found)
				}
				break
			}
		}
	}
	if len(candidates) >= maxForks || template.Name != "concat" {
		slices.Reverse(candidates)
		return m.newList(candidates, nil)
	}
	return found
}

// leadingFolder is the literal folder, with its slash, in which a computed path starts.
func leadingFolder(path *term) string {
	if text, ok := path.AsText(); ok || len(path.Args) == 0 {
		return text[:strings.LastIndex(text, "/")+1]
	}
	if path.Name == "path_join" || path.Name == "path_resolve" {
		folder := ""
		for _, part := range path.Args {
			text, ok := part.AsText()
			if !ok {
				return folder + leadingFolder(part)
			}
			folder += strings.TrimSuffix(text, "/") + "/"
		}
		return folder
	}
	folder := leadingFolder(path.Args[0])
	if path.Kind == value.Choice && folder == leadingFolder(path.Args[1]) || path.Name == "concat" || strings.HasPrefix(path.Name, "path_") {
		return folder
	}
	return ""
}

// modulesUnder lists the modules that a file can import by a path that starts with folder.
func (m *machine) modulesUnder(from *ir.File, folder string) (found []*term) {
	for _, mod := range m.shipped {
		for rest, more := mod.name, true; more; _, rest, more = strings.Cut(rest, "/") {
			if name, inProject := m.Layout.Resolve(from, folder+rest); inProject && name == mod.name {
				found = append(found, mod.self)
				break
			}
		}
	}
	return found
}

func (m *machine) templatesFor(key *term, find func(string) []*ir.Func) *term {
	return m.eachConstant(key, func(key *term) *term {
		text, ok := key.AsText()
		if !ok || m.Templates == nil {
			return nothing
		}
		var found *term
		for _, fn := range find(text) {
			if fn != nil {
				found = m.oneOf(found, function{fn: fn}.value())
			}
		}
		return cmp.Or(found, nothing)
	})
}

// inventory lists parts of the project, among which a model looks for entries. It would miss some in a summary.
func (m *machine) inventory(parts []*term) *term {
	if len(parts) > m.itemLimit() {
		m.run.Failure = "the project has too many classes or modules"
	}
	return m.newList(parts, nil)
}
