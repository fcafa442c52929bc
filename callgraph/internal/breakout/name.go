package breakout

import (
	"slices"
	"strings"
)

// inheritedKeys lead from an object to what it shares with others.
var inheritedKeys = []string{"__proto__", "constructor", "prototype"}

// Modes of a property's name.
const (
	keyPossible = iota // word starts one of inheritedKeys
	keyOrdinary
)

var keyContext = &Context{
	Noun:    "the property's name",
	Effect:  "reach the object's prototype",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: strings.Join(inheritedKeys, ""),
	places:  []Place{{"property name", inheritedKeys}},
	step:    stepKey,
	end: func(s State) State {
		if s.suspect && slices.Contains(inheritedKeys, s.word) {
			return broken
		}
		return s
	},
}

// ownKeyContext is a name that is looked up in the object alone, so any name is harmless.
var ownKeyContext = &Context{
	Noun:    keyContext.Noun,
	Effect:  keyContext.Effect,
	Starts:  []State{{}},
	Fillers: []string{filler},
	places:  []Place{{Name: "object's own properties"}},
	step:    func(s State, _ rune, _ bool) State { return s },
}

func stepKey(s State, r rune, attacker bool) State {
	word := s.word + string(r)
	if s.mode == keyPossible && slices.ContainsFunc(inheritedKeys, func(key string) bool { return strings.HasPrefix(key, word) }) {
		s.word, s.suspect = word, s.suspect || attacker
	} else {
		s.mode, s.word, s.suspect = keyOrdinary, "", false
	}
	return s
}

// moduleContext is a path whose start the attacker must not write either, since
// a bare name loads any installed module.
func moduleContext() *Context {
	c := pathContext(folderTarget)
	c.Noun, c.Effect = "the module's name", "choose the code that is loaded"
	c.places = []Place{{"module name", append(c.places[0].Probes, "assay_probe")}}
	c.step = func(s State, r rune, attacker bool) State {
		if attacker && s.mode == pathStart {
			return broken
		}
		if s = stepPath(s, r, attacker); r == '/' {
			s.part = inFolder
		} else if attacker && s.part != inFolder {
			return s.doubted() // any member of a dotted package
		}
		return s
	}
	return c
}

// inFolder is the part of a module's name that follows a slash.
const inFolder = 1
