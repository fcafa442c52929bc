package server

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assay/schemas"
)

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

// send makes a request with no handshake before it. Each header is "Name: value".
func send(method, url, body string, headers ...string) (*http.Response, string) {
	request := must(http.NewRequest(method, url, strings.NewReader(body)))
	for _, header := range append([]string{"Content-Type: application/json", "Accept: application/json, text/event-stream"}, headers...) {
		if name, value, _ := strings.Cut(header, ": "); name == "Host" {
			request.Host = value
		} else {
			request.Header.Set(name, value)
		}
	}
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response, string(must(io.ReadAll(response.Body)))
}

func TestHostOriginAndTokenAreChecked(t *testing.T) {
	server, _ := bookshop(t, nil)
	url, _ := listen(t, server, HTTPOptions{Token: "sesame", Hosts: []string{"Assay.example"}})
	for header, want := range map[string]int{
		"Host: localhost:1":                      200,
		"Host: [::1]:1":                          200,
		"Host: assay.example":                    200,
		"Host: ASSAY.example.:443":               200,
		"Host: other.example":                    403,
		"Host: localhost.other.example":          403,
		"Host: sub.assay.example":                403,
		"Origin: http://localhost:6274":          200,
		"Origin: https://assay.example":          200,
		"Origin: https://other.example":          403,
		"Origin: http://127.0.0.1.other.example": 403,
		"Origin: null":                           403,
		"Authorization: bearer sesame":           200,
		"Authorization: ":                        401,
		"Authorization: Bearer":                  401,
		"Authorization: Bearer sesam":            401,
		"Authorization: Bearer sesame2":          401,
		"Authorization: Basic sesame":            401,
	} {
		response, body := send("POST", url, listTools, "Authorization: Bearer sesame", header)
		if response.StatusCode != want || strings.Contains(body, "apply_gates") != (want == 200) {
			t.Errorf("%s: got %s, want %d: %.200s", header, response.Status, want, body)
		}
		if challenged := response.Header.Get("WWW-Authenticate") != ""; challenged != (want == 401) {
			t.Errorf("%s: got the headers %v", header, response.Header)
		}
	}
	if response, body := send("GET", strings.TrimSuffix(url, endpoint)+"/healthz", "", "Host: probe.example"); response.StatusCode != 200 || body != "ok\n" {
		t.Errorf("the health check got %s: %s", response.Status, body)
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	server, _ := bookshop(t, nil)
	url, _ := listen(t, server, HTTPOptions{})
	for _, c := range []struct {
		method, url, body string
		headers           []string
		status            int
		says              string
	}{
		{"POST", url, listTools, []string{"Origin: https://other.example"}, 403, "origin"},
		{"POST", url, listTools, []string{"Host: other.example"}, 403, "--allow-host"},
		{"POST", url, strings.Repeat(" ", maxMessage+1), nil, 413, "longer than 64 MiB: name a large report by its path"},
		{"POST", url, `{"jsonrpc":`, nil, 400, "malformed"},
		{"POST", url + "/tools", listTools, nil, 404, "the MCP endpoint is /mcp"},
		{"GET", url, "", nil, 405, "Not Allowed"},
		{"POST", url, listTools + strings.Repeat(" ", mcp.DefaultMaxRequestBodyBytes), nil, 200, "apply_gates"},
	} {
		if response, body := send(c.method, c.url, c.body, c.headers...); response.StatusCode != c.status || !strings.Contains(body, c.says) {
			t.Errorf("got %s: %.200s; want %d: %s", response.Status, body, c.status, c.says)
		}
	}
}

func TestReplicasTakeRequestsInTurn(t *testing.T) {
	var replicas []*url.URL
	for range 2 {
		server, _ := bookshop(t, nil)
		address, _ := listen(t, server, HTTPOptions{})
		replicas = append(replicas, must(url.Parse(address)))
	}
	var requests atomic.Int64
	balancer := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL = replicas[requests.Add(1)%2]
	}})
	t.Cleanup(balancer.Close)
	c := connect(t, &mcp.StreamableClientTransport{Endpoint: balancer.URL}, "2025-11-25")
	for range replicas {
		if got := c.verdict(t.Context(), ""); got != schemas.TruePositive || c.ID() != "" {
			t.Errorf("got %s in the session %q", got, c.ID())
		}
	}
}

// With no session, nothing says whose request the id in such a notice is.
func TestANoticeCancelsNoOtherClientsCall(t *testing.T) {
	held := pauseAt("parsing")
	server, _ := bookshop(t, held.progress)
	url, _ := listen(t, server, HTTPOptions{})
	reply := make(chan string)
	go func() {
		_, body := send("POST", url, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"apply_gates","arguments":`+injection+`}}`)
		reply <- body
	}()
	<-held.reached
	response, _ := send("POST", url, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	close(held.resume)
	if body := <-reply; response.StatusCode != http.StatusAccepted || !strings.Contains(body, string(schemas.TruePositive)) {
		t.Errorf("the notice got %s, and the call %s", response.Status, body)
	}
}

func TestShutdownLetsACallFinish(t *testing.T) {
	held := pauseAt("parsing")
	server, _ := bookshop(t, held.progress)
	address, stop := listen(t, server, HTTPOptions{})
	verdict := connect(t, &mcp.StreamableClientTransport{Endpoint: address}, "").begin(t.Context(), "")
	<-held.reached

	// The server closes an idle connection once it has begun to shut down.
	idle := must(net.Dial("tcp", must(url.Parse(address)).Host))
	defer idle.Close()
	must(io.WriteString(idle, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	must(http.ReadResponse(bufio.NewReader(idle), nil)).Body.Close()
	go stop()
	must(io.ReadAll(idle))

	close(held.resume)
	if got := <-verdict; got != schemas.TruePositive {
		t.Errorf("got %s", got)
	}
}
