package baseline

import (
	"cmp"
	"slices"
	"strings"

	"assay/schemas"
)

// site is one bug: the results that share a fingerprint, such as two rules on one sink.
type site struct {
	results []*schemas.Result
	// twin is the same bug in the other triage.
	twin *site

	fingerprint string
	// statement is the class and the sink's tokens. It is empty if they are not known.
	statement      string
	file, function string
	// kinds are those of the entries that lead here. Routes are those that have
	// an address, and inputs what is read from these.
	kinds, routes, inputs string
}

func sitesOf(results []schemas.Result) []*site {
	var sites []*site
	index := map[string]*site{}
	for i := range results {
		result := &results[i]
		fingerprint := cmp.Or(result.Fingerprint, unlocated(result))
		if index[fingerprint] == nil {
			index[fingerprint] = &site{fingerprint: fingerprint}
			sites = append(sites, index[fingerprint])
		}
		index[fingerprint].results = append(index[fingerprint].results, result)
	}
	for _, s := range sites {
		s.describe()
	}
	return sites
}

// unlocated stands in for the fingerprint of a finding that was refused: all that it claims.
func unlocated(result *schemas.Result) string {
	finding := result.Finding
	finding.ID = ""
	text, _ := schemas.Marshal(finding)
	return string(text)
}

func (s *site) describe() {
	first := s.results[0]
	s.file = first.File
	if first.StatementHash != "" {
		s.statement = join(string(first.Class), first.StatementHash)
	}
	var kinds, routes, inputs []string
	for _, result := range s.results {
		for _, path := range result.Paths {
			kinds = append(kinds, path.Entry.Kind)
			if len(path.Steps) > 0 {
				s.function = cmp.Or(s.function, path.Steps[len(path.Steps)-1].Function)
			}
			if path.Entry.Route == "" {
				continue
			}
			routes = append(routes, path.Entry.Method+" "+path.Entry.Route)
			if path.Source != nil {
				inputs = append(inputs, path.Source.Name)
			}
		}
	}
	s.kinds, s.routes, s.inputs = set(kinds), set(routes), set(inputs)
}

func set(items []string) string {
	slices.Sort(items)
	return strings.Join(slices.Compact(items), "\x01")
}

func join(parts ...string) string { return strings.Join(parts, "\x00") }
