package breakout

// Dialects of LDAP text.
const (
	ldapFilter = iota
	ldapName   // a distinguished name
)

func ldapContext(dialect uint8) *Context {
	c := &Context{
		Noun:    "the filter",
		Effect:  "change the filter",
		Starts:  []State{{dialect: dialect}},
		Fillers: []string{filler},
		special: `\*()=,+;`,
		places:  []Place{{"LDAP filter", []string{"*)(assay=*", "*"}}},
		step:    stepLDAP,
		leave:   refuseOpenEscape,
	}
	if dialect == ldapName {
		c.Noun, c.Effect = "the name", "name another entry"
		c.places = []Place{{"LDAP distinguished name", []string{"a,ou=assay"}}}
	}
	return c
}

// Modes of LDAP text.
const (
	ldapAttribute = iota
	ldapValue
)

func stepLDAP(s State, r rune, attacker bool) State {
	separators := "()"
	if s.dialect == ldapName {
		separators = ",+;"
	}
	wasEscaped := s.escaped
	s.escaped = r == '\\' && !wasEscaped
	switch {
	case wasEscaped && s.dialect == ldapName: // a filter's escapes are hexadecimal
	case among(r, separators), r == '*' && s.dialect == ldapFilter:
		if attacker {
			return broken
		}
		if r != '*' {
			s.mode = ldapAttribute
		}
	case s.mode == ldapAttribute && attacker:
		return s.doubted()
	case r == '=':
		s.mode = ldapValue
	}
	return s
}

// refuseOpenEscape doubts a text whose last backslash would escape the program's next character.
func refuseOpenEscape(s State) State {
	if s.escaped {
		return s.doubted()
	}
	return s
}

// Modes of a query with quoted strings.
const (
	queryBare = iota
	querySingle
	queryDouble
)

var xpathContext = &Context{
	Noun:    "the expression",
	Effect:  "change the expression",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: `'".-`,
	places: []Place{
		queryBare:   {"unquoted part of an XPath expression", []string{"1 or 1=1", "//*"}},
		querySingle: {"single-quoted XPath string", []string{"' or '1'='1"}},
		queryDouble: {"double-quoted XPath string", []string{`" or "1"="1`}},
	},
	place: func(s State) int { return int(s.mode) },
	step:  stepQuery,
}

var jsonContext = &Context{
	Noun:    "the query",
	Effect:  "add an operator to the query",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: `'".-\`,
	places: []Place{
		queryBare:   {"unquoted part of a JSON query", []string{`{"$ne": null}`}},
		querySingle: {"single-quoted string of a JSON query", []string{"', 'assay': {'$ne': ''}, 'a': '"}},
		queryDouble: {"double-quoted string of a JSON query", []string{`", "assay": {"$ne": ""}, "a": "`}},
	},
	place: func(s State) int { return int(s.mode) },
	step: func(s State, r rune, attacker bool) State {
		if s.mode != queryBare && (s.escaped || r == '\\') {
			s.escaped = !s.escaped
			return s
		}
		return stepQuery(s, r, attacker)
	},
	leave: refuseOpenEscape,
}

// stepQuery reads strings that have no escapes. Outside them, only a number is data.
func stepQuery(s State, r rune, attacker bool) State {
	switch {
	case s.mode == querySingle && r == '\'', s.mode == queryDouble && r == '"':
		if attacker {
			return broken
		}
		s.mode = queryBare
	case s.mode != queryBare:
	case attacker:
		return stepData(s, r, attacker)
	case r == '\'':
		s.mode = querySingle
	case r == '"':
		s.mode = queryDouble
	}
	return s
}

var boundContext = &Context{
	Noun:    "the query",
	Effect:  "add an operator to the query",
	Starts:  []State{{}},
	Fillers: []string{filler},
	places:  []Place{{Name: "value that is bound as data"}},
	step:    func(s State, _ rune, _ bool) State { return s },
}
