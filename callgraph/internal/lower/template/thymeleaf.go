package template

import (
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// thymeleaf reads Thymeleaf's HTML mode. Its variables all live in the context, which each element may extend.
type thymeleaf struct {
	*builder
	top       *ir.Func
	topEnv    *ir.Var
	fragments []ir.Stmt
	selectors []string // those that follow a :: in this file
	inline    string   // the mode of inlining
	depth     int      // of expressions
}

// directives are an element's attributes of Thymeleaf's, without their prefix.
type directives map[string]attribute

var (
	thymeleafComment  = regexp.MustCompile(`(?s)<!--/\*/|/\*/-->|<!--/\*.*?\*/-->`)
	thymeleafPrefix   = regexp.MustCompile(`^(?:th:|data-th-)`)
	thymeleafSelector = regexp.MustCompile(`::\s*(#?[\w-]+)`)
	thymeleafInlined  = regexp.MustCompile(`(?s)/\*\[\[(.*?)\]\]\*/[^;,)\n]*|/\*\[\((.*?)\)\]\*/[^;,)\n]*|\[\[(.*?[^\]]\]*)\]\]|\[\((.*?)\)\]`)
	thymeleafTextual  = regexp.MustCompile(`\[#[\w:\s]`)
	notNewline        = regexp.MustCompile(`[^\n]`)
	// structuralDirectives set no attribute.
	structuralDirectives = strings.Fields("insert include replace substituteby each if unless switch case object with text utext fragment remove inline assert ref")
)

// lowerThymeleaf defines the whole page as the fragment "", and then those within it.
func lowerThymeleaf(b *builder) ir.Expr {
	b.source = thymeleafComment.ReplaceAllStringFunc(b.source, func(comment string) string {
		return notNewline.ReplaceAllStringFunc(comment, func(c string) string { return strings.Repeat(" ", len(c)) })
	})
	t := &thymeleaf{builder: b, top: b.fn, topEnv: b.env}
	for _, m := range thymeleafSelector.FindAllStringSubmatch(b.source, -1) {
		t.selectors = append(t.selectors, m[1])
	}
	root := parseMarkup(b.source)
	t.fragment([]string{""}, "", func() ir.Expr {
		if root == nil {
			return t.unreadable("markup that is nested so deeply")
		}
		return t.children(root)
	})
	return b.silently(t.fragments...)
}

// fragment defines what body prints under each name, and gives a call of it.
func (t *thymeleaf) fragment(names []string, params string, body func() ir.Expr) ir.Expr {
	saved := &ir.Var{Name: "<fragment>", Func: t.top}
	t.scoped(func() ir.Expr {
		defer func(fn *ir.Func) { t.fn = fn }(t.fn)
		t.fn, t.env = t.top, t.topEnv
		fn := t.renderer("<fragment>", body)
		t.fragments = append(t.fragments, t.define(saved, fn))
		for _, name := range names {
			t.fragments = append(t.fragments, lower.Eval(t.ask("define", t.text(name), t.text(params), t.read(saved))))
		}
		return nil
	})
	return lower.Call(t.at, t.read(saved), t.read(t.context), t.read(t.env))
}

func (t *thymeleaf) children(e *element) ir.Expr {
	var parts []ir.Expr
	for _, child := range e.children {
		parts = append(parts, t.scoped(func() ir.Expr { return t.element(child) }))
	}
	return t.concat(parts...)
}

func (t *thymeleaf) element(e *element) ir.Expr {
	t.moveTo(e.start, e.end)
	if e.name == "" {
		return t.inlined(e.start, e.end)
	}
	given, names := directives{}, []string{}
	selected := func(name string) {
		if slices.Contains(t.selectors, name) {
			names = append(names, name)
		}
	}
	selected(e.name)
	for _, a := range e.attributes {
		if prefix := thymeleafPrefix.FindString(a.name); prefix != "" {
			given[a.name[len(prefix):]] = a
		} else if a.name == "id" {
			selected("#" + a.value)
		}
	}
	name, params, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(given["fragment"].value), ")"), "(")
	if name = strings.TrimSpace(name); name != "" && !slices.Contains(names, name) {
		names = append(names, name)
	}
	if len(names) > 0 {
		return t.fragment(names, params, func() ir.Expr { return t.repeated(e, given) })
	}
	return t.repeated(e, given)
}

// valueOf reads the expression that an attribute holds.
func (t *thymeleaf) valueOf(a attribute) ir.Expr {
	t.moveTo(a.start, a.end)
	return t.standard(a.value)
}

// extended lowers body in a context that has one more variable.
func (t *thymeleaf) extended(name string, value ir.Expr, body func() ir.Expr) ir.Expr {
	return t.scoped(func() ir.Expr {
		wider := t.ask("scope", t.read(t.context), t.text(strings.TrimSpace(name)), value)
		t.context = t.temp("<context>")
		stmt := t.define(t.context, wider)
		return t.after(body(), stmt)
	})
}

// repeated and the methods that it calls apply an element's directives in the order of their precedence.
func (t *thymeleaf) repeated(e *element, given directives) ir.Expr {
	for _, name := range []string{"replace", "substituteby"} {
		if a, ok := given[name]; ok {
			t.children(e) // for the fragments among them
			return t.inserted(a)
		}
	}
	each, ok := given["each"]
	if !ok {
		return t.conditional(e, given)
	}
	names, over, _ := strings.Cut(each.value, ":")
	name, status, named := strings.Cut(names, ",")
	if each.value = over; !named {
		status = strings.TrimSpace(name) + "Stat"
	}
	return t.repeat(t.ask("items", t.valueOf(each)), func(_, item *ir.Var) ir.Expr {
		return t.extended(name, t.read(item), func() ir.Expr {
			return t.extended(status, t.ask("status", t.read(item)), func() ir.Expr { return t.conditional(e, given) })
		})
	}, nil)
}

func (t *thymeleaf) conditional(e *element, given directives) ir.Expr {
	shown := t.selected(e, given)
	if a, ok := given["unless"]; ok {
		shown = t.cond(t.ask("truth", t.valueOf(a)), t.text(""), shown)
	}
	if a, ok := given["if"]; ok {
		shown = t.cond(t.ask("truth", t.valueOf(a)), shown, t.text(""))
	}
	if _, ok := given["case"]; ok {
		shown = t.cond(lower.Primitive(t.at, "maybe"), shown, t.text(""))
	}
	return shown
}

func (t *thymeleaf) selected(e *element, given directives) ir.Expr {
	var bind func(rest []string) ir.Expr
	bind = func(rest []string) ir.Expr {
		if len(rest) == 0 {
			return t.tags(e, given)
		}
		name, value, _ := strings.Cut(rest[0], "=")
		return t.extended(name, t.standard(value), func() ir.Expr { return bind(rest[1:]) })
	}
	if a, ok := given["object"]; ok {
		return t.extended("#object", t.valueOf(a), func() ir.Expr { return bind(splitList(given["with"].value)) })
	}
	return bind(splitList(given["with"].value))
}

func (t *thymeleaf) tags(e *element, given directives) ir.Expr {
	defer func(outer string) { t.inline = outer }(t.inline)
	if a, ok := given["inline"]; ok {
		t.inline = a.value
	}
	parts := []ir.Expr{t.text("<" + e.name)}
	var foreign []ir.Expr
	for _, a := range e.attributes {
		t.moveTo(a.start, a.end)
		prefix := thymeleafPrefix.FindString(a.name)
		switch name := a.name[len(prefix):]; {
		case prefix != "" && !slices.Contains(structuralDirectives, name):
			parts = append(parts, t.attribute(name, a))
		case strings.HasPrefix(name, "layout:") && name != "layout:fragment", strings.HasPrefix(name, "data-layout-"):
			foreign = append(foreign, t.unreadable("the attribute "+name))
		case prefix == "" && given[name].name == "":
			parts = append(parts, t.text(" "+t.source[a.start:a.end]))
		}
	}
	body := t.body(e, given)
	switch removed := given["remove"].value; {
	case removed == "all":
		return t.text("")
	case removed == "tag" || e.name == "th:block":
		return t.concat(append([]ir.Expr{body}, foreign...)...)
	}
	return t.concat(slices.Concat(parts, []ir.Expr{t.text(">"), body, t.text(e.closing)}, foreign)...)
}

func (t *thymeleaf) attribute(name string, a attribute) ir.Expr {
	set := func(name, value string) ir.Expr {
		name = strings.Trim(name, " \t\r\n'")
		return t.concat(t.text(" "+name+`="`), t.ask("print", t.ask("attribute", t.text(name), t.standard(value)), t.text("html")), t.text(`"`))
	}
	switch name {
	case "attr", "attrappend", "attrprepend":
		var parts []ir.Expr
		for _, pair := range splitList(a.value) {
			name, value, _ := strings.Cut(pair, "=")
			parts = append(parts, set(name, value))
		}
		return t.concat(parts...)
	case "field", "errors":
		name = "value"
	}
	return set(strings.TrimSuffix(name, "append"), a.value)
}

func (t *thymeleaf) body(e *element, given directives) ir.Expr {
	written := t.children(e)
	if a, ok := given["utext"]; ok {
		return t.ask("print", t.valueOf(a), t.text("raw"))
	}
	if a, ok := given["text"]; ok {
		return t.ask("print", t.valueOf(a), t.text("html"))
	}
	for _, name := range []string{"insert", "include"} {
		if a, ok := given[name]; ok {
			return t.inserted(a)
		}
	}
	return written
}

func (t *thymeleaf) inserted(a attribute) ir.Expr {
	if !strings.Contains(a.value, "~{") && (strings.Contains(a.value, "::") || !strings.Contains(a.value, "${")) {
		a.value = "~{" + a.value + "}"
	}
	return t.ask("insert", t.valueOf(a), t.read(t.context))
}

func (t *thymeleaf) inlined(start, end int) ir.Expr {
	text := t.source[start:end]
	if t.inline == "none" {
		return t.text(text)
	}
	var parts []ir.Expr
	next := 0
	for _, m := range thymeleafInlined.FindAllStringSubmatchIndex(text, -1) {
		group := 1
		for m[2*group] < 0 {
			group++
		}
		from, to, mode := m[0], m[1], []string{"raw", "html"}[group%2]
		if t.inline == "javascript" || t.inline == "css" {
			mode = []string{"raw", t.inline}[group%2]
		} else { // a comment round it is plain text here
			from, to = m[2*group]-2, m[2*group+1]+2
		}
		t.moveTo(start+from, start+to)
		parts = append(parts, t.text(text[next:from]), t.ask("print", t.standard(text[m[2*group]:m[2*group+1]]), t.text(mode)))
		next = to
	}
	if t.inline != "" && thymeleafTextual.MatchString(text) {
		t.moveTo(start, end)
		parts = append(parts, t.unreadable("a textual element"))
	}
	return t.concat(append(parts, t.text(text[next:]))...)
}
