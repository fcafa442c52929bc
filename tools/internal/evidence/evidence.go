// Package evidence checks the citations of answers against the code and its history.
//
// It proves that the quoted code or commit exists, not that the reasoning holds. Whether
// it bears on the finding is for the gates to say.
package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/mask"
)

// slack is how many lines a citation may be off.
const slack = 3

// Reader returns the lines of a file in the project, with its comments blanked.
type Reader func(file string) ([]string, error)

// Commits finds the commit that a hash, a prefix of one or a tag names, and says
// how it stands to the finding. It is nil where no fix is in question.
type Commits func(name string) (schemas.CitedCommit, error)

// Verify checks every citation of every answer. One that fails spoils its answer.
func Verify(read Reader, commits Commits, answers []schemas.Answer) []gates.Answer {
	checked := make([]gates.Answer, len(answers))
	for i, answer := range answers {
		checked[i] = verify(read, commits, answer)
	}
	return checked
}

func verify(read Reader, commits Commits, answer schemas.Answer) gates.Answer {
	checked := gates.Answer{Answer: answer}
	for n, citation := range answer.Citations {
		var err error
		if citation.Commit != "" {
			var commit schemas.CitedCommit
			commit, err = resolve(commits, citation.Commit)
			checked.Commits = append(checked.Commits, commit)
		} else {
			var region schemas.Region
			region, err = locate(read, citation)
			checked.Cited = append(checked.Cited, region)
		}
		if err != nil {
			return gates.Answer{Answer: answer, Fault: fmt.Sprintf("citation %d: %v", n+1, err)}
		}
	}
	return checked
}

// resolve leaves it to the repository what a name is: "20240115" may be a date or a commit.
func resolve(commits Commits, name string) (schemas.CitedCommit, error) {
	if commits == nil {
		return schemas.CitedCommit{}, errors.New("a commit is evidence only of a fix, which takes a repository and the finding's `reported_rev`")
	}
	return commits(strings.TrimSpace(name))
}

// locate returns the lines that hold a citation's quote.
func locate(read Reader, c schemas.Citation) (schemas.Region, error) {
	file := path.Clean(c.File)
	switch {
	case c.URL != "":
		return schemas.Region{}, errors.New("a URL counts only if assay fetched it, and only for an `online:` question")
	case c.File == "" || c.Line < 1:
		return schemas.Region{}, errors.New("it needs a file, a line and a quote")
	case !fs.ValidPath(file):
		return schemas.Region{}, fmt.Errorf("%q is not a path inside the root", c.File)
	case !strings.ContainsFunc(c.Quote, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return schemas.Region{}, errors.New("the quote holds no name or literal")
	}
	lines, err := read(file)
	if err != nil {
		return schemas.Region{}, fmt.Errorf("cannot read %s: %w", file, err)
	}
	// A quote is compared only with masked code. Otherwise a guess at part of a
	// secret would verify exactly when it was right.
	masked := mask.Lines(lines)
	for _, attempt := range []struct {
		lines []string
		quote string
	}{
		{masked, c.Quote},
		{masked, strings.Join(mask.Lines(strings.Split(c.Quote, "\n")), "\n")},
		{mask.Literals(masked), c.Quote},
	} {
		if first, last, ok := find(attempt.lines, squeeze(attempt.quote), c.Line); ok {
			return schemas.Region{File: file, Line: first, EndLine: last}, nil
		}
	}
	return schemas.Region{}, fmt.Errorf("the quote is not in the code within %d lines of %s:%d (comments do not count)", slack, file, c.Line)
}

// find returns the lines of the occurrence of quote that lies nearest to line, if it is near enough.
func find(lines []string, quote string, line int) (first, last int, ok bool) {
	var text strings.Builder
	var lineAt []int // for each byte of text
	for i, code := range lines {
		text.WriteString(squeeze(code))
		for len(lineAt) < text.Len() {
			lineAt = append(lineAt, i+1)
		}
	}
	nearest := slack + 1
	for from := 0; ; from++ {
		offset := strings.Index(text.String()[from:], quote)
		if offset < 0 {
			return first, last, nearest <= slack
		}
		from += offset
		start, end := lineAt[from], lineAt[from+len(quote)-1]
		if distance := max(start-line, line-end, 0); distance < nearest {
			nearest, first, last = distance, start, end
		}
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
