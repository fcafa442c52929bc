package baseline

import "slices"

// likeness gives equal keys to sites that are one bug, and none to a site of which it cannot tell.
type likeness func(*site) (key string, ok bool)

// pair finds each site's twin, one to one, by the strongest likeness that they share.
// The sink's tokens are never enough: `db.Query(query)` is all over a project.
func pair(before, now []*site, exists func(file string) bool) {
	reported := map[string]bool{}
	for _, s := range before {
		reported[s.file] = true
	}
	// The old name of a renamed file is gone, and the baseline has not heard of the new one.
	renamed := func(s *site) bool { return !reported[s.file] || !exists(s.file) }
	routed := func(s *site) bool { return s.statement != "" && s.routes != "" }
	unrouted := func(s *site) bool { return s.statement != "" && s.routes == "" }
	for _, alike := range []likeness{
		func(s *site) (string, bool) { return join(s.fingerprint, s.routes, s.inputs), true },
		// A function was renamed. This outranks a bare fingerprint, which passes
		// to a neighbour when an anonymous function or an equal statement comes or goes.
		func(s *site) (string, bool) { return join(s.statement, s.routes, s.inputs, s.file), routed(s) },
		func(s *site) (string, bool) { return s.fingerprint, true },
		// The function is in another file, perhaps under another name.
		func(s *site) (string, bool) { return join(s.statement, s.routes, s.inputs, s.function), routed(s) },
		func(s *site) (string, bool) { return join(s.statement, s.routes, s.inputs), routed(s) },
		// A file was renamed, and with it any route that is named after it.
		func(s *site) (string, bool) {
			return join(s.statement, s.kinds, s.inputs, s.function), s.statement != "" && s.function != "" && renamed(s)
		},
		// No route tells them apart, so the file must be the same, or renamed.
		func(s *site) (string, bool) { return join(s.statement, s.kinds, s.file), unrouted(s) },
		func(s *site) (string, bool) { return join(s.statement, s.kinds), unrouted(s) && renamed(s) },
	} {
		candidates := single(now, alike)
		for key, olds := range single(before, alike) {
			news := candidates[key]
			for i := range min(len(olds), len(news)) {
				olds[i].twin, news[i].twin = news[i], olds[i]
			}
		}
	}
}

// single groups the sites that have no twin yet. The mildest come first, so that
// where several are alike it is the gravest that is left over as new.
func single(sites []*site, alike likeness) map[string][]*site {
	groups := map[string][]*site{}
	for _, s := range sites {
		if s.twin != nil {
			continue
		}
		if key, ok := alike(s); ok {
			groups[key] = append(groups[key], s)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *site) int { return byGravity(a.gravest(), b.gravest()) })
	}
	return groups
}
