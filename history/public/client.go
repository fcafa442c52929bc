package public

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"assay/schemas"
)

const (
	requestTimeout = 20 * time.Second
	maxReplyBytes  = 16 << 20
	maxRedirects   = 5
)

var errNotFound = errors.New("not found")

// request is one question to a service, or with link set, to a host that a stranger named.
type request struct {
	venue             schemas.Venue
	method, url, body string
	link              bool
}

// reply is an answer, in the form that the cache keeps.
type reply struct {
	Status      int       `json:"status"`
	ContentType string    `json:"content_type"`
	Next        string    `json:"next,omitempty"`
	Body        []byte    `json:"body"`
	FetchedAt   time.Time `json:"fetched_at"`

	header http.Header
}

// serviceClient follows a redirect only within one service, so a token cannot follow it elsewhere.
func serviceClient() *http.Client {
	return &http.Client{Timeout: requestTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects {
			return errors.New("too many redirects")
		}
		if origin(next.URL.String()) != origin(via[0].URL.String()) {
			return errors.New("it redirects to another host")
		}
		return nil
	}}
}

// origin is an address's scheme, host and port.
func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + strings.ToLower(u.Host)
}

func (s *search) getJSON(ctx context.Context, venue schemas.Venue, address string, out any) error {
	_, err := s.fetchJSON(ctx, request{venue: venue, method: http.MethodGet, url: address}, out)
	return err
}

func (s *search) postJSON(ctx context.Context, venue schemas.Venue, address string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	_, err = s.fetchJSON(ctx, request{venue: venue, method: http.MethodPost, url: address, body: string(body)}, out)
	return err
}

// fetchJSON decodes a reply into out, and returns the address of the next page, if there is one.
func (s *search) fetchJSON(ctx context.Context, req request, out any) (next string, err error) {
	got, err := s.fetch(ctx, req, func(got reply) error {
		if got.Status == http.StatusNoContent {
			return nil
		}
		if err := json.Unmarshal(got.Body, out); err != nil {
			return fmt.Errorf("the reply is not the documented JSON: %w", err)
		}
		return nil
	})
	return got.Next, err
}

// list reads up to maxPages of a paged array. What it cannot read it lists as unchecked.
func list[T any](ctx context.Context, s *search, venue schemas.Venue, address string, maxPages int) []T {
	var all []T
	for range maxPages {
		var page []T
		next, err := s.fetchJSON(ctx, request{venue: venue, method: http.MethodGet, url: address}, &page)
		if err != nil {
			s.unchecked(venue, "%v", err)
			return all
		}
		all = append(all, page...)
		if next == "" {
			return all
		}
		if origin(next) != origin(address) {
			s.unchecked(venue, "%s: its next page is on another host", address)
			return all
		}
		address = next
	}
	s.unchecked(venue, "only the first %d entries were read", len(all))
	return all
}

// fetch answers from the cache or the network. A reply becomes a source, and is
// cached, only if read accepts it: a proxy's login page is not a public record.
func (s *search) fetch(ctx context.Context, req request, read func(reply) error) (reply, error) {
	got, cached := s.cached(req)
	var err error
	if !cached {
		got, err = s.sendPatiently(ctx, req)
	}
	if err == nil && got.Status != http.StatusNotFound {
		err = read(got)
	}
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", req.url, err)
	}
	if !cached {
		s.keep(req, got)
	}
	if got.Status == http.StatusNotFound {
		return reply{}, fmt.Errorf("%s: %w", req.url, errNotFound)
	}
	source := schemas.PublicSource{Venue: req.venue, URL: req.url, FetchedAt: got.FetchedAt.UTC().Format(time.RFC3339), Cached: cached}
	if !slices.ContainsFunc(s.record.Sources, func(known schemas.PublicSource) bool { return known.URL == source.URL }) {
		s.record.Sources = append(s.record.Sources, source)
	}
	return got, nil
}

// isGitHub looks at the venue too, since OSV may sit behind the same gateway.
func (s *search) isGitHub(req request) bool {
	return !req.link && req.venue != schemas.VenueOSV && origin(req.url) == origin(s.config.GitHubAPI)
}

func (s *search) tokenFor(req request) string {
	if s.isGitHub(req) {
		return s.config.Token
	}
	return ""
}

// send makes one attempt.
func (s *search) send(ctx context.Context, req request) (reply, error) {
	out, err := http.NewRequestWithContext(ctx, req.method, req.url, strings.NewReader(req.body))
	if err != nil {
		return reply{}, err
	}
	client, limit := s.services, maxReplyBytes
	if req.link {
		client, limit = s.links, maxLinkBytes
	}
	out.Header.Set("User-Agent", "assay")
	if req.body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	if s.isGitHub(req) {
		out.Header.Set("Accept", "application/vnd.github+json")
		out.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	}
	token := s.tokenFor(req)
	if token != "" {
		out.Header.Set("Authorization", "Bearer "+token)
	}
	s.noteSent(out, req.body)
	noting := *client
	noting.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if err := client.CheckRedirect(next, via); err != nil {
			return err
		}
		s.noteSent(next, req.body)
		return nil
	}

	in, err := noting.Do(out)
	if err != nil {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err // the caller names the address
		}
		return reply{}, err
	}
	defer in.Body.Close()
	body, err := io.ReadAll(io.LimitReader(in.Body, int64(limit)+1))
	if err != nil {
		return reply{}, err
	}
	if len(body) > limit {
		return reply{}, fmt.Errorf("the reply is larger than %d MiB", limit>>20)
	}
	return reply{
		Status: in.StatusCode, ContentType: in.Header.Get("Content-Type"), Next: nextPage(in.Header),
		Body: body, FetchedAt: time.Now(), header: in.Header,
	}, nil
}

func (s *search) noteSent(out *http.Request, body string) {
	sent := schemas.SentRequest{Method: out.Method, URL: out.URL.String(), Token: out.Header.Get("Authorization") != ""}
	if out.Method == http.MethodPost {
		sent.Body = body
	}
	if !slices.Contains(s.record.Sent, sent) {
		s.record.Sent = append(s.record.Sent, sent)
	}
}

// nextPage reads a Link header. It splits at "<", since an address may hold a comma.
func nextPage(header http.Header) string {
	for link := range strings.SplitSeq(strings.Join(header.Values("Link"), ","), "<") {
		if address, parameters, _ := strings.Cut(link, ">"); strings.Contains(parameters, `rel="next"`) {
			return address
		}
	}
	return ""
}
