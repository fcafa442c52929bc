package flow

import (
	"slices"
	"strconv"

	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/value"
)

// maxConstantText keeps a string that doubles again and again from being computed.
const maxConstantText = 1 << 16

// derive applies an operation of package ops to data, folding constants.
func (m *machine) derive(name string, args ...*term) *term {
	op := ops.Lookup(name)
	if op == nil {
		return m.unknown(name, args...)
	}
	choice := -1
	for i, arg := range args {
		if fewConstants(arg) && choice < 0 {
			choice = i
		} else if arg.Kind != value.Constant {
			return value.Derive(name, resultSort(op, args), m.at, args...)
		}
	}
	if choice < 0 {
		return m.fold(op, args)
	}
	return mapChoices(args[choice], func(v *term) bool { return v.Kind == value.Choice }, func(leaf *term) *term {
		args := slices.Clone(args)
		args[choice] = leaf
		return m.fold(op, args)
	})
}

// resultSort refines an operation's sort by those of its arguments.
func resultSort(op *ops.Op, args []*term) value.Sort {
	if op.Sort != value.Any {
		return op.Sort
	}
	switch op.Name {
	case "slice", "reverse":
		return args[0].Sort
	case "bitand", "bitor", "bitxor", "bitnot", "shl", "shr":
		return value.Int
	case "plus", "sub", "mul", "div", "floordiv", "mod", "pow", "neg", "abs", "min", "max":
		if !slices.ContainsFunc(args, func(v *term) bool { return v.Sort != value.Int && v.Sort != value.Bool }) {
			return value.Int
		}
		if op.Name != "min" && op.Name != "max" {
			return value.Float
		}
	}
	return value.Any
}

func (m *machine) fold(op *ops.Op, args []*term) *term {
	constants := make([]value.Const, len(args))
	for i, arg := range args {
		constants[i] = *arg.Const
	}
	if result, ok := op.Eval(constants); ok && len(result.Text) <= maxConstantText {
		return value.Of(result)
	}
	return value.Derive(op.Name, resultSort(op, args), m.at, args...)
}

// applyOp is derive for a model: it takes any values, and a constant list comes back as a list object.
func (m *machine) applyOp(name string, args []*term) *term {
	converted := make([]*term, len(args))
	for i, arg := range args {
		converted[i] = m.data(arg)
	}
	return m.materialize(m.derive(name, converted...))
}

func (m *machine) materialize(v *term) *term {
	if v.Sort != value.List || v.May(value.HasData) {
		return v
	}
	return mapChoices(v, func(v *term) bool { return v.Kind == value.Choice }, func(list *term) *term {
		items := make([]*term, len(list.Const.Items))
		for i, item := range list.Const.Items {
			items[i] = m.materialize(value.Of(item))
		}
		return m.newList(items, nil)
	})
}

// concat joins the text of values.
func (m *machine) concat(parts ...*term) *term {
	var merged []*term
	for _, part := range parts {
		part = m.text(part)
		literal, isLiteral := part.AsText()
		if last := len(merged) - 1; isLiteral && last >= 0 {
			if before, ok := merged[last].AsText(); ok && len(before)+len(literal) <= maxConstantText {
				merged[last] = value.OfText(before + literal)
				continue
			}
		}
		if !isLiteral || literal != "" {
			merged = append(merged, part)
		}
	}
	switch len(merged) {
	case 0:
		return value.OfText("")
	case 1:
		return merged[0]
	}
	return m.derive("concat", merged...)
}

// text is the string form of anything.
func (m *machine) text(v *term) *term {
	if v = m.settle(v); v.Sort == value.Text && v.Type == "" && v.Ref == nil && !v.Mixed() {
		return v
	}
	return mapAlternatives(v, func(leaf *term) *term {
		if method := m.special(leaf, "@text"); method != absent && !slices.Contains(m.rendering, leaf.ID) {
			m.rendering = append(m.rendering, leaf.ID)
			var rendered *term
			m.perhapsFails(func() { rendered = m.call(method, arguments{}) })
			leaf = rendered
			defer func() { m.rendering = m.rendering[:len(m.rendering)-1] }()
			return m.text(leaf)
		}
		if n, ok := leaf.AsInt(); ok {
			return value.OfText(strconv.FormatInt(n, 10))
		}
		switch {
		case leaf.Sort == value.Absent:
			return value.OfText("")
		case leaf.Sort == value.Text:
			return untyped(leaf)
		case isData(leaf) || leaf.Sort == value.Nil:
			return m.derive("to_text", m.data(leaf))
		case leaf.Type != "" && !isCollection(leaf):
			return m.derive("to_text", m.unknown("the text of a "+leaf.Type, leaf))
		}
		return m.derive("to_text", m.data(leaf))
	})
}

// perhapsFails runs code on one alternative of a value, whose failure must not end the others.
func (m *machine) perhapsFails(run func()) {
	before := m.snapshot()
	if run(); m.dead {
		m.state = before
	}
}

func untyped(v *term) *term {
	if v.Type == "" && v.Ref == nil {
		return v
	}
	plain := *v
	plain.Type, plain.Ref = "", nil
	return &plain
}

// input makes data that enters the program.
func (m *machine) input(id value.ID, sort value.Sort, source value.Source, args ...*term) *term {
	v := &term{ID: id, Kind: value.Input, Sort: sort, Source: &source, Args: args, At: m.at}
	if source.Origin == value.Caller {
		v.Mark(value.HasOpaque | value.HasOwn)
	}
	return v
}

func (m *machine) generated(sort value.Sort, pattern string) *term {
	return m.input(m.fresh(), sort, value.Source{Origin: value.Generated, Pattern: pattern})
}

// part derives a member or element of data.
func (m *machine) part(op string, args ...*term) *term {
	v := value.Derive(op, value.Any, m.at, args...)
	v.Mark(args[0].Forms())
	return v
}

// anyElement stands for each element of some data.
func (m *machine) anyElement(whole *term) *term {
	element := m.part("each", whole)
	if whole.Kind == value.Derived && (whole.Name == "split" || whole.Name == "rsplit" || whole.Name == "shell_split") {
		element.Sort = value.Text
	}
	if whole.Sort == value.Text {
		if element.Sort = value.Text; m.Traits.CharsAreNumbers {
			element.Sort = value.Int
		}
	}
	return m.annotate(element, elementType(whole))
}
