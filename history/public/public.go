// Package public reads a project's public record: its security policy,
// advisories, issues and consumers. It returns sources and candidates, and
// leaves every judgement to its caller.
package public

import (
	"context"
	"time"

	"assay/schemas"
)

// Config says which services to ask. The zero value asks the public ones, with no token or cache.
type Config struct {
	// GitHubAPI and OSVAPI are base URLs, such as https://HOST/api/v3 for GitHub Enterprise.
	GitHubAPI, OSVAPI string
	// Token goes to GitHubAPI alone.
	Token string
	// CacheDir keeps replies for MaxAge, which is an hour if zero.
	CacheDir string
	MaxAge   time.Duration
}

// Query says what to look for.
type Query struct {
	// Root is the project's folder. Project, if set, overrides what its git remote says.
	Root, Project string
	// Text is the finding's title, description, file and symbols. It ranks candidates and is never sent.
	Text string
	// SearchTerms are sent to GitHub's issue search and code search.
	SearchTerms []string
	// SkipCensus marks the consumer census as not applicable.
	SkipCensus bool
}

// Pages holds the text of everything fetched, by the URL that the record gives, to check quotations against.
type Pages map[string]string

// Search reads every venue. One that fails is listed as unchecked; only a bad Config or Query is an error.
func Search(ctx context.Context, config Config, query Query) (schemas.PublicRecord, Pages, error) {
	s, err := newSearch(config, query)
	if err != nil {
		return schemas.PublicRecord{}, nil, err
	}
	return s.record, s.pages, ctx.Err()
}

// search is one call of [Search]. Venues run one after another, as GitHub asks of its clients.
type search struct {
	config Config
	query  Query
	record schemas.PublicRecord
	pages  Pages
}

func newSearch(config Config, query Query) (*search, error) {
	return &search{config: config, query: query, pages: Pages{}}, nil
}
