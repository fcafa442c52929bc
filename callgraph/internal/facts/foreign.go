package facts

import (
	"context"
	"fmt"
	"path"
	"strings"

	"assay/callgraph/internal/lower/template"
	"assay/callgraph/internal/program"
	"assay/schemas"
)

// judgeThirdParty sets aside vendored or minified code, unless the project's own code imports it.
func (q *inquiry) judgeThirdParty() {
	unit := q.program.Codebase.UnitOf(q.place.Path)
	if unit == nil {
		q.facts.Unshipped, q.facts.Unparsed = true, true
		return
	}
	module := "/" + strings.TrimSuffix(q.place.Path, path.Ext(q.place.Path))
	for _, file := range unit.Files {
		for _, imported := range file.Imports {
			name, own := unit.Layout().Resolve(file, imported.Path)
			holds := func(name string) bool {
				return strings.HasSuffix(module, "/"+name) || strings.HasSuffix(path.Dir(module), "/"+name)
			}
			if !own && (holds(name) || holds(strings.ReplaceAll(name, ".", "/"))) && q.program.Index(unit).Mentioned(q.place.Func.Name) {
				q.facts.Cause = schemas.CauseExternal
				q.ask(schemas.UnknownCaller, program.Name(q.place.Func))
				q.limit("%s is third-party code, which is not interpreted", q.place.Path)
				return
			}
		}
	}
	q.facts.Unshipped = true
}

// judgeUnparsed decides a line of a file in no language that is parsed. It may yet be a template that the project renders.
func (q *inquiry) judgeUnparsed(ctx context.Context, traced bool) error {
	var analyses []*program.Analysis
	if text, err := q.program.Tree.Text(q.place.Path); traced && err == nil && template.Resembles(q.place.Path, text.Bytes) {
		if analyses, err = q.program.Analyses(ctx, q.declared...); err != nil {
			return err
		}
	}
	for _, q.analysis = range analyses {
		if v := q.judgeTemplate(); v.paths != nil {
			q.facts.Class = v.paths[0].sink.Class
			q.adopt(v)
			return nil
		}
	}
	q.analysis, q.facts.Unparsed = nil, true
	q.facts.Searched = fmt.Sprintf("nothing was searched, as %s is not in a language that assay parses", q.place.Path)
	return nil
}
