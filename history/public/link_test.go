package public

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/schemas"
)

// The rule is a function of text: nothing here connects.
func TestAddressRule(t *testing.T) {
	for hosts, public := range map[string]bool{
		"11.0.0.1 172.32.0.1 100.128.0.1 [2600::1] [::ffff:11.0.0.1]":                                       true,
		"127.0.0.1 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 198.18.0.1":       false,
		"224.0.0.1 255.255.255.255 240.0.0.1 name.example [::] [::1] [fe80::1%eth0] [fd00::1] [ff02::1]":    false,
		"[::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1] [fec0::1] [2002::1%eth0]": false,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if err := checkEndpoint(host + ":443"); (err == nil) != public {
				t.Errorf("%s: %v", host, err)
			}
		}
	}
}

func TestLinkToOurOwnLoopbackServerIsRefused(t *testing.T) {
	h := startHub(t, httptest.NewTLSServer)
	_, err := h.search(t, Config{}, Query{}).readLink(t.Context(), schemas.VenueBounty, h.URL)
	if err == nil || !strings.Contains(err.Error(), "not a public address") {
		t.Errorf("got %v", err)
	}
}

func TestLinksAreBounded(t *testing.T) {
	s := startHub(t, httptest.NewServer).search(t, Config{}, Query{})
	site := linkedSite(t, s)
	site.answer("/down", http.StatusFound, "", "Location", "http://example.com/")
	site.answer("/loop", http.StatusFound, "", "Location", "/loop")
	site.answer("/large", 200, strings.Repeat("a", maxLinkBytes+1))
	site.answer("/app", 200, "<html><title>App</title><script>run()</script>")
	site.answer("/pdf", 200, "%PDF-1.7")
	for link, why := range map[string]string{
		"http://example.com/": "only https", "https://me@example.com/": "credentials",
		"https://example.com/down": "only https", "https://example.com/loop": "too many redirects",
		"https://example.com/large": "larger than", "https://example.com/app": "no text", "https://example.com/pdf": "application/pdf",
	} {
		if _, err := s.readLink(t.Context(), schemas.VenueBounty, link); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got %v, want %s", link, err, why)
		}
	}
}
