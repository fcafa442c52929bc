package breakout

var logContext = &Context{
	Noun:    "the log",
	Effect:  "forge a log line",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: "\n\r",
	places:  []Place{{"log line", []string{"a\nassay: forged line", "a\rassay: forged line"}}},
	step: func(s State, r rune, attacker bool) State {
		if attacker && among(r, "\n\r") {
			return broken
		}
		return s
	},
}

var dataContext = &Context{
	Noun:    "the operation",
	Effect:  "choose the data",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: "-.",
	places:  []Place{{"data that is trusted as a whole", []string{"(assay probe)", "assay_probe", "assay/probe"}}},
	step:    stepData,
}

// stepData lets an attacker write a number, and nothing else.
func stepData(s State, r rune, attacker bool) State {
	switch {
	case !attacker || isDigit(r) || among(r, "-."):
		return s
	case isLetter(r):
		return s.doubted()
	}
	return broken
}

var sessionContext = &Context{
	Noun:    "the session",
	Effect:  "choose what later requests trust",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: "-.",
	places:  []Place{{"key or value of the session", []string{"(assay probe)", "assay_probe", "assay/probe"}}},
	step: func(s State, r rune, attacker bool) State {
		if attacker {
			s = s.doubted() // even a number may name another user
		}
		return stepData(s, r, attacker)
	},
}

// Modes. Entities can be declared only before the first element.
const (
	xmlProlog = iota
	xmlOpening
	xmlBody
)

var xmlContext = &Context{
	Noun:    "the document",
	Effect:  "declare an external entity",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: "<!&\"'",
	places: []Place{
		xmlProlog:  {"XML document", []string{`<!DOCTYPE a [<!ENTITY e SYSTEM "file:///assay-probe">]><a>&e;</a>`}},
		xmlOpening: {Name: "XML document"},
		xmlBody:    {Name: "body of an XML document"},
	},
	place: func(s State) int { return int(s.mode) },
	step:  stepXML,
}

func stepXML(s State, r rune, attacker bool) State {
	switch {
	case s.mode == xmlBody:
		if attacker && r == '<' {
			return s.doubted() // an element may include a file
		}
	case s.mode == xmlOpening && attacker && r == '!':
		return broken
	case s.mode == xmlOpening && !attacker && isLetter(r):
		s.mode = xmlBody
	case r == '<':
		s.mode = xmlOpening
	case attacker && s.role == inDeclaration && !isDigit(r):
		return s.doubted()
	default:
		if s.mode == xmlOpening && r == '!' {
			s.role = inDeclaration
		}
		s.mode = xmlProlog
	}
	return s
}

// inDeclaration is the role of a prolog in which the program declares a document type.
const inDeclaration = 1
