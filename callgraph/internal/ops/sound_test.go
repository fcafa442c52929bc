package ops

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// tokens are what random texts are made of, by the kind of operation.
var tokens = map[string][]string{
	"path": {"/", "/", "/", "..", "..", "../", "../", ".", "a", "a/", "b/", "c.d", "é", "\n"},
	"url_": {"http:", "X:", "//", "//", "/", `\`, "a", "B.c", "@", ":", "80", "?", "#", "%2e", "%", "%c3%a9", "+", " ", "\t", "[::1]", "é", "http://a", ".."},
	"is_":  {"1", "0", "42", "-", "+", ".", "e", "_", " ", "\n", "0x", "f", "A", "inf", "٣", "²", "::", "%", "1.2.3.4", "//", ":"},
	"":     {"a", "a", "b", "A", "ab", "1", " ", "\n", "'", `"`, `\`, "<", "&", "&lt;", ".", "/", "-", "é", "ß", "\u212a", "\x1c", "\x00", "😀", "$"},
}

func texts(op string) *rapid.Generator[string] {
	from := tokens[""]
	for prefix, special := range tokens {
		if prefix != "" && strings.HasPrefix(op, prefix) {
			from = special
		}
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(from), 0, 8), func(parts []string) string { return strings.Join(parts, "") })
}

// options are the values of parameters, by their name or by "operation.name".
var options = map[string][]value.Const{
	"dialect":   consts("go", "python", "django", "mysql"),
	"mode":      consts("search", "prefix", "full"),
	"pattern":   consts(`a`, `[^a-z]`, `[^a-z]+`, `(a)|b`, `(['"])`, `^a*$`, `\W*`, `a*?`, `(?i)(a+)\b`, `<.*?>|\n`, `(a)?b`),
	"group":     consts(0, 1),
	"sub":       consts("a", "aa", "ab", "", "é"),
	"sep":       consts("a", "aa", "/", "", nil),
	"old":       consts("a", "aa", "ab", "'", ""),
	"new":       consts("", "a", "''", "ba"),
	"prefix":    consts("a", "ab", ""),
	"suffix":    consts("a", "ab", ""),
	"chars":     consts("a", "a /", `&<>`, nil),
	"safe":      consts("", "/"),
	"style":     consts("go", "python"),
	"kind":      consts("int", "text", "nil", "map"),
	"class":     consts("digit", "alpha", "alnum", "space", "ascii", "identifier", "lower"),
	"part":      consts("scheme", "host", "hostname", "port", "user", "path", "query", "fragment"),
	"algorithm": consts("md5"),
	"bits":      consts(8, -8, 64, -64),
	"base":      consts(10, 10, 16, 0),
	"list":      {list([]string{"a", "b'"}), list(nil)},

	"replacement":   consts("", "_", `\\\1`, `$1$1`, `a\g<0>`),
	"url_join.base": consts("http://a/b/c", "https://a"),
}

func consts(values ...any) []value.Const {
	all := make([]value.Const, len(values))
	for i, v := range values {
		switch v := v.(type) {
		case string:
			all[i] = text(v)
		case int:
			all[i] = integer(v)
		case float64:
			all[i] = float(v)
		case bool:
			all[i] = truth(v)
		case []string:
			all[i] = list(v)
		default:
			all[i] = value.Const{Sort: value.Nil}
		}
	}
	return all
}

func drawArgument(t *rapid.T, family string, op *Op, param string) value.Const {
	from := func(values []value.Const) value.Const { return rapid.SampledFrom(values).Draw(t, param) }
	switch {
	case options[op.Name+"."+param] != nil:
		return from(options[op.Name+"."+param])
	case family == "Regular expressions" && param == "dialect":
		return from(consts("re2", "python", "javascript", "java"))
	case options[param] != nil && family != "Paths":
		return from(options[param])
	case strings.Contains(" plus url raw html_safe ", " "+param+" "):
		return from(consts(true, false))
	case strings.Contains(" i n low high count max key ", " "+param+" "):
		return from(consts(0, 1, 2, 5, -1, -2, 97, nil))
	case family == "Numbers" || family == "Comparisons" || family == "Structure" && rapid.Bool().Draw(t, "mixed"):
		return from(consts(0, 1, -1, 2, 7, -12, 300, 1<<40, 2.5, 1.0, "1", "-3", "a", "ab", "", nil, []string{"a", "bc"}))
	}
	return text(texts(op.Name).Draw(t, param))
}

func drawArguments(t *rapid.T, family string, op *Op) []value.Const {
	_, list, _ := strings.Cut(op.form, "(")
	params := strings.Split(strings.NewReplacer("?", "", "...", "", ")", "").Replace(list), ", ")
	args := make([]value.Const, rapid.IntRange(op.MinArgs, pick(op.MaxArgs == variadic, 3, op.MaxArgs)).Draw(t, "arguments"))
	for i := range args {
		args[i] = drawArgument(t, family, op, params[min(i, len(params)-1)])
	}
	return args
}

// around returns some shape that holds the constant.
func around(t *rapid.T, c value.Const) *shape.Shape {
	s := OfConst(c)
	switch rapid.IntRange(0, 4).Draw(t, "widening") {
	case 0:
		return OfSort(c.Sort)
	case 1:
		return pick(c.Sort == value.Int, shape.Between(c.Int-3, c.Int+11), shape.Over(s.Alphabet()))
	case 2:
		return pick(c.Sort == value.Text, shape.StartingWith(s), s)
	}
	return s
}

func blur(t *rapid.T, args []value.Const) []Arg {
	blurred := make([]Arg, len(args))
	for i, c := range args {
		switch how := rapid.IntRange(0, pick(i == 0, 3, 12)).Draw(t, "blur"); {
		case how > 2 || c.Sort == value.Nil:
			blurred[i] = Arg{Const: &c}
		case how == 0 && c.Sort != value.List && c.Sort != value.Bool:
			blurred[i] = Arg{Shape: around(t, c)}
		default:
			blurred[i] = Arg{Shape: around(t, c), Sort: c.Sort}
		}
	}
	return blurred
}

func admits(s *shape.Shape, c value.Const) bool {
	for _, item := range c.Items {
		if !admits(s, item) {
			return false
		}
	}
	return c.Sort == value.List || s.Meets(OfConst(c))
}

func TestReadingsAdmitWhatEvalComputes(t *testing.T) {
	for _, family := range families {
		for i := range family.ops {
			op := &family.ops[i]
			if !op.Evaluable() {
				continue
			}
			t.Run(op.Name, rapid.MakeCheck(func(t *rapid.T) {
				args := drawArguments(t, family.title, op)
				result, ok := op.Eval(args)
				known := blur(t, args)
				image := op.Image(known)
				if !ok {
					return
				}
				if !admits(image, result) || op.Sort != value.Any && op.Sort != result.Sort {
					t.Fatalf("%#v gives %#v, outside the image %v", args, result, image)
				}
				seen := around(t, result)
				for i, arg := range args {
					allowed := op.Preimage(seen, known, i)
					if op.IsTest() {
						allowed = pick(result.Truth(), op.Holds, op.Fails)(known, i)
					}
					if !admits(allowed, arg) {
						t.Fatalf("%#v gives %#v, but argument %d is outside %v", args, result, i, allowed)
					}
				}
			}))
		}
	}
}

// The interpreter may hand any operation anything.
func TestOddArgumentsDoNotPanic(t *testing.T) {
	odd := []Arg{{}, {Shape: shape.None}, {Shape: shape.None, Sort: value.Int}, {Sort: value.List}, {Sort: value.Absent}, {Shape: shape.Empty, Sort: value.Text}}
	values := append(consts(nil, true, 0, -1, math.MinInt64, math.MaxInt64, math.NaN(), "", "\xff", "(", "python", []string{"a"}), value.Const{Sort: value.Absent})
	for i := range values {
		odd = append(odd, Arg{Const: &values[i], Sort: values[i].Sort})
	}
	for _, name := range Names() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			op := Lookup(name)
			size := rapid.IntRange(op.MinArgs, max(op.MinArgs+1, op.MaxArgs)).Draw(t, "size")
			op.Eval(rapid.SliceOfN(rapid.SampledFrom(values), size, size).Draw(t, "constants"))
			args := rapid.SliceOfN(rapid.SampledFrom(odd), size, size).Draw(t, "arguments")
			results := []*shape.Shape{op.Image(args)}
			for i := range args {
				results = append(results, op.Preimage(shape.OneOf("", "1"), args, i), op.Holds(args, i), op.Fails(args, i))
			}
			if slices.Contains(results, nil) {
				t.Fatal("a reading is nil")
			}
		}))
	}
}
