package breakout

import "strings"

// Modes.
const (
	htmlText = iota
	htmlTagName
	htmlTag // between attributes, or in the name of one
	htmlBeforeValue
	htmlUnquoted
	htmlSingle
	htmlDouble
	htmlComment
	htmlScript
	htmlLinkPlace
)

// Roles of an attribute's value.
const (
	htmlPlain   = iota
	htmlLink    // a URL whose scheme is still open
	htmlHandler // script
	htmlMarkup  // a page of its own
)

const (
	linkAttributes = "href action formaction data xlink:href"
	embeddingTags  = "iframe frame script embed"
)

func htmlContext(opening string) *Context {
	tag := []string{" onfocus=assay() ", "><img src=x onerror=assay()>"}
	c := &Context{
		Noun:    "the page",
		Effect:  "add markup or script to the page",
		Fillers: []string{filler},
		special: spaces + "<>\"'`&\\/:?#=()[]{};$!*%|^~",
		places: []Place{
			htmlText:        {"HTML text", []string{"<script>assay()</script>", "<img src=x onerror=assay()>", "<svg/onload=assay()>", "<b>"}},
			htmlTagName:     {"HTML tag", []string{"img src=x onerror=assay()"}},
			htmlTag:         {"HTML tag", tag},
			htmlBeforeValue: {"unquoted HTML attribute", []string{"x onfocus=assay() "}},
			htmlUnquoted:    {"unquoted HTML attribute", tag},
			htmlSingle:      {"single-quoted HTML attribute", []string{"' onfocus='assay()"}},
			htmlDouble:      {"double-quoted HTML attribute", []string{`" onfocus="assay()`}},
			htmlComment:     {"HTML comment", []string{"--><img src=x onerror=assay()>"}},
			htmlScript: {"script in a page", []string{
				"assay()", "';assay();'", `";assay();"`, "${assay()}", "</script><script>assay()</script>", `\';assay()//`, `\";assay()//`,
			}},
			htmlLinkPlace: {"URL in an HTML attribute", []string{"javascript:assay()", "JavaScript:assay()"}},
		},
		place: htmlPlace,
		step:  stepHTML,
		leave: leaveHTML,
	}
	c.Starts = []State{c.Read(State{}, opening, false)}
	return c
}

func htmlPlace(s State) int {
	switch s.role {
	case htmlLink:
		return htmlLinkPlace
	case htmlHandler:
		return htmlScript
	}
	return int(s.mode)
}

func stepHTML(s State, r rune, attacker bool) State {
	switch s.mode {
	case htmlText:
		if r == '<' {
			return moveInHTML(State{Harm: s.Harm, mode: htmlTagName}, attacker)
		}
	case htmlTagName, htmlTag:
		return stepTag(s, r, attacker)
	case htmlComment:
		if r == '>' && (attacker || s.word == "--") {
			return moveInHTML(State{Harm: s.Harm}, attacker)
		}
		s.word = matchNext("--", s.word, r)
	case htmlScript:
		return stepScriptElement(s, r, attacker)
	default:
		return stepValue(s, r, attacker)
	}
	return s
}

// moveInHTML enters another construct, which only the program may do.
func moveInHTML(next State, attacker bool) State {
	if attacker {
		return broken
	}
	return next
}

// matchNext returns how much of target the text ends with, once r follows matched.
func matchNext(target, matched string, r rune) string {
	for matched += strings.ToLower(string(r)); !strings.HasPrefix(target, matched); {
		matched = matched[1:]
	}
	return matched
}

func stepTag(s State, r rune, attacker bool) State {
	switch {
	case attacker && among(r, spaces+"=>/"):
		if isSpace(r) {
			return s.doubted()
		}
		return broken
	case attacker && !isDigit(r):
		return s.doubted()
	case attacker:
	case r == '>':
		return endTag(s)
	case s.mode == htmlTagName && s.word == "" && !isLetter(r) && !among(r, "/!?"):
		return State{Harm: s.Harm}
	case s.mode == htmlTagName && s.word+string(r) == "!--":
		return State{Harm: s.Harm, mode: htmlComment}
	case s.mode == htmlTagName && isSpace(r):
		return State{Harm: s.Harm, mode: htmlTag, outer: s.word}
	case isSpace(r):
		s.escaped = true // the name is complete
	case r == '=':
		return State{Harm: s.Harm, mode: htmlBeforeValue, outer: s.outer, role: attributeRole(s.outer, s.word)}
	case s.escaped:
		s.escaped, s.word = false, ""
		return s.spell(r)
	default:
		return s.spell(r)
	}
	return s
}

func endTag(s State) State {
	if s.outer == "script" || s.mode == htmlTagName && s.word == "script" {
		return State{Harm: s.Harm, mode: htmlScript}
	}
	return State{Harm: s.Harm}
}

func attributeRole(tag, name string) uint8 {
	switch {
	case strings.HasPrefix(name, "on"):
		return htmlHandler
	case name == "srcdoc":
		return htmlMarkup
	case oneOf(name, linkAttributes), name == "src" && oneOf(tag, embeddingTags):
		return htmlLink
	}
	return htmlPlain
}

func stepValue(s State, r rune, attacker bool) State {
	if s.mode == htmlBeforeValue {
		switch {
		case r == '\'':
			s.mode = htmlSingle
			return s
		case r == '"':
			s.mode = htmlDouble
			return s
		case isSpace(r):
			return s
		}
		s.mode = htmlUnquoted
	}
	switch {
	case s.mode == htmlUnquoted && r == '>':
		return moveInHTML(endTag(s), attacker)
	case s.mode == htmlUnquoted && isSpace(r), s.mode == htmlSingle && r == '\'', s.mode == htmlDouble && r == '"':
		if attacker && s.home == htmlBeforeValue && s.mode != htmlUnquoted {
			s.mode, s.role = htmlTag, htmlPlain // a value that came with its own quotes
			return s
		}
		return moveInHTML(State{Harm: s.Harm, mode: htmlTag, outer: s.outer}, attacker)
	case s.role == htmlLink:
		return stepLink(s, r, attacker)
	case s.role != htmlPlain && attacker && r == '&', s.role == htmlMarkup && attacker && r == '<':
		return broken // the browser decodes entities before it reads the value
	case s.role == htmlHandler:
		return stepScript(s, r, attacker)
	}
	return s
}

// stepLink reads a URL until its scheme is settled.
func stepLink(s State, r rune, attacker bool) State {
	switch {
	case r == ':' && s.suspect:
		return broken
	case r == ':' && s.word == "javascript":
		s.role, s.word = htmlHandler, ""
	case among(r, ":/?#"):
		s.role, s.word, s.suspect = htmlPlain, "", false
	case attacker && strings.HasPrefix("javascript", s.word):
		s.suspect = s.suspect || isLetter(r)
	case !attacker:
		return s.spell(r)
	}
	return s
}

func stepScriptElement(s State, r rune, attacker bool) State {
	const closing = "</script"
	if attacker {
		if r == '/' && s.word == "<" {
			return broken
		}
		s.word = matchNext("<", "", r)
	} else if s.word = matchNext(closing, s.word, r); s.word == closing {
		return State{Harm: s.Harm, mode: htmlTag}
	}
	return stepScript(s, r, attacker)
}

// stepScript keeps in part the character that will end the open string or line
// comment, and in dialect whether that string is the attacker's own, as those of
// encoded JSON are.
func stepScript(s State, r rune, attacker bool) State {
	const ownString, afterSlash = 1, 2
	switch quote := rune(s.part); {
	case quote == 0 && among(r, "'\"`"):
		if s.part, s.dialect = uint8(r), 0; attacker {
			s.dialect = ownString
		}
	case quote == 0 && attacker && among(r, "(=;"):
		return broken
	case quote == 0 && attacker && among(r, `<>&\/?)$!*%|^~`):
		return s.doubted()
	case quote == 0 && r == '/' && s.dialect == afterSlash:
		s.part, s.dialect = '\n', 0
	case quote == 0:
		if s.dialect = 0; r == '/' {
			s.dialect = afterSlash
		}
	case s.escaped:
		s.escaped = false
	case r == '\\':
		s.escaped = true
	case attacker && (r == quote && s.dialect != ownString || quote == '`' && r == '{'):
		return broken
	case r == quote:
		s.part, s.dialect = 0, 0
	}
	return s
}

func leaveHTML(s State) State {
	inScript := s.mode == htmlScript || s.role == htmlHandler
	openQuote := s.home == htmlBeforeValue && (s.mode == htmlSingle || s.mode == htmlDouble)
	if openQuote || inScript && (s.escaped || s.part != 0 && s.dialect != 0) {
		return s.doubted()
	}
	return s
}
