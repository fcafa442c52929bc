package locate

import (
	"cmp"
	"slices"
	"strings"

	"assay/callgraph/internal/source"
	"assay/schemas"
)

// snippet finds quoted code, white space aside, within the finding's file and symbol if it has them.
func snippet(code *source.Codebase, f schemas.Finding) (*Place, error) {
	files, within := code.OwnPaths(), schemas.Region{}
	if f.File != "" {
		if _, err := read(code, f.File, 1); err != nil {
			return nil, err
		}
		files = []string{f.File}
	}
	if f.Symbol != "" {
		if place, err := symbol(code, f.File, f.Symbol); err == nil {
			files, within = []string{place.Path}, place.Region()
		}
	}
	var matches []schemas.Region
	for _, file := range files {
		for _, match := range occurrences(code, file, withoutSpace([]byte(f.Snippet))) {
			if within.File == "" || within.Line <= match.Line && match.Line <= within.EndLine {
				matches = append(matches, match)
			}
		}
	}
	// Documentation that quotes the code is no rival to it.
	if parsed := slices.DeleteFunc(slices.Clone(matches), func(r schemas.Region) bool { return code.UnitOf(r.File) == nil }); len(parsed) > 0 {
		matches = parsed
	}
	switch len(matches) {
	case 0:
		return nil, miss(resembling(code, files, f.Snippet), "the snippet is not in the code")
	case 1:
		return lines(code, matches[0].File, matches[0].Line, matches[0].EndLine)
	}
	var candidates []schemas.Location
	for _, match := range matches {
		candidates = append(candidates, code.Quote(match.File, match.Line))
	}
	return nil, miss(candidates, "the snippet occurs in %d places, so give the file and line", len(matches))
}

// occurrences finds dense, a text without white space, in a file, unless it lies wholly in comments.
func occurrences(code *source.Codebase, file, dense string) []schemas.Region {
	text, err := code.Read(file)
	if err != nil || dense == "" {
		return nil
	}
	var content strings.Builder
	ends := make([]int, text.LineCount()) // the offset in content at which each line ends
	for i := range ends {
		content.WriteString(withoutSpace(text.Line(i + 1)))
		ends[i] = content.Len()
	}
	lineOf := func(offset int) int {
		i, _ := slices.BinarySearch(ends, offset+1)
		return i + 1
	}
	var found []schemas.Region
	for offset := 0; ; offset += len(dense) {
		i := strings.Index(content.String()[offset:], dense)
		if i < 0 {
			return slices.Compact(found)
		}
		offset += i
		region := schemas.Region{File: file, Line: lineOf(offset), EndLine: lineOf(offset + len(dense) - 1)}
		if place, err := lines(code, file, region.Line, region.EndLine); err == nil && !place.Blank {
			found = append(found, region)
		}
	}
}

// resembling returns the source lines that hold more than half of a snippet's words, the best first.
func resembling(code *source.Codebase, files []string, snippet string) []schemas.Location {
	wanted := strings.FieldsFunc(snippet, func(r rune) bool { return strings.ContainsRune(" \t\r\n.,;:=+()[]{}\"'`", r) })
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	type scored struct {
		file        string
		line, score int
	}
	var best []scored
	for _, file := range files {
		if code.UnitOf(file) == nil {
			continue
		}
		text, err := code.Read(file)
		if err != nil {
			continue
		}
		for i, line := range text.Lines() {
			score := 0
			for _, word := range wanted {
				if strings.Contains(line, word) {
					score++
				}
			}
			if 2*score > len(wanted) {
				best = append(best, scored{file, i + 1, score})
			}
		}
	}
	slices.SortStableFunc(best, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var near []schemas.Location
	for _, s := range best[:min(len(best), maxCandidates)] {
		near = append(near, code.Quote(s.file, s.line))
	}
	return near
}
