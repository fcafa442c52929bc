package java

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/syntax"
)

// loggerField is the static field that Lombok's logging annotations add.
const loggerField = "log"

// loggerFactories are the methods that make it, by annotation.
var loggerFactories = map[string]string{
	"Slf4j":      "org.slf4j.LoggerFactory.getLogger",
	"XSlf4j":     "org.slf4j.LoggerFactory.getLogger",
	"Log4j":      "org.apache.log4j.Logger.getLogger",
	"Log4j2":     "org.apache.logging.log4j.LogManager.getLogger",
	"Log":        "java.util.logging.Logger.getLogger",
	"CommonsLog": "org.apache.commons.logging.LogFactory.getLog",
	"JBossLog":   "org.jboss.logging.Logger.getLogger",
}

func loggerOf(declaration syntax.Node) (factory string, at ir.Span) {
	for _, n := range annotationsOf(declaration) {
		if _, name := cutLast(dotted(n.Field("name"))); loggerFactories[name] != "" {
			return loggerFactories[name], n.Span()
		}
	}
	return "", ir.Span{}
}

func (l *lowering) defineLogger(c *class) {
	if factory, at := loggerOf(c.node); factory != "" {
		l.Emit(lower.Assign(at, field(at, c.value(at), loggerField), lower.Call(at, qualified(at, factory), lower.Text(at, c.name))))
	}
}

// lombokAnnotation finds one of Lombok's annotations, with any of the names, on a declaration.
func (l *lowering) lombokAnnotation(declaration syntax.Node, names ...string) syntax.Node {
	for _, n := range annotationsOf(declaration) {
		written := dotted(n.Field("name"))
		imported := l.imports[written]
		if slices.Contains(names, strings.TrimPrefix(written, "lombok.")) && (imported == "" || strings.HasPrefix(imported, "lombok.")) {
			return n
		}
	}
	return syntax.Node{}
}

func (g generator) has(names ...string) bool {
	return g.lombokAnnotation(g.class.node, names...).Exists()
}

func (g generator) lombokMembers() {
	for _, f := range g.class.fields {
		g.accessors(f)
	}
	g.lombokConstructors()
	if g.has("Data", "Value", "ToString") {
		g.printer("(", ")")
	}
	if g.has("Builder", "SuperBuilder") {
		g.builder()
	}
}

func (g generator) accessors(f *member) {
	wanted := func(own string, implied ...string) bool {
		if n := g.lombokAnnotation(f.declaration, own); n.Exists() {
			return !strings.Contains(n.Text(), "NONE")
		}
		return !f.static && g.has(append(implied, own)...)
	}
	get, set := "get"+capitalized(f.name), "set"+capitalized(f.name)
	if f.declaration.Field("type").Is("boolean_type") {
		property := capitalized(f.name)
		if rest, ok := strings.CutPrefix(f.name, "is"); ok && isCapitalized(rest) {
			property = rest
		}
		get, set = "is"+property, "set"+property
	}
	if style := g.lombokAnnotation(g.class.node, "Accessors").Text(); strings.Contains(strings.ReplaceAll(style, " ", ""), "fluent=true") {
		get, set = f.name, f.name
	}
	binding, holder := ir.BindInstance, func(at ir.Span) ir.Expr { return g.this(at, "") }
	if f.static {
		binding, holder = ir.BindStatic, g.class.value
	}
	if wanted("Getter", "Data", "Value") {
		g.add(get, binding, nil, func(at ir.Span) ir.Expr { return g.scoped(field(at, holder(at), f.name)) }).Results = []*ir.Type{g.fieldType(f)}
	}
	if wanted("Setter", "Data") && !modifiers(f.declaration).Has("final") {
		g.add(set, binding, []*member{f}, func(at ir.Span) ir.Expr {
			g.Emit(lower.Assign(at, g.scoped(field(at, holder(at), f.name)), lower.Local(at, g.Func.Params[0].Var)))
			return holder(at) // for setters that chain
		})
	}
}

func (g generator) lombokConstructors() {
	var all, required []*member
	for _, f := range g.instanceFields() {
		final, initialized := modifiers(f.declaration).Has("final"), f.declarator.Field("value").Exists()
		if !final || !initialized {
			all = append(all, f)
		}
		if !initialized && (final || g.lombokAnnotation(f.declaration, "NonNull").Exists()) {
			required = append(required, f)
		}
	}
	implied := !g.has("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor") &&
		!slices.ContainsFunc(g.class.members, func(m syntax.Node) bool { return m.Is("constructor_declaration") })
	if g.has("NoArgsConstructor") {
		g.constructor(nil)
	}
	if g.has("AllArgsConstructor") || implied && g.has("Value", "Builder") {
		g.constructor(all)
	}
	if g.has("RequiredArgsConstructor") || implied && g.has("Data") && !g.has("Builder") {
		g.constructor(required)
	}
}

// builder generates a builder that fills in one instance, and copies it when it is built.
func (g generator) builder() {
	const product = "@product"
	g.add("builder", ir.BindStatic, nil, func(at ir.Span) ir.Expr {
		b := generator{g.lowering, g.class, &ir.Class{Span: at, Name: g.decl.Name + ".Builder"}}
		for _, f := range g.instanceFields() {
			b.add(f.name, ir.BindInstance, []*member{f}, func(at ir.Span) ir.Expr {
				g.Emit(lower.Assign(at, field(at, field(at, g.this(at, ""), product), f.name), lower.Local(at, g.Func.Params[0].Var)))
				return g.this(at, "")
			})
		}
		b.add("build", ir.BindInstance, nil, func(at ir.Span) ir.Expr { return lower.Primitive(at, "copy", field(at, g.this(at, ""), product)) })
		instance := g.Save(lower.Primitive(at, "object", g.class.value(at)))
		for _, f := range g.instanceFields() {
			if value := f.declarator.Field("value"); value.Exists() {
				g.Emit(lower.Assign(at, field(at, instance, f.name), g.expr(value)))
			}
		}
		return lower.Primitive(at, "object", &ir.ClassValue{Span: at, Class: b.decl}, lower.Text(at, product), instance)
	})
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
