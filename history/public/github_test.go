package public

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/schemas"
)

func TestPoliciesFromEveryVenue(t *testing.T) {
	h := startHub(t, httptest.NewServer)
	const own = "See our [bounty](https://example.com/rules).\nBuilt with https://example.com/tool\nOld policy: http://example.com/old"
	h.answer("/repos/acme/shop", 200, `{"full_name":"acme/shop","homepage":"example.com/shop"}`)
	h.answer("/repos/acme/shop/contents", 200, `[{"name":"SECURITY.md","path":"SECURITY.md","type":"file"},{"name":".github","path":".github","type":"dir"}]`)
	h.answer("/repos/acme/shop/contents/.github", 200, `[{"name":"security.rst","path":".github/security.rst","type":"file"}]`)
	h.file("/repos/acme/shop/contents/.github/security.rst", own)
	h.answer("/repos/acme/.github/contents", 200, `[{"name":"SECURITY.md","path":"SECURITY.md","type":"file"}]`)
	h.file("/repos/acme/.github/contents/SECURITY.md", "Write to us.")
	s := h.search(t, Config{Token: "secret"}, Query{})
	site := linkedSite(t, s)
	site.answer("/.well-known/security.txt", 200, "Policy: https://example.com/rules")
	site.answer("/rules", 200, "<html><style>p{}</style><h1>Scope</h1><p>Self-XSS &amp; DoS\n are <b>out</b>.</p>")

	s.readPolicies(t.Context())
	wantList(t, s.record.Policy,
		schemas.Policy{Venue: schemas.VenuePolicy, URL: "page:/repos/acme/shop/contents/.github/security.rst", Text: own},
		schemas.Policy{Venue: schemas.VenuePolicy, URL: "page:/repos/acme/.github/contents/SECURITY.md", Text: "Write to us."},
		schemas.Policy{Venue: schemas.VenueSecurityTxt, URL: "https://example.com/.well-known/security.txt", Text: "Policy: https://example.com/rules"},
		schemas.Policy{Venue: schemas.VenueBounty, URL: "https://example.com/rules", Text: "Scope\nSelf-XSS & DoS are out."})
	for _, policy := range s.record.Policy {
		wantList(t, []string{s.pages[policy.URL]}, policy.Text)
	}
	wantList(t, site.requests(), "/.well-known/security.txt", "/rules")
	wantGap(t, s, schemas.VenueBounty, "only https")
}

func TestUnreachableServiceLeavesNoSource(t *testing.T) {
	h := startHub(t, httptest.NewServer)
	h.HandleFunc("/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s := h.search(t, Config{}, Query{})
	s.readPolicies(t.Context())
	s.findDuplicates(t.Context())
	wantList(t, s.record.Sources)
	wantGap(t, s, schemas.VenuePolicy, "EOF")
	wantGap(t, s, schemas.VenueIssues, "EOF")
}

func TestDuplicatesAreRankedWithoutSendingTheFinding(t *testing.T) {
	h := startHub(t, httptest.NewServer)
	h.answer("/repos/acme/shop/issues", 200, `[
		{"html_url":"i/1","title":"Dark theme","body":null,"state":"open"},
		{"html_url":"i/2","title":"Invoice totals are wrong","state":"open"},
		{"html_url":"p/3","title":"Stop traversal in download_invoice","state":"closed","pull_request":{"url":"u"}}]`)
	h.answer("/search/issues", 200, `{"total_count":1,"incomplete_results":true,"items":[{"html_url":"i/0","title":"Odd behaviour"}]}`)
	found := func(terms ...string) (s *search, urls []string) {
		s = h.search(t, Config{}, Query{Text: "Path traversal in downloadInvoice", SearchTerms: terms})
		s.findDuplicates(t.Context())
		for _, duplicate := range s.record.Duplicates {
			urls = append(urls, fmt.Sprint(duplicate.URL, " ", duplicate.PullRequest))
		}
		return s, urls
	}
	_, urls := found()
	wantList(t, urls, "p/3 true", "i/2 false")
	wantList(t, h.requests(), "/repos/acme/shop/issues?state=all&per_page=100")

	s, urls := found(`zip" org:other`)
	wantList(t, urls, "p/3 true", "i/2 false", "i/0 false")
	wantList(t, h.requests()[1:2], "/search/issues?per_page=100&q=%22zip+org%3Aother%22+repo%3Aacme%2Fshop+is%3Aissue")
	wantGap(t, s, schemas.VenueIssues, "partial results")
}

func TestCensus(t *testing.T) {
	h := startHub(t, httptest.NewServer)
	h.HandleFunc("/search/code", func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.FormValue("q"), "refused") {
			w.WriteHeader(http.StatusUnprocessableEntity)
		}
		fmt.Fprintf(w, `{"total_count":2,"items":[
			{"path":"own.go","url":"%[1]s/own","repository":{"full_name":"Acme/Shop"}},
			{"path":"a.go","url":"%[1]s/a?ref=1","html_url":"blob/1/a.go","repository":{"full_name":"user/app"}}]}`, h.URL)
	})
	h.file("/a", "package a\r\n\r\n\tshop.Open(name)\r\n")
	census := func(token string, query Query) schemas.Census {
		s := h.search(t, Config{Token: token}, query)
		s.takeCensus(t.Context())
		return s.record.Consumers
	}
	terms := []string{"shop.Open"}
	wantList(t, []schemas.CensusState{
		census("", Query{SearchTerms: terms}).State, census("t", Query{}).State, census("t", Query{SearchTerms: terms, SkipCensus: true}).State,
	}, schemas.CensusUnperformed, schemas.CensusUnperformed, schemas.CensusNotApplicable)
	wantList(t, h.requests())

	done, refused := census("t", Query{SearchTerms: terms}), census("t", Query{SearchTerms: []string{"refused"}})
	wantList(t, []schemas.CensusState{done.State, refused.State}, schemas.CensusPerformed, schemas.CensusUnperformed)
	wantList(t, done.Hits, schemas.Consumer{Repository: "user/app", File: "a.go", Line: 3, URL: "blob/1/a.go#L3", Code: "shop.Open(name)"})
}
