package flow

import (
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// A function whose calls are skipped runs once for all of them, as an entry. It
// is told what holds of an argument in every one of those calls.

const (
	maxBoundConstants = 24 // of one parameter
	maxLoosenings     = 4  // of one entry's bounds, each of which runs it again
)

// bounds hold, by a parameter's name, the constants that it may be and a stand-in
// for each sort of number. Any other parameter may be anything.
type bounds map[string][]*term

var anyNumber = map[value.Sort]*term{
	value.Int:   {ID: value.ID(0).WithText("any int"), Kind: value.Input, Sort: value.Int},
	value.Float: {ID: value.ID(0).WithText("any float"), Kind: value.Input, Sort: value.Float},
}

// boundsOf reads the positional arguments of one call.
func (m *machine) boundsOf(f *function, args arguments) bounds {
	if f.self == nil && f.fn.Receiver != nil && !m.Traits.OpenObjects { // the first may be the receiver
		return nil
	}
	found, names := bounds{}, m.inventArguments(f, value.OfText).positional
	for i, arg := range args.positional[:min(len(args.positional), len(names))] {
		if arg.May(value.HasAbsent) {
			break
		}
		if options := boundOf(arg); options != nil {
			found[names[i].Const.Text] = options
		}
	}
	return found
}

func boundOf(arg *term) (options []*term) {
	for _, leaf := range alternatives(arg) {
		switch {
		case leaf.Type != "" || leaf.Ref != nil || leaf.Kind == value.Pick:
			return nil
		case leaf.Kind == value.Constant:
			options = append(options, leaf)
		case isNumeral(leaf):
			options = append(options, anyNumber[leaf.Sort])
		default:
			return nil
		}
	}
	return unite(nil, options)
}

// unite is nil if there are too many options.
func unite(options, more []*term) []*term {
	options = slices.Clip(options)
	for _, v := range more {
		covers := func(known *term) bool { return known.ID == v.ID || known == anyNumber[v.Sort] }
		if !slices.ContainsFunc(options, covers) {
			options = append(options, v)
		}
	}
	if len(options) > maxBoundConstants {
		return nil
	}
	return options
}

// with returns bounds that cover another call too, and whether they are looser.
func (b bounds) with(other bounds) (joined bounds, looser bool) {
	joined = bounds{}
	for name, options := range b {
		if united := unite(options, other[name]); other[name] != nil && united != nil {
			joined[name] = united
		}
		looser = looser || len(joined[name]) != len(options)
	}
	return joined, looser
}

// boundedParameter is any value that the entry's bounds allow for a parameter.
func (m *machine) boundedParameter(fn *ir.Func, name string, origin value.Origin, within bounds) (v *term) {
	if within[name] == nil {
		return m.parameter(fn, name, origin)
	}
	for _, option := range within[name] {
		if option.Kind != value.Constant {
			number := m.parameter(fn, name, origin)
			number.ID, number.Sort = number.ID.With(uint64(option.Sort)), option.Sort
			option = number
		}
		v = m.oneOf(v, option)
	}
	return v
}

// loosen makes the entries of a function cover one more call of it, and returns their bounds.
func (s *scheduler) loosen(call *entry) bounds {
	before, seen := s.bounds[call.base]
	if !seen {
		s.bounds[call.base] = call.bounds
		return call.bounds
	}
	after, looser := before.with(call.bounds)
	if !looser {
		return before
	}
	for _, e := range s.entries {
		if e.base == call.base && e.outcome != nil && !e.stale {
			s.loosenings[call.base]++
			break
		}
	}
	if s.loosenings[call.base] >= maxLoosenings {
		after = nil
	}
	s.bounds[call.base] = after
	for _, e := range s.entries {
		if e.base == call.base {
			e.bounds, e.stale, e.runs = after, e.outcome != nil, 0
		}
	}
	return after
}

// retryEntry runs a method again after it ran out of steps, knowing nothing of
// its receiver. That is cheaper than the large objects that requests share.
func retryEntry(method function, first *entry) *entry {
	method.self = nil
	return &entry{base: first.base.WithText("retry"), info: first.info, budget: gapBudget, start: func(m *machine) {
		m.callFromOutside(method, value.Caller, m.anyReceiver)
	}}
}

// markRetried tells the runs that stopped short from those whose retry did not.
func (s *scheduler) markRetried() {
	finished := map[value.ID]bool{}
	for _, e := range s.entries {
		if done, seen := finished[e.base]; done || !seen {
			finished[e.base] = e.outcome != nil && e.outcome.run.Failure == ""
		}
	}
	for _, e := range s.entries {
		if e.retry != nil && e.outcome != nil {
			e.outcome.run.Retried = finished[e.retry.base]
		}
	}
}
