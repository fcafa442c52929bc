package redos

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/callgraph/internal/regex"
)

// attack is a family of texts on which the work was seen to grow faster than their length.
type attack struct {
	pump
	suffix string
	degree int // of the polynomial, or exponential
}

const exponential = math.MaxInt

// findAttacks counts a backtracking matcher's steps on short texts. The gravest come first.
func findAttacks(re *regex.Regexp, mode regex.Mode, pumps []pump, letters []rune) (attacks []attack) {
	const mostEndings = 8
	// An ending must make the match fail. The letters that the pattern names least come last.
	// Those with punctuation are tried first, since the prover takes a plain word for harmless.
	endings := []string{"!"}
	for _, letter := range slices.Backward(letters[max(0, len(letters)-mostEndings):]) {
		endings = append(endings, string(letter)+"!", string(letter))
	}
	endings = append(endings, "")
	for _, p := range pumps {
		worst := attack{degree: 1}
		for _, ending := range endings {
			if a := (attack{pump: p, suffix: ending}); worst.degree != exponential {
				if a.degree = a.measure(re, mode); a.degree > worst.degree {
					worst = a
				}
			}
		}
		if worst.degree == exponential {
			return []attack{worst}
		} else if worst.degree > 1 {
			attacks = append(attacks, worst)
		}
	}
	slices.SortStableFunc(attacks, func(a, b attack) int { return b.degree - a.degree })
	return attacks
}

// measure doubles the text for as long as the matcher finishes.
func (a attack) measure(re *regex.Regexp, mode regex.Mode) (degree int) {
	const few, most, steep = 16, 256, 5
	degree, before := 1, 0
	for count := 2; count <= most; count *= 2 {
		steps, finished := re.Steps(a.text(count), mode)
		if before > 0 {
			seen := int(math.Round(math.Log2(float64(steps) / float64(before))))
			if !finished { // it would have taken more
				seen = max(seen, degree)
			}
			degree = seen
		}
		if before = steps; degree >= steep || degree == steep-1 && !finished && count <= few {
			return exponential
		} else if !finished {
			break
		}
	}
	return degree
}

func (a attack) text(count int) string { return a.prefix + strings.Repeat(a.unit, count) + a.suffix }

// count is how many units take about a thousand million steps.
func (a attack) count() int {
	switch a.degree {
	case 2:
		return 50_000
	case 3:
		return 2000
	case exponential:
		return 50
	}
	return 500
}

func (a attack) growth() string {
	switch a.degree {
	case 2:
		return "quadratic"
	case 3:
		return "cubic"
	case exponential:
		return "exponential, or as good as that,"
	}
	return "polynomial"
}

// String describes the text without spelling it out.
func (a attack) String() string {
	words := fmt.Sprintf("%q %d times", a.unit, a.count())
	if a.prefix != "" {
		words = fmt.Sprintf("%q, then %s", a.prefix, words)
	}
	if a.suffix != "" {
		words += fmt.Sprintf(", then %q", a.suffix)
	}
	return words
}
