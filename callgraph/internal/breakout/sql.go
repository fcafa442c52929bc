package breakout

// Dialects.
const (
	standardSQL = iota
	mySQL       // a backslash escapes in strings, and # starts a comment
)

// Modes, which are also the places.
const (
	sqlBare = iota
	sqlSingle
	sqlDouble
	sqlBacktick
	sqlLineComment
	sqlBlockComment
)

// An attacker's bare text may be one word, or a list of numbers and whole strings.
const (
	sqlNothing = iota
	sqlNumber
	sqlWord
	sqlLiterals
	sqlClosed // just after a closing quote, which may prove to be doubled
)

// sqlEscapeString is the role of a string written E'...'.
const sqlEscapeString = 1

const sqlQuotes = " '\"`" // by mode

func sqlContext(dialects ...uint8) *Context {
	c := &Context{
		Noun:    "the statement",
		Effect:  "change the statement",
		Fillers: []string{filler},
		special: spaces + "'\"`\\!#$%&()*+,-./:;<=>?@[]^_{|}~",
		places: []Place{
			sqlBare: {"unquoted SQL", []string{"1 OR 1=1", "(SELECT 1)", "1/**/OR/**/1", "(1)OR(1)", "1\tOR\t1", "1 OR 1"}},
			sqlSingle: {"single-quoted SQL string", []string{
				"' OR '1'='1", "'OR'1", "'||'", `\' OR 1=1 -- `, `\`,
			}},
			sqlDouble:       {"double-quoted SQL text", []string{`" OR "1"="1`, `"OR"1`, `\" OR 1=1 -- `}},
			sqlBacktick:     {"quoted SQL identifier", []string{"a` OR `a"}},
			sqlLineComment:  {"SQL comment", []string{"\nOR 1=1"}},
			sqlBlockComment: {"SQL comment", []string{"*/ OR 1=1 /*"}},
		},
		place: func(s State) int { return int(s.mode) },
		step:  stepSQL,
		leave: leaveSQL,
	}
	for _, dialect := range dialects {
		c.Starts = append(c.Starts, State{dialect: dialect})
	}
	return c
}

func stepSQL(s State, r rune, attacker bool) State {
	last := s.word
	s.word = ""
	switch {
	case s.mode == sqlLineComment:
		if among(r, "\n\r") {
			return endSQLComment(s, attacker)
		}
	case s.mode == sqlBlockComment:
		if last == "*" && r == '/' {
			return endSQLComment(s, attacker)
		}
		if r == '*' {
			s.word = "*"
		}
	case s.mode != sqlBare:
		return stepSQLString(s, r)
	case attacker:
		return stepSQLHole(s, r, last)
	default:
		return stepSQLCode(s, r, last)
	}
	return s
}

func endSQLComment(s State, attacker bool) State {
	if attacker {
		return broken
	}
	s.mode = sqlBare
	return s
}

func stepSQLString(s State, r rune) State {
	switch {
	case s.escaped:
		s.escaped = false
	case r == '\\' && s.mode != sqlBacktick && (s.dialect == mySQL || s.role == sqlEscapeString):
		s.escaped = true
	case r == rune(sqlQuotes[s.mode]):
		s.mode, s.part = sqlBare, sqlClosed
	}
	return s
}

// openedBy returns the mode that r starts in bare text.
func openedBy(r rune) uint8 {
	for mode := uint8(sqlSingle); mode <= sqlBacktick; mode++ {
		if r == rune(sqlQuotes[mode]) {
			return mode
		}
	}
	return sqlBare
}

func stepSQLCode(s State, r rune, last string) State {
	if s.part != sqlClosed || r != '\'' {
		s.role = 0
	}
	s.mode, s.part = openedBy(r), sqlNothing
	switch {
	case r == '\'' && last == "e":
		s.role = sqlEscapeString
	case r == '-' && last == "-", r == '#' && s.dialect == mySQL:
		s.mode = sqlLineComment
	case r == '*' && last == "/":
		s.mode = sqlBlockComment
	case among(r, "-/eE") && (last != "a" || !isLetter(r)):
		s = s.spell(r)
	case isLetter(r):
		s.word = "a" // within some longer word
	}
	return s
}

func stepSQLHole(s State, r rune, last string) State {
	if s.home != sqlBare {
		if openedBy(r) != s.home {
			return broken
		}
		s.mode, s.part = s.home, sqlNothing
		return s
	}
	if r == '-' {
		if last == "-" && s.part != sqlNothing {
			return broken
		}
		s.word = "-"
	}
	afterLiteral := s.part == sqlLiterals || s.part == sqlClosed
	switch {
	case openedBy(r) != sqlBare && s.part != sqlWord:
		s.mode = openedBy(r)
	case isDigit(r) || among(r, ".+-"):
		if s.part == sqlNothing {
			s.part = sqlNumber
		}
	case (isSpace(r) || among(r, ",():[]")) && s.part != sqlWord:
		s.part = sqlLiterals
	case among(r, spaces+"'\"`\\!#%&()*,/:;<=>?@[]^{|}~") || afterLiteral:
		return broken
	default:
		s.part = sqlWord
	}
	return s
}

func leaveSQL(s State) State {
	if s.mode != s.home || s.escaped {
		return broken
	}
	s.part = sqlNothing
	return s
}
