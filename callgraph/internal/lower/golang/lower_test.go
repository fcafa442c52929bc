package golang

import (
	"strings"
	"testing"
	"testing/fstest"

	"assay/callgraph/internal/ir"
)

func TestLower(t *testing.T) {
	const inside = "func f(x, k, hs any) {\n"
	for source, want := range map[string]string{
		inside + "hs[k](x) }":                         "hs[k](x)",
		inside + "_ = Map[int](x) }":                  "_ = $Map(x)",
		inside + "_ = table[key](x) }":                "$@instantiate($table, $key)(x)",
		inside + "_ = *g(x) }":                        "deref($g(x))",
		inside + "*(*[]int)(x) = k }":                 "deref(as<pointer<list<int>>>(x)) = k",
		inside + "_ = new(g(x)) }":                    "<temp> := $g(x) } &<temp>",
		inside + "_ = new(T) }":                       "&zero<$T>",
		inside + "v, ok := hs[k] }":                   "v, ok := hs[k]?",
		inside + "x, y := g() }":                      "y := nil x, y = $g()",
		inside + "{ x := x } }":                       "x := x",
		inside + "hs[g()] += 1 }":                     "<temp> := $g() hs[<temp>] = add(hs[<temp>], 1)",
		inside + "_ = []*T{{a: 1}} }":                 "list<pointer<$T>>{&$T{a: 1}}",
		inside + "panic(x) }":                         "throw x",
		inside + "panic := g; panic(x) }":             "panic := $g panic(x)",
		inside + "b := make([]byte, 4); g(b[:2]) }":   "$g(b[_:2]) b = $@refill(b)",
		inside + "b := []byte(x); b[0] = k }":         "b = $@setbyte(b, 0, k)",
		inside + "goto end; g(); end: h() }":          "block end { break end $g() } $h()",
		inside + "again: g(); goto again }":           `$g() <temp> = "again" continue goto break goto`,
		inside + "for k = range hs { continue } }":    "for <temp>, _ in hs { k = <temp> continue }",
		inside + "select { case <-x: case k <- 1: }}": "if %maybe() { receive(x) } else { k <- 1 }",

		inside + "switch x { default: g(); case 1, 2: h(); fallthrough; case 3: i() } }": "if or(eq(<temp>, 1), eq(<temp>, 2)) { $h() $i() } " +
			"else { if eq(<temp>, 3) { $i() } else { $g() } }",
		inside + "switch v := x.(type) { case nil, string: g(v) } }": "if or(eq(<temp>, nil), is<text>(<temp>)) { v := <temp> $g(v) }",

		"const ( a T = iota; b )":                         "$b = as<$T>(1)",
		"var s = \"a\" + `b`":                             `$s = "ab"`,
		"func init() {}":                                  "func <module>() { func init() }",
		"func f() (n int) { return }":                     "n = zero<int> return n",
		"type A[T any] = B[T]":                            "$A = class A()",
		"func (r *R[K]) M[T any](x T) { var k K }":        "func R.M(r, x) { k := zero<any> }",
		`import "a.org/go-yaml/v3"; var x = yaml.Load`:    `$x = @"a.org/go-yaml/v3".Load`,
		`import "a.org/folder"; var x = other.Load`:       `$x = @".".other.Load`,
		`import "net/url"; func f(url url.URL) { url.X }`: "func f(url) { url.X }",
	} {
		file := New().Lower("a.go", []byte("package p\n"+source+"\n"))
		if got := strings.Join(strings.Fields(ir.Print(file)), " "); !strings.Contains(got, want) || file.Errors != nil || ir.Check(file) != nil {
			t.Errorf("%s\n got %s\nwant %s\nerrors %v, %v", source, got, want, file.Errors, ir.Check(file))
		}
	}
}

// TestBrokenSource cuts a file short, and cuts pieces out of it, at every byte.
func TestBrokenSource(t *testing.T) {
	const source = "package p\nimport \"a\"\ntype T struct{ a.B; c []int `k:\"v\"` }\nconst c, d = 1, 2\nfunc (t *T) f(x ...int) (e error) {\n" +
		"l: for i, v := range x { switch y := v.(type) { case int: continue l }; t.c[i] += -1; go g(T{c: nil}); if a, b := <-v; b { goto l } }\n}\n"
	for i := range len(source) - 3 {
		for _, broken := range []string{source[:i], source[:i] + source[i+3:]} {
			if err := ir.Check(New().Lower("a.go", []byte(broken))); err != nil {
				t.Errorf("%q: %v", broken, err)
			}
		}
	}
}

func TestErrorBreaksItsFunctionAlone(t *testing.T) {
	file := New().Lower("a.go", []byte("package p\nfunc bad() { x := := 1\n}\n\nfunc good() {\nconst (\na = `select a,\n b from t`)\n\nuse(a)\n}\n"))
	for _, fn := range file.Funcs {
		if fn.Broken != (fn.Name == "bad") {
			t.Errorf("%s: Broken = %v, with errors at %v", fn.Name, fn.Broken, file.Errors)
		}
	}
}

func TestLayout(t *testing.T) {
	project := fstest.MapFS{
		"go.mod":          {Data: []byte("module a.org/app\ngo 1.22\nrequire (\n\tb.org/db/v2 v2.1.0 // indirect\n)\nreplace c.org/fork => ./third\n")},
		"main.go":         {Data: []byte("package main\nimport \"a.org/app/internal/x\"\nfunc main() { named.F() }\n")},
		"internal/x/x.go": {Data: []byte("package named\n")},
		"third/t.go":      {Data: []byte("package fork\n")},
		"sdk/go.mod":      {Data: []byte("module a.org/sdk\n")},
		"sdk/sdk.go":      {Data: []byte("package sdk\n")},
		"sdk/gen.go":      {Data: []byte("package main\nfunc main() {}\n")},
		"sdk/sdk_test.go": {Data: []byte("package sdk_test\n")},
	}
	var paths []string
	var all []*ir.File
	files := map[string]*ir.File{}
	for path, file := range project {
		if paths = append(paths, path); New().Owns(path) {
			files[path] = New().Lower(path, file.Data)
			all = append(all, files[path])
		}
	}
	layout := New().Link(project, paths, all)
	for path, want := range map[string]string{"a.org/app/internal/x": "internal/x", "a.org/sdk": "sdk", "c.org/fork": "third", "third": "", "b.org/sdk": ""} {
		if got, ok := layout.Resolve(files["main.go"], path); ok != (want != "") || ok && got != want {
			t.Errorf("Resolve(%s) = %s, %v; want %q", path, got, ok, want)
		}
	}
	for path, want := range map[string][3]bool{
		"main.go": {}, "internal/x/x.go": {}, "third/t.go": {true}, "sdk/sdk.go": {true, true}, "sdk/sdk_test.go": {2: true},
	} {
		importable, packaged := layout.Importable(files[path])
		if got := [3]bool{importable, packaged, layout.IsTest(files[path])}; got != want {
			t.Errorf("%s: importable, packaged, test = %v; want %v", path, got, want)
		}
	}
	if got, _ := layout.Submodule(".", "named"); got != "internal/x" {
		t.Errorf("Submodule = %q; want internal/x", got)
	}
	if got, _ := layout.Version("b.org/db"); got != "2.1.0" {
		t.Errorf("Version = %q; want 2.1.0", got)
	}
	if layout.Module(files["sdk/gen.go"]) == layout.Module(files["sdk/sdk.go"]) {
		t.Error("a generator shares the package of its folder")
	}
}
