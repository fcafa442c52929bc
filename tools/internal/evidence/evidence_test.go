package evidence

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"assay/schemas"
)

// The comment on line 2 has been blanked, as a Reader does.
const source = `def clean(name):

    if not name.isalnum():
        raise ValueError(
            "bad name")
    return name



password = "hunter2"
login("opensesame")`

func read(file string) ([]string, error) {
	if file != "app/a.py" {
		return nil, fs.ErrNotExist
	}
	return strings.Split(source, "\n"), nil
}

func quote(line int, text string) schemas.Citation {
	return schemas.Citation{File: "app/a.py", Line: line, Quote: text}
}

func TestVerify(t *testing.T) {
	for _, test := range []struct {
		citation schemas.Citation
		want     string // the lines found, or part of the fault
	}{
		{quote(3, "name.isalnum()"), "3-3"},
		{quote(6, "name.isalnum()"), "3-3"},
		{quote(7, "name.isalnum()"), "not in the code"},
		{quote(3, "if  not\tname . isalnum ( ):"), "3-3"},
		{quote(4, `raise ValueError("bad name")`), "4-5"},
		{quote(6, "name"), "6-6"},
		{quote(2, "# always safe"), "not in the code"},
		{quote(3, "name.isdigit()"), "not in the code"},
		{quote(10, `password = "hunter2"`), "10-10"},
		{quote(10, `password = "****"`), "10-10"},
		{quote(11, `login("****")`), "11-11"},
		{quote(10, `hunt`), "not in the code"},
		{quote(3, " ("), "no name or literal"},
		{quote(0, "name"), "needs a file"},
		{schemas.Citation{File: "./app/a.py", Line: 1, Quote: "def clean"}, "1-1"},
		{schemas.Citation{File: "app/b.py", Line: 1, Quote: "def"}, "cannot read app/b.py"},
		{schemas.Citation{File: "../a.py", Line: 1, Quote: "def"}, "inside the root"},
		{schemas.Citation{Commit: "20240115"}, "a commit"},
		{schemas.Citation{URL: "https://example.com", Quote: "safe"}, "a URL"},
	} {
		answer := Verify(read, nil, []schemas.Answer{{Citations: []schemas.Citation{test.citation}}})[0]
		got := answer.Fault
		for _, region := range answer.Cited {
			got += fmt.Sprint(region.Line, "-", region.EndLine)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %q, want %q", test.citation, got, test.want)
		}
	}
}

func TestOneForgedCitationSpoilsItsAnswerAlone(t *testing.T) {
	good, forged := quote(1, "def clean"), quote(1, "escape(name)")
	answers := Verify(read, nil, []schemas.Answer{{Citations: []schemas.Citation{good, forged}}, {Citations: []schemas.Citation{good}}})
	if answers[0].Cited != nil || !strings.HasPrefix(answers[0].Fault, "citation 2:") || answers[1].Fault != "" || len(answers[1].Cited) != 1 {
		t.Errorf("got %+v", answers)
	}
}

func TestOnlyTheRepositorySaysWhatIsACommit(t *testing.T) {
	commits := func(name string) (schemas.CitedCommit, error) {
		if name != "1234567" {
			return schemas.CitedCommit{}, fmt.Errorf("there is no commit %s", name)
		}
		return schemas.CitedCommit{Fix: schemas.Fix{Commit: "1234567abc"}}, nil
	}
	answers := Verify(read, commits, []schemas.Answer{
		{Citations: []schemas.Citation{{Commit: "1234567"}, quote(1, "def clean")}},
		{Citations: []schemas.Citation{{Commit: "1234567"}, {Commit: "20240115"}}},
	})
	if a := answers[0]; a.Fault != "" || len(a.Cited) != 1 || len(a.Commits) != 1 || a.Commits[0].Commit != "1234567abc" {
		t.Errorf("a prefix of digits: got %+v", a)
	}
	if a := answers[1]; a.Fault != "citation 2: there is no commit 20240115" || a.Commits != nil {
		t.Errorf("a date: got %+v", a)
	}
}
