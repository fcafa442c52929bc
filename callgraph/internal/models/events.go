package models

import (
	"slices"

	"assay/callgraph/internal/ir"
)

// Events are the things that a model may report with the primitive event, for
// the checks of the classes that have no sink. docs/models.md lists their values.
var Events = []string{
	// Templates
	"attribute",

	// Authorization
	"principal", "requires", "access", "found", "assigns",

	// Races
	"lock", "unlock", "atomic", "statement", "transaction", "row_lock", "row_count", "file",

	// Timing
	"steady_compare", "verify_password", "reply",

	// Bounds
	"narrow", "allocate", "free", "raw_access",

	// Weak primitives
	"hash_begin", "hash", "cipher", "nonce", "key", "generator", "random", "random_pick", "cookie",

	// Secrets

	// Settings

	// Regular expressions
	"regex_compile", "regex_match",
}

func (c *compiler) checkEvent(span ir.Span, args []ir.Arg) {
	if len(args) == 0 {
		c.errorf(span, "event takes a kind, and then its values")
	} else if kind, ok := args[0].Value.(*ir.Const); !ok || !slices.Contains(Events, kind.Text) {
		c.errorf(span, "the kind of an event must be one of %q", Events)
	}
}
