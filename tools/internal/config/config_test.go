package config

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"assay/schemas"
)

// The file stands for those that users have stored. It must never be edited.
func TestVersion1StillOpens(t *testing.T) {
	content, err := os.ReadFile("testdata/version1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := schemas.Profile{
		DataSensitivity: "pii", RiskTolerance: schemas.Medium, SecretStorage: []string{"safe://"}, Operator: "untrusted",
		SeverityRules: []schemas.SeverityRule{
			{Class: schemas.XSS, Path: "admin/**", Severity: schemas.High, Reason: "staff sessions"},
			{CWE: 117, Rule: "G706", Severity: schemas.Info},
		},
		Scope: schemas.Scope{Include: []string{"src"}, Exclude: []string{"**/demo"}, ExcludeClasses: []schemas.Class{schemas.CookieFlags}},
		Stack: []string{"Go"}, Infra: []string{"Kubernetes"}, Compliance: []string{"GDPR"},
	}
	for _, text := range []string{string(content), strings.Replace(string(content), "version: 1", "", 1)} {
		if got, err := Parse("a.yaml", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestMistakesNameTheirFileLineAndKey(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"# nothing yet\n---\n":                 "",
		`{"risk_tolerance": "high"}`:           "",
		"version: 1\ndata_sensitivity: secret": `a.yaml:2: data_sensitivity: got "secret", want one of public, internal,`,
		"version: 1\nscope:\n  include: [a]\n  exlude:\n    - b":   `a.yaml:4: unknown field "scope.exlude", want one of include, exclude,`,
		"severity_rules:\n  - {cwe: 1, severity: low}\n  - cwe: 2": "a.yaml:3: severity_rules[1].severity: missing",
		"severity_rules:\n  - severity: low\n    class: sqli":      `a.yaml:3: severity_rules[0].class: got "sqli", want one of sql_injection,`,
		"severity_rules:\n  - severity: low":                       "a.yaml:2: severity_rules[0]: it would match every finding",
		"scope:\n  exclude:\n    - a\n    - 'b['":                  `a.yaml:4: scope.exclude[1]: got "b[", want a glob`,
		"scope: {include: [/src]}":                                 `a.yaml:1: scope.include[0]: got "/src", want a glob that starts at the root`,
		"secret_storage: [vault]":                                  `a.yaml:1: secret_storage[0]: got "vault"`,
		"risk_tolerance: no\noperator: me":                         "\na.yaml:2: operator:",
		"operator: trusted\noperator: untrusted":                   "a.yaml:2: operator: given twice",
		"new_key: 1\nversion: 2":                                   "a.yaml:2: version: this file is of version 2, and this release of assay reads up to 1",
		"1: a":                                                     "a.yaml:1: 1: a key must be a name",
		"- a":                                                      `a.yaml:1: got ["a"], want an object`,
		"stack: [a]\n---\nstack: [b]":                              "a.yaml: line 2: a second document",
		"stack: [a]\n\tinfra: b":                                   "a.yaml: yaml: line ",
	} {
		got := ""
		if _, err := Parse("a.yaml", []byte(text)); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
