package models

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestManualListsTheEvents(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "\n### Events\n")
	section, _, _ = strings.Cut(section, "\n#")
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\|`([^|]+)`\\|").FindAllStringSubmatch(section, -1) {
		listed = append(listed, strings.Split(row[1], "`, `")...)
	}
	slices.Sort(listed)
	if want := slices.Sorted(slices.Values(Events)); !slices.Equal(listed, want) {
		t.Errorf("the manual lists %q, want %q", listed, want)
	}
}
