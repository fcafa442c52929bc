package race

import (
	"slices"

	"assay/callgraph/internal/value"
)

// implied reports whether all that held at an earlier point is known to hold at a later one.
func implied(earlier, later value.Condition) bool {
	for id, literal := range earlier.All() {
		if known := later.Get(id); literal.Test.Kind != value.Joined && (known == nil || known.Holds != literal.Holds) {
			return false
		}
	}
	return true
}

// compatible reports whether one execution may pass both points.
func compatible(earlier, later value.Condition) bool {
	for _, literal := range later.All() {
		if contradicts(literal, earlier) {
			return false
		}
	}
	for _, literal := range earlier.All() {
		if contradicts(literal, later) {
			return false
		}
	}
	return true
}

func contradicts(literal *value.Literal, when value.Condition) bool {
	if literal.Test.Kind != value.Joined {
		known := when.Get(uint64(literal.Test.ID))
		return known != nil && known.Holds != literal.Holds
	}
	if when.Get(uint64(literal.Test.ID)) != nil {
		return false
	}
	for _, side := range literal.Test.Gate.Sides {
		if !slices.ContainsFunc(side, func(l *value.Literal) bool { return contradicts(l, when) }) {
			return false
		}
	}
	return true
}

// withZero computes a test of a count as if that were zero. Truth is 1.
func withZero(v *value.Value, isCount func(*value.Value) bool) (n int64, known bool) {
	if n, ok := v.AsInt(); ok || isCount(v) {
		return n, true
	}
	if v.Kind != value.Derived || len(v.Args) == 0 {
		return 0, false
	}
	x, known := withZero(v.Args[0], isCount)
	var y int64
	if known && len(v.Args) > 1 {
		y, known = withZero(v.Args[1], isCount)
	}
	if slices.Contains([]string{"to_int", "number", "truth"}, v.Name) {
		return x, known && len(v.Args) == 1
	}
	holds, compares := map[string]bool{"not": x == 0, "eq": x == y, "ne": x != y, "lt": x < y, "le": x <= y, "gt": x > y, "ge": x >= y}[v.Name]
	if holds {
		n = 1
	}
	return n, known && compares
}
