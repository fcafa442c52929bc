package navigate

import (
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// landing is a place for a value in a typical sink of some class.
type landing struct {
	name          string
	words         string // any of which, in a user's description, mean this landing
	context       string
	before, after string
}

// landings lists each class's usual landing first. Later ones are the more specific.
var landings = map[schemas.Class][]landing{
	schemas.SQLInjection: {
		{"single-quoted SQL string", "sql quoted string single", "sql", "SELECT a FROM t WHERE b = '", "'"},
		{"double-quoted SQL identifier", "double identifier", "sql", `SELECT a FROM t ORDER BY "`, `"`},
		{"unquoted SQL", "bare unquoted", "sql", "SELECT a FROM t WHERE b = ", ""},
	},
	schemas.CommandInjection: {
		{"unquoted shell word", "shell bare unquoted word", "shell", "echo ", ""},
		{"single-quoted shell string", "single", "shell", "echo '", "'"},
		{"double-quoted shell string", "double", "shell", `echo "`, `"`},
	},
	schemas.XSS: {
		{"HTML text", "html text", "html", "<p>", "</p>"},
		{"double-quoted HTML attribute", "attribute double", "html", `<p title="`, `">`},
		{"single-quoted HTML attribute", "single", "html", "<p title='", "'>"},
		{"unquoted HTML attribute", "bare unquoted", "html", "<p title=", ">"},
		{"URL in HTML", "url link href", "html", `<a href="`, `">`},
		{"script", "script javascript", "html", "<script>let a = ", ";</script>"},
	},
	schemas.PathTraversal: {
		{"file name under a folder", "path file name under folder", "path", "/srv/files/", ""},
		{"whole file path", "whole", "path", "", ""},
	},
	schemas.SSRF: {
		{"whole URL", "url whole", "url", "", ""},
		{"host of a URL", "host", "url", "https://", "/"},
		{"path of a URL", "path", "url", "https://example.com/", ""},
	},
	schemas.LDAPInjection: {
		{"value in an LDAP filter", "ldap filter", "ldap", "(uid=", ")"},
		{"value in a distinguished name", "dn distinguished name", "ldap:name", "uid=", ",dc=example"},
	},
	schemas.XPathInjection: {
		{"single-quoted XPath string", "xpath quoted string single", "xpath", "//a[@b='", "']"},
		{"double-quoted XPath string", "double", "xpath", `//a[@b="`, `"]`},
		{"unquoted XPath", "bare unquoted", "xpath", "//a[@b=", "]"},
	},
	schemas.PropertyInjection: {{"property name", "property name key", "key", "", ""}},
	schemas.OpenRedirect:      {{"redirect target", "redirect url target", "redirect", "", ""}},
	schemas.CodeInjection:     {{"source code", "code", "code", "", ""}},
	schemas.TemplateInjection: {{"template text", "code template", "code", "", ""}},
	schemas.Deserialization:   {{"serialized data", "data", "data", "", ""}},
	schemas.XXE:               {{"XML document", "xml", "xml", "", ""}},
	schemas.LogInjection:      {{"log line", "log", "log", "", ""}},
	schemas.TrustBoundary:     {{"session", "session", "session", "", ""}},
}

func findLanding(class schemas.Class, description string) (landing, error) {
	choices := landings[class]
	if choices == nil {
		return landing{}, fmt.Errorf("class: guards are not judged for %s", class)
	}
	if description == "" {
		return choices[0], nil
	}
	words := strings.FieldsFunc(strings.ToLower(description), func(r rune) bool { return r < 'a' || r > 'z' })
	var names []string
	for _, l := range slices.Backward(choices) {
		if slices.ContainsFunc(strings.Fields(l.words), func(word string) bool { return slices.Contains(words, word) }) {
			return l, nil
		}
		names = slices.Insert(names, 0, l.name)
	}
	return landing{}, fmt.Errorf("context: %q is not one for %s; use one of: %s", description, class, strings.Join(names, ", "))
}

// around returns the text of the typical sink, with v in its place.
func (l landing) around(v *value.Value) *value.Value {
	if l.before == "" && l.after == "" {
		return v
	}
	return value.Derive("concat", value.Text, ir.Site{}, value.OfText(l.before), v, value.OfText(l.after))
}
