package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// sarifGrades has for each severity a level, and a score within GitHub's band of the same name.
var sarifGrades = map[schemas.Severity]struct{ level, score string }{
	schemas.Critical: {"error", "9.5"},
	schemas.High:     {"error", "8.0"},
	schemas.Medium:   {"warning", "5.5"},
	schemas.Low:      {"note", "2.0"},
	schemas.Info:     {"note", ""},
}

// ruleOf returns the rule of an entry, and its index. There is one for each class
// and severity, since GitHub takes an alert's severity from its rule.
func (s *sarifWriter) ruleOf(e entry) (sarifRule, int) {
	class := e.Class.Info()
	severity := cmp.Or(e.Severity, class.Severity)
	id := fmt.Sprintf("assay/%s/%s", class.Name, severity)
	rules := &s.run.Tool.Driver.Rules
	i := slices.IndexFunc(*rules, func(rule sarifRule) bool { return rule.ID == id })
	if i < 0 {
		i, *rules = len(*rules), append(*rules, newSARIFRule(id, class, severity))
	}
	return (*rules)[i], i
}

func newSARIFRule(id string, class schemas.ClassInfo, severity schemas.Severity) sarifRule {
	title := classHeading(class.Name)
	about := fmt.Sprintf("%s, of %s severity.", title, severity)
	if class.Establish != "" {
		about += " What makes it real: " + class.Establish + "."
	}
	rule := sarifRule{ID: id, Short: sarifText(title), Full: sarifText(about), Help: sarifText(cmp.Or(class.Remedy(""), about))}
	for word := range strings.SplitSeq(string(class.Name)+"_"+string(severity), "_") {
		rule.Name += capital(word)
	}
	rule.Defaults.Level, rule.Properties.Score = sarifGrades[severity].level, sarifGrades[severity].score
	if class.Name != schemas.Lint {
		rule.Properties.Tags = []string{"security"}
	}
	if len(class.CWEs) > 0 {
		rule.Properties.Tags = append(rule.Properties.Tags, fmt.Sprintf("external/cwe/cwe-%03d", int(class.CWEs[0])))
	}
	return rule
}
