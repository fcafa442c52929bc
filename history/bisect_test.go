package history

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

// bisect looks for the commit since which the file "state" starts with Y; ? is unknown.
func bisect(p *project, from string, paths ...string) (found Boundary, tested int) {
	r := p.open()
	found = must(r.Bisect(p.t.Context(), from, must(r.Resolve("HEAD")), paths, func(commit string) (Answer, error) {
		tested++
		content, err := fs.ReadFile(must(r.FS(commit)), "state")
		return map[byte]Answer{'Y': Yes, 'N': No}[content[0]], err
	}))
	return found, tested
}

func TestBisectLine(t *testing.T) {
	for _, test := range []struct{ states, commit, suspects string }{
		{"NY", "1", ""},
		{"NNNYYYY", "3", ""},
		{"NYYYYYNY", "7", ""},
		{"NYNYYYYYY", "3", ""},
		{"NN?NY?Y", "4", ""},
		{"NN??YY", "", "2 3 4"},
	} {
		t.Run(test.states, func(t *testing.T) {
			p := newProject(t)
			var commits []string
			for i, state := range test.states {
				commits = append(commits, p.commit(fmt.Sprint(i), "state", fmt.Sprint(string(state), i)))
			}
			p.commit("docs", "README", "read me")
			for _, from := range []string{commits[0], ""} {
				if got, _ := bisect(p, from, "state"); got.Commit.Subject != test.commit || subjects(got.Suspects) != test.suspects {
					t.Errorf("from %q: got %q, suspects %q", from, got.Commit.Subject, subjects(got.Suspects))
				}
			}
		})
	}
}

func TestBisectInsideMerge(t *testing.T) {
	p := newProject(t)
	start := p.commit("start", "state", "N", "other", "1")
	p.git("checkout", "-b", "side")
	p.commit("prepare", "state", "N2")
	p.commit("fix", "state", "Y")
	p.commit("polish", "state", "Y2")
	p.git("checkout", "main")
	later := p.commit("other", "other", "2")
	p.merge("side")
	// The last list does not hold the file that changed the answer.
	for _, paths := range []string{"state", "state other", "", "other"} {
		for _, from := range []string{start, later} {
			if got, _ := bisect(p, from, strings.Fields(paths)...); got.Commit.Subject != "fix" {
				t.Errorf("paths %q: got %+v", paths, got)
			}
		}
	}
}

func TestBisectFindsRevertInLongLine(t *testing.T) {
	p := newProject(t)
	var script strings.Builder
	for i := range 1000 {
		state := fmt.Sprint("Y", i)
		if i < 100 || i == 701 {
			state = fmt.Sprint("N", min(i, 99))
		}
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter t <t> %d +0000\ndata <<.\n%d\n.\nM 644 inline state\ndata <<.\n%s\n.\n", i, i, state)
	}
	p.pipe(script.String(), "fast-import", "--quiet")
	if got, tested := bisect(p, p.git("rev-parse", "HEAD~999"), "state"); got.Commit.Subject != "702" || tested > 40 {
		t.Errorf("got %q after %d tests", got.Commit.Subject, tested)
	}
}
