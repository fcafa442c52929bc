package authz

import (
	"slices"
	"strings"

	"assay/callgraph/internal/value"
)

// sources is a set of the things that a value is made from.
type sources uint8

const (
	principal  sources = 1 << iota // the caller's identity, as a library or a secret token vouches for it
	request                        // what the caller chooses freely
	credential                     // of that, a header or a cookie
	operator
	stored
	opaque // code that is not understood
)

func (s sources) has(some sources) bool { return s&some != 0 }

// isCaller reports whether a value describes the caller, who cannot choose it.
func (s sources) isCaller() bool { return s.has(principal) && !s.has(request|opaque) }

// isChosen reports whether a value is the request's and nothing else.
func (s sources) isChosen() bool { return s&^credential == request }

func (r *reader) sources(v *value.Value) (s sources) {
	if known, ok := r.made[v.ID]; ok {
		return known
	}
	r.made[v.ID] = 0 // a pool may hold itself
	for _, arg := range v.Args {
		s |= r.sources(arg)
	}
	switch v.Kind {
	case value.Input:
		s |= inputSources(v.Source)
	case value.Stored:
		if s |= stored; r.isSession(v) {
			s = principal | stored
		}
	case value.Unknown:
		s |= opaque
	case value.Pick:
		s |= r.poolSources(v.Pool)
	case value.Choice:
		other := func(arm *value.Value) bool { return !r.sources(arm).has(principal) && !isEmpty(arm) }
		if s.has(principal) && slices.ContainsFunc(v.Args, other) {
			s |= opaque // the caller's on one side only
		}
	}
	r.made[v.ID] = s
	return s
}

func (r *reader) poolSources(pool *value.Pool) (s sources) {
	if pool.Shared {
		return stored // another request's identity is not this caller's
	}
	for _, alternative := range pool.Alternatives {
		if alternative.Value.Kind != value.Constant {
			s |= stored | r.sources(alternative.Value)&(request|operator|opaque)
		}
	}
	return s
}

func inputSources(source *value.Source) sources {
	switch {
	case source.Origin == value.Generated, source.Channel == "method":
		return 0
	case source.Origin == value.Operator:
		return operator
	case source.Origin != value.Request:
		return opaque
	case source.Channel == "header", source.Channel == "cookie":
		return request | credential
	}
	return request
}

func isRow(v *value.Value) bool { return v.Kind == value.Stored && strings.HasSuffix(v.Name, ".*") }

// column returns the table and the column that a value was read from, as far as they are known.
func column(v *value.Value) (table, name string) {
	if v = core(v); v.Name == "member" && isRow(core(v.Args[0])) {
		return strings.TrimSuffix(core(v.Args[0]).Name, ".*"), label(v)
	}
	table, name, _ = strings.Cut(label(v), ".")
	return table, name
}

func isEmpty(v *value.Value) bool { return v.Kind == value.Constant && !v.Const.Truth() }

// label returns the name under which a value was read, or a constant's text.
func label(v *value.Value) string {
	switch {
	case v.Kind == value.Constant:
		return v.Const.Text
	case v.Kind == value.Input:
		return v.Source.Name
	case v.Kind == value.Stored:
		return v.Name
	case v.Name == "member" && len(v.Args) == 2:
		return label(v.Args[1])
	case v.Kind == value.Choice && isEmpty(v.Args[0]):
		return label(v.Args[1])
	case len(v.Args) > 0:
		return label(v.Args[0])
	}
	return ""
}

// lastName drops the table from the name of a column.
func lastName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

var conversions = []string{"to_int", "to_float", "to_text", "number_text", "wrap"}

// core strips a key of what changes only its type.
func core(v *value.Value) *value.Value {
	switch {
	case v.Kind == value.Derived && slices.Contains(conversions, v.Name), v.Kind == value.Choice && isEmpty(v.Args[1]):
		return core(v.Args[0])
	case v.Kind == value.Derived && v.Name == "number" && len(v.Args) == 1 && v.Args[0].Kind == value.Stored:
		return v.Args[0] // a column of numbers
	case v.Kind == value.Choice && isEmpty(v.Args[0]):
		return core(v.Args[1])
	}
	return v
}

// holding returns a search for one value.
func holding(part *value.Value) *value.Search {
	return value.NewSearch(func(v *value.Value) bool { return v.ID == part.ID })
}

// eachAlternative visits a value and, if it is a choice, all that it may be.
func eachAlternative(v *value.Value, visit func(*value.Value)) {
	seen := map[value.ID]bool{}
	for pending := []*value.Value{v}; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !seen[v.ID] && !isEmpty(v) {
			seen[v.ID] = true
			if visit(v); v.Kind == value.Choice {
				pending = append(pending, v.Args...)
			}
		}
	}
}
