package javascript

import (
	"slices"
	"strings"
	"testing"

	"assay/callgraph/internal/ir"
)

var samples = map[string]string{
	"plain.js": `#!/usr/bin/env node
import a, * as b from "./a"; export * as c from "c"; export { a as d }; export default class extends b.B { static #n = 1; static { f() } get x() { return super.x } }
outer: for (const [k, , { v = 1, ...rest }] of a?.b?.[0]?.()) { switch (k) { case 1: continue outer; default: break } }
do { var i = i++ + --a.n, t = tag` + "`x${i}`" + `; a.b ||= /x/g } while (typeof i === "string" && !(i in a));
function* g(x = 1, ...ys) { try { yield* arguments } catch ({ message }) { delete x[message] } finally { void new.target } }
a.then(async x => <p id="a" {...x}>{await x}<a.B c /></p>, null).catch(g).finally(() => ({ get y() { return 1 }, [i]: 2 }));
using file = open();`,
	"typed.ts": `import type { T } from "t"; import fs = require("fs"); export type * from "u";
enum E { A, B = "b" } namespace N { export const n = <number>1 } declare const x: number;
@Controller({ a: b?.c }) export abstract class C<in T> extends D<T> implements I {
  @Field() private f?: string[] = []; abstract g(): void;
  constructor(@Inject(K) private readonly s: S | null) { super() }
  @Get(":id") async h(this: C, id?: number): Promise<T> { return await this.s!.query<T>(id as any) satisfies T }
}
export = C;`,
}

func lowerChecked(t *testing.T, path, source string) *ir.File {
	t.Helper()
	file := New().Lower(path, []byte(source))
	if err := ir.Check(file); err != nil {
		t.Error(err)
	}
	return file
}

func opaques(file *ir.File) (found []*ir.Opaque) {
	ir.InspectFile(file, func(n ir.Node) bool {
		if opaque, ok := n.(*ir.Opaque); ok {
			found = append(found, opaque)
		}
		return true
	})
	return found
}

func TestSamplesAreUnderstood(t *testing.T) {
	for path, source := range samples {
		file := lowerChecked(t, path, source)
		for _, span := range file.Errors {
			t.Errorf("%s:%d:%d does not parse", path, span.Line, span.Col)
		}
		for _, opaque := range opaques(file) {
			t.Errorf("%s:%d: %s is opaque", path, opaque.Line, opaque.What)
		}
	}
}

func TestDamagedSourceGivesValidIR(t *testing.T) {
	for path, source := range samples {
		for i := 0; i < len(source); i += 3 {
			lowerChecked(t, path, source[:i])
			lowerChecked(t, path, source[:i]+source[i+1:])
		}
	}
}

func TestDeepNestingIsOpaque(t *testing.T) {
	file := lowerChecked(t, "deep.js", "x = "+strings.Repeat("[", 5000)+"y"+strings.Repeat("]", 5000))
	if found := opaques(file); len(found) != 1 || !slices.Equal(found[0].Names, []string{"y"}) {
		t.Errorf("opaque parts = %v, want one that uses y", found)
	}
}

func TestUnescape(t *testing.T) {
	for escaped, want := range map[string]string{`a\n\\n`: "a\n\\n", `\x41\u0042\u{43}\104`: "ABCD", `\uD83D\uDE00`: "😀", `\'\0`: "'\x00", "a\\\nb": "ab"} {
		if got := unescape(escaped); got != want {
			t.Errorf("unescape(%q) = %q, want %q", escaped, got, want)
		}
	}
}
