package public

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"assay/schemas"
)

const maxLinkBytes = 2 << 20

// linkClient fetches addresses that strangers chose. It checks the address that
// it is about to connect to, after name resolution, and uses no proxy, which would hide that address.
func linkClient() *http.Client {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return checkEndpoint(address) }}
	return &http.Client{
		Timeout:       requestTimeout,
		Transport:     &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10},
		CheckRedirect: checkRedirect,
	}
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return errors.New("too many redirects")
	}
	return checkLink(next.URL)
}

func checkLink(link *url.URL) error {
	switch {
	case link.Scheme != "https" || link.Hostname() == "":
		return errors.New("only https links are followed")
	case link.User != nil:
		return errors.New("a link with credentials is not followed")
	}
	return nil
}

func checkEndpoint(address string) error {
	endpoint, err := netip.ParseAddrPort(address)
	if err != nil || !isPublic(endpoint.Addr()) {
		return fmt.Errorf("%s is not a public address", address)
	}
	return nil
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// reserved are the special-purpose ranges that netip counts as global and not private.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier NAT
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"), // holds Teredo, which wraps an IPv4 address
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("2002::/16"), // 6to4, likewise
		netip.MustParsePrefix("3fff::/20"),
	}
)

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) &&
		!slices.ContainsFunc(reserved, func(block netip.Prefix) bool { return block.Contains(address) })
}

// readLink returns the text of a page that a stranger linked.
func (s *search) readLink(ctx context.Context, venue schemas.Venue, address string) (text string, err error) {
	link, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	if err := checkLink(link); err != nil {
		return "", fmt.Errorf("%s: %w", address, err)
	}
	_, err = s.fetch(ctx, request{venue: venue, method: http.MethodGet, url: address, link: true}, func(got reply) error {
		switch kind := strings.ToLower(got.ContentType); {
		case strings.Contains(kind, "html") && venue != schemas.VenueSecurityTxt:
			text = visibleText(got.Body)
		case strings.HasPrefix(kind, "text/plain"), strings.HasPrefix(kind, "text/markdown"):
			text = strings.ToValidUTF8(string(got.Body), "\uFFFD")
		default:
			return fmt.Errorf("its type is %q, not plain text", got.ContentType)
		}
		if strings.TrimSpace(text) == "" {
			return errors.New("it has no text, and may need a browser")
		}
		return nil
	})
	return text, err
}
