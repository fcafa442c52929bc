package redos

import (
	"slices"
	"strings"
	"sync"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ops"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

const maxPatterns = 32

// literalPatterns are those with no operator: each special character is escaped.
var literalPatterns = sync.OnceValue(func() *shape.Shape { return ops.Pattern(`(?s)(?:[^\\.*+?^$|()\[{]|\\[^A-Za-z0-9]|\\x[0-9a-f]{2})*`) })

// patterns lists what a pattern can be, with a [placeholder] for each part that is
// escaped or the operator's. It returns the first part that is neither, if there is one.
func (j judge) patterns(v *value.Value, when value.Condition) (all []string, free *value.Value) {
	if text, ok := v.AsText(); ok {
		return []string{text}, nil
	}
	if v.Kind == value.Derived && (v.Name == "concat" || v.Name == "to_text") {
		all = []string{""}
		for _, part := range v.Args {
			endings, free := j.patterns(part, when)
			if free != nil {
				return nil, free
			} else if all = joined(all, endings); len(all) > maxPatterns {
				return nil, v
			}
		}
		return all, nil
	}
	if v.Kind == value.Choice && v.Leaves() <= maxPatterns {
		first, free := j.patterns(v.Args[0], when)
		second, alsoFree := j.patterns(v.Args[1], when)
		if free == nil && alsoFree == nil {
			return append(first, second...), nil
		}
	}
	texts := prove.Texts(j.Analysis.Goal("data", v, when))
	if members, few := texts.Members(maxPatterns); few {
		return members, nil
	}
	if texts.SubsetOf(literalPatterns()) || v.Kind == value.Derived && v.Name == "regex_quote" || j.isOperators(v, when) {
		return []string{string(placeholder)}, nil
	}
	return nil, v
}

func joined(starts, endings []string) (all []string) {
	for _, start := range starts {
		for _, ending := range endings {
			all = append(all, start+ending)
		}
	}
	return all
}

// isOperators reports whether v is trusted, and none of its operators is written in the program.
func (j judge) isOperators(v *value.Value, when value.Condition) bool {
	written := value.NewSearch(func(part *value.Value) bool {
		return part.Kind == value.Constant && (part.Sort == value.List || strings.ContainsAny(part.Const.Text, "*+{"))
	})
	return !written.In(v) && !slices.ContainsFunc(j.flows(v, when), func(f prove.Flow) bool { return f.Root != nil || f.Outcome != schemas.Stopped })
}

func (j judge) flows(v *value.Value, when value.Condition) []prove.Flow {
	return prove.Check(j.Analysis.Goal("data", v, when))
}

// delivers returns the input, if there is one, by which an attacker's payload arrives in v and is accepted there.
func (j judge) delivers(v *value.Value, e flow.Event, payload string, accept func(arrived string) bool) (prove.Flow, bool) {
	for _, f := range j.flows(v, e.When) {
		if f.Outcome == schemas.Stopped || f.Root == nil || f.Root.Kind != value.Input || f.Root.Source.Origin == value.File {
			continue
		}
		if outcome, arrived := prove.Try(j.Analysis.Goal("data", v, e.When), f.Root, payload); outcome == schemas.Open && accept(arrived) {
			return f, true
		}
	}
	return prove.Flow{}, false
}
