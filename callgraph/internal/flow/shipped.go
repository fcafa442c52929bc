package flow

import (
	"slices"
	"strings"

	"assay/callgraph/internal/document"
	"assay/callgraph/internal/value"
)

// asShipped computes v with the settings that the project's own resources hold.
// It gives v itself if that depends on anything else.
func (m *machine) asShipped(v *term) *term {
	if shipped := m.withSettings(v, maxNesting); shipped != nil {
		return shipped
	}
	return v
}

func (m *machine) withSettings(v *term, depth int) *term {
	if resource, key, ok := v.AsSetting(); ok {
		return m.shippedSetting(resource, key)
	}
	switch {
	case v.Kind == value.Constant:
		return v
	case depth == 0:
		return nil
	case v.WithoutFallback() != v:
		return m.withSettings(v.WithoutFallback(), depth-1)
	case v.Kind != value.Derived:
		return nil
	}
	args := make([]*term, len(v.Args))
	for i, arg := range v.Args {
		if args[i] = m.withSettings(arg, depth-1); args[i] == nil {
			return nil
		}
	}
	return m.derive(v.Name, args...)
}

// shippedSetting gives a key's value in any file of that name, or nil unless each has one.
func (m *machine) shippedSetting(resource, key string) (found *term) {
	if m.Documents == nil {
		return nil
	}
	for _, path := range m.Documents.Matching(strings.TrimPrefix(resource, "/")) {
		content, _ := m.Documents.Content(path)
		root, err := document.Parse(path, content)
		if err != nil || !slices.Contains(root.Keys, key) {
			return nil
		}
		for i, name := range root.Keys {
			if scalar := root.Items[i].Scalar; name == key && scalar != nil {
				found = m.oneOf(found, value.Of(*scalar))
			}
		}
	}
	return found
}
