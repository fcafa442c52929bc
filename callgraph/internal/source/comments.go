package source

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// delimiters open and close a comment.
type delimiters struct{ open, close string }

// commentSyntax is as much of a language as it takes to find its comments.
type commentSyntax struct {
	extensions string
	comments   []delimiters
	quotes     string // the characters that open and close a string on one line
}

var (
	hash    = delimiters{"#", "\n"}
	slashes = delimiters{"//", "\n"}
	block   = delimiters{"/*", "*/"}
	markup  = delimiters{"<!--", "-->"}
)

var commentSyntaxes = []commentSyntax{
	{
		".c .h .cc .cpp .cxx .hpp .cs .m .java .kt .kts .scala .groovy .gradle .rs .swift .dart .sol .proto .go .js .jsx .mjs .cjs .ts .tsx .css .scss",
		[]delimiters{slashes, block}, "\"'`",
	},
	{".rb", []delimiters{hash, {"\n=begin", "\n=end"}}, `"'`},
	{".py .ex .exs", []delimiters{hash, {`"""`, `"""`}, {"'''", "'''"}}, `"'`},
	{".sh .bash .pl .pm .r .ps1 .yml .yaml .toml .conf .properties .env", []delimiters{hash}, `"'`},
	{".ini .cfg", []delimiters{hash, {";", "\n"}}, `"'`},
	{".sql", []delimiters{{"--", "\n"}, block}, `"'`},
	{".lua", []delimiters{{"--[[", "]]"}, {"--", "\n"}}, `"'`},
	{".hs", []delimiters{{"{-", "-}"}, {"--", "\n"}}, `"`},
	{".hbs .handlebars .mustache", []delimiters{markup, {"{{!--", "--}}"}, {"{{!", "}}"}}, ""},
	{".pug .jade", []delimiters{slashes}, `"'`},
	{
		".html .htm .xml .svg .tmpl .tpl .gohtml .jinja .jinja2 .j2 .jsp .jspf .erb .ejs .njk .swig .md",
		[]delimiters{markup, {"{#", "#}"}, {"{{/*", "*/}}"}, {"{{!", "}}"}, {"<%--", "--%>"}, {"<%#", "%>"}, {"{% comment", "endcomment %}"}}, "",
	},
}

// anySyntax errs towards blanking: a comment must never pass for code.
var anySyntax = commentSyntax{comments: []delimiters{hash, slashes, block, markup}, quotes: `"'`}

// withoutLikelyComments blanks the comments of a file that is not parsed, going by its name.
func withoutLikelyComments(name string, text *Text) *Text {
	syntax := anySyntax
	for _, candidate := range commentSyntaxes {
		if slices.Contains(strings.Fields(candidate.extensions), strings.ToLower(path.Ext(name))) {
			syntax = candidate
		}
	}
	stripped := text.Without(nil)
	for rest := stripped.Bytes; len(rest) > 0; {
		if n := syntax.commentLength(rest); n > 0 {
			blank(rest[:n])
			rest = rest[n:]
		} else if len(rest) > 2 && bytes.HasPrefix(rest[1:], []byte("{#")) && bytes.ContainsAny(rest[:1], "$*{") {
			rest = rest[2:] // an expression of Thymeleaf's or a block of Handlebars', and no comment of Jinja's
		} else {
			rest = rest[max(1, syntax.stringLength(rest)):]
		}
	}
	return stripped
}

// commentLength measures the comment that text starts with, if any.
func (s commentSyntax) commentLength(text []byte) int {
	for _, d := range s.comments {
		if inside, ok := bytes.CutPrefix(text, []byte(d.open)); ok {
			_, after, _ := bytes.Cut(inside, []byte(d.close))
			return len(text) - len(after)
		}
	}
	return 0
}

// stringLength measures the string that text starts with, if it ends on its line.
func (s commentSyntax) stringLength(text []byte) int {
	if strings.IndexByte(s.quotes, text[0]) < 0 {
		return 0
	}
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}
