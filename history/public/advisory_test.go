package public

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"

	"assay/schemas"
)

// advisorySearch has one loopback server stand for both services. With no handler, any request fails the test.
func advisorySearch(t *testing.T, query Query, handler http.HandlerFunc) *search {
	t.Helper()
	if handler == nil {
		handler = func(_ http.ResponseWriter, r *http.Request) { t.Errorf("unexpected request for %s", r.URL) }
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	s, err := newSearch(Config{GitHubAPI: server.URL, OSVAPI: server.URL}, query)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func advisoriesOf(t *testing.T, query Query, handler http.HandlerFunc) *search {
	t.Helper()
	s := advisorySearch(t, query, handler)
	if err := s.findProject(); err != nil {
		t.Fatal(err)
	}
	s.readAdvisories(t.Context())
	return s
}

func TestAdvisories(t *testing.T) {
	const shop = `"package": {"ecosystem": "npm", "name": "shop"}`
	osvPages := map[string]string{
		"": `{"next_page_token": "b", "vulns": [
			{"id": "OSV-1", "summary": "Slow pattern", "published": "2025-01-01T00:00:00Z", "withdrawn": "2025-02-01T00:00:00Z", "affected": [
				{` + shop + `, "ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "1.0.0"}]}]},
				{"package": {"ecosystem": "npm", "name": "other"}, "versions": ["1.2.0"]}]},
			{"id": "OSV-2", "aliases": ["CVE-2020-1"], "references": [
				{"type": "WEB", "url": "https://github.com/acme/shop/commit/aaaaaaa"}, {"type": "INTRODUCED", "url": "https://github.com/acme/shop/commit/ccccccc"}],
				"affected": [{` + shop + `, "ranges": [{"type": "GIT", "events": [{"introduced": "ccccccc"}, {"fixed": "bbbbbbb"}]}]}]}]}`,
		"b": `{"next_page_token": "c"}`,
		"c": `{"vulns": [{"id": "GHSA-both", "database_specific": {"cwe_ids": ["CWE-89"]}}]}`,
	}
	s := advisoriesOf(t, Query{
		Root: projectFolder(t, map[string]string{
			"package.json": `{"name": "shop", "version": "1.2.0"}`,
			".git/config":  "[remote \"origin\"]\nurl = https://me:hunter2@github.com/acme/shop\n",
		}),
		File: "src/orders.js", Function: "Orders.lookUp", CWEs: []string{"CWE-89"},
	}, func(w http.ResponseWriter, r *http.Request) {
		switch r.Method + " " + r.URL.Path + " " + r.URL.Query().Get("state") {
		case "POST /v1/query ":
			var query struct {
				Token string `json:"page_token"`
			}
			if err := json.NewDecoder(r.Body).Decode(&query); err != nil {
				t.Error(err)
			}
			io.WriteString(w, osvPages[query.Token])
		case "GET /repos/acme/shop/security-advisories published":
			io.WriteString(w, `[
				{"ghsa_id": "GHSA-own", "cve_id": null, "html_url": "https://git.test/own", "summary": "Fault in orders.js", "description": null, "vulnerabilities": [{"package": null}]},
				{"ghsa_id": "GHSA-both", "cve_id": "CVE-2020-1", "html_url": "https://git.test/both", "summary": "Injection", "description": "Quotes pass.", "vulnerabilities": [
					{`+shop+`, "vulnerable_version_range": "< 1.3.0", "patched_versions": "1.3.0", "vulnerable_functions": ["lookUp"]}]}]`)
		default:
			t.Errorf("unexpected request for %s", r.URL)
		}
	})
	want := []schemas.Advisory{
		{ID: "GHSA-both", Aliases: []string{"CVE-2020-1", "OSV-2"}, URL: "https://git.test/both", Summary: "Injection", Description: "Quotes pass.", CWEs: []string{"CWE-89"},
			Affected: "affected", FixedIn: []string{"1.3.0"}, FixCommits: []string{"aaaaaaa", "bbbbbbb"}, Matched: []string{"CWE-89", "lookUp"}},
		{ID: "GHSA-own", URL: "https://git.test/own", Summary: "Fault in orders.js", Affected: "unknown", Matched: []string{"orders.js"}},
		{ID: "OSV-1", URL: "https://osv.dev/vulnerability/OSV-1", Summary: "Slow pattern", Published: "2025-01-01T00:00:00Z", Withdrawn: true, Affected: "not_affected", FixedIn: []string{"1.0.0"}},
	}
	if got := fmt.Sprintf("%+v", s.record.Advisories); got != fmt.Sprintf("%+v", want) || len(s.record.Unchecked) > 0 {
		t.Errorf("got  %s\nwant %+v\nunchecked %v", got, want, s.record.Unchecked)
	}
	if page := s.pages["https://git.test/both"]; !strings.Contains(page, "Quotes pass.") {
		t.Errorf("the page to quote is %q", page)
	}
	for _, secret := range []string{"hunter2", "orders", "lookUp", "CWE", "1.2.0"} {
		if sent := fmt.Sprint(s.record.Sent, s.record.Sources); len(s.record.Sent) != 4 || strings.Contains(sent, secret) {
			t.Errorf("looking for %s in four requests: %s", secret, sent)
		}
	}
}

func TestOSVSaysWhatItMissed(t *testing.T) {
	for reply, missed := range map[string]bool{`{}`: false, `{"next_page_token": "again"}`: true, `<html>`: true} {
		s := advisoriesOf(t, Query{Project: "pkg:pypi/shop"}, func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, reply) })
		if slices.ContainsFunc(s.record.Unchecked, func(u schemas.UncheckedVenue) bool { return u.Venue == schemas.VenueOSV }) != missed {
			t.Errorf("%s: unchecked %v", reply, s.record.Unchecked)
		}
	}
}

func TestLongListKeepsTheLikeliest(t *testing.T) {
	s := advisoriesOf(t, Query{Project: "pkg:pypi/shop", Text: "archive traversal"}, func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, `{"vulns": [`)
		for i := range maxAdvisories {
			fmt.Fprintf(w, `{"id": "A-%d", "summary": "Crash"},`, i)
		}
		io.WriteString(w, `{"id": "Z", "summary": "Traversal out of an archive"}]}`)
	})
	if got := s.record.Advisories; len(got) != maxAdvisories || got[0].ID != "Z" || !strings.Contains(fmt.Sprint(s.record.Unchecked), "of 31 advisories") {
		t.Errorf("got %v, unchecked %v", got, s.record.Unchecked)
	}
}

func TestCommitsIn(t *testing.T) {
	for text, want := range map[string][]string{
		"[a](https://git.test/a/b/commit/ABC1234), https://git.test/a/b/pull/7/commits/def5678#diff": {"abc1234", "def5678"},
		"https://git.test/a/b/-/commit/abc1234.patch":                                                {"abc1234"},
		"https://git.test/b/+/abc1234":                                                               {"abc1234"},
		"https://git.test/b.git/commit/?h=main&id=abc1234":                                           {"abc1234"},
		"https://git.test/?p=b.git;a=commitdiff;h=abc1234":                                           {"abc1234"},
		"https://git.test/a/b/blob/abc1234/main.go":                                                  nil,
		"https://git.test/a/b/commits/abc1234-branch":                                                nil,
	} {
		if got := commitsIn(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", text, got)
		}
	}
}
