package mask

import (
	"testing"

	"assay/schemas"
)

func TestARemovedSecretIsMaskedInItsDiff(t *testing.T) {
	const diff = "-password = \"hunter2\"\n+password = load()\n login(\"opensesame\")\n"
	candidates := []schemas.FixCandidate{{Hunks: []schemas.Hunk{{Diff: diff}}}}
	for class, want := range map[schemas.Class]string{
		schemas.XSS:             "-password = \"****\"\n+password = load()\n login(\"opensesame\")\n",
		schemas.HardcodedSecret: "-password = \"****\"\n+password = load()\n login(\"****\")\n",
	} {
		inHistory := History(schemas.History{Candidates: candidates}, class).Candidates[0].Hunks[0].Diff
		inResult := Result(schemas.Result{Class: class, FixCandidates: candidates}).FixCandidates[0].Hunks[0].Diff
		if inHistory != want || inResult != want || candidates[0].Hunks[0].Diff != diff {
			t.Errorf("%s: got %q and %q, want %q and the original unchanged", class, inHistory, inResult, want)
		}
	}
}
