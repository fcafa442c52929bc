package intake

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestScanners(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/scanners.txtar")
	if err != nil {
		t.Fatal(err)
	}
	project := listed{"web.py", "lib/web.py", "my app/db.py", "src/main/java/org/Dao.java", "ui.js"}
	for pair := range slices.Chunk(archive.Files, 2) {
		t.Run(pair[0].Name, func(t *testing.T) {
			report := mustParse(t, string(pair[0].Data))
			report.Relocate(project, project)
			var lines []string
			for _, claim := range report.Claims {
				lines = append(lines, string(marshal(Normalise(claim.Finding)))+claim.Unusable)
				lines = append(lines, claim.Notes...)
			}
			if got, want := strings.Join(lines, "\n")+"\n", string(pair[1].Data); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}
