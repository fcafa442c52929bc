package intake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"assay/schemas"
)

// These types are the part of SARIF 2.1.0 that assay reads.
type (
	sarifLog struct {
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifRule struct {
		ID       string `json:"id"`
		Defaults struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties struct {
			Tags []string `json:"tags"`
		} `json:"properties"`
		Relationships []struct {
			Target struct {
				ID       string `json:"id"`
				Taxonomy struct {
					Name string `json:"name"`
				} `json:"toolComponent"`
			} `json:"target"`
		} `json:"relationships"`
	}
	sarifInvocation struct {
		Successful    *bool         `json:"executionSuccessful"`
		Execution     []sarifNotice `json:"toolExecutionNotifications"`
		Configuration []sarifNotice `json:"toolConfigurationNotifications"`
	}
	// sarifNotice is what results and notifications have in common.
	sarifNotice struct {
		Level   string `json:"level"`
		Message struct {
			Text string `json:"text"`
		} `json:"message"`
		Locations []struct {
			Physical sarifPlace `json:"physicalLocation"`
		} `json:"locations"`
	}
	sarifResult struct {
		sarifNotice
		RuleID    string `json:"ruleId"`
		RuleIndex *int   `json:"ruleIndex"`
	}
	sarifPlace struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line    int `json:"startLine"`
			EndLine int `json:"endLine"`
			Column  int `json:"startColumn"`
		} `json:"region"`
	}
)

var sarifLevels = map[string]schemas.Severity{"error": schemas.High, "warning": schemas.Medium, "note": schemas.Low}

func readSARIF(text []byte) (Report, error) {
	var log sarifLog
	if err := json.Unmarshal(text, &log); err != nil {
		return Report{}, err
	}
	if log.Version != "2.1.0" {
		return Report{}, fmt.Errorf(`the SARIF version is %q, want "2.1.0"`, log.Version)
	}
	if log.Runs == nil {
		return Report{}, errors.New("the SARIF log has null for its runs, which means that the scanner did not run")
	}
	var findings []schemas.Finding
	var failures []string
	for _, run := range log.Runs {
		for _, result := range run.Results {
			findings = append(findings, result.finding(run.ruleOf(result)))
		}
		for _, invocation := range run.Invocations {
			failures = append(failures, invocation.failures(cmp.Or(run.Tool.Driver.Name, "the scanner"))...)
		}
	}
	return scannerReport(findings, failures), nil
}

// ruleOf trusts a result's id over its index, which some scanners get wrong.
func (run sarifRun) ruleOf(result sarifResult) sarifRule {
	rules := run.Tool.Driver.Rules
	i := slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == result.RuleID })
	if result.RuleID == "" && result.RuleIndex != nil {
		i = *result.RuleIndex
	}
	if i < 0 || i >= len(rules) {
		return sarifRule{ID: result.RuleID}
	}
	return rules[i]
}

func (r sarifResult) finding(rule sarifRule) schemas.Finding {
	place := r.place()
	return schemas.Finding{
		File: place.file(), Line: position(place.Region.Line), EndLine: position(place.Region.EndLine), Column: position(place.Region.Column),
		Rule: rule.ID, CWE: rule.cwe(), Title: r.Message.Text,
		ClaimedSeverity: cmp.Or(rule.taggedSeverity(), sarifLevels[cmp.Or(r.Level, rule.Defaults.Level, "warning")]),
	}
}

func (n sarifNotice) place() sarifPlace {
	if len(n.Locations) == 0 {
		return sarifPlace{}
	}
	return n.Locations[0].Physical
}

func (p sarifPlace) file() string {
	name := strings.TrimPrefix(p.Artifact.URI, "file://")
	if decoded, err := url.PathUnescape(name); err == nil {
		return decoded
	}
	return name
}

// cwe prefers, of the weaknesses that a rule names, the first that has a class.
func (r sarifRule) cwe() schemas.CWE {
	var named []schemas.CWE
	for _, relationship := range r.Relationships {
		if relationship.Target.Taxonomy.Name == "CWE" {
			named = append(named, cwe(relationship.Target.ID))
		}
	}
	for _, tag := range r.Properties.Tags {
		if _, number, ok := strings.Cut(strings.ToLower(tag), "cwe-"); ok {
			number, _, _ = strings.Cut(number, ":")
			named = append(named, cwe(number))
		}
	}
	classed := slices.DeleteFunc(slices.Clone(named), func(c schemas.CWE) bool { return c.Class() == schemas.Other })
	return cmp.Or(cmp.Or(classed...), cmp.Or(named...))
}

// taggedSeverity is finer than a level: gosec has "error" for both HIGH and MEDIUM.
func (r sarifRule) taggedSeverity() schemas.Severity {
	for _, tag := range r.Properties.Tags {
		if s := severity(tag); s != "" {
			return s
		}
	}
	return ""
}

func (i sarifInvocation) failures(tool string) []string {
	var failures []string
	for _, notice := range slices.Concat(i.Configuration, i.Execution) {
		if notice.Level == "error" {
			failures = append(failures, cmp.Or(notice.place().file(), tool)+": "+notice.Message.Text)
		}
	}
	if len(failures) == 0 && i.Successful != nil && !*i.Successful {
		return []string{tool + " did not finish"}
	}
	return failures
}
