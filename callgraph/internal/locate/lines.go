package locate

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/link"
	"assay/callgraph/internal/source"
	"assay/schemas"
)

// Finding finds the place of a finding by its line, snippet or symbol. The error is a [*Miss].
func Finding(code *source.Codebase, f schemas.Finding) (*Place, error) {
	switch {
	case f.File != "" && f.Line > 0:
		place, err := lines(code, f.File, f.Line, max(f.Line, f.EndLine))
		if err == nil {
			place.preferColumn(f.Column)
		}
		return place, err
	case f.Snippet != "":
		return snippet(code, f)
	case f.Symbol != "":
		return symbol(code, f.File, f.Symbol)
	}
	return nil, miss(nil, "the finding has no file with a line, and no symbol, snippet or request")
}

// Target finds the place that a tool's arguments name. The error is a [*Miss].
func Target(code *source.Codebase, t schemas.Target) (*Place, error) {
	if t.Symbol == "" && (t.File == "" || t.Line < 1) {
		return nil, miss(nil, "give file with line, or symbol")
	}
	return Finding(code, schemas.Finding{File: t.File, Line: t.Line, Symbol: t.Symbol})
}

func lines(code *source.Codebase, file string, line, endLine int) (*Place, error) {
	text, err := read(code, file, line)
	if err != nil {
		return nil, err
	}
	if line > text.LineCount() {
		return nil, miss(nil, "%s has %d lines, so no line %d", file, text.LineCount(), line)
	}
	p := &Place{Path: file, Line: line, EndLine: min(endLine, text.LineCount())}
	span := trimmed(text, p.Line, p.EndLine)
	p.Statements, p.Blank = []ir.Span{span}, len(bytes.TrimSpace(text.Slice(span))) == 0
	if code.UnitOf(file) == nil {
		return p, nil
	}
	if p.File, err = code.Lower(file); err != nil {
		return nil, miss(nil, "%v", err)
	}
	if statements := p.statementsOnLines(); statements != nil {
		p.Statements, p.Blank = statements, false
	}
	p.Func = link.Enclosing(p.File, p.Statements[0])
	if fn := p.declared(); fn != nil {
		p.Func, p.Statements, p.Whole, p.Blank = fn, []ir.Span{fn.Span}, true, false
	}
	return p, nil
}

// read returns a file's text without its comments.
func read(code *source.Codebase, file string, line int) (*source.Text, error) {
	text, err := code.Stripped(file)
	if errors.Is(err, fs.ErrNotExist) {
		var near []schemas.Location
		for _, other := range code.Paths {
			if similar(path.Base(other), path.Base(file)) {
				near = append(near, code.Quote(other, max(line, 1)))
			}
		}
		return nil, miss(near, "there is no file %s under the root", file)
	}
	if err != nil {
		return nil, miss(nil, "%v", err)
	}
	return text, nil
}

// trimmed returns the span of some lines, without the white space round them.
func trimmed(text *source.Text, line, endLine int) ir.Span {
	first, last := text.Line(line), text.Line(endLine)
	indent := len(first) - len(bytes.TrimLeft(first, " \t"))
	return ir.Span{Line: int32(line), Col: int32(indent + 1), EndLine: int32(endLine), EndCol: int32(len(bytes.TrimRight(last, " \t")) + 1)}
}

// statementsOnLines leaves out a statement that only surrounds the lines' own ones.
func (p *Place) statementsOnLines() []ir.Span {
	var touching, own []ir.Span
	for _, span := range p.File.Statements {
		if p.Touches(ir.Site{Span: span}) {
			touching = append(touching, span)
		}
	}
	for _, outer := range touching {
		surrounds := func(inner ir.Span) bool { return inner != outer && outer.Contains(inner) }
		if int(outer.Line) >= p.Line || !slices.ContainsFunc(touching, surrounds) {
			own = append(own, outer)
		}
	}
	return own
}

// declared returns the named function of which the place is just the heading.
func (p *Place) declared() *ir.Func {
	for _, fn := range p.File.Funcs {
		if fn.Name == "" || fn.Synthetic() || int(fn.Line) != p.Line {
			continue
		}
		inBody := func(span ir.Span) bool {
			return fn.Contains(span) && startOf(span) != startOf(fn.Span) && slices.Contains(p.File.Statements, span)
		}
		if !slices.ContainsFunc(p.Statements, inBody) {
			return fn
		}
	}
	return nil
}

// preferColumn puts first the statement at a column. The others stay, since scanners count columns in different ways.
func (p *Place) preferColumn(column int) {
	if p.File == nil || p.Whole {
		return
	}
	statement, _ := StatementAt(p.File, ir.Span{Line: int32(p.Line), Col: int32(column)})
	if i := slices.Index(p.Statements, statement); i > 0 {
		p.Statements[0], p.Statements[i] = p.Statements[i], p.Statements[0]
		p.Func = link.Enclosing(p.File, statement)
	}
}

// NoCode is the miss of a place that is Blank.
func (p *Place) NoCode(code *source.Codebase) *Miss {
	var near []schemas.Location
	if text, err := code.Stripped(p.Path); err == nil {
		for _, offset := range []int{1, -1, 2, -2, 3, -3} {
			if line := p.Line + offset; len(bytes.TrimSpace(text.Line(line))) > 0 {
				near = append(near, code.Quote(p.Path, line))
			}
		}
	}
	return miss(near, "line %d of %s holds no code", p.Line, p.Path)
}
