package public

import (
	"context"
	"slices"
	"strings"

	"assay/schemas"
)

const (
	maxIssuePages   = 5
	maxDuplicates   = 10
	maxMatchedWords = 8
	maxExcerptBytes = 1500
)

// issue is an issue or a pull request: GitHub lists them together.
type issue struct {
	URL                string    `json:"html_url"`
	PullRequest        *struct{} `json:"pull_request"`
	Title, Body, State string
}

// findDuplicates ranks the newest issues here, so that the finding's text is
// not sent. Search terms, which are, reach the older ones.
func (s *search) findDuplicates(ctx context.Context) {
	api, ok := s.repositoryAPI(schemas.VenueIssues)
	if !ok {
		return
	}
	searched := s.searchIssues(ctx)
	newest := list[issue](ctx, s, schemas.VenueIssues, api+"/issues?state=all&per_page=100", maxIssuePages)

	var issues []issue
	var texts []string
	seen := map[string]bool{}
	for _, found := range slices.Concat(searched, newest) {
		if found.URL != "" && !seen[found.URL] {
			seen[found.URL] = true
			issues, texts = append(issues, found), append(texts, found.Title+"\n\n"+found.Body)
		}
	}
	matches := rank(s.query.Text+" "+strings.Join(s.query.SearchTerms, " "), texts)
	// Search also reads comments, so its hit may share no word with what is ranked here.
	for i, found := range issues {
		if slices.ContainsFunc(searched, func(hit issue) bool { return hit.URL == found.URL }) &&
			!slices.ContainsFunc(matches, func(m match) bool { return m.index == i }) {
			matches = append(matches, match{index: i})
		}
	}
	for _, m := range matches[:min(len(matches), maxDuplicates)] {
		found := issues[m.index]
		s.pages[found.URL] = texts[m.index]
		s.record.Duplicates = append(s.record.Duplicates, schemas.Duplicate{
			URL: found.URL, Title: found.Title, State: found.State, PullRequest: found.PullRequest != nil,
			Excerpt: clip(found.Body, maxExcerptBytes), Matched: m.words[:min(len(m.words), maxMatchedWords)],
		})
	}
}

// searchIssues asks for each kind apart, since GitHub refuses some tokens a search of both.
func (s *search) searchIssues(ctx context.Context) []issue {
	var issues []issue
	for _, term := range s.query.SearchTerms {
		for _, kind := range []string{"is:issue", "is:pull-request"} {
			found, err := searchFor[issue](ctx, s, schemas.VenueIssues, "issues", term, "repo:"+s.repositoryName()+" "+kind)
			if err != nil {
				s.unchecked(schemas.VenueIssues, "%v", err)
			}
			issues = append(issues, found...)
		}
	}
	return issues
}
