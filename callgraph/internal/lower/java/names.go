package java

import (
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// outerField holds the enclosing instance of an inner class's instance.
const outerField = "@outer"

// enclosing is a class around the code being lowered.
type enclosing struct {
	class    *class
	instance ir.Expr // nil where there is none
}

// enclosingClasses lists them from the innermost outwards.
func (l *lowering) enclosingClasses(at ir.Span) (all []enclosing) {
	for ctx := l.within; ctx != nil; ctx = ctx.outer {
		var instance ir.Expr
		if ctx.this != nil {
			instance = lower.Local(at, ctx.this)
		}
		for c := ctx.class; c != nil; c = c.parent {
			all = append(all, enclosing{c, instance})
			if instance != nil && c.inner {
				instance = field(at, instance, outerField)
			} else {
				instance = nil
			}
		}
	}
	return all
}

// this is the instance of the enclosing class with a name, or of the innermost.
func (l *lowering) this(at ir.Span, name string) ir.Expr {
	for _, e := range l.enclosingClasses(at) {
		if _, simple := cutLast(e.class.name); e.instance != nil && (name == "" || simple == name) {
			return e.instance
		}
	}
	return lower.Primitive(at, "unknown", lower.Text(at, "this"))
}

// holders lists what may have the field or method with a simple name, nearest first.
// The last of them is certain to have it if the file says so.
func (l *lowering) holders(at ir.Span, name string, called bool) (holders []ir.Expr, certain bool) {
	for _, e := range l.enclosingClasses(at) {
		m, declared := e.class.member(name, called)
		holder := e.instance
		if holder == nil || declared && m.static && !(called && e.class.inherits()) {
			holder = e.class.value(at)
		}
		if declared {
			return append(holders, holder), true
		}
		if e.class.inherits() || called && (l.lombok || slices.Contains(objectMethods, name)) {
			holders = append(holders, holder)
		}
	}
	owners := l.statics[name]
	if certain = owners != nil; !certain {
		owners = l.wildcards
	}
	for _, owner := range owners {
		holders = append(holders, qualified(at, owner))
	}
	return holders, certain
}

var objectMethods = strings.Fields("getClass toString hashCode equals clone wait notify notifyAll")

// member is the field or method that a simple name means.
func (l *lowering) member(at ir.Span, name string, called bool) ir.Expr {
	holders, certain := l.holders(at, name, called)
	if len(holders) == 0 {
		return &ir.Global{Span: at, Name: name}
	}
	holder := holders[0]
	if certain {
		holder, holders = holders[len(holders)-1], holders[:len(holders)-1]
	}
	if certain || len(holders) > 1 {
		for _, nearer := range slices.Backward(holders) {
			holder = &ir.Cond{Span: at, If: declares(at, nearer, name), Then: nearer, Else: holder}
		}
	}
	found := field(at, holder, name)
	found.Scope = l.scopeOf(name, called)
	return found
}

// scopeOf is the nearest enclosing class that declares a member, or else the innermost, which may inherit it.
func (l *lowering) scopeOf(name string, called bool) (scope ir.Scope) {
	for _, e := range slices.Backward(l.enclosingClasses(ir.Span{})) {
		if _, declared := e.class.member(name, called); declared {
			scope.Class = e.class.name
		}
	}
	if scope.Class == "" && l.within != nil {
		scope.Class = l.within.class.name
	}
	return scope
}

// scoped makes a field the one that the innermost class declares or inherits.
func (l *lowering) scoped(f *ir.Field) *ir.Field {
	f.Scope.Class = l.within.class.name
	return f
}

func (l *lowering) ownField(at ir.Span, name string) *ir.Field {
	return l.scoped(field(at, l.this(at, ""), name))
}

// methodOf is x.name. Where an enclosing class has a private method of that name, it means that one.
func (l *lowering) methodOf(at ir.Span, x ir.Expr, name string) *ir.Field {
	method := field(at, x, name)
	for _, e := range slices.Backward(l.enclosingClasses(at)) {
		if slices.ContainsFunc(e.class.methods, func(m *member) bool { return m.name == name && modifiers(m.declaration).Has("private") }) {
			method.Scope.Class = e.class.name
		}
	}
	return method
}

// variable is a simple name that is used as a value.
func (l *lowering) variable(at ir.Span, name string) ir.Expr {
	if v := l.Lookup(name); v != nil {
		return lower.Local(at, v)
	}
	return l.member(at, name, false)
}

// qualifier lowers what stands before a dot: a value, or a type.
func (l *lowering) qualifier(n syntax.Node) ir.Expr {
	at, name := n.Span(), n.Text()
	if !n.Is("identifier") || l.Lookup(name) != nil {
		return l.expr(n)
	}
	holders, certain := l.holders(at, name, false)
	switch {
	case certain:
		return l.expr(n)
	case isCamelCase(name) || l.imports[name] != "" || l.findClass(name) != nil:
		return l.typeName(at, name)
	case !isCapitalized(name) && len(holders) > 0:
		return l.expr(n)
	}
	return firstDeclared(at, holders, name, l.typeName(at, name))
}

// firstDeclared is the member of the first holder that has it, or else the fallback.
func firstDeclared(at ir.Span, holders []ir.Expr, name string, fallback ir.Expr) ir.Expr {
	for _, holder := range slices.Backward(holders) {
		fallback = &ir.Cond{Span: at, If: declares(at, holder, name), Then: field(at, holder, name), Else: fallback}
	}
	return fallback
}

var packageRoots = strings.Fields("java javax jakarta org com net io sun")

// namesType reports whether a field access is really a type's qualified name.
func (l *lowering) namesType(n syntax.Node) bool {
	name, depth := n.Field("field").Text(), 1
	if !isCapitalized(name) {
		return false
	}
	for n = n.Field("object"); n.Is("field_access") && n.Field("field").Is("identifier"); n = n.Field("object") {
		if depth++; isCapitalized(n.Field("field").Text()) {
			return false
		}
	}
	root := n.Text()
	if !n.Is("identifier") || isCapitalized(root) || l.Lookup(root) != nil {
		return false
	}
	_, isField := l.holders(n.Span(), root, false)
	return !isField && (depth > 1 || isCamelCase(name) || slices.Contains(packageRoots, root))
}

// typeKey is what a local class or type parameter is bound as, apart from variables.
func typeKey(name string) string { return "type " + name }

// findClass returns the class of this file that a simple or dotted name means here.
func (l *lowering) findClass(name string) *class {
	if owner, last := cutLast(name); owner != "" {
		if c := l.findClass(owner); c != nil {
			return c.nestedClass(last)
		}
		return nil
	}
	if v := l.Lookup(typeKey(name)); v != nil {
		return l.locals[v]
	}
	for _, e := range l.enclosingClasses(ir.Span{}) {
		if c := e.class.nestedClass(name); c != nil {
			return c
		}
	}
	return l.types[name]
}

// typeName evaluates the simple or dotted name of a type.
func (l *lowering) typeName(at ir.Span, name string) ir.Expr {
	if c := l.findClass(name); c != nil {
		return c.value(at)
	}
	parts := strings.Split(name, ".")
	switch first := parts[0]; {
	case l.imports[first] != "":
		return members(at, qualified(at, l.imports[first]), parts[1:])
	case l.statics[first] != nil:
		return members(at, qualified(at, l.statics[first][0]), parts)
	case len(parts) > 1 && !isCapitalized(first):
		return qualified(at, name)
	case len(parts) > 1:
		return members(at, l.typeName(at, first), parts[1:])
	}
	// It may be a member type that is inherited, or imported with all of its siblings.
	var holders []ir.Expr
	if !slices.Contains(everydayTypes, name) {
		for _, e := range l.enclosingClasses(at) {
			if e.class.inherits() && e.class.variable == nil && e.class.defined {
				holders = append(holders, e.class.value(at))
			}
		}
		for _, owner := range l.wildcards {
			holders = append(holders, qualified(at, owner))
		}
	}
	return firstDeclared(at, holders, name, &ir.Global{Span: at, Name: name})
}

var everydayTypes = strings.Fields("String Object Integer Long Boolean Math System StringBuilder Exception RuntimeException Override")
