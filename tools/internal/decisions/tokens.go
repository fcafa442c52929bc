package decisions

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// tokenPattern matches a string, a regular expression, a word or any other
// character. It stands in for the parsers, whose tokens may change with a release.
var tokenPattern = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|` + "`[^`]*`" +
	`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|/(?:[^/\\\n]|\\.)+/|[\pL\pN_$]+|\S`)

var word = regexp.MustCompile(`^[\pL_$]`)

// indented are the extensions of the files in which indentation has a meaning.
var indented = []string{".py", ".pyw", ".yaml", ".yml", ".pug", ".jade"}

type token struct {
	text         string
	line, column int
}

// tokenise splits lines that have no comments. The first of them has the given number.
func tokenise(lines []string, number int) []token {
	var tokens []token
	text, done, lineStart := strings.Join(lines, "\n"), 0, 0
	for _, match := range tokenPattern.FindAllStringIndex(text, -1) {
		passed := text[done:match[0]]
		if breaks := strings.Count(passed, "\n"); breaks > 0 {
			number, lineStart = number+breaks, done+strings.LastIndexByte(passed, '\n')+1
		}
		tokens, done = append(tokens, token{text[match[0]:match[1]], number, match[0] - lineStart}), match[0]
	}
	return tokens
}

// digest identifies a function, or code that is in none, by its tokens and,
// where that matters, by how deep each line is nested.
func digest(file, function string, tokens []token) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\x00", function)
	nests := slices.Contains(indented, strings.ToLower(path.Ext(file)))
	var columns []int // of the blocks that are open
	brackets, line := 0, 0
	for _, t := range tokens {
		if nests && brackets == 0 && t.line > line {
			depth, _ := slices.BinarySearch(columns, t.column)
			columns = append(columns[:depth], t.column)
			fmt.Fprintf(sum, "\n%d\x00", depth)
		}
		switch line = t.line; t.text {
		case "(", "[", "{":
			brackets++
		case ")", "]", "}":
			brackets = max(brackets-1, 0)
		}
		fmt.Fprintf(sum, "%s\x00", t.text)
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}
