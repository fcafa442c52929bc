package tools

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"assay/schemas"
)

const (
	shopPolicy   = "https://github.example/acme/shop/blob/main/SECURITY.md"
	shopIssue    = "https://github.example/acme/shop/issues/7"
	shopFinding  = `"finding": {"file": "store.py", "line": 6, "cwe": 89, "title": "SQL injection in items", "description": "undisclosed"}`
	shopQuestion = `{"project": "acme/shop", ` + shopFinding + `}`
)

// publicShop stands in for GitHub and OSV. Its pages hold no link that assay would follow.
type publicShop struct {
	*httptest.Server
	options Options

	mu    sync.Mutex
	heard []string
}

func newPublicShop(t *testing.T, root, fix string) *publicShop {
	policy := base64.StdEncoding.EncodeToString([]byte("# Security\n\nThe demo server is\nout of scope.\n"))
	replies := map[string]string{
		"/repos/acme/shop":                      `{"full_name": "acme/shop"}`,
		"/repos/acme/shop/contents":             `[{"name": "SECURITY.md", "path": "SECURITY.md", "type": "file"}]`,
		"/repos/acme/shop/contents/SECURITY.md": fmt.Sprintf(`{"html_url": %q, "encoding": "base64", "content": %q}`, shopPolicy, policy),
		"/repos/acme/shop/issues": fmt.Sprintf(`[{"html_url": %q, "state": "open", "title": "SQL injection in /items",
			"body": "A quote in the name breaks the query in store.py."}]`, shopIssue),
		"/repos/acme/shop/security-advisories": fmt.Sprintf(`[{"ghsa_id": "GHSA-2222-3333-4444", "state": "published", "summary": "SQL injection",
			"html_url": "https://github.example/acme/shop/security/advisories/GHSA-2222-3333-4444",
			"description": "Fixed by https://github.com/acme/shop/commit/%s"}]`, fix),
	}
	p := &publicShop{}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.heard = append(p.heard, r.URL.String()+string(body))
		if reply, ok := replies[r.URL.Path]; ok {
			io.WriteString(w, reply)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(p.Close)
	p.options = Options{
		Roots: []string{root}, Online: true, State: filepath.Join(t.TempDir(), "state"),
		Services: Services{GitHubAPI: p.URL, OSVAPI: p.URL},
	}
	return p
}

// box is new for each call, as with `assay call`.
func (p *publicShop) box(t *testing.T) *Toolbox {
	box, err := New(p.options)
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func (p *publicShop) requests() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.heard, "\n")
}

func (p *publicShop) answer(t *testing.T, question, option, url, quote string) applyGatesOutput {
	t.Helper()
	answer := schemas.Answer{Question: question, Option: option, Rationale: "the same", Citations: []schemas.Citation{{URL: url, Quote: quote}}}
	return call[applyGatesOutput](t, p.box(t), "apply_gates", fmt.Sprintf(`{%s, "answers": [%s]}`, shopFinding, asJSON(answer)))
}

func TestFromThePublicRecordToAStatus(t *testing.T) {
	const clause = "The demo server is out of scope."
	r, release := shop(t, noCheck)
	fix := r.commit("Check names", app(fullCheck))
	r.checkout(release)
	p := newPublicShop(t, r.dir, fix)
	if early := p.answer(t, "online:scope", "out_of_scope", shopPolicy, clause); early.Status != schemas.StatusOffline || early.RejectedAnswers == nil {
		t.Errorf("before the search: got %s", asJSON(early))
	}

	found := call[checkPublicRecordOutput](t, p.box(t), "check_public_record", shopQuestion)
	if found.Status != schemas.StatusTriaged || len(found.Questions) != 3 || len(found.Policy) != 1 || len(found.Duplicates) != 1 {
		t.Fatalf("got %s", asJSON(found))
	}
	want := schemas.AdvisedFix{Advisory: "GHSA-2222-3333-4444", Commit: fix, State: "lacking", OnPath: true, Closes: true}
	if !slices.Equal(found.FixCommits, []schemas.AdvisedFix{want}) {
		t.Errorf("got the fixes %+v, want %+v", found.FixCommits, want)
	}
	sent := p.requests()
	if strings.Contains(sent, "undisclosed") || strings.Contains(sent, "store.py") || strings.Contains(sent, "injection") {
		t.Errorf("the finding left the machine:\n%s", sent)
	}

	for _, test := range []struct {
		question, option, url, quote string
		status                       schemas.Status
		rejected                     string
	}{
		{"online:scope", "out_of_scope", shopPolicy, clause, "OUT_OF_SCOPE", ""},
		{"online:scope", "out_of_scope", shopPolicy, "SQL injection is out of scope.", "TRIAGED", "not on that page"},
		{"online:scope", "out_of_scope", shopPolicy, "scope", "TRIAGED", "at least 10"},
		{"online:scope", "out_of_scope", shopPolicy + "?", clause, "TRIAGED", "a URL counts only"},
		{"online:scope", "out_of_scope", shopIssue, "breaks the query", "TRIAGED", "a security policy"},
		{"online:duplicate", "duplicate", shopIssue, "breaks the query", "DUPLICATE", ""},
		{"online:duplicate", "duplicate", "", "breaks the query", "TRIAGED", "needs a url"},
	} {
		got := p.answer(t, test.question, test.option, test.url, test.quote)
		if got.Verdict != schemas.TruePositive || got.Status != test.status || got.Online.Status != test.status ||
			(test.rejected == "") != (got.RejectedAnswers == nil) || !strings.Contains(asJSON(got.RejectedAnswers), test.rejected) {
			t.Errorf("%+v: got %s, %s, %+v", test, got.Verdict, got.Status, got.RejectedAnswers)
		}
	}
	if p.requests() != sent {
		t.Error("apply_gates used the network")
	}

	p.options.Online = false
	if plain := call[applyGatesOutput](t, p.box(t), "apply_gates", "{"+shopFinding+"}"); plain.Status != schemas.StatusTruePositive || plain.Online != nil {
		t.Errorf("what was kept changed a static call: %s", plain.Status)
	}
	other, _ := shop(t, noCheck)
	p.options.Roots = []string{other.dir}
	if got := p.answer(t, "online:scope", "out_of_scope", shopPolicy, clause); got.Status != schemas.StatusOffline {
		t.Errorf("another project's pages counted: %s", got.Status)
	}
}

func TestAnAdvisoryDoesNotMakeACommitAFix(t *testing.T) {
	r, _ := shop(t, noCheck)
	partial := r.commit("Fix the injection", app(partialCheck))
	for commit, state := range map[string]string{partial: "included", strings.Repeat("ab", 20): "unknown"} {
		got := call[checkPublicRecordOutput](t, newPublicShop(t, r.dir, commit).box(t), "check_public_record", shopQuestion)
		if got.Verdict != schemas.TruePositive || len(got.FixCommits) != 1 || got.FixCommits[0].State != state || got.FixCommits[0].Closes {
			t.Errorf("got %s, %+v; want a commit that is %s and closes nothing", got.Verdict, got.FixCommits, state)
		}
	}
}

func TestNothingIsSentOrKeptUnlessTheStageRuns(t *testing.T) {
	for _, test := range []struct {
		check  string
		online bool
		status schemas.Status
		next   string
	}{
		{noCheck, false, schemas.StatusOffline, "--online"},
		{fullCheck, true, schemas.StatusNotExploitable, "takes only"},
	} {
		r, release := shop(t, test.check)
		p := newPublicShop(t, r.dir, release)
		p.options.Online = test.online
		got := call[checkPublicRecordOutput](t, p.box(t), "check_public_record", shopQuestion)
		if _, err := os.Stat(p.options.State); err == nil || p.requests() != "" || got.Status != test.status || !strings.Contains(got.Next, test.next) {
			t.Errorf("got %s after the requests %q; the state folder: %v", asJSON(got), p.requests(), err)
		}
	}
}

func TestNoSourceIsOffline(t *testing.T) {
	r, release := shop(t, noCheck)
	p := newPublicShop(t, r.dir, release)
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer refusing.Close()
	p.options.Services = Services{GitHubAPI: refusing.URL, OSVAPI: refusing.URL}
	found := call[checkPublicRecordOutput](t, p.box(t), "check_public_record", shopQuestion)
	decided := call[applyGatesOutput](t, p.box(t), "apply_gates", "{"+shopFinding+"}")
	if found.Status != schemas.StatusOffline || decided.Status != schemas.StatusOffline || decided.Verdict != schemas.TruePositive || len(decided.Online.Unchecked) == 0 {
		t.Errorf("got %s, then %s", asJSON(found), asJSON(decided))
	}
}

func TestTheStateFolderIsNeverInARoot(t *testing.T) {
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Skip(err)
	}
	for _, state := range []string{root, filepath.Join(root, "a", "b"), filepath.Join(link, "a")} {
		if _, err := New(Options{Roots: []string{root}, State: state}); err == nil || !strings.Contains(err.Error(), "inside the root") {
			t.Errorf("%s: got %v", state, err)
		}
	}
}

func TestALongRecordFitsTheReply(t *testing.T) {
	var out checkPublicRecordOutput
	out.Policy = slices.Repeat([]schemas.Policy{{Text: strings.Repeat("é", maxReply)}}, 4)
	out.Advisories = slices.Repeat([]schemas.Advisory{{Summary: strings.Repeat("a", 2000)}}, 30)
	out.Sent = make([]schemas.SentRequest, 40)
	if got := abridge(out, maxReply-1, (*abridger).publicRecord); size(got) >= maxReply || !got.Policy[0].Truncated || len(got.Sent) != 40 {
		t.Errorf("got %d characters and %d requests", size(got), len(got.Sent))
	}
}
