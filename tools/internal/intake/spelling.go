package intake

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
)

var (
	findingFields = []string{
		"id", "file", "line", "end_line", "column", "symbol", "snippet", "request", "cwe", "class", "rule",
		"title", "description", "claimed_severity", "claimed_impact", "source", "untrusted", "reported_rev",
	}
	innerFields = []string{"file", "line", "name", "method", "url", "parameter", "payload"}
)

// folded reduces a name to what "End Line", "endLine" and "end_line" have in common.
func folded(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// spelled returns the one of the fields that a person means by name.
func spelled(name string, fields []string) (string, bool) {
	name = folded(name)
	if i := slices.IndexFunc(fields, func(field string) bool { return folded(field) == name }); i >= 0 {
		return fields[i], true
	}
	return "", false
}

// respell writes a field's value as the schema wants it. What it does not
// recognise it leaves as it is, for the schema to refuse.
func respell(field string, value json.RawMessage) json.RawMessage {
	text := strings.TrimSpace(scalar(value))
	switch field {
	case "source", "request":
		return respellObject(value)
	case "untrusted":
		var items []json.RawMessage
		if json.Unmarshal(value, &items) != nil {
			return value
		}
		for i, item := range items {
			items[i] = respellObject(item)
		}
		return marshal(items)
	}
	if text == "" {
		return value
	}
	switch field {
	case "line", "end_line", "column":
		if n, ok := wholeNumber(text); ok {
			return marshal(n)
		}
	case "cwe":
		if named := cwes(text); len(named) == 1 {
			return marshal(named[0])
		}
	case "claimed_severity":
		return marshal(cmp.Or(string(grade(text)), text))
	case "class", "claimed_impact":
		return marshal(strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(text)))
	case "id", "file", "rule", "symbol":
		return marshal(text)
	}
	return value
}

func respellObject(value json.RawMessage) json.RawMessage {
	members := membersOf(value)
	if members == nil {
		return value
	}
	respelled := map[string]json.RawMessage{}
	for name, member := range members {
		field, _ := spelled(name, innerFields)
		respelled[cmp.Or(field, name)] = respell(field, member)
	}
	if len(respelled) < len(members) { // a field is given twice
		return value
	}
	return marshal(respelled)
}
