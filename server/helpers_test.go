package server

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assay/schemas"
	"assay/tools"
)

const injection = `{"finding": {"file": "books.go", "line": 11, "cwe": 89}}`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bookshop serves a copy of that example, which is old enough for its analysis to be kept.
func bookshop(t *testing.T, progress func(stage string, done, total int)) (_ *mcp.Server, root string) {
	root = t.TempDir()
	if err := os.CopyFS(root, os.DirFS("../testdata/examples/bookshop")); err != nil {
		t.Fatal(err)
	}
	old := time.Now().Add(-time.Hour)
	if err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error { return os.Chtimes(name, old, old) }); err != nil {
		t.Fatal(err)
	}
	return New(must(tools.New(tools.Options{Roots: []string{root}, Progress: progress})), "test"), root
}

// listen serves on a free loopback port. stop returns once the server has ended.
func listen(t *testing.T, server *mcp.Server, options HTTPOptions) (url string, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	urls, ended := make(chan string), make(chan error, 1)
	options.Address, options.Listening = "0", func(url string) { urls <- url }
	go func() { ended <- ServeHTTP(ctx, server, options) }()
	select {
	case url = <-urls:
	case err := <-ended:
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return url, stop
}

// client keeps the progress that it is sent.
type client struct {
	*mcp.ClientSession
	progress chan *mcp.ProgressNotificationParams
}

func connect(t *testing.T, transport mcp.Transport, protocol string) client {
	c := client{progress: make(chan *mcp.ProgressNotificationParams, 1000)}
	c.ClientSession = must(mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { c.progress <- r.Params },
	}).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol}))
	t.Cleanup(func() { c.Close() })
	return c
}

// onEachTransport runs a test with each way to get a server's clients, in the last protocol with a handshake and the first without.
func onEachTransport(t *testing.T, test func(t *testing.T, serve func(*mcp.Server) (dial func() client))) {
	for _, protocol := range []string{"2025-11-25", "2026-07-28"} {
		t.Run("stdio/"+protocol, func(t *testing.T) {
			test(t, func(server *mcp.Server) func() client {
				return func() client {
					serverIn, clientOut := io.Pipe()
					clientIn, serverOut := io.Pipe()
					go func() { serverOut.CloseWithError(ServeStdio(context.Background(), server, serverIn, serverOut)) }()
					return connect(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, protocol)
				}
			})
		})
		t.Run("http/"+protocol, func(t *testing.T) {
			test(t, func(server *mcp.Server) func() client {
				url, _ := listen(t, server, HTTPOptions{})
				return func() client { return connect(t, &mcp.StreamableClientTransport{Endpoint: url}, protocol) }
			})
		})
	}
}

// verdict judges the injection, and asks for progress if there is a token. A failure is returned in its place.
func (c client) verdict(ctx context.Context, token string) schemas.Verdict {
	params := &mcp.CallToolParams{Name: "apply_gates", Arguments: json.RawMessage(injection)}
	if token != "" {
		params.SetProgressToken(token)
	}
	result, err := c.CallTool(ctx, params)
	if err != nil {
		return schemas.Verdict(err.Error())
	}
	text := result.Content[0].(*mcp.TextContent).Text
	var reply schemas.Result
	if json.Unmarshal([]byte(text), &reply) != nil {
		return schemas.Verdict(text)
	}
	return reply.Verdict
}

// begin is like verdict, but does not wait.
func (c client) begin(ctx context.Context, token string) <-chan schemas.Verdict {
	verdict := make(chan schemas.Verdict, 1)
	go func() { verdict <- c.verdict(ctx, token) }()
	return verdict
}

// pause holds the first analysis at the first step of a stage.
type pause struct {
	stage           string
	reached, resume chan struct{}
	step            [2]int
	starts          int // how often that step was taken
}

func pauseAt(stage string) *pause {
	return &pause{stage: stage, reached: make(chan struct{}), resume: make(chan struct{})}
}

func (p *pause) progress(stage string, done, total int) {
	switch step := [2]int{done, total}; {
	case stage != p.stage:
	case p.starts == 0:
		p.step, p.starts = step, 1
		close(p.reached)
		<-p.resume
	case step == p.step:
		p.starts++
	}
}

// watchCalls yields the context of each call of a tool as it arrives.
func watchCalls(server *mcp.Server) <-chan context.Context {
	calls := make(chan context.Context, 10)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/call" {
				calls <- ctx
			}
			return next(ctx, method, request)
		}
	})
	return calls
}
