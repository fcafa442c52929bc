package ops

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

const codeEscape = `\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`

func goEscapes(s string) string { quoted := strconv.Quote(s); return quoted[1 : len(quoted)-1] }

func pythonEscapes(quote rune) func(string) string {
	return perChar(func(r rune) string {
		switch {
		case r == quote:
			return `\` + string(r)
		case r == '"':
			return `"`
		case r <= unicode.MaxLatin1 && !unicode.IsPrint(r) && r != '\t' && r != '\n' && r != '\r':
			return fmt.Sprintf(`\x%02x`, r)
		}
		return goEscapes(string(r))
	})
}

func quoted(quote string, escapes func(string) string) shape.Rule {
	return shape.Seq(write(quote), (&charMap{apply: escapes, wide: codeEscape}).rule(), write(quote))
}

var (
	goQuoting = sync.OnceValue(func() *rewriting { return roughly(quoted(`"`, goEscapes)) })
	// Python takes double quotes for a text that has only single ones.
	pythonQuoting = sync.OnceValue(func() *rewriting {
		double := like(`[^"]*'[^"]*`)
		mark := shape.Alt(shape.Seq(write(`"`), shape.Keep(double)), shape.Seq(write(`'`), shape.Keep(double.Complement())))
		return roughly(mark, shape.Alt(shape.Seq(drop(`"`), quoted(`"`, pythonEscapes('"'))), shape.Seq(drop(`'`), quoted(`'`, pythonEscapes('\'')))))
	})
)

func quoting(form, doc string, python func(arguments) bool) Op {
	return Op{
		form: form, Sort: value.Text, doc: doc,
		eval: func(a arguments) (value.Const, bool) {
			s, ok := a.text(0)
			if !python(a) {
				return text(strconv.Quote(s)), ok
			}
			if !ok {
				s, ok = plainText(*a[0].Const)
				return text(s), ok
			}
			quote := pick(strings.Contains(s, `'`) && !strings.Contains(s, `"`), '"', '\'')
			return text(string(quote) + pythonEscapes(quote)(s) + string(quote)), true
		},
		image: func(a arguments) *shape.Shape {
			literal := pick(python(a), pythonQuoting, goQuoting)().image
			switch sort := a.sort(0); {
			case !a.settled(1):
				return nil
			case sort == value.Text:
				return literal(a.shape(0))
			case sort == value.Any || sort == value.List:
				return structured(literal(a.shape(0)), a.shape(0))
			}
			return pick(python(a), a.shape(0), like(`[^\r\n]*`).Loose())
		},
	}
}

// structured returns the texts of data that may be a string, a number or a nest of them.
func structured(strings, data *shape.Shape) *shape.Shape {
	scalars := shape.Intersect(data, shape.Union(OfSort(value.Float), OfSort(value.Bool)))
	item := shape.Union(strings, scalars, like(`None|null|nil`))
	return shape.Concat(shape.Concat(like(`[][(){},: ]*`), item).Star(), like(`[][(){},: ]*`)).Loose()
}

// jsonEncode declines where encoders differ: in spacing, and beyond ASCII.
func jsonEncode(a arguments) (value.Const, bool) {
	safe, _ := a.flag(1)
	return jsonOf(*a[0].Const, safe)
}

func jsonOf(c value.Const, safe bool) (value.Const, bool) {
	switch c.Sort {
	case value.List:
		items := make([]string, len(c.Items))
		for i, item := range c.Items {
			encoded, ok := jsonOf(item, safe)
			if !ok {
				return declined()
			}
			items[i] = encoded.Text
		}
		return text("[" + strings.Join(items, ",") + "]"), true
	case value.Nil:
		return text("null"), true
	case value.Bool:
		return text(strconv.FormatBool(c.Truth())), true
	case value.Text:
		return text(`"` + jsonEscapes(safe)(c.Text) + `"`), isASCII(c.Text)
	default:
		s, ok := plainText(c)
		return text(s), ok
	}
}

func jsonEscapes(htmlSafe bool) func(string) string {
	return func(s string) string {
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(htmlSafe)
		_ = encoder.Encode(s) // a string always encodes
		return out.String()[1 : out.Len()-len("\"\n")]
	}
}

func jsonImage(a arguments) *shape.Shape {
	safe, known := a.flag(1)
	if !known {
		return nil
	}
	escapes := &charMap{apply: jsonEscapes(safe), wide: `(\\u[[:xdigit:]]{4}){1,2}`}
	literal := roughly(shape.Seq(write(`"`), escapes.rule(), write(`"`))).image(a.shape(0))
	if a.sort(0) == value.Text {
		return literal
	}
	return structured(literal, shape.Any)
}
