package ops

import (
	"slices"
	"sync"
	"testing"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// step is an operation, and its arguments with `it` in the place of the value.
type step struct {
	op   string
	args []value.Const
}

const it = "\x00it"

func do(op string, args ...any) step { return step{op, consts(args...)} }

// on returns the step's arguments round a value, and the value's place.
func (s step) on(subject Arg) (args []Arg, place int) {
	for i := range s.args {
		if args = append(args, Arg{Const: &s.args[i]}); s.args[i].Text == it {
			args[i], place = subject, i
		}
	}
	return args, place
}

func forward(steps []step) (values []Arg) {
	values = []Arg{{Sort: value.Text}}
	for _, s := range steps {
		args, _ := s.on(values[len(values)-1])
		op := Lookup(s.op)
		values = append(values, Arg{Shape: op.Image(args), Sort: pick(op.Sort == value.Any, value.Text, op.Sort)})
	}
	return values
}

func TestImagesOfSanitizers(t *testing.T) {
	tests := []struct {
		steps           []step
		never, possible string
	}{
		{[]step{do("replace", it, "'", "''")}, `[^']*'[^']*`, "a''b"},
		{[]step{do("replace", it, "'", "", 1)}, ``, "'"},
		{[]step{do("replace", it, "\n", ""), do("replace", it, "\r", "")}, `.*[\r\n].*`, "a"},
		{[]step{do("replace", it, "../", "")}, ``, "../"},
		{[]step{do("replace", it, "..", "")}, `.*\.\..*`, "/a.b"},
		{[]step{do("regex_replace", it, `[^\w.-]+`, "python", "_")}, `.*[/'].*`, ".."},
		{[]step{do("regex_replace", it, `(['\\])`, "python", `\\\1`)}, `(\\\\)*'.*`, `\'`},
		{[]step{do("regex_replace", it, `<script>`, "re2", "")}, ``, "<script>"},
		{[]step{do("regex_group", it, `id=(\d+)`, "re2", "search", 1)}, `|.*\D.*`, "12"},
		{[]step{do("html_escape", it)}, `.*[<>"'].*`, "&lt;"},
		{[]step{do("html_escape", it, "&<>")}, `.*<.*`, `"`},
		{[]step{do("html_escape", it), do("html_unescape", it)}, ``, "<"},
		{[]step{do("url_encode", it, "/")}, `.*[<'@\n].*`, "../%3C"},
		{[]step{do("replace", it, "/", ""), do("url_decode", it)}, ``, "../"},
		{[]step{do("shell_quote", it)}, `[^']*;.*|'[^']*';.*`, `''"'"';'`},
		{[]step{do("quote_go", it)}, `.*\n.*`, `"\n'"`},
		{[]step{do("repr", it)}, `.*\n.*`, `"'"`},
		{[]step{do("json_encode", it, true)}, `.*<.*`, `"'"`},
		{[]step{do("trim_left", it, "/")}, `/.*`, `\a/`},
		{[]step{do("split", it, "/"), do("member", it, -1)}, `.*/.*`, ".."},
		{[]step{do("path_base", it)}, `.+/.*`, ".."},
		{[]step{do("concat", "/", it), do("path_clean", it), do("path_join", "/srv", it)}, `/([^s].*)?|.*/\.\.(/.*)?`, "/srv/a"},
		{[]step{do("path_clean", it), do("path_join", "/srv", it)}, `.*/\.\./.*`, "/etc"},
		{[]step{do("replace", it, "..", ""), do("path_resolve", "/srv", it)}, `.*\.\..*`, "/etc"},
		{[]step{do("safe_filename", it), do("path_resolve", "/srv", it)}, `/etc.*|.*/\.\.`, "/srv/a.txt"},
		{[]step{do("path_ext", it)}, `.*/.*`, ".'"},
		{[]step{do("concat", "/a/", it), do("url_join", "https://a.test/", it)}, `https://a\.test[^/].*`, "https://a.test/a/b"},
		{[]step{do("to_int", it), do("wrap", it, 8)}, `-.*|\d{4,}`, "255"},
	}
	for _, test := range tests {
		values := forward(test.steps)
		image := values[len(values)-1].Shape
		if wrong := shape.Intersect(image, like(test.never)); test.never != "" && !wrong.IsNone() || !image.Has(test.possible) {
			t.Errorf("%v: allows %v; allows %q: %v", test.steps, wrong, test.possible, image.Has(test.possible))
		}
	}
}

func TestWhatGuardsLetThrough(t *testing.T) {
	tests := []struct {
		steps           []step // the last is a test
		holds           bool
		never, possible string
	}{
		{[]step{do("includes", it, "..")}, false, `.*\.\..*`, "/etc"},
		{[]step{do("includes_any", it, ";|")}, false, `.*;.*`, "$(id)"},
		{[]step{do("index_of", it, "'"), do("lt", it, 0)}, true, `.*'.*`, "a"},
		{[]step{do("index_of", it, "'"), do("lt", 0, it)}, false, `[^'].*'.*`, "'a"},
		{[]step{do("length", it), do("lt", 200, it)}, false, `.{201}`, "abc"},
		{[]step{do("length", it), do("eq", it, 0)}, false, ``, "a"},
		{[]step{do("lower", it), do("one_of", it, "asc", "desc")}, true, `.*[^A-Za-z].*`, "DeSc"},
		{[]step{do("trim", it), do("one_of", it, "a", "b")}, true, `.*'.*`, "a\n"},
		{[]step{do("equal_fold", it, "asc")}, true, `.*\W.*\W.*`, "ASC"},
		{[]step{do("slice", it, 0, 2), do("eq", it, "//")}, false, `//.*`, `/\a`},
		{[]step{do("char_code", it, 0), do("le", it, 57)}, true, `[a-z].*`, "1'"},
		{[]step{do("le", "a", it)}, true, `['A].*`, "b"},
		{[]step{do("is_int", it, 10, "go")}, true, `.*\s.*`, "+1"},
		{[]step{do("is_int", it, 10, "python")}, true, `.*['/].*`, "1\n"},
		{[]step{do("is_uuid", it, "go")}, true, `.*\.\..*`, "'123e4567-e89b-12d3-a456-426614174000'"},
		{[]step{do("is_ip", it, "go")}, true, `.*;.*`, "::1"},
		{[]step{do("is_ip", it, "python")}, true, `[^%]*;.*`, "::1%;id"},
		{[]step{do("replace", it, "_", ""), do("is_class", it, "alnum")}, true, `.*[ '].*`, "a_b"},
		{[]step{do("path_ext", it), do("eq", it, ".png")}, true, `.*\.txt`, "../a.png"},
		{[]step{do("path_clean", it), do("has_prefix", it, "..")}, false, `\.\./.*|a/\.\./\.\.`, "/etc"},
		{[]step{do("url_part", it, "host", "python"), do("not", it)}, true, ` ?(https:)?/\t?/a.*`, `/\a`},
		{[]step{do("url_part", it, "hostname", "python"), do("eq", it, "a.test")}, true, `http://a\.test[@.]b`, `http://b\@A.test:1/`},
		{[]step{do("url_part", it, "hostname", "go"), do("eq", it, "a.test")}, true, `http://b\\@a\.test|http://b[/?#].*`, "http://b@a.test:1/"},
		{[]step{do("url_part", it, "scheme", "go"), do("eq", it, "https")}, true, `javascript:.*`, "HTTPS:a"},
	}
	for _, test := range tests {
		last, values := len(test.steps)-1, forward(test.steps)
		guard := Lookup(test.steps[last].op)
		allowed := pick(test.holds, guard.Holds, guard.Fails)(test.steps[last].on(values[last]))
		for i := last - 1; i >= 0; i-- {
			args, place := test.steps[i].on(values[i])
			allowed = Lookup(test.steps[i].op).Preimage(allowed, args, place)
		}
		if wrong := shape.Intersect(allowed, like(test.never)); !wrong.IsNone() || !allowed.Has(test.possible) {
			t.Errorf("%v: allows %v; allows %q: %v", test.steps, wrong, test.possible, allowed.Has(test.possible))
		}
	}
}

func TestTheLengthOfDataSaysNothingOfItsMembers(t *testing.T) {
	short := Lookup("length").Preimage(shape.Literal("1"), []Arg{{}}, 0)
	if got := Lookup("member").Image([]Arg{{Shape: short}, {}}); !got.Has("' OR 1=1") {
		t.Errorf("a member of data of length 1 is in %v", got)
	}
	if got := Lookup("member").Image([]Arg{{Shape: short, Sort: value.Text}, {}}); got.Has("ab") {
		t.Errorf("a member of a text is in %v", got)
	}
}

func (s step) String() string { return s.op }

func TestReadingsAreSharedBetweenGoroutines(t *testing.T) {
	steps := []step{do("regex_replace", it, `[^\d/.]+`, "python", ""), do("url_decode", it), do("path_join", "/srv", it), do("lower", it)}
	ids := make([]uint64, 8)
	var group sync.WaitGroup
	for i := range ids {
		group.Go(func() { ids[i] = forward(steps)[len(steps)].Shape.ID() })
	}
	group.Wait()
	if len(slices.Compact(ids)) != 1 {
		t.Errorf("the images differ: %v", ids)
	}
}
