package poc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"assay/callgraph/internal/lang"
	"assay/callgraph/internal/lower/python"
)

// frames put a case's code on line 2 of a file.
var frames = map[string]string{
	"py":   "import app\n%s\n",
	"js":   "const app = require('./app');\n%s\n",
	"ts":   "import * as app from './app';\n%s\n",
	"go":   "package app; func TestIt(t *testing.T) { setUp()\n%s\n}\n",
	"java": "class Poc { void check() { setUp();\n%s\n} }\n",
}

func lintOne(t *testing.T, language, code, target string) (found []string) {
	t.Helper()
	lint, err := Lint(map[string][]byte{"poc." + language: fmt.Appendf(nil, frames[language], code)}, target, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range slices.Concat(lint.Violations, lint.Notes) {
		found = append(found, fmt.Sprint(v.Rule, ":", v.Line))
	}
	return found
}

func TestEachRuleAndItsTwin(t *testing.T) {
	const all = "py js ts go java"
	for _, test := range []struct{ languages, want, fires, twin string }{
		{all, "unfilled_figure:2", `show("lost $XX");`, `show("lost $20");`},
		{all, "unfilled_figure:2", `show("$$$");`, `show("echo $$");`},
		{all, "unfilled_figure:2", `// XX,XXX rows`, `// 10,000 rows`},
		{all, "unfinished_marker:2", `// TODO assert`, `// TODOS are listed`},
		{all, "unfinished_marker:2", `show("HACK");`, `show("HACKED XXXXXX");`},
		{all, "unfinished_marker:2", `// fixme! later`, `// a todo list`},
		{"go js py", "unfinished_marker:2", `show(TODO)`, `show(context.TODO())`},
		{"js", "unfinished_marker:2", `// todo: more`, `show({todo: 1})`},
		{all, "elision:2", `// ... and so on`, `// and so on ...`},
		{"py", "elision:2", "...", "'''\n...\n'''"},
		{"js go", "elision:2", "/* ... */", "show(`\n...\n`)"},
		{"py", "narration:2", `print(f"this would leak {x}")`, `send("this would leak")`},
		{"py", "narration:3", "m = 'Would leak'\nlogging.info(m)", "m = 'Would leak'\nlogin.send(m)"},
		{"js ts", "narration:2", "console.error(`it would ${x}`)", "console.error(would)"},
		{"go", "narration:2", `t.Logf("it would %s", x)`, `t.Logf("it did %s", x) // as it would`},
		{"java", "narration:2", `System.out.println("it would " + x);`, `/** System.out.println("it would"); */`},
		{all, "disabled_attack:2", `// out = app.ping("a b; id")`, `// first call ping("x") to warm up`},
		{all, "disabled_attack:2", `// exploit(`, `// ping() crashes`},
		{"java", "disabled_attack:2", `/* String out = App.ping(x); */`, `/** ping(x); */`},
		{"py", "disabled_attack:2", `# await ping(x)  # too risky`, `"""ping(x)"""`},
		{"py", "stub_body:2", "def f():\n    \"\"\"Holds \\\"\"\" inside.\"\"\"\n    pass", "def f():\n    \"\"\"Holds \\\"\"\"\n    pass\n    \"\"\"\n    go()"}, // vector 33
		{"py", "stub_body:2", "def f(): ...", "class Refused(Exception): pass"},
		{"py", "stub_body:2", "def f(): raise NotImplementedError", "def f(): raise ValueError"},
		{"js ts", "stub_body:2", "const f = () => { throw new Error('Not implemented') };", "const f = () => { throw new Error('refused') };"},
		{"js ts", "stub_body:2", "function exploit() {}", "server.on('error', () => {});"},
		{"go", "stub_body:2", `f := func() { panic("unimplemented") }`, `f := func() { panic(err) }`},
		{"java", "stub_body:2", "class A { void f() { throw new UnsupportedOperationException(); } }", "class A { void close() {} }"},
		{"py", "target_redefined:2", "def ping(x): return x", "'''def ping(x): return x'''"},
		{"js ts", "target_redefined:2", "app.ping = x => x;", "const ping = app.ping;"},
		{"go", "target_redefined:2", "ping := func() { run() }", "pong := func() { run() }"},
		{"java", "target_redefined:2", "class A { int ping() { return 1; } }", "class A { int pong() { return 1; } }"},
	} {
		for language := range strings.FieldsSeq(test.languages) {
			for code, want := range map[string]string{test.fires: test.want, test.twin: ""} {
				if language == "py" {
					code = strings.ReplaceAll(code, "//", "#")
				}
				if got := strings.Join(lintOne(t, language, code+"\napp.ping(x);", "app.ping"), " "); got != want {
					t.Errorf("%s: %s: got %q, want %q", language, code, got, want)
				}
			}
		}
	}
}

func TestTheTargetMustBeCalled(t *testing.T) {
	for _, test := range []struct{ language, target, unused, used string }{
		{"py", "app.ping", `"""app.ping(x)"""`, `f"{app.ping(x)}"`},
		{"py", "app.ping", "from app import ping as p", "from app import ping as p\np(x)"},
		{"py", "ping", "print(app.ping); assert callable(app.ping)", "Thread(target=app.ping).start()"},
		{"py", "GET /users/<id>", `"""/users/1"""`, `get("/users/1")`},
		{"js", "ping", "const {ping: p} = app; app.pinged()", "const {ping: p} = app; p.call(null)"},
		{"js", "/app", "go()", "fetch(`${base}/app?x=1`)"},
		{"ts", "Pinger", "let p: app.Pinger", "new app.Pinger()"},
		{"go", "(*Server).ping", "_ = s.ping", "httptest.NewServer(http.HandlerFunc(s.ping))"},
		{"java", "com.shop.App#ping(String)", "assertNotNull(App::ping);", "assertThrows(Error.class, App::ping);"},
	} {
		for code, want := range map[string]string{test.unused: "target_unused:1", test.used: ""} {
			if got := strings.Join(lintOne(t, test.language, code, test.target), " "); got != want {
				t.Errorf("%s: %s: got %q, want %q", test.language, code, got, want)
			}
		}
	}
}

func TestWhatCannotBeInspectedIsAnError(t *testing.T) {
	for _, test := range []struct{ name, content, target, want string }{
		{"poc.py", "\ufeff \r\n", "ping", "nothing to inspect"},
		{"poc.pyi", "ping()", "ping", "nothing to inspect"},
		{"poc.d.ts", "ping()", "ping", "nothing to inspect"},
		{"poc.sh", "ping()", "ping", "nothing to inspect"},
		{"poc.py", "ping()", " ", "want a symbol"},
		{"poc.py", "ping()", "app.", "want a symbol"},
		{"poc.py", "ping()\nx = = 1\n", "ping", "poc.py:2: syntax error"},
	} {
		_, err := Lint(map[string][]byte{test.name: []byte(test.content)}, test.target, []lang.Language{python.New()})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
