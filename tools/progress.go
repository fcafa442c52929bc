package tools

import (
	"context"

	"assay/callgraph"
)

// WithProgress returns a context whose calls tell report how far they have come,
// and nothing of other calls. It is called from several goroutines, and must not
// block: other calls may be waiting for the same analysis.
func WithProgress(ctx context.Context, report func(stage string, done, total int)) context.Context {
	return callgraph.WithProgress(ctx, report)
}

// report tells the caller and the operator how far a stage has come.
func (b *Toolbox) report(ctx context.Context, stage string, done, total int) {
	callgraph.ReportProgress(ctx, stage, done, total)
	b.progress(stage, done, total)
}
