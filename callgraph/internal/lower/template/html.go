package template

import (
	"regexp"
	"slices"
	"strings"
)

// htmlState follows the literal text of a Go template far enough to tell which
// escaper html/template gives an action. A mistake here costs precision only:
// html/template leaves nothing unescaped but trust marks, which are sinks of their own.
type htmlState struct {
	place     htmlPlace
	element   string
	attribute string
	quote     byte // that ends the attribute's value, or 0
	jsQuote   byte // that ends the script's string, or 0
	started   bool // the attribute's value has begun
}

type htmlPlace uint8

const (
	inText htmlPlace = iota
	inTag
	beforeValue
	inValue
	inElement // the content of script, style, title or textarea
	inComment
)

var (
	startTag      = regexp.MustCompile(`^<[a-z][\w-]*`)
	attributeName = regexp.MustCompile(`^[^\s=>]+`)
	rawElements   = []string{"script", "style", "title", "textarea"}
	urlAttributes = []string{"action", "background", "cite", "data", "formaction", "href", "icon", "manifest", "poster", "usemap"}
)

// print names the context of an action here, and accounts for its output.
func (s *htmlState) print() string {
	if s.place == beforeValue {
		s.place = inValue
	}
	started := s.started
	s.started = true
	switch {
	case s.place == inText:
		return "text"
	case s.place == inComment:
		return "comment"
	case s.place == inTag:
		return "tag"
	case s.inScript() && s.jsQuote != 0:
		return "script string"
	case s.inScript() && s.place == inElement:
		return "script"
	case s.inScript():
		return "handler"
	case s.place == inElement && s.element == "style", s.place == inValue && s.attribute == "style":
		return "style"
	case s.place == inElement:
		return "quoted"
	case s.inURL() && started:
		return "url part"
	case s.inURL():
		return "url"
	case s.quote == 0:
		return "unquoted"
	}
	return "quoted"
}

func (s *htmlState) inScript() bool {
	return s.place == inElement && s.element == "script" || s.place == inValue && strings.HasPrefix(s.attribute, "on")
}

func (s *htmlState) inURL() bool {
	name := strings.TrimPrefix(s.attribute, "data-")
	name = name[strings.LastIndex(name, ":")+1:]
	return slices.Contains(urlAttributes, name) || strings.Contains(name, "src") || strings.Contains(name, "uri") || strings.Contains(name, "url")
}

func (s *htmlState) read(text string) {
	for text = strings.ToLower(text); text != ""; {
		text = text[min(s.step(text), len(text)):]
	}
}

// step reads the start of text, and returns how many bytes it took.
func (s *htmlState) step(text string) int {
	c := text[0]
	space := strings.IndexByte(" \t\r\n\f", c) >= 0
	switch s.place {
	case inText:
		if strings.HasPrefix(text, "<!--") {
			s.place = inComment
		} else if opening := startTag.FindString(text); opening != "" {
			*s = htmlState{place: inTag, element: opening[1:]}
			return len(opening)
		}
	case inComment:
		if strings.HasPrefix(text, "-->") {
			s.place = inText
		}
	case inTag:
		switch {
		case c == '>' && slices.Contains(rawElements, s.element):
			s.place, s.jsQuote = inElement, 0
		case c == '>':
			s.place = inText
		case c == '=':
			s.place, s.quote, s.jsQuote, s.started = beforeValue, 0, 0, false
		case !space:
			s.attribute = attributeName.FindString(text)
			return len(s.attribute)
		}
	case beforeValue:
		if c == '"' || c == '\'' {
			s.place, s.quote = inValue, c
		} else if !space {
			s.place = inValue
			return 0
		}
	case inValue:
		if s.quote == 0 && (space || c == '>') {
			s.place = inTag
			return 0
		}
		if c == s.quote {
			s.place = inTag
		}
		s.started = s.started || !space
	case inElement:
		if c == '<' && strings.HasPrefix(text, "</"+s.element) {
			s.place = inText
		}
	}
	if s.inScript() && (s.place == inElement || c != s.quote) {
		return s.stepScript(text)
	}
	return 1
}

// stepScript keeps track of a script's strings, and skips its comments.
func (s *htmlState) stepScript(text string) int {
	switch c := text[0]; {
	case s.jsQuote != 0 && c == '\\':
		return 2
	case c == s.jsQuote:
		s.jsQuote = 0
	case s.jsQuote != 0:
	case c == '"' || c == '\'' || c == '`':
		s.jsQuote = c
	case s.place == inElement && strings.HasPrefix(text, "//"):
		return max(strings.IndexAny(text, "\n<"), 1)
	case s.place == inElement && strings.HasPrefix(text, "/*"):
		return max(strings.Index(text, "*/"), 1)
	}
	return 1
}
