package facts

import (
	"maps"
	"strings"

	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/value"
)

// search looks in values for a term that they are made from.
type search struct {
	matches func(*value.Value) bool
	without map[*value.Value]bool // known to hold no match
}

func newSearch(matches func(*value.Value) bool) *search {
	return &search{matches, map[*value.Value]bool{}}
}

// in reports whether v, or anything that it is made from, matches.
func (s *search) in(v *value.Value) bool {
	seen := map[*value.Value]bool{}
	for pending := []*value.Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if v == nil || seen[v] || s.without[v] {
			continue
		}
		if s.matches(v) {
			return true
		}
		seen[v] = true
		// What was read is not made from the path or key that chose it.
		if v.Kind != value.Input && v.Kind != value.Stored {
			pending = append(pending, v.Args...)
		}
		if v.Pool != nil {
			for _, alternative := range v.Pool.Alternatives {
				pending = append(pending, alternative.Value)
			}
		}
	}
	maps.Copy(s.without, seen)
	return false
}

func madeAt(place *locate.Place) func(*value.Value) bool {
	return func(v *value.Value) bool { return place.Covers(v.At) }
}

func spelling(literal string) func(*value.Value) bool {
	return func(v *value.Value) bool {
		text, ok := v.AsText()
		return ok && literal != "" && strings.Contains(text, literal)
	}
}
