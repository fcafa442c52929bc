package public

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// match is a document that shares words with a finding, the rarest word first.
type match struct {
	index int
	words []string
	score float64
}

// rank orders the documents that share words with text, by BM25 with each word counted once.
func rank(text string, docs []string) []match {
	wanted := slices.Sorted(maps.Keys(wordsOf(text)))
	sets := make([]map[string]bool, len(docs))
	holders, total := map[string]int{}, 0
	for i, doc := range docs {
		sets[i] = wordsOf(doc)
		total += len(sets[i])
		for word := range sets[i] {
			holders[word]++
		}
	}
	slices.SortStableFunc(wanted, func(a, b string) int { return holders[a] - holders[b] })

	var matches []match
	for i, set := range sets {
		found := match{index: i}
		for _, word := range wanted {
			if set[word] {
				found.words = append(found.words, word)
				found.score += math.Log(float64(len(docs)+1) / (float64(holders[word]) + 0.5))
			}
		}
		if found.words != nil {
			const saturation, lengthWeight = 1.2, 0.5
			found.score /= 1 + saturation*(1-lengthWeight+lengthWeight*float64(len(set)*len(docs))/float64(total))
			matches = append(matches, found)
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return matches
}

var (
	identifier     = regexp.MustCompile(`[\pL\pN_]+`)
	identifierPart = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	commonWords    = strings.Fields("all and any are but can does for from has have into its may not that the this use via was when which will with")
)

// wordsOf holds each identifier whole and in parts, so that readFile meets "read a file".
func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for _, name := range identifier.FindAllString(text, -1) {
		for _, word := range append(identifierPart.FindAllString(name, -1), name) {
			if word = strings.ToLower(word); len(word) > 2 && !slices.Contains(commonWords, word) {
				words[word] = true
			}
		}
	}
	return words
}
