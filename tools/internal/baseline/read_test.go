package baseline

import (
	"encoding/binary"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

// stored is a result as version 1 wrote it. It must open for ever, so never regenerate it.
func stored(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestReadOpensAResultHoweverItWasSaved(t *testing.T) {
	text := stored(t)
	want, err := Read("result.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if sites := sitesOf(want.results); len(sites) != 4 || sites[0].routes == "" || sites[0].statement == "" || standingOf(sites[0].gravest()) != confirmed {
		t.Fatalf("got %+v, want four sites, the first a true positive on a route", want.results)
	}
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	wide := func(order binary.ByteOrder) string {
		content, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+crlf)))
		return string(content)
	}
	for name, saved := range map[string]string{
		"BOM": "\ufeff" + text, "CRLF": crlf, "UTF-16LE": wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
		"an added field": strings.ReplaceAll(text, `"verdict":`, `"later": [1], "verdict":`),
	} {
		if got, err := Read("result.json", []byte(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: it reads differently; the error is %v", name, err)
		}
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	text := stored(t)
	edited := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, test := range []struct{ text, want string }{
		{" \n", "is empty"},
		{text[:len(text)/2], "is damaged: line "},
		{text + text, "is damaged: line "},
		{edited(`"dirty"`, "<<<<<<< HEAD\n\"dirty\""), "is damaged: line 4: invalid character '<'"},
		{edited(`"line": 11`, `"line": true`), "line cannot be a JSON bool"},
		{edited(`"verdict": "TRUE_POSITIVE"`, `"verdict": "REAL"`), `findings[0] has the verdict "REAL"`},
		{edited(`"severity": "critical"`, `"severity": "dire"`), `findings[0] has the severity "dire"`},
		{edited(`"total": 4`, `"total": 3`), "holds 4 results, and its summary counts 3"},
		{edited(`"total": 4`, `"next_cursor": "4.a", "total": 90`), "holds 4 of its 90 results, like a paged"},
		{edited(`"schema_version": 1`, `"schema_version": "1"`), "schema_version cannot be a JSON string"},
		{`{"schema_version": 2, "findings": {}}`, "has schema_version 2, and this assay reads up to 1"},
		{`{"version": "2.1.0", "runs": []}`, "is not a result of assay"},
		{`{"findings": [{"file": "a.go", "line": 1}]}`, "is not a result of assay"},
		{`{"schema_version": 1}`, "is not a result of assay"},
		{`[]`, "is not a result of assay"},
		{"13 findings\n", "is not a result of assay"},
		{"PK\x03\x04\x00\x00", "is not text"},
	} {
		_, err := Read("result.json", []byte(test.text))
		if err == nil || !strings.HasPrefix(err.Error(), "the baseline result.json ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
