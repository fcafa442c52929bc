package regex

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var modes = []Mode{Search, Prefix, Full}

var patterns = rapid.Custom(func(t *rapid.T) string {
	return rapid.SampledFrom([]string{"", "", "", "(?i)", "(?m)", "(?s)", "(?u)", "(?x)"}).Draw(t, "flags") + drawPattern(t, 2)
})

func drawPattern(t *rapid.T, depth int) string {
	oneOf := func(choices string) string { return rapid.SampledFrom(strings.Split(choices, " ")).Draw(t, "part") }
	var pattern strings.Builder
	for range rapid.IntRange(1, 3).Draw(t, "parts") {
		switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
		case kind < 2:
			pattern.WriteString(oneOf(`^ ^ $ $ \b \A \Z \z | |`))
		case kind < 5 && depth > 0:
			pattern.WriteString(oneOf(`( ( (?: (?= (?! (?<= (?<! (?>`) + drawPattern(t, depth-1) + oneOf(`) ) ) )? )+`))
		default:
			pattern.WriteString(oneOf(`a a b k . \n \. \d \w \W \s \S [a-k] [^a] []a] [\w-] [a-z&&[^b]] \x41 \pL \1 É`) + oneOf(`    * + ? {2} {1,2} *? ++`))
		}
	}
	return pattern.String()
}

var subjects = rapid.StringOfN(rapid.RuneFrom([]rune("aaabbkA1 .\n\n\r-]é\u212a٣\u2028")), 0, 5, -1)

func TestShapesAgreeWithTheMatcher(t *testing.T) {
	for _, dialect := range []string{"re2", "python", "javascript", "java"} {
		t.Run(dialect, rapid.MakeCheck(func(t *rapid.T) {
			re, err := Parse(patterns.Draw(t, "pattern"), dialect)
			if err != nil {
				return
			}
			mode := rapid.SampledFrom(modes).Draw(t, "mode")
			matching, failing := re.Matching(mode), re.Failing(mode)
			for _, text := range append(rapid.SliceOfN(subjects, 20, 20).Draw(t, "texts"), append(matching.Samples(4), "😀", "a😀")...) {
				match, ok := re.Find(text, mode)
				inside, outside := pick(match != nil, matching, failing), pick(match != nil, failing, matching)
				if ok && (!inside.Has(text) || outside.Exact() && outside.Has(text)) {
					t.Fatalf("%q on %q: match %v, but the shapes are %v and %v", re.source, text, match, matching, failing)
				}
				for group := range len(match) / 2 {
					if taken, took := match.Group(text, group); took && !re.Captured(group).Has(taken) || !took && re.Always(group) {
						t.Fatalf("%q on %q: group %d took %q, outside %v", re.source, text, group, taken, re.Captured(group))
					}
				}
			}
		}))
	}
}

// Each engine prints whether a text matches in each mode, then the text with every
// match replaced by #; or "refused".
func TestMatcherAgreesWithRealEngines(t *testing.T) {
	engines := [][3]string{{"python", "python3", "engine.py"}, {"javascript", "node", "engine.js"}, {"java", "java", "Engine.java"}}
	for _, engine := range engines {
		t.Run(engine[0], func(t *testing.T) {
			var cases [][2]string
			var input strings.Builder
			for seed := range 4000 {
				c := [2]string{patterns.Example(seed / 4), subjects.Example(seed)}
				// Java changed \b beyond ASCII in version 19, and keeps the groups of an atomic part that it left.
				quirk := strings.Contains(c[0], `\b`) && strings.ContainsAny(c[1], "é\u212a٣") || strings.Contains(c[0], `\1`) && strings.Contains(c[0], "(?>")
				if engine[0] != "java" || !quirk {
					cases = append(cases, c)
					fmt.Fprintf(&input, "%x,%x\n", c[0], c[1])
				}
			}
			command := exec.Command(engine[1], "testdata/"+engine[2])
			command.Stdin = strings.NewReader(input.String())
			output, err := command.Output()
			if err != nil {
				t.Skipf("cannot run %s: %v", engine[1], err)
			}
			for i, want := range strings.Split(strings.TrimSuffix(string(output), "\n"), "\n") {
				if got, ok := answer(cases[i][0], engine[0], cases[i][1]); ok && want != "refused" && got != want {
					t.Errorf("%q on %q: got %s, want %s", cases[i][0], cases[i][1], got, want)
				}
			}
		})
	}
}

func answer(pattern, dialect, text string) (string, bool) {
	re, err := Parse(pattern, dialect)
	if err != nil { // only a missing group or an endless lookbehind may be beyond us
		return err.Error(), !strings.Contains(pattern, `\1`) && !strings.HasPrefix(err.Error(), "lookbehind")
	}
	found := ""
	for _, mode := range modes {
		match, _ := re.Find(text, mode)
		found += pick(match != nil, "1", "0")
	}
	replaced, ok := re.Replace(text, []Part{{"#", -1}}, -1)
	return fmt.Sprintf("%s %x", found, replaced), ok
}
