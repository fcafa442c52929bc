package tools

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// resaving is a way in which a report changes between its scanner and assay.
type resaving struct {
	name string
	// formats are the extensions that it applies to; none means all.
	formats string
	apply   func(string) string
	// refusal is the cause that assay must name, if it cannot give the same verdicts.
	refusal string
}

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func recasing(pattern string, change func(string) string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, change) }
}

func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string {
		encoded, _ := e.NewEncoder().String("Relevé\r\n" + strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
}

const reportedPath = `(?:/tmp/ci/bookshop/)?\b(\w+\.go)\b`

var resavings = []resaving{
	{name: "BOM", apply: replacing(`\A`, "\uFEFF")},
	{name: "CRLF", apply: replacing(`\n`, "\r\n")},
	{name: "CR", apply: replacing(`\n`, "\r")},
	{name: "UTF-16 from PowerShell", apply: encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
	{name: "UTF-16, big-endian", apply: encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
	{name: "Windows-1252", apply: encodedAs(charmap.Windows1252)},
	{name: "empty lines", apply: replacing(`(?m)^`, "\n")},
	{name: "trailing spaces", formats: "json sarif", apply: replacing(`\n`, "  \n")},
	{name: "a Markdown fence", apply: replacing(`(?s)\A.*\z`, "```\n${0}\n```\n")},
	{name: "paths in capitals", apply: recasing(`\w+\.go\b`, strings.ToUpper)},
	{name: "log lines", formats: "json sarif", apply: replacing(`(?s)\A.*\z`, "[gosec] 12:00:01 Checking {main}\n[1/2] done\n${0}\n2 issues\nexit status 1\n")},
	{name: "one line", formats: "json sarif", apply: replacing(`\n\s*`, "")},
	{name: "numbers as strings", formats: "json sarif", apply: replacing(`(": )(\d+)`, `$1"$2"`)},
	{name: "strings as numbers", formats: "json sarif", apply: replacing(`(": )"(\d+)"`, `$1$2`)},
	{name: "values in other case", formats: "json sarif", apply: recasing(`"(HIGH|MEDIUM|G\d+)"`, strings.ToLower)},
	{name: "drive letters", formats: "json sarif", apply: replacing(reportedPath, `C:\\ci\\shop\\$1`)},
	{name: "file URIs", formats: "sarif", apply: replacing(reportedPath, `file:///C:/my%20ci/$1`)},
	{name: "drive letters", formats: "csv", apply: replacing(reportedPath, `C:\ci\shop\$1`)},
	{name: "backslashes", formats: "csv", apply: replacing(reportedPath, `.\$1`)},
	{name: "semicolons", formats: "csv", apply: replacing(`,`, ";")},
	{name: "tabs", formats: "csv", apply: replacing(`,`, "\t")},
	{name: "spaces after commas", formats: "csv", apply: replacing(`,`, ", ")},
	{name: "a title", formats: "csv", apply: replacing(`\A`, "sep=,\nFindings, \"Q3,,,,\n,,,,,\n")},
	{name: "empty rows and columns", formats: "csv", apply: replacing(`\n`, ",,\n,,,,,,,\n")},
	{name: "other headers", formats: "csv", apply: replacing(`\A.*`, "ID,File,LINE,Cwe,Claimed Severity,Title")},
	{name: "values in other case", formats: "csv", apply: recasing(`high|medium`, strings.ToUpper)},
	{name: "cwe-089", formats: "csv", apply: replacing(`CWE-`, "cwe-0")},
	{name: "decimals", formats: "csv", apply: replacing(`,(\d+),`, ",$1.0,")},

	{name: "UTF-16 without its mark", apply: encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), refusal: "save it as UTF-8"},
	{name: "cut short", formats: "json sarif", apply: func(text string) string { return text[:len(text)/2] }, refusal: "malformed JSON"},
	{name: "appended to itself", formats: "json sarif", apply: func(text string) string { return text + text }, refusal: "several reports"},
	{name: "no header", formats: "csv", apply: replacing(`\A.*`, ""), refusal: "header has the columns file and line"},
	{name: "a quote left open", formats: "csv", apply: replacing(`query"`, "query"), refusal: "line 2: malformed CSV"},
}

func verdictsOf(t *testing.T, box *Toolbox, report File) (string, error) {
	outcome, err := box.Triage(t.Context(), []File{report})
	if err != nil {
		return "", err
	}
	var verdicts strings.Builder
	for _, r := range outcome.Findings {
		fmt.Fprintln(&verdicts, r.ID, r.File, r.Line, r.Class, r.Verdict, r.Status, r.Severity, r.Finding.ClaimedSeverity)
	}
	return verdicts.String(), nil
}

func TestAResavedReportGivesTheSameVerdictsOrNamesTheCause(t *testing.T) {
	box := bookshop(t)
	for format, name := range map[string]string{"sarif": "bookshop-gosec.sarif", "json": "bookshop-gosec.json", "csv": "bookshop.csv"} {
		clean := exampleReport(t, name)
		want, err := verdictsOf(t, box, clean)
		if err != nil || !strings.Contains(want, "TRUE_POSITIVE") || !strings.Contains(want, "FALSE_POSITIVE") {
			t.Fatalf("%s: got %s, %v; want both verdicts", name, want, err)
		}
		for _, way := range resavings {
			if way.formats != "" && !strings.Contains(way.formats, format) {
				continue
			}
			t.Run(format+"/"+way.name, func(t *testing.T) {
				resaved := []byte(way.apply(string(clean.Content)))
				if bytes.Equal(resaved, clean.Content) {
					t.Fatal("the report did not change")
				}
				got, err := verdictsOf(t, box, File{name, resaved})
				if way.refusal == "" && got != want || way.refusal != "" && !strings.Contains(fmt.Sprint(err), way.refusal) {
					t.Errorf("got %v\n%swant %s\n%s", err, got, way.refusal, want)
				}
			})
		}
	}
}

func TestResavedSourceKeepsItsLines(t *testing.T) {
	const app = "# caf\xe9\r\nimport os\r\nfrom flask import Flask, request\r\napp = Flask(__name__)\r\n@app.route('/')\r\ndef run():\r\n" +
		"    os.system('echo \xe9')\r\n    os.system('echo \xe9' + request.args['x'])\r\n"
	box := newToolbox(t, writeProject(t, map[string]string{"web/app.py": app}))
	got, err := verdictsOf(t, box, File{"r", []byte(`[{"file": "web\\app.py", "line": 7, "cwe": 78}, {"file": "D:\\ci\\web\\app.py", "line": 8, "cwe": 78}]`)})
	if !regexp.MustCompile(`7 \w+ FALSE_POSITIVE.*\n.* 8 \w+ TRUE_POSITIVE`).MatchString(got) {
		t.Errorf("got %s, %v", got, err)
	}
}

// CodeQL reports NoSQL injection under this rule too, with SQL's CWE first.
func TestARuleOfSeveralClassesIsJudgedByItsSink(t *testing.T) {
	box := newToolbox(t, writeProject(t, map[string]string{"app.js": `const app = require('express')();
const User = require('mongoose').model('User', {});
app.use(require('express').json());
app.post('/login', async (req, res) => {
  await User.findOne({name: req.body.name});
  await User.findOne({name: String(req.body.name)});
});`}))
	got, err := verdictsOf(t, box, File{"r", []byte("file,line,rule,cwe\napp.js,5,js/sql-injection,89\napp.js,6,js/sql-injection,89")})
	if !regexp.MustCompile(`5 nosql_injection TRUE_POSITIVE.*\n.* 6 \w* FALSE_POSITIVE`).MatchString(got) {
		t.Errorf("got %s, %v", got, err)
	}
}
