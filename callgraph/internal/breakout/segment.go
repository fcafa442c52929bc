package breakout

// segmentContext is one segment of a URL's path. It shares the modes of a file's path.
var segmentContext = &Context{
	Noun:    "the URL's path",
	Effect:  "name another resource",
	Starts:  []State{{mode: pathEmpty}},
	Fillers: []string{filler},
	special: "./",
	places:  []Place{{"segment of a URL's path", []string{"../assay-probe", "a/assay-probe", ".."}}},
	step: func(s State, r rune, attacker bool) State {
		if r == '/' && attacker {
			return broken
		}
		return stepPath(s, r, attacker)
	},
	end: func(s State) State { return stepPath(s, '/', false) },
}

// The parts of a whole URL, as urlPathContext tells them apart.
const (
	beforeHost uint8 = iota
	beforePath
	withinPath
	afterPath
)

// urlPathContext is a whole URL that is built as text, and whose path must keep its segments.
var urlPathContext = &Context{
	Noun:    segmentContext.Noun,
	Effect:  segmentContext.Effect,
	Starts:  segmentContext.Starts,
	Fillers: []string{"https://" + filler},
	special: `./\?#%` + spaces,
	places:  segmentContext.places,
	step:    stepURLPath,
	end:     segmentContext.end,
}

func stepURLPath(s State, r rune, attacker bool) State {
	switch {
	case string(r) == Restart && !attacker:
		s.part, s.mode = beforeHost, pathEmpty
	case s.part == afterPath:
	case attacker && (s.part != withinPath || among(r, `/\?#`)):
		return broken
	case among(r, "?#"):
		s = stepPath(s, '/', false)
		s.part = afterPath
	case s.part == withinPath:
		// Clients decode "%2e" and drop white space before they look for dots.
		if attacker && s.mode != pathName && among(r, "%"+spaces) {
			return s.doubted()
		}
		return stepPath(s, r, attacker)
	case r == '/' && s.part == beforePath:
		s.part = withinPath
	case among(r, ":/"):
		s.part = beforeHost
	default:
		s.part = beforePath
	}
	return s
}
