package public

import (
	"regexp"
	"slices"
	"strings"

	"assay/schemas"
)

// anyAffected joins what several ranges say. It takes all of them, and at least one, to clear a version.
func anyAffected(answers ...schemas.VersionStatus) schemas.VersionStatus {
	switch {
	case slices.Contains(answers, schemas.VersionAffected):
		return schemas.VersionAffected
	case len(answers) == 0 || slices.Contains(answers, schemas.VersionUnknown):
		return schemas.VersionUnknown
	}
	return schemas.VersionNotAffected
}

// comparer remembers whether any comparison failed, which voids the answer built on it.
type comparer struct {
	order  versionOrder
	failed bool
}

func (c *comparer) compare(a, b string) int {
	order, ok := c.order(a, b)
	c.failed = c.failed || !ok
	return order
}

func (c *comparer) status(affected bool) schemas.VersionStatus {
	switch {
	case c.failed:
		return schemas.VersionUnknown
	case affected:
		return schemas.VersionAffected
	}
	return schemas.VersionNotAffected
}

// osvEvent is one end of a range. They come in any order.
type osvEvent struct {
	Introduced   string `json:"introduced"`
	Fixed        string `json:"fixed"`
	LastAffected string `json:"last_affected"`
}

// inEvents asks whether the bug came in at or before version, and nothing ended it in between.
func inEvents(order versionOrder, version string, events []osvEvent) schemas.VersionStatus {
	var answers []schemas.VersionStatus
	for _, start := range events {
		if start.Introduced == "" {
			continue
		}
		c := comparer{order: order}
		sinceStart := func(v string) int {
			if start.Introduced == "0" { // precedes every version, even 0.0.0-alpha
				return 1
			}
			return c.compare(v, start.Introduced)
		}
		ends := func(e osvEvent) bool {
			return e.Fixed != "" && sinceStart(e.Fixed) > 0 && c.compare(version, e.Fixed) >= 0 ||
				e.LastAffected != "" && sinceStart(e.LastAffected) >= 0 && c.compare(version, e.LastAffected) > 0
		}
		answers = append(answers, c.status(sinceStart(version) >= 0 && !slices.ContainsFunc(events, ends)))
	}
	return anyAffected(answers...)
}

var (
	exactRange   = regexp.MustCompile(`^=\s*([\w.+!-]+)$`)
	boundedRange = regexp.MustCompile(`^(?:(>=?)\s*([\w.+!-]+))?[\s,]*(?:(<=?)\s*([\w.+!-]+))?$`)
)

// inWrittenRange reads the forms that GitHub documents: "= 1.0", ">= 1.0, < 1.2" and either half.
// Maintainers may write anything there, and anything else is unknown.
func inWrittenRange(order versionOrder, version, text string, patched bool) schemas.VersionStatus {
	m := boundedRange.FindStringSubmatch(exactRange.ReplaceAllString(strings.TrimSpace(text), ">= $1, <= $1"))
	if m == nil {
		return schemas.VersionUnknown
	}
	above, low, below, high := m[1], m[2], m[3], m[4]
	c := comparer{order: order}
	switch {
	case high == "" && (low == "" || patched), // no range, or one whose end is told elsewhere
		low != "" && high != "" && c.compare(low, high) > 0,   // two ranges, perhaps
		below == "<=" && strings.HasPrefix(version, high+"."): // "<= 1.2" may mean all of 1.2.x
		return schemas.VersionUnknown
	}
	reached := low == "" || c.compare(version, low) > 0 || above == ">=" && c.compare(version, low) == 0
	short := high == "" || c.compare(version, high) < 0 || below == "<=" && c.compare(version, high) == 0
	return c.status(reached && short)
}
