package callgraph

import "context"

type progressKey struct{}

// WithProgress returns a context whose queries tell report how far their own
// work has come. [Options.Progress] hears that of every query.
func WithProgress(ctx context.Context, report func(stage string, done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// ReportProgress calls the function that [WithProgress] put in ctx, if there is one.
func ReportProgress(ctx context.Context, stage string, done, total int) {
	if report, ok := ctx.Value(progressKey{}).(func(string, int, int)); ok {
		report(stage, done, total)
	}
}
