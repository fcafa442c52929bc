package callgraph_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// grammar gives the productions of each rule. A rule's first production is its simplest, and does not recur.
type grammar map[string][]string

// hole matches what a production leaves open: $rule, or «one¦of¦these».
var hole = regexp.MustCompile(`\$[a-zA-Z]+|«[^»]*»`)

// parseGrammar reads rules that begin with a line "NAME =". Each production begins
// with "| ", and goes on in lines that are indented by two spaces.
func parseGrammar(text string) grammar {
	g, rule := grammar{}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\n")
		if first, ok := strings.CutPrefix(line, "| "); ok {
			g[rule] = append(g[rule], first)
		} else if next, ok := strings.CutPrefix(line, "  "); ok {
			g[rule][len(g[rule])-1] += "\n" + next
		} else if name, ok := strings.CutSuffix(line, " ="); ok {
			rule = "$" + name
		}
	}
	return g
}

func (g grammar) productions(hole string) []string {
	if inline, ok := strings.CutPrefix(hole, "«"); ok {
		return strings.Split(strings.TrimSuffix(inline, "»"), "¦")
	}
	if g[hole] == nil {
		panic("the grammar has no rule " + hole)
	}
	return g[hole]
}

// derivation is how a hole was filled: a production, and a derivation for each of its own holes.
type derivation struct {
	hole, production string
	parts            []derivation
}

// derive fills a hole at random. Each time that a rule recurs within itself, its simplest production gets likelier.
func (g grammar) derive(name string, random *rand.Rand, within []string) derivation {
	productions, depth := g.productions(name), 0
	for _, outer := range within {
		if outer == name {
			depth++
		}
	}
	d := derivation{hole: name, production: productions[0]}
	if random.IntN(2) >= depth {
		d.production = productions[random.IntN(len(productions))]
	}
	for _, inner := range hole.FindAllString(d.production, -1) {
		d.parts = append(d.parts, g.derive(inner, random, append(within, name)))
	}
	return d
}

// simplest fills a hole with first productions alone.
func (g grammar) simplest(name string) derivation {
	d := derivation{hole: name, production: g.productions(name)[0]}
	for _, inner := range hole.FindAllString(d.production, -1) {
		d.parts = append(d.parts, g.simplest(inner))
	}
	return d
}

// simplifications lists the derivations that differ from d in one part, which is
// replaced by its rule's simplest form, or by a use of the same rule within it.
func (g grammar) simplifications(d derivation) []derivation {
	all := append(d.nearest(d.hole), g.simplest(d.hole))
	for i, part := range d.parts {
		for _, simpler := range g.simplifications(part) {
			changed := d
			changed.parts = slices.Clone(d.parts)
			changed.parts[i] = simpler
			all = append(all, changed)
		}
	}
	return all
}

// nearest lists the outermost uses of a rule within d.
func (d derivation) nearest(rule string) (found []derivation) {
	for _, part := range d.parts {
		if part.hole == rule {
			found = append(found, part)
		} else {
			found = append(found, part.nearest(rule)...)
		}
	}
	return found
}

// String writes the text out. A part of several lines is indented like the line of its hole.
func (d derivation) String() string {
	lines, parts := strings.Split(d.production, "\n"), d.parts
	for i, line := range lines {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[i] = hole.ReplaceAllStringFunc(line, func(string) string {
			text := parts[0].String()
			parts = parts[1:]
			return strings.ReplaceAll(text, "\n", "\n"+indent)
		})
	}
	return strings.Join(lines, "\n")
}
