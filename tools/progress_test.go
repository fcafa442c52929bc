package tools

import (
	"context"
	"errors"
	"testing"
)

func TestACancelledCallDoesNotParseAgainForItsCitations(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	starts := 0
	box, err := New(Options{Roots: []string{"../testdata/examples/bookshop"}, Progress: func(stage string, done, _ int) {
		if stage == "parsing" && done == 1 {
			starts++
			cancel()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	_, err = box.Call(ctx, "apply_gates", []byte(`{"finding": {"file": "books.go", "line": 11, "cwe": 89},
		"answers": [{"question": "q", "option": "yes", "citations": [{"file": "books.go", "line": 1, "quote": "package main"}]}]}`))
	if !errors.Is(err, context.Canceled) || starts != 1 {
		t.Errorf("got %v, and parsing began %d times", err, starts)
	}
}
