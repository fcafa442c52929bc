package ops

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/operations.md")

const introduction = `# Operations

Each operation is a primitive of [library models](models.md). assay computes it on constants, and otherwise reasons about the texts that
can go in and come out, so a model built from operations is judged by what it does. An argument with ? is optional, and one with ... may be
repeated. Options such as patterns, separators and dialects tell something only if they are constants.

An operation marked † is never computed, so no witness can be run through it. The others are left symbolic where languages disagree, as on
the length of a text beyond ASCII. Paths are read as on POSIX systems.

This page is made from the tables in ` + "`callgraph/internal/ops`: run `go test ./callgraph/internal/ops -run Manual -update`.\n"

func TestManualIsCurrent(t *testing.T) {
	const path = "../../../docs/operations.md"
	var page strings.Builder
	page.WriteString(introduction)
	rows := 0
	for _, family := range families {
		fmt.Fprintf(&page, "\n## %s\n\n|Operation|Gives|\n|-|-|\n", family.title)
		for _, op := range family.ops {
			rows++
			fmt.Fprintf(&page, "|`%s`%s|%s|\n", op.form, pick(op.Evaluable(), "", " †"), op.doc)
		}
	}
	if rows != len(Names()) {
		t.Error("two operations share a name")
	}
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != page.String() {
		t.Errorf("%s is out of date (%v): run this test with -update", path, err)
	}
}
