package poc

import (
	"regexp"
	"strings"

	"assay/callgraph/internal/syntax"
)

var (
	figure      = regexp.MustCompile(`\$XX+(,X+)*|\$\$\$|XX,XXX`)
	marker      = regexp.MustCompile(`\b(TODO|FIXME|HACK|XXX)\b`)
	quietMarker = regexp.MustCompile(`(?i)\b(todo|fixme)[:!]`)

	quoted = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|` + "`[^`]*`")
	remark = regexp.MustCompile(`\s(#|//).*`)
	// codeWords are the words that code has side by side: keywords, and a type before the name that it declares.
	codeWords = regexp.MustCompile(`\b(await|return|const|let|var|final|new|go|defer|assert|if|with|as|in|not|is|yield)\s|\w+\s*=`)
	prose     = regexp.MustCompile(`[\w)]\s+\w|^\w+:\s|\.$`)
)

// checkText applies the rules about words. The tree says what each word is part of.
func (f *file) checkText(target target) {
	code := []byte(f.text) // loses its strings, members' names and comments
	each(f.tree.Root(), func(n syntax.Node) {
		switch {
		case isString(n) && !isString(n.Parent().Parent()):
			for i, line := range strings.Split(n.Text(), "\n") {
				f.checkProse(line, lineOf(n)+i)
			}
		case n.Is("field_identifier", "property_identifier"), n.FieldName() == "attribute", n.FieldName() == "field":
		default:
			return
		}
		start, end := n.Offsets()
		for i := start; i < end; i++ {
			if code[i] != '\n' {
				code[i] = '_'
			}
		}
	})
	lines := strings.Split(string(code), "\n")
	original := strings.Split(f.text, "\n")
	for _, span := range f.tree.Comments() {
		opening := original[span.Line-1][span.Col-1:]
		// The last is how Go sets code in a doc comment.
		documents := strings.HasPrefix(opening, "/**") || span.Col == 1 && strings.HasPrefix(opening, "//\t")
		for n := span.Line; n <= span.EndLine; n++ {
			start, end := 0, len(original[n-1])
			if n == span.Line {
				start = int(span.Col) - 1
			}
			if n == span.EndLine {
				end = int(span.EndCol) - 1
			}
			f.checkComment(original[n-1][start:end], int(n), documents, target)
			lines[n-1] = lines[n-1][:start] + strings.Repeat(" ", end-start) + lines[n-1][end:]
		}
	}
	for i, line := range lines {
		f.checkPlaceholders(line, i+1)
		if line = strings.TrimSpace(line); line == "..." || line == "…" {
			f.report(elision, i+1)
		}
	}
}

func (f *file) checkPlaceholders(text string, line int) {
	if figure.MatchString(text) {
		f.report(unfilledFigure, line)
	}
	if marker.MatchString(figure.ReplaceAllString(text, " ")) {
		f.report(unfinishedMarker, line)
	}
}

// checkProse checks a line of a string or a comment. In code, `todo:` is a key or a label.
func (f *file) checkProse(text string, line int) {
	f.checkPlaceholders(text, line)
	if quietMarker.MatchString(text) {
		f.report(unfinishedMarker, line)
	}
}

// checkComment checks one line of a comment. Documentation may quote code.
func (f *file) checkComment(text string, line int, documents bool, target target) {
	f.checkProse(text, line)
	text = strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(text, "*/"), "#/* \t"))
	switch {
	case documents:
	case strings.HasPrefix(text, "..."), strings.HasPrefix(text, "…"):
		f.report(elision, line)
	case target.attack.MatchString(text) && looksLikeCode(text):
		f.report(disabledAttack, line)
	}
}

// looksLikeCode tells a line of code from a sentence that mentions a call.
// Parsing would not, as the line may be any part of a statement.
func looksLikeCode(text string) bool {
	text = remark.ReplaceAllString(quoted.ReplaceAllString(text, `""`), "")
	return strings.Contains(text, "(") && !prose.MatchString(codeWords.ReplaceAllString(text, "="))
}
