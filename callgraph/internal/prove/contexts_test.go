package prove

import (
	"testing"

	"assay/callgraph/internal/value"
)

func quoted(v any) term { return cat("SELECT * FROM t WHERE a = '", v, "'") }
func bare(v any) term   { return cat("SELECT * FROM t ORDER BY ", v) }

func TestSQL(t *testing.T) {
	doubled := op("replace", x, "'", "''")
	checkAll(t, "sql:sqlite", nil,
		ex("quoted", open, quoted(x)),
		ex("doubled quotes", stopped, quoted(doubled)),
		ex("doubled quotes, bare", open, bare(doubled)),
		ex("backslash is no escape", open, quoted(op("replace", x, "'", `\'`))),
		ex("number", stopped, bare(op("to_text", op("to_int", x)))),
		ex("float", stopped, bare(op("to_text", op("to_float", x)))),
		ex("digest", stopped, quoted(op("hex_encode", op("digest", "md5", x)))),
		ex("anchored", stopped, bare(x), matches(x, `^\w+$`)),
		ex("unanchored", open, bare(x), matches(x, `^\w+`)),
		ex("unanchored with a shape", open, quoted(x), matches(x, `^ID-\d{4}`)),
		ex("length alone", open, quoted(x), op("le", op("length", x), 40)),
		ex("test of another input", open, quoted(x), matches(y, `^\w+$`)),
		ex("filled in by replace", open, op("replace", "SELECT '{}'", "{}", x)),
		ex("filled in by replace, doubled", stopped, op("replace", "SELECT '{}'", "{}", doubled)),
		ex("trimmed whole", stopped, op("trim", cat(" SELECT '", doubled, "' "))),
		ex("trimmed whole, raw", open, op("trim", cat(" SELECT '", x, "' "))),
		ex("joined numbers", stopped, bare(op("join", op("list", op("repeat", op("to_int", x))), ", "))),
		ex("joined parts", stopped, op("join", op("list", "SELECT '", doubled, "'"), "")),
		ex("joined texts", open, bare(op("join", op("split", x, ","), ", "))),
		ex("decoded after the check", open, quoted(op("url_decode", x)), not(op("includes", x, "'"))),
		ex("checked after decoding", stopped, quoted(op("url_decode", x)), not(op("includes", op("url_decode", x), "'"))),
		ex("base64", open, quoted(op("base64_decode", x))),
		ex("second field", open, quoted(op("member", op("split", x, ":"), 1))),
	)
	checkAll(t, "sql:mysql", nil,
		ex("doubled quotes", open, quoted(doubled)),
		ex("escaped", stopped, quoted(op("sql_escape", x, "mysql"))),
	)
	checkAll(t, "sql", nil, ex("doubled quotes in some dialect", uncertain, quoted(doubled)))
}

func TestCommands(t *testing.T) {
	word := matches(x, `^[a-z0-9][a-z0-9.-]*$`)
	checkAll(t, "shell", nil,
		ex("bare", open, cat("ping ", x)),
		ex("word", stopped, cat("ping ", x), word),
		ex("word as the program", open, cat(x, " -v"), word),
		ex("number as the program", open, x, matches(x, `^[0-9]{3}$`)),
		ex("number for a wrapper", stopped, cat("timeout ", x, " ls"), matches(x, `^[0-9]{3}$`)),
		ex("program in a folder", open, cat("/opt/tools/", x), matches(x, `^[a-z./]+$`)),
		ex("quoted", stopped, cat("ping ", op("shell_quote", op("trim", x)))),
		ex("quoted within quotes", open, cat(`echo "`, op("shell_quote", x), `"`)),
		ex("quoted within single quotes", open, cat(`echo '`, op("shell_quote", x), `'`)),
		ex("quoted for a second shell", open, cat("bash -c ", op("shell_quote", x))),
		ex("double quotes", open, cat(`echo "`, op("replace", x, `"`, `\"`), `"`)),
		ex("single quotes", stopped, cat("echo '", op("replace", x, "'", `'\''`), "'")),
		ex("short deny list", open, cat("ping ", x), not(op("includes_any", x, ";&|"))),
		ex("only spaces get through", uncertain, cat("ping ", x), matches(x, `^[a-z ]*$`)),
	)
	checkAll(t, "argv", nil,
		ex("argument", stopped, op("list", "ping", "-c", x)),
		ex("shell", open, op("list", "/bin/sh", "-c", cat("ping ", x))),
		ex("shell's own argument", stopped, op("list", "sh", "-c", `ping "$0"`, x)),
		ex("wrapped shell", open, op("list", "sudo", "bash", "-lc", cat("ping ", x))),
		ex("configured shell", open, op("list", setting, "-c", cat("ping ", x))),
		ex("program", open, op("list", x, "-v")),
		ex("program after a gap", open, op("list", ifElse(chance, "ls", value.AbsentValue), x)),
		ex("interpreter", open, op("list", "python3", "-c", x)),
		ex("script's argument", stopped, op("list", "python3", "run.py", x)),
		ex("option of a tool", uncertain, op("list", "git", "clone", x)),
		ex("after the options", stopped, op("list", "git", "clone", "--", x)),
		ex("split", stopped, op("shell_split", cat("ping -c 1 ", x))),
		ex("split whole", open, op("shell_split", x)),
	)
	checkAll(t, "code", nil,
		ex("bare", open, x),
		ex("arithmetic", stopped, x, matches(x, `^[0-9+*() -]+$`)),
		ex("one string", stopped, x, matches(x, `^'[^']*'$`)),
		ex("in a string", open, cat("f('", x, "')")),
	)
	checkAll(t, "code:template", nil,
		ex("escaped for HTML", open, cat("<p>", op("html_escape", x))),
		ex("no braces", stopped, cat("<p>", x), not(op("includes", x, "{"))),
	)
}

func TestHTML(t *testing.T) {
	escaped := op("html_escape", x)
	checkAll(t, "html", nil,
		ex("text", open, cat("<p>", x)),
		ex("escaped text", stopped, cat("<p>", escaped)),
		ex("escaped attribute", stopped, cat(`<p title="`, escaped, `">`)),
		ex("unquoted attribute", open, cat(`<p title=`, escaped, `>`)),
		ex("quote not escaped", open, cat(`<p title='`, op("html_escape", x, `&<>"`), `'>`)),
		ex("link", open, cat(`<a href="`, escaped, `">`)),
		ex("link's query", stopped, cat(`<a href="/find?q=`, escaped, `">`)),
		ex("handler", open, cat(`<a onclick="f('`, escaped, `')">`)),
		ex("script", open, cat("<script>f(", escaped, ")</script>")),
		ex("after a script", stopped, cat("<script>f('')</script>", escaped)),
		ex("JSON in a script", open, cat("<script>f(", op("json_encode", x), ")</script>")),
		ex("safe JSON in a script", stopped, cat("<script>f(", op("json_encode", x, value.True), ")</script>")),
		ex("tags removed once", open, op("replace", x, "<script>", "")),
	)
}

func TestPaths(t *testing.T) {
	joined, configured := op("path_join", "/srv/public", x), op("path_abs", op("path_resolve", setting, x))
	raw, relative := cat("/srv/public/", x), op("path_rel", "/srv/public", joined)
	checkAll(t, "path", nil,
		ex("joined", open, joined),
		ex("whole", open, x),
		ex("base name", stopped, op("path_join", "/srv", op("path_base", x))),
		ex("removed once", open, op("path_join", "/srv/public", op("replace", x, "../", ""))),
		ex("no dots", stopped, joined, not(op("includes", x, ".."))),
		ex("no dots, but absolute", open, op("path_resolve", "/srv", x), not(op("includes", x, ".."))),
		ex("prefix", stopped, joined, op("has_prefix", joined, "/srv/public/")),
		ex("prefix of a sibling", open, joined, op("has_prefix", joined, "/srv/public")),
		ex("prefix, not cleaned", open, raw, op("has_prefix", raw, "/srv/public/")),
		ex("prefix of the cleaned", stopped, raw, op("has_prefix", op("path_clean", raw), "/srv/public/")),
		ex("configured prefix", stopped, configured, op("has_prefix", configured, cat(setting, "/"))),
		ex("configured sibling", open, configured, op("has_prefix", configured, setting)),
		ex("folder or within", stopped, configured,
			anyOf([]term{op("eq", configured, setting)}, []term{op("has_prefix", configured, cat(setting, "/"))})),
		ex("within", stopped, configured, op("path_within", configured, setting)),
		ex("relative", stopped, joined, not(op("eq", relative, "..")), not(op("has_prefix", relative, "../"))),
		ex("relative, unread", open, joined, not(op("eq", relative, ""))),
		ex("rooted", stopped, op("path_join", "/srv", op("path_clean", cat("/", x)))),
		ex("cleaned alone", open, op("path_join", "/srv", op("path_clean", x))),
		ex("local", stopped, joined, op("path_is_local", x)),
		ex("extension", open, joined, op("has_suffix", x, ".pdf")),
		ex("exists", open, joined, source(value.File, "", value.Any, joined)),
	)
	checkAll(t, "path:folder", nil, ex("base name", open, op("path_join", "/srv/tmp", op("path_base", x))))
}

func TestURLs(t *testing.T) {
	host := op("url_part", x, "hostname", "python")
	checkAll(t, "url", nil,
		ex("whole", open, x),
		ex("path", stopped, cat("https://api.example.com/", x)),
		ex("after the host", open, cat("https://api.example.com", x)),
		ex("configured base", stopped, cat(setting, "/items/", x)),
		ex("right after a configured base", uncertain, cat(setting, x)),
		ex("subdomain", stopped, cat("https://", x, ".example.com/"), matches(x, `^\w+$`)),
		ex("any subdomain", open, cat("https://", x, ".example.com/")),
		ex("prefix", stopped, x, op("has_prefix", x, "https://example.com/")),
		ex("open prefix", open, x, op("has_prefix", x, "https://example.com")),
		ex("listed host", stopped, x, op("one_of", host, "a.example.com", "b.example.com")),
		ex("domain", stopped, x, op("has_suffix", host, ".example.com")),
		ex("domain without a dot", open, x, op("has_suffix", host, "example.com")),
		ex("denied host", open, x, not(op("one_of", host, "localhost"))),
		ex("resolved", open, op("url_join", "https://example.com/", x)),
		ex("resolved below", stopped, op("url_join", "https://example.com/", cat("/items/", x))),
	)
	checkAll(t, "redirect", nil,
		ex("slash", open, x, op("has_prefix", x, "/")),
		ex("one slash", open, x, op("has_prefix", x, "/"), not(op("has_prefix", x, "//"))),
		ex("plain path", stopped, x, matches(x, `^/\w`)),
		ex("after a slash", open, cat("/", x)),
		ex("below a page", stopped, cat("/users/", x)),
		ex("no host", open, x, op("eq", op("url_part", x, "host", "python"), "")),
	)
}

func TestPlainContexts(t *testing.T) {
	checkAll(t, "log", nil,
		ex("raw", open, cat("user ", x)),
		ex("quoted", stopped, cat("user ", op("quote", x, "go"))),
	)
	checkAll(t, "xml", nil,
		ex("whole", open, x),
		ex("escaped in the body", stopped, cat("<a>", op("html_escape", x), "</a>")),
	)
	checkAll(t, "data", nil,
		ex("decoded", open, op("base64_decode", x)),
		ex("configured", stopped, op("base64_decode", setting)),
	)
	checkAll(t, "no such context", nil, ex("constant", uncertain, termOf("a")))
}
