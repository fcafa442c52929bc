package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"assay/schemas"
)

// The options of the question "scope".
const (
	inScope    = "in_scope"
	outOfScope = "out_of_scope"
)

// excluded sets aside an open finding that the profile's scope leaves out. If
// the scope runs between the reported line and the sink, it asks.
func (t *trial) excluded() *ruling {
	if slices.Contains(t.Profile.Scope.ExcludeClasses, t.class.Name) {
		t.declared = append(t.declared, excludedClassesValue(t.Profile))
		return setAside(fmt.Sprintf("the profile's scope excludes the class %s", t.class.Name))
	}
	outside, inside := t.sink(), cmp.Or(t.Facts.Place, t.sink())
	if t.exclusionOf(outside.File).Key == "" {
		outside, inside = inside, outside
	}
	exclusion := t.exclusionOf(outside.File)
	if exclusion.Key == "" {
		return nil
	}
	t.declared = append(t.declared, exclusion)
	if t.exclusionOf(inside.File).Key != "" {
		return setAside(fmt.Sprintf("the profile's %s leaves out %s", exclusion.Key, outside.File))
	}
	text := fmt.Sprintf("The path runs through %s, which is in scope, and %s, which is not. Which of them holds the flaw?", at(inside), at(outside))
	q := t.newQuestion("scope", text, []string{inScope, outOfScope}, inside, outside)
	q.dismissing, q.missing = []string{outOfScope}, fmt.Sprintf("whether it is in scope, as %s is and %s is not", inside.File, outside.File)
	switch t.inquiry.choice(q).Option {
	case inScope:
		return nil
	case outOfScope:
		return setAside(fmt.Sprintf("an answer puts the flaw in %s, which the profile's %s leaves out", outside.File, exclusion.Key))
	}
	return unsettled(schemas.StatusNeedsMoreInfo, []question{q})
}

func setAside(why string) *ruling {
	return &ruling{status: schemas.StatusOutOfScope, reason: "not judged, although a path is open: " + why, byOperator: true}
}

// exclusionOf returns the value that leaves a file out of scope, or the zero one.
func (t *trial) exclusionOf(file string) schemas.ProfileValue {
	holds := func(glob string) bool { return within(file, glob) }
	switch scope := t.Profile.Scope; {
	case slices.ContainsFunc(scope.Exclude, holds):
		return excludeValue(t.Profile)
	case len(scope.Include) > 0 && !slices.ContainsFunc(scope.Include, holds):
		return includeValue(t.Profile)
	}
	return schemas.ProfileValue{}
}

// within reports whether a glob matches a file, or a folder that holds it.
func within(file, glob string) bool {
	glob = strings.TrimSuffix(glob, "/")
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}
