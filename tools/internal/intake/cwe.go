package intake

import (
	"cmp"
	"regexp"
	"slices"

	"assay/schemas"
)

// cweMention matches "CWE-89: Improper ...", "external/cwe/cwe-089" and a link to the definition.
var cweMention = regexp.MustCompile(`(?i)\bcwe(?:[-_: ]*|\.mitre\.org/data/definitions/)(\d{1,6})\b`)

// mentioned returns the CWEs in some free texts, such as tags.
func mentioned(texts ...string) []schemas.CWE {
	var named []schemas.CWE
	for _, text := range texts {
		for _, match := range cweMention.FindAllStringSubmatch(text, -1) {
			n, _ := wholeNumber(match[1])
			named = append(named, schemas.CWE(n))
		}
	}
	return named
}

// cwes reads fields that are meant to hold CWEs, so that a bare number is one too.
func cwes(texts ...string) []schemas.CWE {
	var named []schemas.CWE
	for _, text := range texts {
		if _, bare := wholeNumber(text); bare {
			text = "CWE-" + text
		}
		named = append(named, mentioned(text)...)
	}
	return named
}

// withCWEs gives a finding the first of the weaknesses that has a class. If they
// name several kinds of flow, it is asked about: judged as one kind, a real bug of
// another would be dismissed.
func withCWEs(f schemas.Finding, named []schemas.CWE) schemas.Finding {
	classed := slices.DeleteFunc(slices.Clone(named), func(c schemas.CWE) bool { return c.Class() == schemas.Other })
	f.CWE = cmp.Or(cmp.Or(classed...), cmp.Or(named...))
	class := f.CWE.Class()
	mixed := class.Info().Flow && slices.ContainsFunc(classed, func(c schemas.CWE) bool { return c.Class() != class && c.Class().Info().Flow })
	if _, known := ruleClass(f.Rule); mixed && !known && f.Class == "" {
		f.Class = schemas.Other
	}
	return f
}
