package gates

import (
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// Describe lists what a profile declares, each value with its meaning.
func Describe(p schemas.Profile) []schemas.ProfileValue {
	values := []schemas.ProfileValue{sensitivityValue(p), toleranceValue(p), storageValue(p)}
	for i := range p.SeverityRules {
		values = append(values, ruleValue(p, i))
	}
	const context = "context for the reader; it decides nothing"
	values = append(values, includeValue(p), excludeValue(p), excludedClassesValue(p), operatorValue(p),
		listValue("stack", p.Stack, context), listValue("infra", p.Infra, context), listValue("compliance", p.Compliance, context))
	return slices.DeleteFunc(values, func(v schemas.ProfileValue) bool { return v.Value == "" })
}

func listValue[T ~string](key string, items []T, meaning string) schemas.ProfileValue {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return schemas.ProfileValue{Key: key, Value: strings.Join(texts, ", "), Meaning: meaning}
}

// exposureFloor is the least severity of a finding that exposes data of some sensitivity, or "".
func exposureFloor(sensitivity string) schemas.Severity {
	switch sensitivity {
	case "pii", "regulated":
		return schemas.High
	case "phi", "pci":
		return schemas.Critical
	}
	return ""
}

func sensitivityValue(p schemas.Profile) schemas.ProfileValue {
	meaning := "findings that expose data keep their usual severity"
	if floor := exposureFloor(p.DataSensitivity); floor != "" {
		meaning = fmt.Sprintf("findings that expose data are at least %s, before caps", floor)
	} else if p.DataSensitivity == "public" {
		meaning = "a disclosure of the application's data is at most low"
	}
	return schemas.ProfileValue{Key: "data_sensitivity", Value: p.DataSensitivity, Meaning: meaning}
}

func toleranceValue(p schemas.Profile) schemas.ProfileValue {
	meaning := fmt.Sprintf("true positives from %s up are highlighted, as are all on secrets, exposed data or authorization; no verdict changes", p.RiskTolerance)
	return schemas.ProfileValue{Key: "risk_tolerance", Value: string(p.RiskTolerance), Meaning: meaning}
}

func storageValue(p schemas.Profile) schemas.ProfileValue {
	return listValue("secret_storage", p.SecretStorage, "a literal that begins so refers to the secret store, and is no leak")
}

func ruleValue(p schemas.Profile, index int) schemas.ProfileValue {
	rule := p.SeverityRules[index]
	var terms []string
	if rule.Class != "" {
		terms = append(terms, "of class "+string(rule.Class))
	}
	if rule.CWE != 0 {
		terms = append(terms, "reported as "+rule.CWE.String())
	}
	if rule.Rule != "" {
		terms = append(terms, "from rule "+rule.Rule)
	}
	if rule.Path != "" {
		terms = append(terms, "in "+rule.Path)
	}
	meaning := fmt.Sprintf("findings %s are %s, before caps", strings.Join(terms, " and "), rule.Severity)
	if rule.Reason != "" {
		meaning += " (" + rule.Reason + ")"
	}
	return schemas.ProfileValue{Key: fmt.Sprintf("severity_rules[%d]", index), Value: string(rule.Severity), Meaning: meaning}
}

func includeValue(p schemas.Profile) schemas.ProfileValue {
	return listValue("scope.include", p.Scope.Include, "an open finding in any other file is out of scope")
}

func excludeValue(p schemas.Profile) schemas.ProfileValue {
	return listValue("scope.exclude", p.Scope.Exclude, "an open finding in these files is out of scope")
}

func excludedClassesValue(p schemas.Profile) schemas.ProfileValue {
	return listValue("scope.exclude_classes", p.Scope.ExcludeClasses, "an open finding of these classes is out of scope")
}

func operatorValue(p schemas.Profile) schemas.ProfileValue {
	meaning := "flags, the environment and configuration files are not attacker data"
	if p.DistrustsOperator() {
		meaning = "flags, the environment and configuration files count as attacker data"
	}
	return schemas.ProfileValue{Key: "operator", Value: p.Operator, Meaning: meaning}
}

// exposes reports a class whose harm is that the application's data is read.
func (t *trial) exposes() bool {
	return t.class.Impact == schemas.ImpactDataAccess || t.class.Name == schemas.Disclosure || t.class.Name == schemas.Authorization
}

// secretInLog is a disclosure of credentials, which are not the application's data.
const secretInLog schemas.CWE = 532

// rateByProfile comes between the base and the caps. A rule outranks the sensitivity of the data.
func (t *trial) rateByProfile(r *rating) {
	p := t.Profile
	if i := slices.IndexFunc(p.SeverityRules, t.matches); i >= 0 {
		r.declare(p.SeverityRules[i].Severity, ruleValue(p, i))
	} else if floor := exposureFloor(p.DataSensitivity); t.exposes() && floor.Rank() > r.severity.Rank() {
		r.declare(floor, sensitivityValue(p))
	} else if p.DataSensitivity == "public" && t.class.Name == schemas.Disclosure && t.Finding.CWE != secretInLog && r.severity.Rank() > schemas.Low.Rank() {
		r.declare(schemas.Low, sensitivityValue(p))
	}
}

func (r *rating) declare(severity schemas.Severity, by schemas.ProfileValue) {
	if severity != r.severity {
		r.notes = append(r.notes, fmt.Sprintf("Set from %s to %s by the profile's %s, %s: %s.", r.severity, severity, by.Key, by.Value, by.Meaning))
	}
	r.severity, r.declared = severity, append(r.declared, by)
}

func (t *trial) matches(rule schemas.SeverityRule) bool {
	return (rule.Class == "" || rule.Class == t.class.Name) &&
		(rule.CWE == 0 || rule.CWE == t.Finding.CWE) &&
		(rule.Rule == "" || rule.Rule == t.Finding.Rule) &&
		(rule.Path == "" || within(t.sink().File, rule.Path))
}

// tolerates reports a true positive that the profile does not want highlighted.
func (t *trial) tolerates(severity schemas.Severity) bool {
	return severity.Rank() < t.Profile.RiskTolerance.Rank() && !t.exposes() && t.class.Name != schemas.HardcodedSecret
}

// storedElsewhere dismisses a hard-coded secret whose literals all refer to the declared store.
func (t *trial) storedElsewhere() *ruling {
	isSecret := func(literal string) bool {
		return strings.ContainsAny(literal, " \t\r\n") ||
			!slices.ContainsFunc(t.Profile.SecretStorage, func(prefix string) bool { return strings.HasPrefix(literal, prefix) })
	}
	if t.class.Name != schemas.HardcodedSecret || len(t.Facts.Credentials) == 0 || slices.ContainsFunc(t.Facts.Credentials, isSecret) {
		return nil
	}
	t.declared = append(t.declared, storageValue(t.Profile))
	return &ruling{
		status: schemas.StatusNotVulnerable, byOperator: true,
		reason: fmt.Sprintf("the literal at %s is a reference to the secret store that the profile declares, not a secret", at(t.sink())),
	}
}

// reportProfile lists the values that acted on a result.
func (t *trial) reportProfile(r *schemas.Result) {
	r.Profile = append(r.Profile, t.declared...)
	if t.Profile.Operator != "" && slices.ContainsFunc(t.ways, func(w *way) bool { return w.Origin == schemas.OriginOperator }) {
		r.Profile = append(r.Profile, operatorValue(t.Profile))
	}
	if r.Tolerated = r.Verdict == schemas.TruePositive && t.tolerates(r.Severity); r.Tolerated {
		r.Profile = append(r.Profile, toleranceValue(t.Profile))
	}
}
