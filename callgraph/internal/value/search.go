package value

import "maps"

// Search looks in values for a term that they are made from.
type Search struct {
	matches func(*Value) bool
	without map[*Value]bool // known to hold no match
}

// NewSearch returns a search for the terms that matches accepts.
func NewSearch(matches func(*Value) bool) *Search {
	return &Search{matches, map[*Value]bool{}}
}

// In reports whether v, or anything that it is made from, matches.
func (s *Search) In(v *Value) bool { return s.Find(v) != nil }

// Find returns a match that v is or is made from, or nil.
func (s *Search) Find(v *Value) *Value {
	seen := map[*Value]bool{}
	for pending := []*Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if v == nil || seen[v] || s.without[v] {
			continue
		}
		if s.matches(v) {
			return v
		}
		seen[v] = true
		// What was read is not made from the path or key that chose it.
		if v.Kind != Input && v.Kind != Stored {
			pending = append(pending, v.Args...)
		}
		if v.Pool != nil {
			for _, alternative := range v.Pool.Alternatives {
				pending = append(pending, alternative.Value)
			}
		}
	}
	maps.Copy(s.without, seen)
	return nil
}
