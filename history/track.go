package history

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Position is a line of a file, counted from 1.
type Position struct {
	File string
	Line int
}

// Fate is what became of a line.
type Fate int

// The fates of a line.
const (
	Kept    Fate = iota // unchanged but for indentation, among the same lines of the same file
	Moved               // in another file or another part of the file, perhaps reworded
	Edited              // reworded where it stood
	Deleted             // nothing like it was added anywhere
)

func (f Fate) String() string { return [...]string{"kept", "moved", "edited", "deleted"}[f] }

// Track finds a line of one revision in another, older or newer; either may be
// WorkTree. The position of a deleted line is where it would stand, and is zero
// if its file is gone. Every fate but Kept rests on the likeness of text, and
// leans towards Moved: callers should check what the code there does.
func (r *Repository) Track(from, to string, at Position) (Position, Fate, error) {
	source, target := version{r, from}, version{r, to}
	before, err := source.lines(at.File)
	if err != nil {
		return Position{}, Kept, err
	}
	if at.Line < 1 || at.Line > len(before) {
		return Position{}, Kept, fmt.Errorf("%s has no line %d in %.13s", at.File, at.Line, cmp.Or(from, "the work tree"))
	}
	after, err := target.lines(at.File)
	if err != nil {
		return Position{}, Kept, err
	}
	t := tracker{source: source, target: target, file: at.File, before: before, line: at.Line - 1}
	if line, change := t.align(after); change == nil {
		return Position{at.File, line + 1}, Kept, nil
	}
	return t.search(after)
}

// tracker looks for one line among the lines that another version added.
type tracker struct {
	source, target version
	file           string
	before         []string
	line           int // counted from 0

	best  Position
	fate  Fate
	score float64
}

// align maps the line into a new text of its file, or returns the edit that took it.
func (t *tracker) align(after []string) (int, *edit) {
	shift := 0
	for _, e := range editsBetween(unindented(t.before), unindented(after)) {
		if t.line < e.oldStart {
			break
		}
		if t.line < e.oldEnd {
			return e.newStart, &e
		}
		shift = e.newEnd - e.oldEnd
	}
	return t.line + shift, nil
}

func unindented(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimSpace(line)
	}
	return trimmed
}

// search looks through every changed file of the same kind.
func (t *tracker) search(after []string) (Position, Fate, error) {
	changed, err := t.changedFiles()
	if err != nil {
		return Position{}, Kept, err
	}
	home := fileChange{t.file, t.before, after}
	if len(after) == 0 {
		home = t.renamed(changed)
	}
	t.fate = Deleted
	if len(home.after) > 0 {
		line, change := t.align(home.after)
		t.best = Position{home.name, min(line+1, len(home.after))}
		if change == nil {
			return t.best, Moved, nil
		}
		t.consider(home, *change, Edited)
	}
	for _, file := range append(changed, home) {
		if file.name == home.name {
			file = home
		}
		for _, e := range editsBetween(unindented(file.before), unindented(file.after)) {
			t.consider(file, e, Moved)
		}
	}
	return t.best, t.fate, nil
}

type fileChange struct {
	name          string
	before, after []string
}

// changedFiles reads the other files that the target added or changed.
func (t *tracker) changedFiles() (changed []fileChange, err error) {
	were, err := t.source.files(path.Ext(t.file))
	if err != nil {
		return nil, err
	}
	are, err := t.target.files(path.Ext(t.file))
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(are)) {
		if name == t.file || were[name] == are[name] {
			continue
		}
		file := fileChange{name: name}
		if file.before, err = t.source.lines(name); err != nil {
			return nil, err
		}
		if file.after, err = t.target.lines(name); err != nil {
			return nil, err
		}
		changed = append(changed, file)
	}
	return changed, nil
}

// renamed returns the new file that is most like the line's own, if one is like it.
func (t *tracker) renamed(changed []fileChange) (best fileChange) {
	own, most := bagOf(t.before), renameLikeness
	for _, file := range changed {
		if len(file.before) > 0 {
			continue
		}
		if score := own.likeness(bagOf(file.after)); score > most {
			best, most = fileChange{file.name, t.before, file.after}, score
		}
	}
	return best
}

// How alike a line, and the lines around it, must be to count as the same.
const (
	editedLikeness   = 0.4
	movedLikeness    = 0.75
	contextLikeness  = 0.6
	distinctiveWords = 3 // a shorter line needs its context to be recognised
)

// A light edit in place outweighs a copy elsewhere; a rewrite in place does not.
const (
	inPlaceBonus  = 0.25
	verbatimBonus = 0.15
)

// consider weighs each line that an edit added as the tracked line with the given fate.
func (t *tracker) consider(file fileChange, e edit, fate Fate) {
	own, context := words(t.before[t.line]), around(t.before, t.line)
	oneForOne := e.oldEnd-e.oldStart == 1 && e.newEnd-e.newStart == 1
	for i := e.newStart; i < e.newEnd; i++ {
		alike := own.likeness(words(file.after[i]))
		if alike < editedLikeness && (fate == Moved || !oneForOne || alike == 0) {
			continue
		}
		nearby := context.likeness(around(file.after, i))
		score := alike + nearby/4
		if alike == 1 {
			score += verbatimBonus
		}
		if fate == Edited {
			score += inPlaceBonus
		} else if nearby < contextLikeness && (alike < movedLikeness || own.size < distinctiveWords && alike < 1) {
			continue
		}
		if score > t.score {
			t.best, t.fate, t.score = Position{file.name, i + 1}, fate, score
		}
	}
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

func words(text string) bag { return bagOf(word.FindAllString(text, -1)) }

func around(lines []string, at int) bag {
	return words(joinLines(lines[max(at-contextLines, 0):at]) + joinLines(lines[at+1:min(at+1+contextLines, len(lines))]))
}
