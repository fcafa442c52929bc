package public

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/schemas"
)

const (
	maxAdvisories       = 30
	maxDescriptionBytes = 2000
)

// advisory is a record of either source, with what ranks it.
type advisory struct {
	schemas.Advisory
	functions []string
	text      string // of every record merged into it
}

// readAdvisories lists the project's advisories, those most like the finding first.
func (s *search) readAdvisories(ctx context.Context) {
	all := append(s.readOSV(ctx), s.readRepositoryAdvisories(ctx)...)
	for i, a := range all {
		s.pages[a.URL] = a.Summary + "\n\n" + a.Description
		all[i].text = s.pages[a.URL] + "\n" + strings.Join(a.functions, " ")
	}
	ranked := rankAdvisories(s.query, mergeAliases(all))
	if len(ranked) > maxAdvisories {
		s.unchecked(schemas.VenueOther, "of %d advisories, only the %d most like the finding are listed", len(ranked), maxAdvisories)
		ranked = ranked[:maxAdvisories]
	}
	for _, a := range ranked {
		if len(a.Description) > maxDescriptionBytes {
			a.Description = strings.ToValidUTF8(a.Description[:maxDescriptionBytes], "") + "…"
		}
		s.record.Advisories = append(s.record.Advisories, a.Advisory)
	}
}

func (a advisory) names() []string { return distinct(a.Aliases, []string{a.ID}) }

// mergeAliases makes one advisory of the records that share a name, directly or through others.
func mergeAliases(records []advisory) (merged []advisory) {
	for _, a := range records {
		names := a.names()
		merged = slices.DeleteFunc(merged, func(b advisory) bool {
			same := slices.ContainsFunc(names, func(name string) bool { return name == b.ID || slices.Contains(b.Aliases, name) })
			if same {
				a = a.with(b)
			}
			return same
		})
		a.Aliases = slices.DeleteFunc(a.names(), func(name string) bool { return name == a.ID })
		a.CWEs, a.FixedIn, a.FixCommits = distinct(a.CWEs), distinct(a.FixedIn), distinct(a.FixCommits)
		merged = append(merged, a)
	}
	return merged
}

// with joins two records of one vulnerability. The one that stands, else the fuller, speaks for both.
func (a advisory) with(b advisory) advisory {
	if a.Withdrawn && !b.Withdrawn || a.Withdrawn == b.Withdrawn && len(b.Description) > len(a.Description) {
		a, b = b, a
	}
	a.Aliases = slices.Concat(a.Aliases, b.names())
	a.CWEs = slices.Concat(a.CWEs, b.CWEs)
	a.FixedIn = slices.Concat(a.FixedIn, b.FixedIn)
	a.FixCommits = slices.Concat(a.FixCommits, b.FixCommits)
	a.Affected = anyAffected(a.Affected, b.Affected)
	a.text += "\n" + b.text
	return a
}

// distinct sorts the lists into one, without repeats or blanks.
func distinct(lists ...[]string) []string {
	all := slices.DeleteFunc(slices.Concat(lists...), func(item string) bool { return item == "" })
	slices.Sort(all)
	return slices.Compact(all)
}

// rankAdvisories orders by how many of the finding's function, file and CWEs an
// advisory names, then by the words that they share, then the newest first.
func rankAdvisories(query Query, advisories []advisory) []advisory {
	var texts []string
	for _, a := range advisories {
		texts = append(texts, a.text)
	}
	function := query.Function[strings.LastIndexAny(query.Function, ".#:")+1:]
	_, file := path.Split(query.File)
	named, likeness := map[string]int{}, map[string]int{}
	for _, name := range distinct([]string{function, file}, query.CWEs) {
		whole := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `(\W|$)`)
		for i, a := range advisories {
			if slices.Contains(a.CWEs, name) || whole.MatchString(a.text) {
				advisories[i].Matched = append(a.Matched, name)
				named[a.ID]++
			}
		}
	}
	matches := rank(query.Text, texts)
	for place, m := range matches {
		a := &advisories[m.index]
		likeness[a.ID] = len(matches) - place
		for _, word := range m.words {
			if !slices.ContainsFunc(a.Matched, func(name string) bool { return strings.EqualFold(name, word) }) {
				a.Matched = append(a.Matched, word)
			}
		}
	}
	slices.SortFunc(advisories, func(a, b advisory) int {
		return cmp.Or(named[b.ID]-named[a.ID], likeness[b.ID]-likeness[a.ID], cmp.Compare(b.Published, a.Published), cmp.Compare(a.ID, b.ID))
	})
	return advisories
}
