package breakout

import (
	"sync"

	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/shape"
)

// Dialects: who follows the URL.
const (
	server  = iota
	browser // resolves it against the page, drops tabs and line breaks, and reads \ as /
)

// Modes.
const (
	urlStart  = iota
	urlScheme // or the first segment of a relative path
	urlSlash  // one slash at the start
	urlBeforeHost
	urlHost
	urlPort
	urlPath // or anything later
)

// The part of a suspect host counts the program's dots that followed. After two,
// the attacker has chosen a mere subdomain.
const dotsOfDomain = 2

func urlContext(follower uint8) *Context {
	const host = "assay.invalid"
	return &Context{
		Noun:    "the URL",
		Effect:  "choose the host",
		Subject: Address,
		Starts:  []State{{dialect: follower}},
		Fillers: []string{"https://" + filler + ".invalid/", "https://" + filler + ".invalid"},
		special: spaces + `:/\?#@.`,
		places: []Place{
			{"start of a URL", []string{"https://" + host + "/", "http://" + host + "/", "//" + host + "/", `/\` + host + "/", "/" + host + "/", "///" + host + "/", "https:" + host}},
			{"host of a URL", []string{host + "/", "@" + host + "/", "." + host + "/", host, "." + host, host + "#"}},
			{Name: "path or query of a URL"},
		},
		place: func(s State) int {
			switch {
			case s.mode == urlPath:
				return 2
			case s.mode >= urlBeforeHost:
				return 1
			}
			return 0
		},
		step:  stepURL,
		end:   endURL,
		heads: urlHeads,
	}
}

func stepURL(s State, r rune, attacker bool) State {
	if string(r) == Restart && !attacker {
		return State{Harm: endURL(s).Harm, dialect: browser}
	}
	if s.mode == urlPath || s.dialect == browser && (among(r, "\t\n\r") || isSpace(r) && s.mode == urlStart) {
		return s
	}
	slash := r == '/' || r == '\\' && s.dialect == browser
	switch s.mode {
	case urlStart, urlScheme:
		return stepScheme(s, r, slash, attacker)
	case urlSlash:
		if s.mode = urlPath; slash {
			s.mode = urlBeforeHost
		}
		return s
	case urlBeforeHost:
		if slash {
			return s
		}
		s.mode = urlHost
	}
	return stepHost(s, r, slash, attacker)
}

func stepScheme(s State, r rune, slash, attacker bool) State {
	switch {
	case r == ':':
		s.mode, s.suspect = urlBeforeHost, false
	case slash && s.mode == urlStart:
		s.mode = urlSlash
	case slash || among(r, "?#"):
		s = endURL(s)
		s.mode, s.suspect = urlPath, false
	default:
		s.mode, s.suspect = urlScheme, s.suspect || attacker && !isDigit(r)
	}
	return s
}

func stepHost(s State, r rune, slash, attacker bool) State {
	switch {
	case slash || among(r, "?#"):
		if s.suspect {
			return broken
		}
		s.mode = urlPath
	case r == '@':
		s.mode, s.suspect, s.part = urlHost, attacker, 0
	case r == ':' && !attacker:
		s.mode = urlPort
	case attacker && (s.mode != urlPort || !isDigit(r)):
		s.suspect, s.part = true, 0
	case s.suspect && r == '.':
		if s.part++; s.part == dotsOfDomain {
			s.suspect, s.part = false, 0
		}
	}
	return s
}

func endURL(s State) State {
	switch {
	case !s.suspect:
	case s.mode != urlScheme:
		return broken
	case s.dialect == server:
		return s.doubted() // some clients take a bare name for a host
	}
	return s
}

var origins = sync.OnceValue(func() *shape.Shape { return ops.Pattern(`[a-zA-Z]+://[^/?#\\]+[/?#]`) })

func urlHeads(texts *shape.Shape) []string {
	const most = 64
	closed := shape.Concat(texts, shape.Literal("/"))
	if !closed.SubsetOf(shape.StartingWith(origins())) {
		return nil
	}
	heads, _ := shape.Intersect(closed.Prefixes(), origins()).Members(most)
	return heads
}
