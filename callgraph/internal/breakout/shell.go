package breakout

import "strings"

// Modes, which are also the first places.
const (
	shellBare = iota
	shellSingle
	shellDouble
	shellProgramPlace
)

// Roles of the current word.
const (
	shellProgram  = iota
	shellArgument // of an ordinary program
	shellTool     // of one of the tools, before any "--"
	shellOption   // of a shell or interpreter, which may be told to run what follows
	shellNested   // text that is read as a command once more
)

// shellStarted is the part of a word that has a character.
const shellStarted = 1

// addedWord is the word that an attacker's space has begun, while it is empty.
const addedWord = " "

const (
	shells       = "sh bash zsh dash ksh ash csh tcsh fish busybox su cmd cmd.exe powershell powershell.exe pwsh"
	interpreters = "python python2 python3 node nodejs perl ruby php lua osascript"
	// wrappers run the program that their first plain argument names.
	wrappers = "sudo doas env nohup nice time timeout xargs exec command setsid stdbuf"
	// evaluators read their arguments as a command or a script.
	evaluators = "eval ssh watch awk gawk"
)

const shellSpecial = spaces + "'\"`\\;&|<>()$/-=.#{"

var shellProbes = []string{
	"; echo assay", "$(echo assay)", "`echo assay`", "| echo assay", "& echo assay", "\necho assay", ";id", "$(id)",
	"a --assay-option",
}

var shellContext = &Context{
	Noun:    "the command",
	Effect:  "run a command of its own",
	Starts:  []State{{}},
	Fillers: []string{filler},
	special: shellSpecial,
	places: []Place{
		shellBare:         {"unquoted shell word", shellProbes},
		shellSingle:       {"single-quoted shell word", []string{"'; echo assay; '", "'$(id)'"}},
		shellDouble:       {"double-quoted shell word", []string{"$(echo assay)", "`echo assay`", `"; echo assay; "`, `\"; echo assay #`}},
		shellProgramPlace: {"name of the program", []string{"echo assay", "id", "../../../bin/id", "7"}},
	},
	place: shellPlace,
	step:  stepShell,
	leave: leaveShell,
}

func shellPlace(s State) int {
	if s.role == shellProgram && s.part != shellStarted {
		return shellProgramPlace
	}
	return int(s.mode)
}

func stepShell(s State, r rune, attacker bool) State {
	if attacker && s.role == shellNested && !isLetter(r) && !isDigit(r) && among(r, shellSpecial) && !among(r, "/-=.'") {
		return broken
	}
	switch {
	case s.escaped:
		s.escaped = false
	case s.mode == shellSingle:
		if r == '\'' {
			s.mode = shellBare
			return s
		}
	case r == '\\':
		s.escaped = true
		return s
	case attacker && among(r, "$`"):
		return broken
	case r == '`' && strings.HasSuffix(s.outer, "`"), r == ')' && s.mode == shellBare && strings.HasSuffix(s.outer, "(") && !attacker:
		return closeSubstitution(s)
	case r == '`', r == '(' && strings.HasSuffix(s.word, "$") && !attacker:
		return openSubstitution(s, r)
	case s.mode == shellDouble:
		if r == '"' {
			s.mode = shellBare
			return s
		}
	case attacker && s.home != shellBare && !among(r, `'"`):
		return stepShellSyntax(s.doubted(), r, attacker)
	default:
		return stepShellSyntax(s, r, attacker)
	}
	return extendShellWord(s, r, attacker)
}

// stepShellSyntax reads a character that nothing quotes.
func stepShellSyntax(s State, r rune, attacker bool) State {
	switch {
	case r == '\'':
		s.mode = shellSingle
	case r == '"':
		s.mode = shellDouble
	case attacker && among(r, ";&|<>()\n"):
		return broken
	case attacker && among(r, " \t"):
		if s.role == shellTool {
			s.word = addedWord
		}
		return s.doubted() // further arguments, but no further command
	case among(r, ";&|(\n"):
		s.role, s.part, s.word, s.wrapped = shellProgram, 0, "", r == '(' // which may open arithmetic
	case among(r, " \t"):
		return endShellWord(s)
	default:
		return extendShellWord(s, r, attacker)
	}
	return s
}

func extendShellWord(s State, r rune, attacker bool) State {
	switch {
	case !attacker && r == '/' && s.role == shellProgram && !strings.Contains(s.word, "="):
		s.word = ""
	case !attacker && (s.role == shellProgram || s.role == shellOption):
		s = s.spell(r)
	case !attacker && r == '$':
		s.word = "$"
	case s.role == shellTool && attacker && r == '-' && s.word == addedWord:
		return broken // an option of the attacker's own
	case s.role == shellTool && !attacker && r == '-' && (s.part != shellStarted || s.word == "-"):
		s.word = strings.TrimPrefix(s.word, addedWord) + "-"
	case s.role == shellTool:
		s.word = ""
	case s.role != shellProgram || strings.Contains(s.word, "="):
		s.word = strings.TrimSuffix(s.word, "$")
	default:
		return stepProgramName(s, r)
	}
	if !attacker {
		s.part = shellStarted
	}
	return s
}

// stepProgramName reads an attacker's character in the name of the program.
func stepProgramName(s State, r rune) State {
	switch first := s.part != shellStarted; {
	case r == '/', first && (isLetter(r) || isDigit(r) && !s.wrapped):
		return broken
	case isLetter(r):
		return s.doubted() // any program whose name starts alike
	}
	return s
}

func endShellWord(s State) State {
	if s.part != shellStarted {
		return s
	}
	switch word := s.word; {
	case s.role == shellOption && runsNext(word):
		s.role = shellNested
	case s.role == shellTool && word == "--":
		s.role = shellArgument
	case s.role != shellProgram:
	case oneOf(word, tools):
		s.role = shellTool
	case oneOf(word, evaluators):
		s.role = shellNested
	case oneOf(word, shells), oneOf(word, interpreters):
		s.role = shellOption
	case !precedesProgram(word):
		s.role = shellArgument
	default:
		s.wrapped = true
	}
	s.part, s.word = 0, ""
	return s
}

// runsNext reports whether an option makes a shell or interpreter run its next argument.
func runsNext(option string) bool {
	bundled := len(option) <= len("-euxc") && strings.HasPrefix(option, "-") && strings.HasSuffix(option, "c")
	return bundled || oneOf(option, "/c /k -e -r -command --command --eval")
}

// precedesProgram reports whether the program is still to come after a word.
func precedesProgram(word string) bool {
	return word != "" && (oneOf(word, wrappers) || strings.Contains(word, "=") || word[0] == '-' || isDigit(rune(word[0])))
}

// openSubstitution starts a command inside another, keeping the way back in outer.
func openSubstitution(s State, opener rune) State {
	const deepest = 4
	if len(s.outer) < 3*deepest {
		s.outer += string([]byte{s.mode, s.role, byte(opener)})
	}
	s.mode, s.role, s.part, s.word, s.wrapped = shellBare, shellProgram, 0, "", false
	return s
}

func closeSubstitution(s State) State {
	last := len(s.outer) - 3
	s.mode, s.role, s.outer = s.outer[last], s.outer[last+1], s.outer[:last]
	s.part, s.word = shellStarted, ""
	return s
}

func leaveShell(s State) State {
	if s.mode != s.home || s.escaped {
		return s.doubted()
	}
	return s
}
