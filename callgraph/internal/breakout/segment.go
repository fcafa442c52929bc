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
