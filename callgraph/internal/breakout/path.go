package breakout

import (
	"strings"

	"assay/callgraph/internal/shape"
)

// Restart, in the program's own text, says that the next part of a path or URL
// replaces all before it if it is absolute.
const Restart = "\x03"

// Dialects: what the sink does with the path.
const (
	fileTarget   = iota
	folderTarget // lists or removes it, so that naming the parent folder is harm enough
)

// Modes: what the current component is so far.
const (
	pathStart = iota
	pathEmpty
	pathDot
	pathDotDot
	pathName
)

// atRoot is the role of a path of which the program has written only the first slash.
const atRoot = 1

func pathContext(target uint8) *Context {
	const climb = "../../../../../../../../"
	return &Context{
		Noun:    "the path",
		Effect:  "lead out of the intended folder",
		Subject: FilePath,
		Starts:  []State{{dialect: target}},
		Fillers: []string{"/" + filler},
		special: "./",
		places: []Place{{"file path", []string{
			"../assay-probe", "/../assay-probe", "/../../assay-probe", climb + "assay-probe", "/assay-probe",
			"a/../../assay-probe", "..",
		}}},
		step: stepPath,
		end: func(s State) State {
			if s.mode == pathDotDot && s.suspect && s.dialect == folderTarget {
				return broken
			}
			return s
		},
		heads: pathHeads,
	}
}

// pathHeads returns the folder that all the texts start with. A prefix that stops
// within a name settles nothing, unless no folder can follow.
func pathHeads(texts *shape.Shape) []string {
	prefix := texts.CommonPrefix()
	folder := prefix[:strings.LastIndex(prefix, "/")+1]
	if strings.Trim(folder, "./") == "" || folder != prefix && texts.After(shape.Literal(prefix)).Alphabet().Has('/') {
		return nil
	}
	return []string{folder}
}

// stepPath keeps in suspect whether the attacker had a hand in the component's dots.
func stepPath(s State, r rune, attacker bool) State {
	switch {
	case string(r) == Restart && !attacker:
		s.mode, s.role = pathStart, 0
	case r == '/':
		if s.mode == pathStart && attacker || s.mode == pathDotDot && (s.suspect || attacker) || s.role == atRoot && attacker {
			return broken
		}
		if s.mode == pathStart {
			s.role = atRoot
		}
		s.mode, s.suspect = pathEmpty, false
	case r == '.' && s.mode < pathDotDot:
		s.mode, s.suspect = max(s.mode+1, pathDot), s.suspect || attacker
	default:
		if s.mode, s.suspect = pathName, false; !attacker {
			s.role = 0
		}
	}
	return s
}
