package flow

import (
	"slices"

	"assay/callgraph/internal/value"
)

const (
	maxPoolDepth = 3   // of tuples within tuples
	maxPoolArms  = 128 // of one value, each with its own condition
)

// pool gathers values from different moments into one. References are kept
// apart, because the interpreter must follow them; data goes to a [value.Pool]
// for each type.
type pool struct {
	id     value.ID
	depth  int
	leaves []*term
	groups []*dataGroup
	tuples [][]*pool
	grown  bool // its value is no longer what was last read
}

// dataGroup is the data of one type in a pool.
type dataGroup struct {
	pick     term
	constant *term // the only member so far, if that is a constant
	seen     map[value.ID]bool
}

// add puts in each alternative of v. adopt may replace one first.
func (p *pool) add(v *term, when value.Condition, adopt func(*term) *term) {
	if !v.Mixed() {
		p.addLeaf(adopt(v), when, adopt)
		return
	}
	arms := 0
	seen := map[*term]bool{}
	var visit func(v *term, known value.Condition)
	visit = func(v *term, known value.Condition) {
		if arms++; arms > maxPoolArms || !v.May(value.HasData) {
			if seen[v] {
				return
			}
			seen[v], known = true, when
		}
		if !v.Mixed() {
			p.addLeaf(adopt(v), known, adopt)
			return
		}
		for side, arm := range v.Args {
			if taken := known.Get(uint64(v.Gate.ID)); taken == nil || taken.Holds == (side == 0) {
				visit(arm, withSide(known, v.Gate, side, arm))
			}
		}
	}
	visit(v, when)
}

func withSide(when value.Condition, gate *value.Gate, side int, arm *term) value.Condition {
	if len(gate.Sides[side]) == 0 || !arm.May(value.HasData) {
		return when
	}
	return when.Set(uint64(gate.ID), &value.Literal{Test: gate.Side(), Holds: side == 0})
}

func (p *pool) addLeaf(v *term, when value.Condition, adopt func(*term) *term) {
	if t, ok := v.Ref.(*tuple); ok {
		p.addTuple(t, when, adopt)
	} else if isData(v) && (v.Kind != value.Constant || v.Sort != value.Bool) {
		p.addData(v, when)
	} else if !slices.ContainsFunc(p.leaves, func(leaf *term) bool { return value.Same(leaf, v) }) {
		p.leaves, p.grown = append(p.leaves, v), true
	}
}

func (p *pool) addTuple(t *tuple, when value.Condition, adopt func(*term) *term) {
	if p.depth == maxPoolDepth {
		p.addData(&term{ID: p.id.WithText("deep"), Kind: value.Unknown, Name: "deeply nested tuples"}, when)
		return
	}
	i := slices.IndexFunc(p.tuples, func(parts []*pool) bool { return len(parts) == len(t.items) })
	if i < 0 {
		parts := make([]*pool, len(t.items))
		for n := range parts {
			parts[n] = &pool{id: p.id.With(uint64(len(parts))).With(uint64(n)), depth: p.depth + 1}
		}
		i, p.tuples, p.grown = len(p.tuples), append(p.tuples, parts), true
	}
	for n, part := range p.tuples[i] {
		part.add(t.items[n], when, adopt)
		p.grown = p.grown || part.grown
	}
}

func (p *pool) addData(v *term, when value.Condition) {
	i := slices.IndexFunc(p.groups, func(g *dataGroup) bool { return g.pick.Type == v.Type && g.pick.Ref == v.Ref })
	if i < 0 {
		pick := term{ID: p.id.WithText("pick").With(uint64(len(p.groups))), Kind: value.Pick, Pool: &value.Pool{}, Sort: v.Sort, Type: v.Type, Ref: v.Ref, At: v.At}
		i, p.groups, p.grown = len(p.groups), append(p.groups, &dataGroup{pick: pick, seen: map[value.ID]bool{}}), true
		if v.Kind == value.Constant {
			p.groups[i].constant = v
		}
	}
	g := p.groups[i]
	if v.Pool == g.pick.Pool || g.seen[v.ID] {
		return
	}
	if v.Kind == value.Constant {
		g.seen[v.ID], when = true, value.Condition{}
	}
	if last := g.pick.Pool.Alternatives; len(last) > 0 && last[len(last)-1] == (value.Alternative{Value: v, When: when}) {
		return
	}
	g.pick.Pool.Alternatives = append(g.pick.Pool.Alternatives, value.Alternative{Value: v, When: when})
	if g.constant != nil && g.constant != v {
		g.constant, p.grown = nil, true
	}
	if g.pick.Sort != v.Sort && g.pick.Sort != value.Any {
		g.pick.Sort, p.grown = value.Any, true
	}
	if v.May(value.HasOpaque) && !g.pick.May(value.HasOpaque) {
		g.pick.MarkOpaque()
		p.grown = true
	}
}

// value is any one of the things that were added.
func (p *pool) value() *term {
	p.grown = false
	members := slices.Clone(p.leaves)
	for _, g := range p.groups {
		if pick := g.pick; g.constant == nil {
			members = append(members, &pick)
		} else {
			members = append(members, g.constant)
		}
	}
	for _, parts := range p.tuples {
		items := make([]*term, len(parts))
		for i, part := range parts {
			items[i] = part.value()
		}
		members = append(members, newTuple(items...))
	}
	return anyOf(p.id.With(uint64(len(members))), members)
}

// anyOf joins values in a balanced tree of gates that say nothing.
func anyOf(id value.ID, members []*term) *term {
	switch len(members) {
	case 0:
		return absent
	case 1:
		return members[0]
	}
	half := len(members) / 2
	return value.Choose(&value.Gate{ID: id}, anyOf(id.With(0), members[:half]), anyOf(id.With(1), members[half:]))
}

func unchanged(v *term) *term { return v }

// pooled returns one alternative of v, unrelated to any that has another id.
func (m *machine) pooled(v *term, id value.ID) *term {
	p := pool{id: id}
	p.add(v, m.when, unchanged)
	return p.value()
}

// sample returns one of the values that a summary such as [contents.rest] stands for.
func (m *machine) sample(summary *term, id value.ID) *term {
	p := pool{id: id.With(uint64(summary.ID))}
	p.add(summary, m.when, unchanged)
	p.leaves = slices.DeleteFunc(p.leaves, func(leaf *term) bool { return leaf.Sort == value.Absent })
	return p.value()
}
