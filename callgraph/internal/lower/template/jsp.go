package template

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/lower/java"
)

// jsp reads JSP. Scriptlets and the tags that branch or repeat become Java; env.tag runs the others.
type jsp struct {
	*script
	imports  []string
	prefixes map[string]string // the usual prefix for each that the page declares
	open     []jspTag
}

// jspTag is an action. Its attributes and nested parameters are code for names and values in turn.
type jspTag struct {
	name               string
	attributes, params []string
	closing            string // the code that ends it
}

const jspValue = `"<%=.*?%>"|'<%=.*?%>'|"(?:\$\{[^}]*\}|[^"])*"|'(?:\$\{[^}]*\}|[^'])*'`

var (
	jspElement   = regexp.MustCompile(`(?s)<%--.*?--%>|<%([@!=]?)(.*?)%>|<(/?)(\w+):([\w.-]+)((?:\s+[\w:.-]+\s*=\s*(?:` + jspValue + `))*)\s*(/?)>|\\?\$\{`)
	jspAttribute = regexp.MustCompile(`(?s)([\w:.-]+)\s*=\s*(` + jspValue + `)`)
	jspPrint     = regexp.MustCompile(`(?:^|[^\w.$])(out\.(?:print|println|write)\()\s*[^)\s]`)
	jspLibraries = regexp.MustCompile(`(?:/jstl/|^jakarta\.tags\.)(core|fmt)(?:_rt)?$`)
)

const jspImplicit = `HttpServletRequest request = $env.implicit("request"); HttpServletResponse response = $env.implicit("response");` +
	`var session = $env.implicit("session"); var application = $env.implicit("application"); var out = $env.implicit("out"); var pageContext = $env;`

func lowerJSP(b *builder) *ir.Func {
	j := &jsp{script: &script{builder: b}, prefixes: map[string]string{}, imports: []string{"jakarta.servlet.*", "jakarta.servlet.http.*"}}
	for next := 0; next < len(b.source); {
		next = j.element(next)
	}
	if len(j.open) > 0 {
		return nil
	}
	header := "import " + strings.Join(j.imports, "; import ") + `; class $Page { static Object render(Object $context, Object $env) { var $out = ""; `
	return j.finish(j.parse(java.New(), header+jspImplicit+j.code.String()+"\nreturn $out; } }"))
}

// element reads text and the element after it, and gives the offset of what follows.
func (j *jsp) element(start int) int {
	rest := j.source[start:]
	m := jspElement.FindStringSubmatchIndex(rest)
	if m == nil {
		j.literal(rest)
		return len(j.source)
	}
	if len(j.open) == 0 || j.open[len(j.open)-1].name != "c:choose" {
		j.literal(rest[:m[0]])
	}
	group := func(n int) string { return rest[max(m[2*n], 0):max(m[2*n+1], 0)] }
	end := start + m[1]
	j.moveTo(start+m[0], end)
	switch {
	case group(0) == `\${`:
		j.literal("${")
	case group(0) == "${":
		text, after := bracketed(j.source[end-1:])
		end = max(len(j.source)-len(after), end)
		j.moveTo(start+m[0], end)
		j.write(func() ir.Expr { return j.ask("print", j.expression(text)) })
	case group(1) == "@":
		j.directive(group(2))
	case group(1) == "=":
		j.writeCall("print", ended(group(2)))
	case group(1) == "!":
		j.unread("a declaration")
	case m[4] >= 0:
		j.scriptlet(start+m[4], start+m[5])
	case m[8] >= 0:
		name := cmp.Or(j.prefixes[group(4)], group(4)) + ":" + group(5)
		if group(3) == "" {
			j.begin(name, group(6), group(7) == "")
		}
		if group(3) != "" || group(7) != "" {
			j.end(name)
		}
	}
	return end
}

func (j *jsp) expression(text string) ir.Expr {
	return j.expressionIn(text, true, func(word string) ir.Expr { return j.ask("lookup", j.read(j.context), j.text(word)) })
}

func (j *jsp) scriptlet(start, end int) {
	for {
		m := jspPrint.FindStringSubmatchIndex(j.source[start:end])
		if m == nil {
			j.emit(ended(j.source[start:end]))
			return
		}
		j.emit(j.source[start : start+m[2]])
		first := start + m[2]
		start += m[3]
		_, after := bracketed(j.source[start-1 : end])
		j.moveTo(first, end-len(after))
		j.emit(j.opening("$out", j.asking("print")), ", ")
	}
}

func (j *jsp) directive(text string) {
	given := map[string]string{}
	for _, m := range jspAttribute.FindAllStringSubmatch(text, -1) {
		if given[m[1]] = m[2][1 : len(m[2])-1]; m[1] == "import" {
			j.imports = append(j.imports, strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(given[m[1]]))...)
		}
	}
	switch library := jspLibraries.FindStringSubmatch(given["uri"]); {
	case given["file"] != "":
		j.writeCall("include", j.quoted(given["file"]))
	case given["contentType"] != "":
		j.emit("$env.contentType(", j.quoted(given["contentType"]), ");")
	case library != nil:
		j.prefixes[given["prefix"]] = strings.TrimSuffix(library[1], "ore")
	case given["prefix"] != "":
		j.prefixes[given["prefix"]] = cmp.Or(given["uri"], given["tagdir"])
	}
}

// attribute gives the code of a value, which is Java, or text with expressions in it.
func (j *jsp) attribute(text string) string {
	if code, ok := strings.CutPrefix(text, "<%="); ok {
		return "(" + ended(strings.TrimSuffix(code, "%>")) + ")"
	}
	return j.value(func() ir.Expr {
		var parts []ir.Expr
		for rest := text; rest != ""; {
			before, after, found := strings.Cut(rest, "${")
			if rest = ""; before != "" {
				parts = append(parts, j.text(before))
			}
			if found {
				inner, more := bracketed("{" + after)
				parts, rest = append(parts, j.expression(inner)), strings.TrimPrefix(more, "{"+after)
			}
		}
		if len(parts) == 1 {
			return parts[0]
		}
		return j.ask("joined", lower.Collection(j.at, ir.List, parts...))
	})
}

func (j *jsp) begin(name, attributes string, hasBody bool) {
	tag, given := jspTag{name: name}, map[string]string{}
	for _, m := range jspAttribute.FindAllStringSubmatch(attributes, -1) {
		given[m[1]] = j.attribute(m[2][1 : len(m[2])-1])
		tag.attributes = append(tag.attributes, j.quoted(m[1]), given[m[1]])
	}
	get := func(attribute string) string { return cmp.Or(given[attribute], "null") }
	owner := slices.IndexFunc(j.open, func(t jspTag) bool { return takesParams(t.name) })
	switch {
	case name == "c:if" && given["var"] == "", name == "c:when":
		j.emit(map[string]string{"c:when": "else "}[name], "if ($env.truth(", get("test"), ")) {")
		tag.closing = "}"
	case name == "c:choose":
		j.emit("if (false) {}")
	case name == "c:otherwise":
		j.emit("else {")
		tag.closing = "}"
	case name == "c:forEach":
		item := "$item" + strings.Repeat("_", len(j.open))
		j.emit("for (var ", item, " : $env.items(", get("items"), ")) { $env.round(", get("var"), ", ", item, ", ", get("varStatus"), ");")
		tag.closing = "} $env.removeAttribute(" + get("var") + ");"
	case name == "c:set" && given["value"] == "" && given["var"] != "":
		saved := "$saved" + strings.Repeat("_", len(j.open))
		j.emit("{ var ", saved, ` = $out; $out = "";`)
		tag.closing = "$env.setAttribute(" + get("var") + ", $out); $out = " + saved + "; }"
	case (name == "c:param" || name == "jsp:param") && owner >= 0 && given["value"] != "":
		j.open[owner].params = append(j.open[owner].params, get("name"), get("value"))
	case !takesParams(name) || !hasBody:
		j.run(tag)
		tag.attributes = nil
	}
	j.open = append(j.open, tag)
}

func takesParams(name string) bool {
	return slices.Contains([]string{"c:url", "c:redirect", "c:import", "jsp:include", "jsp:forward"}, name)
}

func (j *jsp) end(name string) {
	last := len(j.open) - 1
	if last < 0 || j.open[last].name != name {
		j.open = append(j.open, jspTag{}) // which stays open, so that the page is not read
		return
	}
	tag := j.open[last]
	if j.open = j.open[:last]; takesParams(name) && tag.attributes != nil {
		j.run(tag)
	}
	j.emit(tag.closing)
}

func (j *jsp) run(tag jspTag) {
	table := func(pairs []string) string { return "$env.table(" + strings.Join(pairs, ", ") + ")" }
	j.writeCall("print", "$env.tag("+j.quoted(tag.name)+", "+table(tag.attributes)+", "+table(tag.params)+")")
}
