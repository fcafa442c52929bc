package source

import "assay/callgraph/internal/ir"

// parsedFile is the file whose tokens were last asked for. Findings tend to come file by file.
type parsedFile struct {
	path   string
	tokens func(ir.Span) []string
}

// Tokens returns the tokens within a span of a source file, without white space or comments.
func (c *Codebase) Tokens(path string, text *Text, span ir.Span) []string {
	last := c.parsed.Load()
	if last == nil || last.path != path {
		last = &parsedFile{path, c.UnitOf(path).Language.Tokens(path, text.Bytes)}
		c.parsed.Store(last)
	}
	return last.tokens(span)
}
