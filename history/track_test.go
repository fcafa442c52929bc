package history

import (
	"strings"
	"testing"
)

func TestTrack(t *testing.T) {
	const sink = "rows := db.Query(prefix + name)\n"
	head, tail := numbered("head", 8), numbered("tail", 8)
	tests := []struct {
		name  string
		files []string
		want  Position
		fate  Fate
	}{
		{"shifted", []string{"a.go", "x\ny\n" + head + sink + tail}, Position{"a.go", 11}, Kept},
		{"indented", []string{"a.go", head + "if ok {\n\t" + sink + "}\n" + tail}, Position{"a.go", 10}, Kept},
		{"other line endings", []string{"a.go", strings.ReplaceAll(head+sink+tail, "\n", "\r\n")}, Position{"a.go", 9}, Kept},
		{"edited", []string{"a.go", head + "check(name)\nrows := db.Query(text, name)\n" + tail}, Position{"a.go", 10}, Edited},
		{"renamed", []string{"a.go", "", "lib/c.go", "x\n" + head + sink + tail}, Position{"lib/c.go", 10}, Moved},
		{"renamed and edited", []string{"a.go", "", "c.go", head + "rows := db.Query(text, name)\n" + tail}, Position{"c.go", 9}, Edited},
		{"moved down", []string{"a.go", head + tail + sink}, Position{"a.go", 17}, Moved},
		{"moved to a helper", []string{"a.go", head + "rows := find(name)\n" + tail, "c.go", "func find() {\n" + sink}, Position{"c.go", 2}, Moved},
		{"edited, and copied", []string{"a.go", head + "rows := db.Query(prefix + quote(name))\n" + tail, "c.go", sink}, Position{"a.go", 9}, Edited},
		{"moved and reworded", []string{"a.go", head + tail, "c.go", "return db.Query(prefix + name)\n"}, Position{"c.go", 1}, Moved},
		{"deleted, though its twin remains", []string{"a.go", head + tail, "twin.go", "x\n" + sink}, Position{"a.go", 9}, Deleted},
		{"deleted, and quoted in the docs", []string{"a.go", head + tail, "NEWS.md", sink}, Position{"a.go", 9}, Deleted},
		{"deleted, but for an ignored copy", []string{"a.go", head + tail, "build/a.go", sink}, Position{"a.go", 9}, Deleted},
		{"file deleted", []string{"a.go", ""}, Position{}, Deleted},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := newProject(t)
			start := p.commit("start", "a.go", head+sink+tail, "twin.go", sink, ".gitignore", "build/\n")
			end := p.commit("change", test.files...)
			for _, to := range []string{end, WorkTree} {
				if got, fate, err := p.open().Track(start, to, Position{"a.go", 9}); got != test.want || fate != test.fate || err != nil {
					t.Errorf("to %q: got %v %v, %v; want %v %v", to, got, fate, err, test.want, test.fate)
				}
				if test.fate == Deleted {
					continue
				}
				if got, _, err := p.open().Track(to, start, test.want); got != (Position{"a.go", 9}) {
					t.Errorf("back from %q: got %v, %v", to, got, err)
				}
			}
		})
	}
}

func TestTrackNoSuchLine(t *testing.T) {
	p := newProject(t)
	start := p.commit("start", "a.go", "a\n")
	for _, at := range []Position{{"a.go", 0}, {"a.go", 2}, {"b.go", 1}, {"../a.go", 1}} {
		if _, _, err := p.open().Track(start, WorkTree, at); err == nil {
			t.Errorf("%v was found", at)
		}
	}
}
