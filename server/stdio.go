package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio serves one client until its input ends and every call has its reply.
func ServeStdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	screened, feed := io.Pipe()
	link := &link{out: out, pending: map[jsonrpc.ID]bool{}}
	link.replied.L = &link.mu
	go func() { feed.CloseWithError(link.screen(bufio.NewReader(in), feed)) }()
	return server.Run(ctx, &mcp.IOTransport{Reader: screened, Writer: link, MaxLineLength: -1})
}

// link stands between a client's streams and the SDK, which would hang up on a
// malformed line, and drop the replies that are due when the input ends.
type link struct {
	mu      sync.Mutex
	out     io.Writer
	pending map[jsonrpc.ID]bool
	replied sync.Cond
}

// screen passes on the well-formed messages, and answers the others itself.
func (l *link) screen(in *bufio.Reader, sdk io.Writer) error {
	for {
		line, err := readLine(in)
		if len(line) > 0 && l.admit(line) {
			if _, err := sdk.Write(append(line, '\n')); err != nil {
				return err
			}
		}
		if err != nil {
			l.drain()
			return err
		}
	}
}

// readLine returns the next line, trimmed; of an overlong one, only enough to tell.
func readLine(in *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= maxMessage {
			line = append(line, part...)
		}
		if err != bufio.ErrBufferFull {
			return bytes.TrimSpace(line), err
		}
	}
}

func (l *link) admit(line []byte) bool {
	if len(line) > maxMessage {
		return l.refuse(jsonrpc.CodeInvalidRequest, tooLong)
	}
	if !json.Valid(line) {
		return l.refuse(jsonrpc.CodeParseError, "the line is not JSON")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return l.refuse(jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
	}
	// A subscription is a call that has no reply until the client leaves.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.pending[request.ID] = true
	}
	return true
}

// refuse answers a line whose id is not known.
func (l *link) refuse(code int, why string) bool {
	fmt.Fprintf(l, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, why)
	return false
}

// Write sends one whole message to the client.
func (l *link) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if message, err := jsonrpc.DecodeMessage(line); err == nil {
		if response, ok := message.(*jsonrpc.Response); ok {
			delete(l.pending, response.ID)
			l.replied.Broadcast()
		}
	}
	return l.out.Write(line)
}

// Close leaves the stream open: it is the caller's.
func (l *link) Close() error { return nil }

func (l *link) drain() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.pending) > 0 {
		l.replied.Wait()
	}
}
