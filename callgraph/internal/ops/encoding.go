package ops

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var encodingOps = []Op{
	mapping("url_encode(s, safe?, plus?)", "percent-encoded, but for letters, digits, `_.-~` and the `safe` characters; with `plus`, a space is `+`", urlEncoding),
	{
		form: "url_decode(s, plus?)", Sort: value.Text, doc: "percent-decoded, leaving malformed escapes as they are; with `plus`, `+` is a space",
		eval: onText(func(s string, a arguments) (string, bool) {
			plus, _ := a.flag(1)
			return urlDecode(pick(plus, strings.ReplaceAll(s, "+", " "), s)), true
		}),
		rewrite: func(a arguments) *rewriting {
			plus, ok := a.flag(1)
			spaces := shape.Many(keep(pick(plus, `[^+]`, `.`)), shape.Swap(like(`\+`), pick(plus || !ok, like(` `), shape.None)))
			return exactly(spaces).then(urlDecoding())
		},
	},
	{
		form: "base64_encode(s, url?, raw?)", Sort: value.Text, doc: "in Base64; with `url`, its URL alphabet; with `raw`, unpadded",
		eval: onText(func(s string, a arguments) (string, bool) {
			raw, _ := a.flag(2)
			return base64Alphabet(a).WithPadding(pick(raw, base64.NoPadding, base64.StdPadding)).EncodeToString([]byte(s)), true
		}),
		image: func(a arguments) *shape.Shape {
			url, known := a.flag(1)
			return like(`[[:alnum:]` + pick(url || !known, `_\-`, ``) + pick(url, ``, `+/`) + `]*={0,2}`).Loose()
		},
	},
	{
		form: "base64_decode(s, url?)", Sort: value.Text, doc: "decoded from Base64, padded or not",
		eval: onText(func(s string, a arguments) (string, bool) {
			data, err := base64Alphabet(a).WithPadding(base64.NoPadding).DecodeString(strings.TrimRight(s, "="))
			return string(data), err == nil
		}),
	},
	{
		form: "hex_encode(s)", Sort: value.Text, doc: "the bytes of a text, or a number, in lower-case hexadecimal",
		eval: func(a arguments) (value.Const, bool) {
			if n, ok := a.integer(0); ok {
				return text(fmt.Sprintf("%x", n)), a.sort(0) == value.Int
			}
			s, ok := a.text(0)
			return text(hex.EncodeToString([]byte(s))), ok
		},
		image: func(a arguments) *shape.Shape {
			return like(pick(a.sort(0) == value.Text, `([0-9a-f]{2})*`, `-?[0-9a-f]*`)).Loose()
		},
	},
	{
		form: "hex_decode(s)", Sort: value.Text, doc: "decoded from hexadecimal",
		eval: onText(func(s string, _ arguments) (string, bool) {
			data, err := hex.DecodeString(s)
			return string(data), err == nil
		}),
	},
	{form: "digest(algorithm, x...)", Sort: value.Text, doc: "the raw bytes of a hash; evaluated for one text and `\"md5\"`, `\"sha1\"` or SHA-2, such as `\"sha256\"`", eval: digest},
}

func urlEncoding(a arguments) *charMap {
	safe, ok := a.textOr(1, "")
	plus, _ := a.flag(2)
	if !ok {
		return nil
	}
	kept := like(`[-\w.~]`).Alphabet().Union(shape.CharsOf(safe)).Intersect(ascii)
	return &charMap{wide: `(%[89A-F][0-9A-F])+`, narrows: true, apply: func(s string) string {
		var out strings.Builder
		for _, c := range []byte(s) {
			switch {
			case c == ' ' && plus:
				out.WriteByte('+')
			case kept.Has(rune(c)):
				out.WriteByte(c)
			default:
				fmt.Fprintf(&out, "%%%02X", c)
			}
		}
		return out.String()
	}}
}

var percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

func urlDecode(s string) string {
	return percentEscape.ReplaceAllStringFunc(s, func(escape string) string {
		data, _ := hex.DecodeString(escape[1:])
		return string(data)
	})
}

var urlDecoding = sync.OnceValue(func() *rewriting {
	digit := func(n int) *shape.Shape { return shape.Char(shape.CharsOf(fmt.Sprintf("%x%X", n, n))) }
	escapes := []shape.Rule{shape.Swap(like(`[89a-fA-F][[:xdigit:]](%[89abAB][[:xdigit:]]){0,3}`), shape.Char(nonASCII))}
	for high := range utf8.RuneSelf / 16 {
		var lows []shape.Rule
		for low := range 16 {
			lows = append(lows, shape.Swap(digit(low), shape.Literal(string(rune(16*high+low)))))
		}
		escapes = append(escapes, shape.Seq(shape.Drop(digit(high)), shape.Alt(lows...)))
	}
	plain := shape.Keep(without(like(percentEscape.String())))
	return roughly(shape.Seq(shape.Many(shape.Seq(plain, drop(`%`), shape.Alt(escapes...))), plain))
})

func base64Alphabet(a arguments) *base64.Encoding {
	url, _ := a.flag(1)
	return pick(url, base64.URLEncoding, base64.StdEncoding)
}

var hashes = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
}

func digest(a arguments) (value.Const, bool) {
	texts, ok := a.texts()
	if !ok || len(texts) != 2 || hashes[texts[0]] == nil {
		return declined()
	}
	h := hashes[texts[0]]()
	h.Write([]byte(texts[1]))
	return text(string(h.Sum(nil))), true
}
