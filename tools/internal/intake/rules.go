package intake

import (
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/schemas"
)

//go:embed rules.yaml
var rulesFile []byte

// ruleTable is the form of rules.yaml: scanner, then class, then rules.
type ruleTable map[string]map[schemas.Class][]string

var ruleClasses = sync.OnceValue(func() map[string]schemas.Class {
	var table ruleTable
	if err := yaml.Unmarshal(rulesFile, &table); err != nil {
		panic("the embedded rules.yaml: " + err.Error())
	}
	classes := map[string]schemas.Class{}
	for _, scanner := range table {
		for class, rules := range scanner {
			for _, rule := range rules {
				classes[strings.ToLower(rule)] = class
			}
		}
	}
	return classes
})

// bySink is the table's word for a rule that covers several classes.
const bySink schemas.Class = "by_sink"

// ruleClass looks a rule up by its whole id, then with "*" for all before its last element.
func ruleClass(rule string) (schemas.Class, bool) {
	rule = strings.ToLower(rule)
	class, ok := ruleClasses()[rule]
	if last := strings.LastIndexAny(rule, "/:."); !ok && last >= 0 {
		class, ok = ruleClasses()["*"+rule[last:]]
	}
	if class == bySink {
		return "", true
	}
	return class, ok
}

// classOf says what kind of bug a finding claims, or "" if it leaves that to
// the sink. Only the table can make a finding lint, since lint is not judged.
func classOf(f schemas.Finding) schemas.Class {
	if f.Class.Known() && f.Class != schemas.Lint {
		return f.Class
	}
	if class, ok := ruleClass(f.Rule); ok {
		return class
	}
	if f.CWE != 0 {
		return f.CWE.Class()
	}
	if f.Class != "" || f.Rule != "" {
		return schemas.Other
	}
	return ""
}
