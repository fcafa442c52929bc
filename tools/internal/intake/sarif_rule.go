package intake

import (
	"slices"
	"strconv"
	"strings"

	"assay/schemas"
)

type (
	// sarifComponent is a scanner, one of its extensions, or a taxonomy.
	sarifComponent struct {
		Name     string                  `json:"name"`
		GUID     string                  `json:"guid"`
		Rules    []sarifRule             `json:"rules"`
		Taxa     []sarifRule             `json:"taxa"`
		Messages map[string]sarifMessage `json:"globalMessageStrings"`
	}
	sarifRule struct {
		ID       word                    `json:"id"`
		GUID     string                  `json:"guid"`
		Summary  sarifMessage            `json:"shortDescription"`
		Messages map[string]sarifMessage `json:"messageStrings"`
		Defaults struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties    sarifProperties `json:"properties"`
		Relationships []struct {
			Target sarifReference `json:"target"`
			Kinds  words          `json:"kinds"`
		} `json:"relationships"`
	}
	sarifProperties struct {
		Tags  words `json:"tags"`
		CWE   words `json:"cwe"`
		Score word  `json:"security-severity"`
	}
	// sarifReference points to a rule or a taxon.
	sarifReference struct {
		ID        word    `json:"id"`
		Index     *number `json:"index"`
		GUID      string  `json:"guid"`
		Component struct {
			Name  string  `json:"name"`
			Index *number `json:"index"`
			GUID  string  `json:"guid"`
		} `json:"toolComponent"`
	}
)

// component returns the one that the reference names.
func (ref sarifReference) component(among []sarifComponent) (sarifComponent, bool) {
	for _, c := range among {
		if c.GUID != "" && c.GUID == ref.Component.GUID || c.Name != "" && c.Name == ref.Component.Name {
			return c, true
		}
	}
	return at(among, ref.Component.Index)
}

// find trusts an id over an index, which some scanners get wrong.
func (ref sarifReference) find(among []sarifRule) (sarifRule, bool) {
	for i := range among {
		if rule := &among[i]; ref.ID != "" && rule.ID == ref.ID || ref.GUID != "" && rule.GUID == ref.GUID {
			return *rule, true
		}
	}
	// A result's id may refine its rule's, as "A1/md5" does "A1".
	if rule, ok := at(among, ref.Index); ok && (ref.ID == "" || strings.HasPrefix(string(ref.ID), string(rule.ID)+"/")) {
		return rule, true
	}
	return sarifRule{}, false
}

// ruleOf returns a result's rule, if the run describes it, and the component that has it.
func (run *sarifRun) ruleOf(result sarifResult) (sarifRule, sarifComponent) {
	ref := result.Rule
	if ref.ID == "" {
		ref.ID = result.RuleID
	}
	if ref.Index == nil {
		ref.Index = result.RuleIndex
	}
	owner, ok := ref.component(run.Tool.Extensions)
	if !ok {
		owner = run.Tool.Driver
	}
	if rule, ok := ref.find(owner.Rules); ok {
		return rule, owner
	}
	ref.Index = nil // it counts in the owner alone
	for _, extension := range run.Tool.Extensions {
		if rule, ok := ref.find(extension.Rules); ok {
			return rule, extension
		}
	}
	return sarifRule{}, owner
}

// weaknesses returns the CWEs of a result, or else those of its rule.
func (run *sarifRun) weaknesses(result sarifResult, rule sarifRule) []schemas.CWE {
	if own := run.classified(result.Taxa, result.Properties); len(own) > 0 {
		return own
	}
	var taxa []sarifReference
	for _, relationship := range rule.Relationships {
		if !slices.Contains(relationship.Kinds, "disjoint") {
			taxa = append(taxa, relationship.Target)
		}
	}
	return run.classified(taxa, rule.Properties)
}

func (run *sarifRun) classified(taxa []sarifReference, properties sarifProperties) []schemas.CWE {
	var named []schemas.CWE
	for _, ref := range taxa {
		taxonomy, _ := ref.component(run.Taxonomies)
		if taxon, ok := ref.find(taxonomy.Taxa); ok {
			ref.ID = taxon.ID
		}
		if strings.EqualFold(taxonomy.Name, "CWE") || strings.EqualFold(ref.Component.Name, "CWE") {
			named = append(named, cwes(string(ref.ID))...)
		} else {
			named = append(named, mentioned(string(ref.ID))...)
		}
	}
	return slices.Concat(named, cwes(properties.CWE...), mentioned(properties.Tags...))
}

// severity is finer than a level: gosec has "error" for both HIGH and MEDIUM, and tags them.
func (p sarifProperties) severity() schemas.Severity {
	switch score, _ := strconv.ParseFloat(string(p.Score), 64); {
	case score >= 9:
		return schemas.Critical
	case score >= 7:
		return schemas.High
	case score >= 4:
		return schemas.Medium
	case score > 0:
		return schemas.Low
	}
	for _, tag := range append(words{string(p.Score)}, p.Tags...) {
		if s := severity(tag); s != "" {
			return s
		}
	}
	return ""
}
