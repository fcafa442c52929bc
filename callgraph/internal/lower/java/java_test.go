package java

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lang"
)

const everyConstruct = `package a.b;
import static java.util.Objects.*;
import java.util.*;
@lombok.extern.slf4j.Slf4j
public sealed class A<T> extends B<T> implements C permits D {
  @interface Tag { String value() default ""; }
  enum E { X(1) { int f() { return 2; } }, Y(2); E(int n) {} int f() { return 1; } }
  record R(int x, String... rest) { R { assert x > 0; } }
  class In { In() { super(); A.this.n++; } }
  static { int[][] grid = new int[2][]; }
  { n >>>= 1; }
  int n, m[] = {1, 0x7f, 0b1, 07};
  @Tag(value = "a", more = {@Tag("b")}) <U> U f(Object o, char c) throws Exception {
    class Local { Local next() { return new Local(); } }
    outer: for (int i = 0, j = 1; i < j; i++, --j) { do { continue outer; } while (c++ > 'a'); }
    for (var x : m) synchronized (this) { m[x] += c; }
    try (var in = open(); held) { this.new In(); } catch (X | Y e) { throw e; } finally { ; }
    run(String::valueOf, int[]::new, super::f, ArrayList<String>::new, (x, y) -> x, (int x) -> { return; });
    if (!(o instanceof final String s)) return null;
    return (U) switch (o) { case final Integer i when i > 0 -> 1.5f; case R(int x, var rest) -> A.class; case null, default -> """
      text"""; };
  }
}`

func TestLowersEveryConstruct(t *testing.T) {
	file := New().Lower("A.java", []byte(everyConstruct))
	if err := ir.Check(file); err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file.Errors)
	}
	for _, fn := range file.Funcs {
		ir.Inspect(fn, func(n ir.Node) bool {
			if opaque, ok := n.(*ir.Opaque); ok {
				t.Errorf("line %d: opaque %s", opaque.Line, opaque.What)
			}
			return true
		})
	}
}

func TestDamagedSourceGivesValidIR(t *testing.T) {
	for cut := 0; cut < len(everyConstruct)-5; cut += 3 {
		if err := ir.Check(New().Lower("A.java", []byte(everyConstruct[:cut]+everyConstruct[cut+5:]))); err != nil {
			t.Errorf("cut at %d: %v", cut, err)
		}
	}
}

func TestLiterals(t *testing.T) {
	for source, want := range map[string]string{`a\tb\\n`: "a\tb\\n", `\u0041\101\0`: "AA\x00", `\ud83d\ude00`: "😀"} {
		if got := unescape(source); got != want {
			t.Errorf("unescape(%s) = %q, want %q", source, got, want)
		}
	}
	if got := stripIndent("\n    a \n     b\n    "); got != "a\n b\n" {
		t.Errorf("text block = %q", got)
	}
}

func link(sources map[string]string) (lang.Layout, map[string]*ir.File) {
	project, byPath := fstest.MapFS{}, map[string]*ir.File{}
	var files []*ir.File
	paths := slices.Sorted(maps.Keys(sources))
	for _, path := range paths {
		if project[path] = (&fstest.MapFile{Data: []byte(sources[path])}); New().Owns(path) {
			byPath[path] = New().Lower(path, project[path].Data)
			files = append(files, byPath[path])
		}
	}
	return New().Link(project, paths, files), byPath
}

func TestVersions(t *testing.T) {
	layout, _ := link(map[string]string{
		"pom.xml": `<project><properties><v>1.2</v><java.version>17</java.version></properties></project>`,
		"web/pom.xml": `<project><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>${v}</version></dependency>
			<dependency><groupId>g</groupId><artifactId>managed</artifactId></dependency></dependencies></project>`,
		"app/build.gradle":          "ext.w = '3.4'\nimplementation \"g:b:$w\"\napi group: 'g', name: 'c', version: '5'",
		"gradle/libs.versions.toml": "x = \"6.7\"\nd = { module = \"g:d\", version.ref = \"x\" }",
	})
	for name, want := range map[string]string{"g:a": "1.2", "managed": "", "b": "3.4", "c": "5", "d": "6.7", "java": "17"} {
		if got, ok := layout.Version(name); got != want || !ok {
			t.Errorf("Version(%s) = %q, %v, want %q", name, got, ok, want)
		}
	}
	if _, ok := layout.Version("other:a"); ok {
		t.Error("another group's artifact is a dependency")
	}
}

func TestOnlyLibrariesArePackaged(t *testing.T) {
	const api, main = "src/main/java/p/A.java", "package p; class M { public static void main(String[] a) {} }"
	for _, c := range []struct {
		path, content string
		want          bool
	}{
		{"src/test/java/p/M.java", main, true},
		{"examples/src/main/java/p/M.java", main, true},
		{"src/main/java/p/M.java", main, false},
		{"pom.xml", "<project><packaging>war</packaging></project>", false},
		{"build.gradle", "implementation 'org.springframework.boot:spring-boot-starter-web'", false},
	} {
		sources := map[string]string{"pom.xml": "<project/>", api: "package p; public class A {}"}
		sources[c.path] = c.content
		layout, files := link(sources)
		if _, packaged := layout.Importable(files[api]); packaged != c.want {
			t.Errorf("with %s: packaged = %v", c.path, packaged)
		}
	}
}
