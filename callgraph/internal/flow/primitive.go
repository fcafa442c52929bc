package flow

import (
	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/value"
)

// primitive is an operation that models are written with. docs/models.md describes each.
type primitive func(m *machine, args arguments) *term

var primitives = map[string]primitive{}

func primitiveTables() []map[string]primitive {
	return []map[string]primitive{dataPrimitives(), objectPrimitives(), controlPrimitives(), projectPrimitives(), documentPrimitives()}
}

func init() {
	for _, table := range primitiveTables() {
		for name, p := range table {
			primitives[name] = p
		}
	}
}

func (m *machine) primitive(name string, args arguments) *term {
	if p := primitives[name]; p != nil {
		if result := p(m, args); result != nil {
			return result
		}
		return nothing
	}
	op := ops.Lookup(name)
	operands := args.positional
	if args.more != nil {
		operands = append(operands, value.Derive("repeat", value.Any, m.at, m.data(m.sample(args.more, m.fresh()))))
	}
	switch {
	case op == nil || len(operands) < op.MinArgs || op.MaxArgs >= 0 && len(operands) > op.MaxArgs:
		return m.unknown(name, operands...)
	case name == "concat" && args.more == nil:
		return m.concat(operands...)
	case name == "member":
		return m.index(m.data(operands[0]), operands[1])
	case name == "each":
		return m.element(m.data(operands[0]))
	case name == "is_nil":
		return m.isNil(operands[0])
	case name == "not":
		return m.not(m.truth(operands[0]))
	case name == "join":
		if joined := m.joinKnown(operands[0], operands[1]); joined != nil {
			return joined
		}
	}
	return m.applyOp(name, operands)
}

// joinKnown turns the join of a list with known elements into a template.
func (m *machine) joinKnown(list, separator *term) *term {
	if list = m.settle(list); !isCollection(list) {
		return nil
	}
	seq := m.elements(list, true)
	if seq.rest != nil {
		return nil
	}
	var parts []*term
	for i, item := range seq.items {
		if mayBeAbsent(item) && i == 0 {
			return nil
		}
		if i > 0 {
			item = m.either(isPresent(item), m.concat(separator, item), value.OfText(""))
		}
		parts = append(parts, item)
	}
	return m.concat(parts...)
}

// name returns an argument that must be constant text, or "".
func (m *machine) name(args arguments, i int) string {
	text, _ := m.settle(args.at(i)).AsText()
	return text
}

// onEach applies a primitive to each alternative of its first argument.
func onEach(apply func(m *machine, first *term, args arguments) *term) primitive {
	return func(m *machine, args arguments) *term {
		return m.eachPresent(args.at(0), func(first *term) *term {
			if p, ok := first.Ref.(*place); ok {
				return m.eachPresent(m.load(p), func(target *term) *term { return apply(m, target, args) })
			}
			return apply(m, first, args)
		})
	}
}

// orNil turns absent into the nil that models expect.
func orNil(v *term) *term { return replaceAbsent(v, nothing) }
