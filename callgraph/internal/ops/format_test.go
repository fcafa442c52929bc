package ops

import (
	"fmt"
	"strings"
	"testing"
)

func TestFormat(t *testing.T) {
	for _, test := range [][3]string{
		{"go", "a%s%%%q", "a<0>%<1 quote_go>"},
		{"go", "%[2]d %v %5s %.3s", "<1> <2> <3 pad> <4 truncate>"},
		{"go", "%02x %.2f %c", "<0 format_number> <1 format_go> <2 mangle>"},
		{"go", "%*d", "refused"},
		{"percent", "%(a)s %d %r %.2f", "<a> <0 number_text> <1 repr> <2 format_number>"},
		{"percent", "100%", "refused"},
		{"brace", "{{{}}} {a.b[c]!r} {1:d}", "{<0>} <a.b.c repr> <1 number_text>"},
		{"brace", "{:{}}", "refused"},
		{"java", "%2$s%n%s", "<1>\n<0>"},
	} {
		pieces, ok := Format(test[0], test[1])
		got := pick(ok, "", "refused")
		for _, piece := range pieces {
			if piece.Op != "" && Lookup(piece.Op) == nil {
				t.Errorf("%q names the unknown operation %s", test[1], piece.Op)
			}
			name := strings.Join(append([]string{pick(piece.Arg < 0, piece.Name, fmt.Sprint(piece.Arg))}, piece.Path...), ".")
			got += pick(piece.Literal != "", piece.Literal, "<"+strings.TrimSpace(name+" "+piece.Op)+">")
		}
		if got != test[2] {
			t.Errorf("%s %q: got %q, want %q", test[0], test[1], got, test[2])
		}
	}
}
