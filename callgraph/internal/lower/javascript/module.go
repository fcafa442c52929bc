package javascript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// binding is a name as a module has it. Without a path, the module is this one.
type binding struct{ path, name string }

// wholeModule is the name of a binding that stands for all that a module exports.
const wholeModule = "*"

// fileStart is the place of the code that a module has without spelling it.
var fileStart = ir.Span{Line: 1, Col: 1, EndLine: 1, EndCol: 1}

func (l *lowerer) module(root syntax.Node) {
	if root.IsError() {
		l.File.Body.Broken = true
	}
	statements := root.Children()
	exports := exportsOf(statements)
	names := hoistedNames(root)
	imports := map[string]binding{}
	for _, n := range statements {
		names = append(names, declaredNames(n)...)
		for name, imported := range importsOf(n) {
			if imports[name] = imported; imported.isLive() {
				l.imports[name] = imported
			} else {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		l.globals[name] = name
		if other, taken := exports[name]; taken && other != (binding{name: name}) {
			l.globals[name] = "local " + name
		}
	}
	for _, export := range exports {
		l.exported[export.name] = l.exported[export.name] || export.path == ""
	}
	commonJS := l.startCommonJS(root)
	for _, name := range hoistedNames(root) {
		l.Emit(lower.Assign(fileStart, l.name(fileStart, name), lower.Nil(fileStart)))
	}
	l.hoistFunctions(statements)
	for _, n := range statements {
		l.load(n)
	}
	for _, n := range statements {
		l.stmt(n)
	}
	l.finishExports(exports, commonJS)
}

// isLive reports whether the binding can be read from its module at each use,
// which lets modules import one another. The others need interop, done once.
func (b binding) isLive() bool {
	return b.name != wholeModule && path.Ext(b.path) != ".json" && (b.name != "default" || strings.HasPrefix(b.path, "."))
}

func (b binding) value(at ir.Span) ir.Expr {
	module := &ir.Import{Span: at, Path: b.path}
	switch {
	case b.isLive():
		return member(at, module, b.name)
	case b.name == wholeModule:
		return builtin(at, "@exports", module)
	case b.name == "default":
		return builtin(at, "@default", module)
	}
	return member(at, builtin(at, "@exports", module), b.name)
}

func sourceOf(n syntax.Node) string {
	if clause := n.ChildOf("import_require_clause"); clause.Exists() {
		n = clause
	}
	if source := n.Field("source"); source.Exists() {
		return stringValue(source)
	}
	return ""
}

// specifier returns the name that an import or export takes, and the one that it gives.
func specifier(n syntax.Node) (name, alias string) {
	name, _ = propertyName(n.Field("name"))
	if alias, ok := propertyName(n.Field("alias")); ok {
		return name, alias
	}
	return name, name
}

// importsOf returns what a statement imports, by the local name.
func importsOf(n syntax.Node) map[string]binding {
	if !n.Is("import_statement") {
		return nil
	}
	from, imports := sourceOf(n), map[string]binding{}
	n.Walk(func(d syntax.Node) bool {
		switch d.Kind() {
		case "identifier":
			imports[d.Text()] = binding{from, "default"}
		case "namespace_import", "import_require_clause":
			imports[d.Child(0).Text()] = binding{from, wholeModule}
		case "import_specifier":
			name, alias := specifier(d)
			imports[alias] = binding{from, name}
		}
		return d == n || d.Is("import_clause", "named_imports")
	})
	return imports
}

// exportsOf returns what statements export, by the name that others see.
func exportsOf(statements []syntax.Node) map[string]binding {
	exports := map[string]binding{}
	for _, n := range statements {
		if !n.Is("export_statement") || n.Has("type") {
			continue
		}
		for _, name := range declaredNames(n) {
			if n.Has("default") {
				exports["default"] = binding{name: name}
			} else {
				exports[name] = binding{name: name}
			}
		}
		if n.Field("value").Exists() {
			exports["default"] = binding{name: "default"}
		}
		if all := n.ChildOf("namespace_export"); all.Exists() {
			name, _ := propertyName(all.AllChildren()[len(all.AllChildren())-1])
			exports[name] = binding{sourceOf(n), wholeModule}
		}
		for _, item := range n.ChildOf("export_clause").Children() {
			if name, alias := specifier(item); !item.Has("type") {
				exports[alias] = binding{sourceOf(n), name}
			}
		}
	}
	return exports
}

// load emits what an import or re-export does before the module's own code runs.
func (l *lowerer) load(n syntax.Node) {
	at, from := n.Span(), sourceOf(n)
	if !n.Is("import_statement", "export_statement") || from == "" || n.Has("type") {
		return
	}
	module := &ir.Import{Span: at, Path: from}
	l.Emit(lower.Eval(module))
	if n.Has("*") {
		l.File.Wildcards = append(l.File.Wildcards, module)
	}
	imports, exports := importsOf(n), exportsOf([]syntax.Node{n})
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if !imports[name].isLive() {
			l.initialize(at, name, imports[name].value(at))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		l.Emit(lower.Assign(at, &ir.Global{Span: at, Name: name}, exports[name].value(at)))
	}
}

func (l *lowerer) export(n syntax.Node) {
	at := n.Span()
	if declaration := n.Field("declaration"); declaration.Exists() {
		l.stmt(declaration)
		return
	}
	l.Statement(at)
	if value := n.Field("value"); value.Exists() {
		l.Emit(lower.Assign(at, &ir.Global{Span: at, Name: "default"}, l.exportedValue(value)))
	} else if n.Has("=") {
		l.Emit(lower.Assign(at, member(at, l.name(at, "module"), "exports"), l.exportedValue(n.Child(0))))
	}
}

func (l *lowerer) exportedValue(n syntax.Node) (value ir.Expr) {
	c := l.context
	c.public = true
	l.within(c, func() { value = l.expr(n) })
	return value
}

// finishExports gives the exports that are not globals under their own name their values.
func (l *lowerer) finishExports(exports map[string]binding, commonJS bool) {
	at := fileStart
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		global := &ir.Global{Span: at, Name: name}
		if export := exports[name]; export.path == "" && export.name != "default" && l.globals[export.name] != name {
			l.Emit(lower.Assign(at, global, l.name(at, export.name)))
		}
		if commonJS {
			l.Emit(lower.Assign(at, member(at, l.name(at, "exports"), name), global))
		}
	}
}

// startCommonJS defines module and exports if the file uses them, and notes the names that it exports.
func (l *lowerer) startCommonJS(root syntax.Node) (used bool) {
	root.Walk(func(n syntax.Node) bool {
		used = used || l.isBuiltin(n, "module") || l.isBuiltin(n, "exports") || n.Is("export_statement") && n.Has("=")
		switch {
		case n.Is("assignment_expression") && isExportsTarget(n.Field("left")):
			l.noteExported(n.Field("right"))
		case n.Is("export_statement") && n.Has("="):
			l.noteExported(n.Child(0))
		case n.Is("export_statement"):
			l.noteExported(n.Field("value"))
		}
		return true
	})
	if used {
		at := fileStart
		exports, module := &ir.Global{Span: at, Name: "exports"}, &ir.Global{Span: at, Name: "module"}
		parent := ir.Item{Name: "parent", Value: lower.Primitive(at, "maybe")}
		l.Emit(
			lower.Assign(at, exports, record(at)),
			lower.Assign(at, module, record(at, ir.Item{Name: "exports", Value: exports}, parent)),
			lower.Assign(at, &ir.Global{Span: at, Name: "@member"}, builtin(at, "@commonjs", module)))
	}
	return used
}

func isExportsTarget(n syntax.Node) bool {
	for ; n.Is("member_expression", "subscript_expression"); n = n.Field("object") {
		if n.Text() == "module.exports" || n.Field("object").Text() == "exports" {
			return true
		}
	}
	return false
}

// noteExported marks the names that an exported value is made of.
func (l *lowerer) noteExported(value syntax.Node) {
	value.Walk(func(n syntax.Node) bool {
		if n.Is("identifier", "shorthand_property_identifier") {
			l.exported[n.Text()] = true
		}
		return n.Is("object", "pair", "assignment_expression", "new_expression", "as_expression", "parenthesized_expression")
	})
}

// require lowers require(path) and import(path). Interop names the model that adapts the module.
func (l *lowerer) require(call syntax.Node, interop string) ir.Expr {
	at, arg := call.Span(), bare(call.Field("arguments").Child(0))
	if isPlainString(arg) {
		return builtin(at, interop, &ir.Import{Span: at, Path: stringValue(arg)})
	}
	return builtin(at, interop, builtin(at, "@require", l.expr(arg)))
}

func (l *lowerer) isRequire(n syntax.Node) bool {
	callee := n.Field("function")
	return n.Is("call_expression") && callee.Text() == "require" && l.Lookup("require") == nil
}

// namespace lowers a TypeScript namespace to an object of what it exports.
func (l *lowerer) namespace(n syntax.Node) {
	at, body := n.Span(), n.Field("body")
	l.Statement(n.SpanBefore(body))
	object := l.mergedObject(n)
	l.inBlock(at, append(hoistedNames(body), blockNames(body.Children())...), func() {
		l.hoistFunctions(body.Children())
		for _, statement := range body.Children() {
			if l.stmt(statement); statement.Is("export_statement") {
				for _, name := range declaredNames(statement) {
					l.Emit(lower.Assign(statement.Span(), member(at, object, name), l.name(at, name)))
				}
			}
		}
	})
}

// mergedObject returns the object that a namespace or enum fills: that of an earlier declaration of its name, or a new one.
func (l *lowerer) mergedObject(n syntax.Node) ir.Expr {
	at, name := n.Span(), n.Field("name").Text()
	holder := n.Parent()
	if holder.Is("export_statement", "expression_statement") {
		holder = holder.Parent()
	}
	first := slices.IndexFunc(holder.Children(), func(s syntax.Node) bool { return slices.Contains(declaredNames(s), name) })
	if first < 0 || unwrapped(holder.Child(first)) == n {
		l.initialize(at, name, record(at))
	}
	return l.Save(l.name(at, name))
}

func (l *lowerer) enum(n syntax.Node) {
	l.Statement(n.Span())
	object := l.mergedObject(n)
	l.InScope(func() {
		var next ir.Expr = lower.Int(n.Span(), 0)
		for _, item := range n.Field("body").Children() {
			at, key, value := item.Span(), item, item.Field("value")
			if value.Exists() {
				key, next = item.Field("name"), l.expr(value)
			}
			name, _ := propertyName(key)
			v := l.Declare(name, nil)
			l.Emit(lower.Define(at, v, next), lower.Assign(at, member(at, object, name), lower.Local(at, v)))
			if !value.Is("string", "template_string") { // a number also maps back to its name
				l.Emit(lower.Assign(at, &ir.Index{Span: at, X: object, Key: lower.Local(at, v)}, lower.Text(at, name)))
			}
			next = lower.Binary(at, "add", lower.Local(at, v), lower.Int(at, 1))
		}
	})
}
