package python

import (
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// lowerer lowers one file.
type lowerer struct {
	*lower.Builder
	context

	globals  map[string]int // how many places in the module bind each name
	assigned []string       // those that a plain assignment has bound so far
}

// context is what surrounds the code being lowered, within its function.
type context struct {
	class   *classBody // nil unless directly in a class's body
	self    *ir.Var    // the first parameter of the nearest method
	locals  []string   // the function's variables
	caught  *ir.Var    // the exception being handled
	repeats bool       // it may run more than once: it is in a loop or a function
	hidden  bool       // it is in a function, where outside code cannot name it
}

// within runs build in another context.
func (l *lowerer) within(c context, build func()) {
	outer := l.context
	l.context = c
	build()
	l.context = outer
}

// repeating runs build as the body of a loop.
func (l *lowerer) repeating(build func()) {
	c := l.context
	c.repeats = true
	l.within(c, build)
}

func (l *lowerer) module(root syntax.Node) {
	l.globals = map[string]int{}
	for _, name := range bindingsOf(root).names {
		l.globals[name]++
	}
	l.stmt(root)
	root.Walk(func(n syntax.Node) bool {
		l.Func.Broken = l.Func.Broken || n.IsError()
		return n.HasError() && !n.Is("function_definition")
	})
}

// read returns what a name means here.
func (l *lowerer) read(at ir.Span, name string) ir.Expr {
	if l.class != nil && l.class.bound[name] > 0 && l.LookupHere(name) == nil {
		return &ir.Field{Span: at, X: l.class.reference(at), Name: name}
	}
	return l.Name(at, name)
}

// write returns the target that binding a name here assigns.
func (l *lowerer) write(at ir.Span, name string) ir.Expr {
	if l.class != nil && l.LookupHere(name) == nil && !slices.Contains(l.class.bindings.globals, name) {
		l.class.bound[name]++
		return &ir.Field{Span: at, X: l.class.reference(at), Name: name}
	}
	return l.Name(at, name)
}

// isBuiltin reports whether n is one of the names, and nothing in the file rebinds it.
func (l *lowerer) isBuiltin(n syntax.Node, names ...string) bool {
	if !n.Is("identifier") || !slices.Contains(names, n.Text()) || l.globals[n.Text()] > 0 {
		return false
	}
	_, global := l.read(n.Span(), n.Text()).(*ir.Global)
	return global
}

// keep evaluates value now, for a function that is being defined to read later.
func (l *lowerer) keep(value ir.Expr) ir.Expr {
	at := value.Range()
	if !l.repeats {
		name := fmt.Sprintf("<%d:%d>", at.Line, at.Col)
		l.Emit(lower.Assign(at, &ir.Global{Span: at, Name: name}, value))
		return &ir.Global{Span: at, Name: name}
	}
	if l.class == nil {
		return l.Save(value)
	}
	// Methods see the variables around their class, not those of its body.
	kept := &ir.Var{Name: "<temp>", Func: l.class.outer}
	l.Emit(lower.Assign(at, lower.Local(at, kept), value))
	return lower.Local(at, kept)
}

// once evaluates value now, and returns a maker of expressions that read it.
func (l *lowerer) once(value ir.Expr) func() ir.Expr {
	if constant, ok := value.(*ir.Const); ok {
		return func() ir.Expr { clone := *constant; return &clone }
	}
	saved := l.Save(value)
	return func() ir.Expr { return lower.Local(saved.Span, saved.Var) }
}

// builtin calls the model of a built-in, whatever the project has bound to its name.
func builtin(at ir.Span, name string, args ...ir.Expr) *ir.Call {
	return lower.Call(at, lower.Primitive(at, "lib", lower.Text(at, traits.Builtins+name)), args...)
}

func isPublic(name string) bool {
	return !strings.HasPrefix(name, "_") || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// bindings are the names that one scope's own code binds.
type bindings struct {
	names     []string // once for each place that binds it
	globals   []string
	nonlocals []string
}

func bindingsOf(body syntax.Node) bindings {
	var b bindings
	body.Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case "function_definition", "class_definition":
			b.names = append(b.names, n.Field("name").Text())
			return false
		case "lambda":
			return false
		case "assignment", "augmented_assignment", "for_statement":
			b.names = append(b.names, targetNames(n.Field("left"))...)
		case "named_expression":
			b.names = append(b.names, n.Field("name").Text())
		case "as_pattern_target", "delete_statement":
			b.names = append(b.names, targetNames(part(n, 0))...)
		case "except_clause":
			if name := oldStyleAlias(n); name.Exists() {
				b.names = append(b.names, name.Text())
			}
		case "case_pattern":
			b.names = append(b.names, captureNames(n)...)
			return false
		case "import_statement", "import_from_statement":
			for _, item := range n.Fields("name") {
				b.names = append(b.names, importedAs(item))
			}
		case "global_statement":
			b.globals = append(b.globals, texts(parts(n))...)
		case "nonlocal_statement":
			b.nonlocals = append(b.nonlocals, texts(parts(n))...)
		}
		return true
	})
	return b
}

// declare makes variables of the names that a function's body binds.
func (l *lowerer) declare(b bindings) {
	for _, name := range b.names {
		if l.LookupHere(name) == nil && !slices.Contains(b.nonlocals, name) {
			l.Declare(name, nil)
		}
	}
	for _, name := range b.globals {
		l.Bind(name, nil)
	}
}

// targetNames returns the variables that assigning to target binds.
func targetNames(target syntax.Node) []string {
	var names []string
	target.Walk(func(n syntax.Node) bool {
		if n.Is("identifier") {
			names = append(names, n.Text())
		}
		return !n.Is("attribute", "subscript")
	})
	return names
}

func texts(nodes []syntax.Node) []string {
	all := make([]string, len(nodes))
	for i, n := range nodes {
		all[i] = n.Text()
	}
	return all
}
