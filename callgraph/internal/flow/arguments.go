package flow

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// arguments are the operands of a call.
type arguments struct {
	positional []*term // with spread ones among them, any may be absent
	named      []namedValue
	more       *term // a summary of any further positional ones
	moreNamed  *term // data that supplies any other name
}

func positional(values ...*term) arguments { return arguments{positional: values} }

// at returns a positional argument, or nil as a value.
func (a arguments) at(i int) *term {
	if i < len(a.positional) {
		return a.positional[i]
	}
	return cmp.Or(a.more, nothing)
}

func (a arguments) from(i int) arguments {
	a.positional = a.positional[min(i, len(a.positional)):]
	return a
}

func (a arguments) prepend(first *term) arguments {
	a.positional = append([]*term{first}, a.positional...)
	return a
}

func (a arguments) all() []*term {
	all := slices.Clone(a.positional)
	for _, arg := range a.named {
		all = append(all, arg.value)
	}
	for _, summary := range []*term{a.more, a.moreNamed} {
		if summary != nil {
			all = append(all, summary)
		}
	}
	return all
}

func (a arguments) functions() (functions []*term) {
	for _, arg := range a.all() {
		if arg.May(value.HasReference) {
			for _, leaf := range alternatives(arg) {
				if _, ok := leaf.Ref.(*function); ok {
					functions = append(functions, leaf)
				}
			}
		}
	}
	return functions
}

func (m *machine) argumentData(args arguments) []*term {
	data := args.all()
	for i, arg := range data {
		data[i] = m.data(arg)
	}
	return data
}

func (m *machine) evalArguments(exprs []ir.Arg, spreadsResults bool) arguments {
	return m.arrange(exprs, spreadsResults, func(i int) *term { return m.evalCopy(exprs[i].Value) })
}

// arrange sorts the operands of a call into positional and named ones.
func (m *machine) arrange(exprs []ir.Arg, spreadsResults bool, operand func(int) *term) (args arguments) {
	args.positional = make([]*term, 0, len(exprs))
	for i, arg := range exprs {
		switch v := operand(i); {
		case arg.Spread == ir.SpreadList:
			m.spreadList(&args, v)
		case arg.Spread == ir.SpreadMap:
			m.spreadMap(&args, v)
		case arg.Name != "":
			args.named = append(args.named, namedValue{arg.Name, v})
		case args.more != nil:
			args.more = m.oneOf(v, args.more)
		default:
			args.positional = append(args.positional, replaceAbsent(v, nothing))
		}
	}
	if len(exprs) == 1 && len(args.positional) == 1 && spreadsResults && m.Traits.Static && m.frame.own {
		if results, ok := args.positional[0].Ref.(*tuple); ok {
			args.positional = results.items
		}
	}
	return args
}

func (m *machine) spreadList(args *arguments, list *term) {
	seq := m.elements(list, true)
	if args.more != nil {
		seq = m.summarized(seq)
	}
	args.positional, args.more = append(args.positional, seq.items...), m.oneOf(seq.rest, args.more)
}

func (m *machine) spreadMap(args *arguments, dict *term) {
	seq := m.elements(dict, false)
	for i, item := range seq.items {
		m.nameArgument(args, m.keyAt(seq, i), item)
	}
	if seq.whole != nil {
		args.moreNamed = m.oneOf(seq.whole, args.moreNamed)
	} else if seq.rest != nil {
		args.moreNamed = m.oneOf(m.derive("reshape", m.data(m.sample(seq.rest, m.fresh()))), args.moreNamed)
	}
}

// nameArgument adds an argument under each name that key may be.
func (m *machine) nameArgument(args *arguments, key, v *term) {
	if name, ok := key.AsText(); ok {
		if i := slices.IndexFunc(args.named, func(arg namedValue) bool { return arg.name == name }); i >= 0 {
			args.named[i].value = replaceAbsent(v, args.named[i].value)
		} else {
			args.named = append(args.named, namedValue{name, v})
		}
	} else if key.Kind == value.Choice {
		m.nameArgument(args, key.Args[0], value.Choose(key.Gate, v, absent))
		m.nameArgument(args, key.Args[1], value.Choose(key.Gate, absent, v))
	} else if key.Sort != value.Absent {
		args.moreNamed = m.oneOf(m.derive("reshape", m.data(v)), args.moreNamed)
	}
}

// accepts reports whether fn can take this many arguments.
func accepts(fn *ir.Func, args arguments) bool {
	least, most := 0, 0
	for _, param := range fn.Params {
		switch {
		case param.Kind == ir.Rest:
			most = maxItems
		case param.Kind == ir.Positional:
			if most++; param.Default == nil {
				least++
			}
		}
	}
	given := len(args.positional)
	return given <= most && (given+len(args.named) >= least || args.more != nil || args.moreNamed != nil)
}

// bind gives the current frame's parameters their values.
func (m *machine) bind(f *function, args arguments) {
	fn, self := f.fn, f.self
	switch {
	case fn.Receiver == nil && self != nil && !(m.frame.native() && m.Traits.OpenObjects):
		args = args.prepend(self)
	case fn.Receiver == nil:
	case self == nil && m.frame.native() && m.Traits.Static && fn.Binding == ir.BindInstance && len(args.positional) > len(fn.Params):
		self, args = args.positional[0], args.from(1)
		fallthrough
	default:
		m.bindParam(fn.Receiver.Var, m.receiver(fn, cmp.Or(self, nothing)))
	}
	next, named := 0, args.named
	for _, param := range fn.Params {
		given := absent
		switch param.Kind {
		case ir.Rest:
			m.moveTo(fn.Span)
			given, next = m.newList(args.from(next).positional, args.more), len(args.positional)
		case ir.RestKeyword:
			given = m.keywords(named, args.moreNamed)
		case ir.Positional:
			given = m.nth(args.positional, next, func() *term {
				if args.more == nil {
					return absent
				}
				return m.oneOf(m.sample(args.more, value.ID(next)), absent)
			})
			next++
			fallthrough
		default:
			if i := slices.IndexFunc(named, func(arg namedValue) bool { return arg.name == param.Var.Name }); i >= 0 {
				given = replaceAbsent(given, named[i].value)
				named = slices.Delete(slices.Clone(named), i, i+1)
			} else if args.moreNamed != nil {
				given = replaceAbsent(given, m.oneOf(m.fromSource(args.moreNamed, value.OfText(param.Var.Name)), absent))
			}
			given = m.orElse(given, func() *term { return m.eval(param.Default) })
		}
		m.bindParam(param.Var, given)
	}
}

func (m *machine) bindParam(v *ir.Var, to *term) {
	if d := m.declarations[v]; d != nil {
		to = m.declaredInput(*d)
	}
	m.setVar(v, to)
}

// receiver adapts an object to a method that takes a pointer, or a copy.
func (m *machine) receiver(fn *ir.Func, self *term) *term {
	o, ok := self.Ref.(*object)
	switch {
	case !m.frame.native() || !m.Traits.Static:
		return self
	case takesPointer(fn):
		return cmp.Or(pointerTo(self), self)
	case ok && o.class != nil && o.class.decl.ByValue && o.kind == kindInstance:
		return m.clone(self, o, 0)
	}
	return self
}

func (m *machine) keywords(named []namedValue, more *term) *term {
	c := &contents{source: more}
	for _, arg := range named {
		key := value.OfText(arg.name)
		m.putSlot(c, uint64(key.ID), key, arg.value, false)
	}
	return m.allocate(object{kind: kindMap}, "", c)
}
