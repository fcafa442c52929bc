package check

import (
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/locate"
)

// Within reports whether an event happens at the place, or in a call that the place makes.
func Within(place *locate.Place, e flow.Event) bool {
	for frame := e.Stack; frame != nil; frame = frame.Caller {
		if place.Covers(frame.From) {
			return true
		}
	}
	return place.Covers(e.At)
}
