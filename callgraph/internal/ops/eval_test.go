package ops

import (
	"bytes"
	"encoding/json"
	"html"
	"net/url"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"assay/callgraph/internal/value"
)

func (s step) eval(subject string) (value.Const, bool) {
	args := append([]value.Const(nil), s.args...)
	for i := range args {
		args[i] = pick(args[i].Text == it, text(subject), args[i])
	}
	return Lookup(s.op).Eval(args)
}

func TestEval(t *testing.T) {
	const refused = "\x00refused"
	tests := []struct {
		step
		want any
	}{
		{do("concat", "a", 1, 2.5), "a12.5"}, {do("concat", "a", true), refused}, {do("add", "a", "b"), "ab"}, {do("add", 1, 2.5), 3.5},
		{do("length", "ab"), 2}, {do("length", "é"), refused}, {do("member", []string{"a", "b"}, -1), "b"},
		{do("div", -7, 2), -3}, {do("floordiv", -7, 2), -4}, {do("div", 1, 0), refused}, {do("mod", 7, 2), 1}, {do("mod", -7, 2), refused},
		{do("mul", 1<<40, 1<<40), refused}, {do("pow", 2, 10), 1024}, {do("shl", 1, 4), 16}, {do("abs", -2), 2}, {do("max", 1, 3, 2), 3},
		{do("wrap", 200, -8), -56}, {do("wrap", -1, 8), 255}, {do("to_int", "ff", 16), 255}, {do("to_int", "x"), refused},
		{do("eq", 1, 1.0), true}, {do("eq", 1, "1"), false}, {do("eq", nil, nil), true}, {do("lt", "a", "b"), true}, {do("lt", "a", 1), refused},
		{do("is_int", " 1", 10, "go"), false}, {do("is_int", " 1", 10, "python"), true}, {do("is_int", " 1"), refused},
		{do("upper", "é"), "É"}, {do("upper", "ß"), refused}, {do("times", "a", 1<<40), refused},
		{do("before", "a", "/"), "a"}, {do("after", "a", "/"), ""}, {do("after_last", "a/b/c", "/"), "c"},
		{do("regex_group", "b", `(a)|b`, "python", "full", 1), nil}, {do("regex_group", "b", `(a)|b`, "re2", "full", 1), ""},
		{do("matches", "a", `(`, "python", "full"), refused}, {do("matches", "a", `a`, "python", "whole"), refused},
		{do("safe_filename", "../../my file.txt"), "my_file.txt"}, {do("path_abs", "a"), refused},
		{do("path_within", "/srv/../srv2", "/srv"), false}, {do("path_within", "/srv/a", "/srv/"), true},
		{do("base64_encode", "\xff", true, true), "_w"}, {do("base64_decode", "YQ=="), "a"}, {do("hex_decode", "6"), refused},
		{do("sql_escape", `'\`), `''\`}, {do("sql_escape", `'\`, "mysql"), `\'\\`}, {do("js_escape", "<-", "django"), `\u003C\u002D`},
		{do("replace", "a"), refused}, {do("mangle", "a"), refused},
	}
	for _, test := range tests {
		got, ok := test.eval("")
		if ok != (test.want != refused) || ok && got.ID() != consts(test.want)[0].ID() {
			t.Errorf("%s%v = %v, %v; want %v", test.op, test.args, got, ok, test.want)
		}
	}
}

const examples = 300

func TestEvalAgreesWithGo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("paths are read as on POSIX systems")
	}
	for seed := range examples {
		p, s := texts("path").Example(seed), texts("").Example(seed)
		rel, err := filepath.Rel("a/b", p)
		for _, test := range []struct {
			step
			want any
		}{
			{do("path_is_local", p), filepath.IsLocal(p)},
			{do("path_rel", "a/b", p), pick(err == nil, rel, "")},
			{do("html_escape", s), html.EscapeString(s)},
			{do("url_encode", s, "", true), url.QueryEscape(s)},
			{do("url_decode", url.QueryEscape(s), true), s},
			{do("split", s, ""), strings.Split(s, "")},
		} {
			if got, ok := test.eval(""); ok && !equal(got, consts(test.want)[0]) || !ok && test.want != "" {
				t.Errorf("%s%v = %v, %v; want %v", test.op, test.args, got, ok, test.want)
			}
		}
	}
}

// pythonCalls pairs operations with the Python expressions that they stand for.
var pythonCalls = []struct {
	step
	expression string
}{
	{do("lower", it), "s.lower()"}, {do("upper", it), "s.upper()"}, {do("title", it), "s.title()"}, {do("trim", it), "s.strip()"},
	{do("split", it), "s.split()"}, {do("rsplit", it, nil, 1), "s.rsplit(None, 1)"}, {do("rsplit", it, "aa"), "s.rsplit('aa')"},
	{do("replace", it, "", "-", 2), "s.replace('', '-', 2)"}, {do("slice", it, -3, -1), "s[-3:-1]"}, {do("index_of", it, "b"), "s.find('b')"},
	{do("before_last", it, "a"), "s.rpartition('a')[0]"}, {do("repr", it), "repr(s)"}, {do("json_encode", it), "json.dumps(s)"},
	{do("html_escape", it, nil, "python"), "html.escape(s)"}, {do("html_unescape", it), "html.unescape(s)"}, {do("regex_quote", it, "python"), "re.escape(s)"},
	{do("shell_quote", it), "shlex.quote(s)"}, {do("shell_split", it), "shlex.split(s)"},
	{do("is_int", it, 10, "python"), "parses(int, s)"}, {do("is_float", it, "python"), "parses(float, s)"},
	{do("is_uuid", it, "python"), "parses(uuid.UUID, s)"}, {do("is_ip", it, "python"), "parses(ipaddress.ip_address, s)"},
	{do("is_class", it, "digit"), "s.isdigit()"}, {do("is_class", it, "alnum"), "s.isalnum()"}, {do("is_class", it, "identifier"), "s.isidentifier()"},
	{do("is_class", it, "lower"), "s.islower()"}, {do("is_class", it, "space"), "s.isspace()"}, {do("is_class", it, "printable"), "s.isprintable()"},
	{do("path_resolve", "a", it, "b"), "posixpath.join('a', s, 'b')"}, {do("path_clean", it, "python"), "posixpath.normpath(s)"},
	{do("path_base", it, "python"), "posixpath.basename(s)"}, {do("path_dir", it, "python"), "posixpath.dirname(s)"},
	{do("path_ext", it, "python"), "posixpath.splitext(s)[1]"}, {do("path_rel", "/a", it), "posixpath.relpath(s or '.', '/a')"},
	{do("url_encode", it, "/"), "urllib.parse.quote(s)"}, {do("url_decode", it, true), "urllib.parse.unquote_plus(s)"},
	{do("url_part", it, "scheme", "python"), "urllib.parse.urlsplit(s).scheme"}, {do("url_part", it, "host", "python"), "urllib.parse.urlsplit(s).netloc"},
	{do("url_part", it, "path", "python"), "urllib.parse.urlsplit(s).path"}, {do("url_part", it, "hostname", "python"), "urllib.parse.urlsplit(s).hostname or ''"},
	{do("url_join", "http://a/b/c", it), "urllib.parse.urljoin('http://a/b/c', s)"},
}

// asJSON returns a constant as encoding/json would decode it.
func asJSON(c value.Const) any {
	items := []any{}
	for _, item := range c.Items {
		items = append(items, asJSON(item))
	}
	return map[value.Sort]any{value.Text: strings.ToValidUTF8(c.Text, "\ufffd"), value.Int: float64(c.Int), value.Bool: c.Truth(), value.List: items}[c.Sort]
}

func TestEvalAgreesWithPython(t *testing.T) {
	var input bytes.Buffer
	for _, call := range pythonCalls {
		for seed := range examples {
			if err := json.NewEncoder(&input).Encode([]string{call.expression, texts(call.op).Example(seed)}); err != nil {
				t.Fatal(err)
			}
		}
	}
	command := exec.Command("python3", "-X", "utf8", "testdata/library.py")
	command.Stdin = &input
	output, err := command.Output()
	if command.ProcessState == nil {
		t.Skipf("cannot run python3: %v", err)
	}
	results := json.NewDecoder(bytes.NewReader(output))
	for _, call := range pythonCalls {
		evaluated := 0
		for seed := range examples {
			var want any
			if err := results.Decode(&want); err != nil {
				t.Fatal(err)
			}
			s := texts(call.op).Example(seed)
			if got, ok := call.eval(s); ok {
				if evaluated++; !reflect.DeepEqual(asJSON(got), want) {
					t.Errorf("%s of %q: got %#v, want %#v", call.expression, s, asJSON(got), want)
				}
			}
		}
		if evaluated < examples/10 {
			t.Errorf("%s: only %d of %d were evaluated", call.expression, evaluated, examples)
		}
	}
}
