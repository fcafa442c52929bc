package shape

import "unicode"

// maxDetail is how many edges beyond ASCII a shape may bring to a costly operation.
// One Unicode class has hundreds, and a counted repeat has them in each state.
const maxDetail = 4096

var beyondASCII = Span{unicode.MaxASCII + 1, unicode.MaxRune}

// blurred returns a flat shape as it is, or if it is too detailed, with all
// characters beyond ASCII taken as alike.
func (s *Shape) blurred() *Shape {
	detail := 0
	for _, state := range s.dfa {
		for _, e := range state.edges {
			if e.Lo >= beyondASCII.Lo && e.Lo < e.Hi { // a literal's characters are cheap
				detail++
			}
		}
	}
	if detail <= maxDetail {
		return s
	}
	return remember(operation{"blurred", s.id, 0}, func() *Shape {
		n := make(nfa, len(s.dfa))
		for i, state := range s.dfa {
			n[i].final = state.final
			var targets numbering[int32]
			for _, e := range state.edges {
				if e.Lo < beyondASCII.Lo {
					n.read(int32(i), Span{e.Lo, min(e.Hi, unicode.MaxASCII)}, e.to)
				}
				if e.Hi >= beyondASCII.Lo {
					targets.of(e.to)
				}
			}
			for _, to := range targets.keys {
				n.read(int32(i), beyondASCII, to)
			}
		}
		return n.shape(false)
	})
}
