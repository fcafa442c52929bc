package flow

import (
	"slices"
	"strconv"
	"strings"

	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/sqltext"
	"assay/callgraph/internal/value"
)

// format fills a format string. The template may itself have holes, which are
// taken to hold no directive unless the arguments need one.
func (m *machine) format(dialect string, template, list, dict *term) *term {
	seq := m.elements(list, false)
	return m.eachTemplate(m.text(template), func(text string, holes []*term) *term {
		pieces, ok := ops.Format(dialect, text)
		if !ok || len(holes) > 0 && !slices.ContainsFunc(pieces, func(p ops.Piece) bool { return p.Literal == "" }) && (len(seq.items) > 0 || seq.rest != nil || dict.Sort != value.Nil) {
			if op := ops.Unsplit(dialect); op != "" && seq.rest == nil {
				return m.derive(op, append([]*term{m.data(template)}, m.argumentData(positional(seq.items...))...)...)
			}
			return m.annotate(m.derive("mangle", m.data(template), m.data(list), m.data(dict)), textType)
		}
		var parts []*term
		used := 0
		for _, piece := range pieces {
			if piece.Literal == "" {
				parts, used = append(parts, m.formatArgument(piece, seq, dict)), max(used, piece.Arg+1)
				continue
			}
			for i, literal := range strings.Split(piece.Literal, hole) {
				if i > 0 && len(holes) > 0 {
					parts, holes = append(parts, holes[0]), holes[1:]
				}
				parts = append(parts, value.OfText(literal))
			}
		}
		if dialect == "go" && used < len(seq.items) { // what is left over is printed at the end
			parts = append(parts, seq.items[used:]...)
		}
		return m.concat(parts...)
	})
}

func (m *machine) formatArgument(piece ops.Piece, seq sequence, dict *term) *term {
	var arg *term
	if piece.Arg >= 0 {
		arg = m.elementAt(&contents{items: seq.items, rest: seq.rest}, value.OfInt(int64(piece.Arg)))
	} else {
		arg = m.index(dict, value.OfText(piece.Name))
	}
	for _, step := range piece.Path {
		if n, err := strconv.ParseInt(step, 10, 64); err == nil {
			arg = m.index(arg, value.OfInt(n))
		} else if isCollection(arg) {
			arg = m.index(arg, value.OfText(step))
		} else {
			arg = m.eachPresent(arg, func(x *term) *term {
				return m.orElse(m.lookup(x, step, false), func() *term { return m.missingField(x, step) })
			})
		}
	}
	switch {
	case piece.Op == "":
		return arg
	case isData(arg):
		return m.derive(piece.Op, arg)
	}
	return m.derive(piece.Op, m.text(arg))
}

// hole marks the place of data in the text of a template.
const hole = "\x00"

// eachTemplate calls apply with each form that some text may have.
func (m *machine) eachTemplate(v *term, apply func(text string, holes []*term) *term) *term {
	var expand func(pending []*term, text string, holes []*term, forks int) *term
	expand = func(pending []*term, text string, holes []*term, forks int) *term {
		for len(pending) > 0 {
			part := m.settle(pending[0])
			pending = pending[1:]
			literal, isLiteral := part.AsText()
			switch {
			case isLiteral && !strings.Contains(literal, hole):
				text += literal
			case part.Kind == value.Derived && part.Name == "concat" && len(pending) < maxItems && len(text) < maxConstantText:
				pending = slices.Concat(part.Args, pending)
			case part.Kind == value.Choice && forks < 3 && hasLiteral(part, 0):
				arm := func(side int) func() *term {
					return func() *term {
						return expand(slices.Concat([]*term{part.Arm(side)}, pending), text, slices.Clip(holes), forks+1)
					}
				}
				return m.fork(part.Gate.Side(), arm(0), arm(1))
			default:
				text, holes = text+hole, append(holes, part)
			}
		}
		return apply(text, holes)
	}
	return expand([]*term{v}, "", nil, 0)
}

func hasLiteral(v *term, depth int) bool {
	if v.Kind == value.Choice && depth < maxNesting {
		return hasLiteral(v.Args[0], depth+1) || hasLiteral(v.Args[1], depth+1)
	}
	return v.Kind == value.Constant && v.Sort == value.Text || v.Kind == value.Derived && v.Name == "concat"
}

// skeleton is the text of a statement with its data left out. Of
// alternatives it keeps the start that they share.
func skeleton(v *term, budget *int) string {
	if *budget--; *budget < 0 {
		return hole
	}
	if literal, ok := v.AsText(); ok {
		return literal
	}
	switch {
	case v.Kind == value.Derived && v.Name == "concat":
		var text strings.Builder
		for _, part := range v.Args {
			text.WriteString(skeleton(part, budget))
		}
		return text.String()
	case v.Kind == value.Derived && v.Name == "trim", v.Kind == value.Derived && v.Name == "to_text":
		return skeleton(v.Args[0], budget)
	case v.Kind == value.Choice:
		a, b := skeleton(v.Args[0], budget), skeleton(v.Args[1], budget)
		common := 0
		for common < min(len(a), len(b)) && a[common] == b[common] {
			common++
		}
		if a == b {
			return a
		}
		return a[:common] + hole
	}
	return hole
}

func (m *machine) eachStatement(v *term, apply func(text string) *term) *term {
	return m.eachConstant(m.text(v), func(v *term) *term {
		budget := 8 * maxCompared
		return apply(skeleton(v, &budget))
	})
}

func (m *machine) sqlColumns(statement *term) *term {
	return m.eachStatement(statement, func(text string) *term {
		keys, ok := sqltext.Columns(text)
		if !ok {
			return nothing
		}
		items := make([]*term, len(keys))
		for i, key := range keys {
			items[i] = value.OfText(key)
		}
		return m.newList(items, nil)
	})
}

func (m *machine) sqlWrites(statement *term) *term {
	return m.eachStatement(statement, func(text string) *term {
		var items []*term
		for _, write := range sqltext.Writes(text) {
			items = append(items, newTuple(value.OfText(write.Key), value.OfInt(int64(write.Index)), value.OfText(write.Name)))
		}
		return m.newList(items, nil)
	})
}
