package breakout

// Modes, which are also the places.
const (
	codeBare = iota
	codeSingle
	codeDouble
)

// Parts of an attacker's bare text.
const (
	codeNumber = iota + 1
	codeName
)

const codeSpecial = spaces + "'\"`\\()[]{}+-*/%.,:;=<>!&|^~#$@_eE"

var codeContext = &Context{
	Noun:    "the code",
	Effect:  "run as code",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: codeSpecial,
	places: []Place{
		codeBare:   {"source code", []string{"str(7*7)", "{{7*7}}", "x=7"}},
		codeSingle: {"single-quoted string in code", []string{"'+str(7*7)+'", "'{{7*7}}", `\'+str(7*7)#`}},
		codeDouble: {"double-quoted string in code", []string{`"+str(7*7)+"`, `"{{7*7}}`, `\"+str(7*7)#`}},
	},
	place: func(s State) int { return int(s.mode) },
	step:  stepCode,
	leave: leaveCode,
}

// stepCode reads a language of the C family. The text may be a template's, so
// braces are never taken lightly.
func stepCode(s State, r rune, attacker bool) State {
	if s.suspect {
		s.suspect = false
		s = s.doubted()
	}
	opensAction := s.word == "{" && among(r, "{%")
	if s.word = ""; r == '{' {
		s.word = "{"
	}
	ownString := attacker && s.home == codeBare && s.mode != codeBare
	switch {
	case opensAction && !ownString:
		if attacker {
			return broken
		}
		s.mode = codeBare
	case s.escaped:
		s.escaped = false
	case s.mode == codeBare && attacker:
		return stepCodeHole(s, r)
	case s.mode == codeBare:
		s.mode, s.part = codeQuote(r), 0
	case r == '\\':
		s.escaped = true
	case codeQuote(r) == s.mode:
		if attacker && !ownString {
			return broken
		}
		s.mode = codeBare
	case attacker && !ownString && among(r, "{$"):
		return s.doubted() // the string may interpolate
	}
	return s
}

func codeQuote(r rune) uint8 {
	switch r {
	case '\'':
		return codeSingle
	case '"':
		return codeDouble
	}
	return codeBare
}

// stepCodeHole allows literals and arithmetic.
func stepCodeHole(s State, r rune) State {
	switch {
	case s.part == codeName && among(r, "(=[`"):
		return broken
	case isDigit(r):
		s.part = max(s.part, codeNumber)
	case s.part == codeNumber && among(r, "eE"):
	case codeQuote(r) != codeBare:
		s.mode = codeQuote(r)
	case isSpace(r) || among(r, "()[]+-*/%.,"):
		if s.part == codeNumber && r != '.' {
			s.part = 0
		}
	default:
		if isLetter(r) || r == '_' {
			s.part = codeName
		}
		return s.doubted()
	}
	return s
}

// leaveCode lets an unfinished string pass only at the very end, where it is a
// syntax error and no more.
func leaveCode(s State) State {
	s.suspect = s.mode != s.home || s.escaped
	return s
}

var templateContext = &Context{
	Noun:    "the template",
	Effect:  "run as template code",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: codeSpecial,
	places: []Place{
		{"text of a template", []string{"{{7*7}}", "{%print(7)%}"}},
		{"expression in a template", []string{"7}}{{7*7", "'}}{{7*7}}", `"}}{{7*7}}`}},
	},
	place: func(s State) int { return int(s.mode) },
	step:  stepTemplate,
}

func stepTemplate(s State, r rune, attacker bool) State {
	const text, action = 0, 1
	last := s.word
	if s.word = ""; among(r, "{}%$") {
		s.word = string(r)
	}
	opens := last == "{" && among(r, "{%") || last == "$" && r == '{'
	closes := r == '}' && (last == "}" || last == "%")
	switch {
	case attacker && (s.mode == text && opens || s.mode == action && (closes || r == '(')):
		return broken
	case attacker && (s.mode == text && r == '{' || s.mode == action && !isDigit(r) && !among(r, "-.")):
		return s.doubted()
	case opens:
		s.mode = action
	case closes:
		s.mode = text
	}
	return s
}
