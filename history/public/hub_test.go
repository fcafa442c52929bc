package public

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/schemas"
)

// hub is a loopback server that stands for GitHub, or for a linked site, and notes what it is asked.
type hub struct {
	*httptest.Server
	*http.ServeMux
	mu    sync.Mutex
	asked []string
}

func startHub(t *testing.T, start func(http.Handler) *httptest.Server) *hub {
	h := &hub{ServeMux: http.NewServeMux()}
	h.Server = start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.asked = append(h.asked, strings.TrimSpace(r.RequestURI+" "+r.Header.Get("Authorization")))
		h.mu.Unlock()
		h.ServeHTTP(w, r)
	}))
	t.Cleanup(h.Close)
	return h
}

func (h *hub) requests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.asked)
}

// answer serves a body, with headers given as name and value.
func (h *hub) answer(path string, status int, body string, headers ...string) {
	h.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		io.WriteString(w, body)
	})
}

func (h *hub) file(path, text string) {
	content := base64.StdEncoding.EncodeToString([]byte(text)) + "\n"
	h.answer(path, 200, fmt.Sprintf(`{"html_url":%q,"encoding":"base64","content":%q}`, "page:"+path, content))
}

// search is about acme/shop on this hub. It never sleeps.
func (h *hub) search(t *testing.T, config Config, query Query) *search {
	t.Helper()
	config.GitHubAPI, config.OSVAPI = h.URL, h.URL
	s, err := newSearch(config, query)
	if err != nil {
		t.Fatal(err)
	}
	s.record.Project = schemas.PublicProject{Host: "hub.example", Repository: "acme/shop"}
	s.sleep = func(context.Context, time.Duration) error { return nil }
	return s
}

// linkedSite starts the server that all of a search's links lead to, whatever host they name.
func linkedSite(t *testing.T, s *search) *hub {
	site := startHub(t, httptest.NewTLSServer)
	transport := site.Client().Transport.(*http.Transport)
	transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("tcp", site.Listener.Addr().String())
	}
	s.links.Transport = transport
	return site
}

func wantGap(t *testing.T, s *search, venue schemas.Venue, why string) {
	t.Helper()
	if !slices.ContainsFunc(s.record.Unchecked, func(gap schemas.UncheckedVenue) bool {
		return gap.Venue == venue && strings.Contains(gap.Why, why)
	}) {
		t.Errorf("%s is not unchecked for %q: %v", venue, why, s.record.Unchecked)
	}
}

func wantList[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
