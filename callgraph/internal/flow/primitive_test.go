package flow

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"assay/callgraph/internal/models"
)

func TestPrimitivesAreThoseThatModelsMayUse(t *testing.T) {
	var implemented []string
	for _, table := range primitiveTables() {
		implemented = slices.AppendSeq(implemented, maps.Keys(table))
	}
	slices.Sort(implemented)
	if allowed := slices.Sorted(slices.Values(models.Primitives)); !slices.Equal(implemented, allowed) {
		t.Errorf("the interpreter has\n%v\nbut models.Primitives has\n%v", implemented, allowed)
	}
}

func TestManualListsEveryPrimitive(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range models.Primitives {
		if !regexp.MustCompile("`" + name + "[(`]").Match(manual) {
			t.Errorf("docs/models.md does not describe %s", name)
		}
	}
}
