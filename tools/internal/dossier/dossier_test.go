package dossier

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"assay/schemas"
)

func TestWhichPagesStay(t *testing.T) {
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	search := func(d Dossier, repository, url string, at time.Time) Dossier {
		record := schemas.PublicRecord{Project: schemas.PublicProject{Repository: repository}, Duplicates: []schemas.Duplicate{{URL: url}}}
		return d.With(record, map[string]string{url: "text", "unlisted": "text"}, at)
	}
	for _, test := range []struct {
		second string
		after  time.Duration
		want   []string
	}{
		{"a/b", maxAge, []string{"first", "second"}},
		{"a/b", maxAge + time.Minute, []string{"second"}},
		{"a/b", 2 * maxAge, nil},
		{"c/d", time.Hour, []string{"second"}},
	} {
		name := filepath.Join(t.TempDir(), "new", "dossier.json")
		if err := search(search(Dossier{}, "a/b", "first", start), test.second, "second", start.Add(time.Hour)).Write(name); err != nil {
			t.Fatal(err)
		}
		d, err := Read(name, start.Add(test.after))
		if _, got := d.URLs(); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}
