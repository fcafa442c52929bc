package models

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/schemas"
)

// Library is the models of one language, by name. It is never changed once it
// has been handed out.
type Library struct {
	aliases  map[string]string
	types    map[string]*Type
	entries  map[entryKey]*Function
	startup  []*ir.Func
	prefixes map[string]bool
	files    []*ir.File
}

// entryKey names a definition within a language.
type entryKey struct {
	section section
	name    string
}

// Function is a compiled function, value or helper.
type Function struct {
	Name     string
	Func     *ir.Func
	Scripted bool            // it has `do`, and so answers for the functions that it is given
	Once     bool            // a value or helper that is evaluated only the first time
	Classes  []schemas.Class // of its own sinks and those of the helpers that it uses, sorted

	helpers []string
}

// Type is a library type.
type Type struct {
	Name    string
	Extends []string
	Sealed  bool // the library calls a subclass's methods only where the model does
}

func newLibrary() *Library {
	return &Library{
		aliases:  map[string]string{},
		types:    map[string]*Type{},
		entries:  map[entryKey]*Function{},
		prefixes: map[string]bool{},
	}
}

func (l *Library) clone() *Library {
	return &Library{
		aliases:  maps.Clone(l.aliases),
		types:    maps.Clone(l.types),
		entries:  maps.Clone(l.entries),
		startup:  slices.Clone(l.startup),
		prefixes: maps.Clone(l.prefixes),
		files:    slices.Clone(l.files),
	}
}

// Canonical applies the aliases to a name, the longest first and each at most once.
func (l *Library) Canonical(name string) string {
	var used []string
	for end := len(name); end > 0; {
		from := name[:end]
		if to, ok := l.aliases[from]; ok && !slices.Contains(used, from) {
			used = append(used, from)
			name = to + name[end:]
			end = len(name)
			continue
		}
		end = strings.LastIndexAny(from, "./")
	}
	return name
}

// Function returns the function or method with exactly this name, or nil.
func (l *Library) Function(name string) *Function { return l.entries[entryKey{functions, name}] }

// Value returns the constant, variable or property with exactly this name, or nil.
func (l *Library) Value(name string) *Function { return l.entries[entryKey{values, name}] }

// Helper returns the helper with this name, or nil.
func (l *Library) Helper(name string) *Function { return l.entries[entryKey{helpers, name}] }

// Type returns the type with this name, or nil.
func (l *Library) Type(name string) *Type { return l.types[name] }

// Startup returns what runs after the project's own start-up, in the order of the files.
func (l *Library) Startup() []*ir.Func { return l.startup }

// Knows reports whether some modelled name is prefix, or continues it after a dot.
func (l *Library) Knows(prefix string) bool { return l.prefixes[prefix] }

func (l *Library) know(name string) {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		l.prefixes[name[:end]] = true
	}
}

// add compiles documents that may use one another's helpers.
func (l *Library) add(documents []*document) error {
	visible := l.helperNames(documents)
	var problems []error
	var added []*Function
	for _, doc := range documents {
		l.declare(doc)
		unit := compileDocument(doc, visible)
		problems = append(problems, unit.problems...)
		for _, entry := range unit.entries {
			l.entries[entry.key] = entry.function
			added = append(added, entry.function)
			if entry.key.section != helpers {
				l.know(entry.key.name)
			}
		}
		l.startup = append(l.startup, unit.startup...)
		l.files = append(l.files, unit.file)
	}
	for _, function := range added {
		function.Classes = l.sinkClasses(function, map[*Function]bool{})
	}
	return errors.Join(problems...)
}

func (l *Library) helperNames(documents []*document) map[string]bool {
	names := map[string]bool{}
	for key := range l.entries {
		if key.section == helpers {
			names[key.name] = true
		}
	}
	for _, doc := range documents {
		for _, def := range doc.definitions {
			if def.section != helpers {
				continue
			}
			for _, name := range def.names {
				names[name.text] = true
			}
		}
	}
	return names
}

func (l *Library) declare(doc *document) {
	for _, alias := range doc.aliases {
		l.aliases[alias.from.text] = alias.to.text
		l.know(alias.from.text)
	}
	for _, declared := range doc.types {
		var extends []string
		for _, base := range declared.extends {
			extends = append(extends, base.text)
		}
		for _, name := range declared.names {
			l.types[name.text] = &Type{Name: name.text, Extends: extends, Sealed: declared.sealed}
			l.know(name.text)
		}
	}
}

func (l *Library) sinkClasses(function *Function, seen map[*Function]bool) []schemas.Class {
	if function == nil || seen[function] {
		return nil
	}
	seen[function] = true
	classes := slices.Clone(function.Classes)
	for _, name := range function.helpers {
		classes = append(classes, l.sinkClasses(l.Helper(name), seen)...)
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}
