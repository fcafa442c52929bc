package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const endpoint = "/mcp"

// A call has no time limit: the analysis bounds its steps, and a client can leave.
const (
	headerTimeout  = 10 * time.Second
	requestTimeout = 2 * time.Minute
	writeTimeout   = 30 * time.Second // of each write
	idleTimeout    = 15 * time.Minute // longer than a load balancer's, which would else reuse a closed connection
	shutdownGrace  = 20 * time.Second
)

// HTTPOptions say where to listen, and whom to answer.
type HTTPOptions struct {
	// Address is HOST:PORT, or a port alone, which is then on loopback. Port 0 takes a free one.
	Address string
	// Token, if set, must be every request's bearer token. It must be set unless Address and Hosts are all loopback.
	Token string
	// Hosts are more names by which clients reach the server, such as a load balancer's.
	Hosts []string
	// Listening, if set, is told the endpoint's URL once connections are accepted.
	Listening func(url string)
}

// ServeHTTP serves stateless streamable HTTP until ctx ends. The calls that are
// under way then have a short time to finish.
func ServeHTTP(ctx context.Context, server *mcp.Server, options HTTPOptions) error {
	access, err := newAccess(options)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", access.address)
	if err != nil {
		return err
	}
	web := &http.Server{
		Handler:           routes(server, access),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, IdleTimeout: idleTimeout,
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	if options.Listening != nil {
		options.Listening("http://" + listener.Addr().String() + endpoint)
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := web.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil // Close cancels the calls that are left
}

func routes(server *mcp.Server, access access) http.Handler {
	server.AddReceivingMiddleware(cancelOnHangUp)
	protocol := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                  true,
		DisableLocalhostProtection: true, // guard does that, and knows the named hosts
		MaxRequestBodyBytes:        maxMessage,
	})
	mux := http.NewServeMux()
	mux.Handle(endpoint, access.guard(bounded(protocol)))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "the MCP endpoint is "+endpoint, http.StatusNotFound)
	})
	return mux
}

// bounded limits what one request can hold: its size, the wait for a client that does not read, and the work for one that has left.
func bounded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessage))
		if _, large := errors.AsType[*http.MaxBytesError](err); large {
			http.Error(w, tooLong, http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, "the request did not arrive in full: "+err.Error(), http.StatusBadRequest)
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), carrierKey{}, r.Context()))
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(impatientWriter{w}, r)
	})
}

// carrierKey finds the context of the HTTP request that carries a call.
type carrierKey struct{}

// cancelOnHangUp ends a call with its HTTP request. The SDK can do so for the
// newest protocol alone, but with no session no reply can be fetched later in any.
func cancelOnHangUp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if carrier, ok := ctx.Value(carrierKey{}).(context.Context); ok {
			defer context.AfterFunc(carrier, cancel)()
		}
		return next(ctx, method, request)
	}
}

// impatientWriter times each write. The server's own WriteTimeout would time the whole call.
type impatientWriter struct{ http.ResponseWriter }

func (w impatientWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}

// Unwrap lets [http.ResponseController] flush.
func (w impatientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
