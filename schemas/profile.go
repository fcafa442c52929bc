package schemas

// Profile is what an organisation declares about itself. Only the operator
// supplies it. The zero Profile changes nothing.
type Profile struct {
	DataSensitivity string   `json:"data_sensitivity,omitempty"`
	RiskTolerance   Severity `json:"risk_tolerance,omitempty"`
	// SecretStorage lists how the references to the organisation's secret store begin.
	SecretStorage []string       `json:"secret_storage,omitempty"`
	SeverityRules []SeverityRule `json:"severity_rules,omitempty"`
	Scope         Scope          `json:"scope,omitzero"`
	// Operator is "trusted", which is the default, or "untrusted".
	Operator string `json:"operator,omitempty"`

	// These are context for the reader, and decide nothing.
	Stack      []string `json:"stack,omitempty"`
	Infra      []string `json:"infra,omitempty"`
	Compliance []string `json:"compliance,omitempty"`
}

// DistrustsOperator reports that flags, the environment and configuration files count as attacker data.
func (p Profile) DistrustsOperator() bool { return p.Operator == "untrusted" }

// SeverityRule sets the severity of the findings that match all its other fields.
type SeverityRule struct {
	Class    Class    `json:"class,omitempty"`
	CWE      CWE      `json:"cwe,omitempty"`
	Rule     string   `json:"rule,omitempty"`
	Path     string   `json:"path,omitempty"` // a glob
	Severity Severity `json:"severity"`
	Reason   string   `json:"reason,omitempty"`
}

// Scope says which findings the organisation wants judged. Include and Exclude are globs.
type Scope struct {
	Include        []string `json:"include,omitempty"`
	Exclude        []string `json:"exclude,omitempty"`
	ExcludeClasses []Class  `json:"exclude_classes,omitempty"`
}

// ProfileValue is one value of a [Profile], with what it does.
type ProfileValue struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Meaning string `json:"meaning"`
}
