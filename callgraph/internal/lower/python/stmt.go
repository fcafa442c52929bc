package python

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

func (l *lowerer) block(n syntax.Node) []ir.Stmt { return l.Collect(func() { l.stmt(n) }) }

func (l *lowerer) stmt(n syntax.Node) {
	if !n.Exists() {
		return
	}
	if !l.Descend() {
		l.EmitOpaque(n)
		return
	}
	defer l.Ascend()
	switch n.Kind() {
	case "module", "block":
		for _, child := range parts(n) {
			l.stmt(child)
		}
	case "ERROR":
		l.salvage(n)
	case "if_statement":
		l.ifStmt(n)
	case "for_statement":
		l.forStmt(n)
	case "while_statement":
		l.whileStmt(n)
	case "try_statement":
		l.tryStmt(n)
	case "with_statement":
		l.Statement(n.SpanBefore(n.Field("body")))
		l.with(parts(n.ChildOf("with_clause")), n)
	case "match_statement":
		l.matchStmt(n)
	case "function_definition", "class_definition":
		l.definition(n, nil)
	case "decorated_definition":
		decorators := slices.DeleteFunc(parts(n), func(d syntax.Node) bool { return !d.Is("decorator") })
		l.definition(n.Field("definition"), decorators)
	default:
		l.simpleStmt(n)
	}
}

// salvage keeps the definitions that the parser recognised within an error region.
func (l *lowerer) salvage(n syntax.Node) {
	for _, child := range parts(n) {
		if strings.HasSuffix(child.Kind(), "_definition") || strings.HasPrefix(child.Kind(), "import_") {
			l.stmt(child)
		}
	}
	l.EmitOpaque(n)
}

func (l *lowerer) simpleStmt(n syntax.Node) {
	at := n.Span()
	if isDocumentation(n) {
		l.File.Comments = append(l.File.Comments, at)
		return
	}
	l.Statement(at)
	if n.HasError() {
		l.EmitOpaque(n)
		return
	}
	switch n.Kind() {
	case "expression_statement":
		for _, child := range parts(n) {
			l.effect(child)
		}
	case "return_statement":
		l.Emit(&ir.Return{Span: at, Value: l.optional(part(n, 0))})
	case "raise_statement":
		l.raise(n)
	case "assert_statement":
		test := lower.Not(l.expr(part(n, 0)))
		failure := builtin(at, "AssertionError", l.exprs(parts(n)[1:])...)
		l.Emit(&ir.If{Span: at, Cond: test, Then: []ir.Stmt{&ir.Throw{Span: at, Value: failure}}})
		l.narrow(part(n, 0))
	case "break_statement", "continue_statement":
		l.jump(n)
	case "delete_statement":
		l.delete(part(n, 0))
	case "import_statement":
		l.importModules(n)
	case "import_from_statement":
		l.importNames(n)
	case "print_statement":
		l.print(n)
	case "exec_statement":
		l.Emit(lower.Eval(builtin(at, "exec", l.exprs(parts(n))...)))
	case "type_alias_statement":
		l.typeAlias(n)
	case "pass_statement", "global_statement", "nonlocal_statement", "future_import_statement":
	default:
		l.EmitOpaque(n)
	}
}

// isDocumentation reports whether a statement is only a string that computes nothing.
func isDocumentation(n syntax.Node) bool {
	text := n.Child(0)
	return n.Is("expression_statement") && len(parts(n)) == 1 && text.Is("string") && !text.Has("interpolation")
}

func (l *lowerer) effect(n syntax.Node) {
	switch n.Kind() {
	case "assignment":
		l.assignment(n)
	case "augmented_assignment":
		l.augmented(n)
	case "ellipsis":
	default:
		l.Emit(lower.Eval(l.expr(n)))
	}
}

func (l *lowerer) jump(n syntax.Node) {
	switch {
	case l.ContinueLabel("") == nil:
		l.EmitOpaque(n)
	case n.Is("break_statement"):
		l.Emit(&ir.Break{Span: n.Span(), Label: l.BreakLabel("")})
	default:
		l.Emit(&ir.Continue{Span: n.Span(), Label: l.ContinueLabel("")})
	}
}

func (l *lowerer) raise(n syntax.Node) {
	at, operand := n.Span(), part(n, 0)
	var value ir.Expr
	switch {
	case operand.Is("expression_list"): // Python 2's raise Class, message
		value = lower.Call(at, l.expr(part(operand, 0)), l.expr(part(operand, 1)))
	case operand.Exists():
		value = l.expr(operand)
	case l.caught != nil:
		value = lower.Local(at, l.caught)
	default:
		value = builtin(at, "@current_exception")
	}
	if cause := n.Field("cause"); cause.Exists() && !cause.Is("identifier", "none") {
		l.effect(cause)
	}
	l.Emit(&ir.Throw{Span: at, Value: value})
}

func (l *lowerer) print(n syntax.Node) {
	call := builtin(n.Span(), "print", l.exprs(n.Fields("argument"))...)
	if file := n.ChildOf("chevron"); file.Exists() {
		call.Args = append(call.Args, ir.Arg{Name: "file", Value: l.expr(part(file, 0))})
	}
	l.Emit(lower.Eval(call))
}

func (l *lowerer) typeAlias(n syntax.Node) {
	name := part(part(n, 0), 0)
	if name.Is("generic_type") {
		name = part(name, 0)
	}
	l.assign(n.Span(), name, l.expr(part(n, 1)))
}

// narrow tells a local variable its class, if test is isinstance(variable, Class) and has just held.
func (l *lowerer) narrow(test syntax.Node) {
	if !test.Is("call") || !l.isBuiltin(test.Field("function"), "isinstance") {
		return
	}
	args := parts(test.Field("arguments"))
	if len(args) != 2 || !args[0].Is("identifier") || !args[1].Is("identifier") || l.LookupHere(args[0].Text()) == nil {
		return
	}
	at, name := test.Span(), args[0].Text()
	l.Emit(lower.Assign(at, l.write(at, name), builtin(at, "@narrowed", l.exprs(args)...)))
}

func (l *lowerer) importModules(n syntax.Node) {
	for _, item := range n.Fields("name") {
		at, name := item.Span(), importedAs(item)
		module := &ir.Import{Span: at, Path: dotted(importedName(item))}
		if !item.Is("aliased_import") && module.Path != name {
			// import a.b loads b, and binds a.
			l.Emit(lower.Eval(module))
			module = &ir.Import{Span: at, Path: name}
		}
		l.Emit(lower.Assign(at, l.write(at, name), module))
	}
}

// localSettings matches the usual names of a module that each deployment writes for itself.
var localSettings = regexp.MustCompile(`^(?:local_?(?:settings|config)|(?:settings|config)_local)$`)

func (l *lowerer) importNames(n syntax.Node) {
	from := n.Field("module_name")
	module := func() *ir.Import { return &ir.Import{Span: from.Span(), Path: dotted(from)} }
	for _, item := range n.Fields("name") {
		at := item.Span()
		name := dotted(importedName(item))
		var member ir.Expr = &ir.Field{Span: at, X: module(), Name: name}
		if localSettings.MatchString(name) {
			member = builtin(at, "@local_settings", module(), lower.Text(at, name), member)
		}
		l.Emit(lower.Assign(at, l.write(at, importedAs(item)), member))
	}
	if !n.Has("wildcard_import") {
		return
	}
	at, wildcard := n.Span(), module()
	l.File.Wildcards = append(l.File.Wildcards, wildcard)
	l.Emit(lower.Eval(wildcard))
	// A module's own names hide those of its wildcards, so those that this import may rebind are assigned.
	for _, name := range l.assigned {
		newer := builtin(at, "@imported", module(), lower.Text(at, name), l.read(at, name))
		l.Emit(lower.Assign(at, l.write(at, name), newer))
	}
}

func importedName(item syntax.Node) syntax.Node {
	if item.Is("aliased_import") {
		return item.Field("name")
	}
	return item
}

// importedAs returns the name that an item of an import statement binds.
func importedAs(item syntax.Node) string {
	if item.Is("aliased_import") {
		return item.Field("alias").Text()
	}
	return item.Child(0).Text()
}

var withoutSpace = strings.NewReplacer(" ", "", "\t", "", "\\", "", "\r", "", "\n", "")

func dotted(name syntax.Node) string { return withoutSpace.Replace(name.Text()) }
