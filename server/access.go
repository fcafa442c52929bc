package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ErrNoToken is the refusal to serve other machines without a bearer token.
var ErrNoToken = errors.New("a bearer token is needed")

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// access says where the server listens, and whose requests it takes.
type access struct {
	address string
	hosts   []string // canonical
	token   string
}

func newAccess(options HTTPOptions) (access, error) {
	host, port, err := splitAddress(options.Address)
	if err != nil {
		return access{}, err
	}
	a := access{address: net.JoinHostPort(host, port), hosts: []string{canonical(host)}, token: options.Token}
	if strings.ContainsFunc(a.token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return access{}, errors.New("the bearer token must be one word of printable ASCII")
	}
	if a.token == "" && !isLoopback(host) {
		return access{}, fmt.Errorf("%s is not a loopback address, so %w", host, ErrNoToken)
	}
	for _, given := range options.Hosts {
		name := canonical(given)
		if !isHost(name) {
			return access{}, fmt.Errorf("%q is not a host: want a name or an IP address, with no scheme, port or wildcard", given)
		}
		if a.token == "" && !isLoopback(name) {
			return access{}, fmt.Errorf("other machines may reach the server as %s, so %w", name, ErrNoToken)
		}
		a.hosts = append(a.hosts, name)
	}
	return a, nil
}

// splitAddress takes a missing host for loopback. So it does "localhost", which a resolver could send elsewhere.
func splitAddress(address string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(address); err != nil {
		host, port = "", address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", "", fmt.Errorf("%q is not an address: want PORT or HOST:PORT, with a port from 0 to 65535", address)
	}
	if host == "" || canonical(host) == "localhost" {
		host = "127.0.0.1"
	}
	return host, port, nil
}

// canonical gives the spellings of one host one form.
func canonical(host string) string {
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return ip.Unmap().String()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

func isHost(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil || hostName.MatchString(name)
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// guard passes on the requests that name this server, come from no foreign web page, and bear the token.
func (a access) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !a.answersTo(r, r.Host):
			http.Error(w, fmt.Sprintf("the host %q is not this server's: its operator can add one with --allow-host", r.Host), http.StatusForbidden)
		case origin != "" && !a.answersTo(r, authority(origin)):
			http.Error(w, fmt.Sprintf("requests from the origin %q are refused", origin), http.StatusForbidden)
		case a.token != "" && !a.bearsToken(r):
			w.Header().Set("WWW-Authenticate", `Bearer realm="assay"`)
			http.Error(w, "the bearer token is missing or wrong: send the header `Authorization: Bearer TOKEN`", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo reports whether a host is loopback, one that was named, or the
// address at which r arrived. Ports do not count: proxies change them.
func (a access) answersTo(r *http.Request, hostPort string) bool {
	host := hostOf(hostPort)
	local, known := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return isLoopback(host) || slices.Contains(a.hosts, host) || known && host == hostOf(local.String())
}

func hostOf(hostPort string) string { return canonical((&url.URL{Host: hostPort}).Hostname()) }

// authority is empty for an origin that has none, such as "null".
func authority(origin string) string {
	parsed, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// bearsToken compares digests, so that its time does not tell the token's length either.
func (a access) bearsToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(a.token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
