package prove

import (
	"slices"
	"strconv"
	"testing"

	"assay/schemas"
)

func TestAnInputPastASpentBudget(t *testing.T) {
	var head []any
	for i := range 40 {
		head = append(head, "<p>", unknown("asset"+strconv.Itoa(i)))
	}
	for want, last := range map[schemas.Outcome]term{schemas.Open: x, schemas.Uncertain: op("to_int", x)} {
		p := newProver(Goal{Context: "html", Value: cat(append(head, "<p>", last)...)})
		p.proofLeft = 10
		flows := p.flows()
		worst := slices.MaxFunc(flows, func(a, b Flow) int { return gravity(a) - gravity(b) })
		if worst.Outcome != want {
			t.Errorf("got %s, want %s: %s", worst.Outcome, want, worst.Why)
		}
	}
}
