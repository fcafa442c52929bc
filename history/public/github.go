package public

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"assay/schemas"
)

// repositoryAPI is the project's address in GitHub's API. If it has none, the venue is listed as unchecked.
func (s *search) repositoryAPI(venue schemas.Venue) (string, bool) {
	project := s.record.Project
	switch {
	case project.Repository == "":
		s.unchecked(venue, "the project's repository is unknown: pass project")
	case !serves(s.config.GitHubAPI, project.Host):
		s.unchecked(venue, "the project is on %s, which %s does not serve", project.Host, s.config.GitHubAPI)
	default:
		return s.config.GitHubAPI + "/repos/" + escapePath(project.Repository), true
	}
	return "", false
}

// serves keeps a private host's repository names from being sent to another
// host. An API on loopback is the user's own proxy, and may stand for any.
func serves(api, host string) bool {
	u, err := url.Parse(api)
	if err != nil {
		return false
	}
	name := strings.ToLower(u.Hostname())
	return isLoopback(name) || name == host || name == "api."+host
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// readFile returns the text behind an address of the contents API, and the page that shows it.
func (s *search) readFile(ctx context.Context, venue schemas.Venue, address string) (text, page string, err error) {
	if origin(address) != origin(s.config.GitHubAPI) {
		return "", "", fmt.Errorf("%s: it is not on the API's host", address)
	}
	var file struct {
		Page              string `json:"html_url"`
		Encoding, Content string
	}
	if err := s.getJSON(ctx, venue, address, &file); err != nil {
		return "", "", err
	}
	content, err := base64.StdEncoding.DecodeString(file.Content)
	if err != nil || file.Encoding != "base64" { // "none" for a file over 1 MB
		return "", "", fmt.Errorf("%s: the reply does not hold the file's content", address)
	}
	return strings.ToValidUTF8(string(content), "\uFFFD"), file.Page, nil
}

// searchFor asks a search endpoint for the best matches of a phrase. Quoted, a term cannot be read as a qualifier.
func searchFor[T any](ctx context.Context, s *search, venue schemas.Venue, endpoint, term, qualifiers string) ([]T, error) {
	phrase := oneLine(strings.NewReplacer(`"`, " ", `\`, " ").Replace(term))
	query := url.Values{"q": {strings.TrimSpace(`"` + phrase + `" ` + qualifiers)}, "per_page": {"100"}}
	var found struct {
		Total      int  `json:"total_count"`
		Incomplete bool `json:"incomplete_results"`
		Items      []T
	}
	if err := s.getJSON(ctx, venue, s.config.GitHubAPI+"/search/"+endpoint+"?"+query.Encode(), &found); err != nil {
		return nil, err
	}
	if found.Incomplete {
		s.unchecked(venue, "GitHub's search for %q timed out with partial results", term)
	}
	if found.Total > len(found.Items) {
		s.unchecked(venue, "only the best %d of %d results for %q were read", len(found.Items), found.Total, term)
	}
	return found.Items, nil
}
