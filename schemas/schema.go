package schemas

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

//go:embed json/*.json
var files embed.FS

// sharedPrefix starts every reference: all of them lead into one file.
const sharedPrefix = "common.json#/$defs/"

// Schema is the part of JSON Schema that assay's schemas use. A loaded Schema
// is shared, so it must not be changed.
type Schema struct {
	// Shared names the shared definition that this was inlined from, if any.
	Shared string `json:"-"`

	Title       string          `json:"title,omitempty"`
	Type        string          `json:"type,omitempty"`
	Description string          `json:"description,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	AnyOf       []*Schema       `json:"anyOf,omitempty"`

	Minimum   *int   `json:"minimum,omitempty"`
	Maximum   *int   `json:"maximum,omitempty"`
	MinLength int    `json:"minLength,omitempty"`
	MaxLength int    `json:"maxLength,omitempty"`
	Pattern   string `json:"pattern,omitempty"`

	Items    *Schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Properties           Properties `json:"properties,omitempty"`
	Required             []string   `json:"required,omitempty"`
	AdditionalProperties *bool      `json:"additionalProperties,omitempty"`
}

// Load returns an embedded schema: "TOOL.input", "TOOL.output", "finding", "config",
// or "report" for a [Triage]. Its references are inlined, as MCP clients require.
func Load(name string) (*Schema, error) {
	content, err := files.ReadFile("json/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no schema %q", name)
	}
	var schema Schema
	if err := json.Unmarshal(content, &schema); err != nil {
		return nil, fmt.Errorf("schema %s: %w", name, err)
	}
	return &schema, nil
}

var sharedDefinitions = sync.OnceValues(func() (map[string]json.RawMessage, error) {
	content, err := files.ReadFile("json/common.json")
	if err != nil {
		return nil, err
	}
	var common struct {
		Definitions map[string]json.RawMessage `json:"$defs"`
	}
	err = json.Unmarshal(content, &common)
	return common.Definitions, err
})

// UnmarshalJSON implements [json.Unmarshaler]. It inlines references, and
// refuses a keyword that Schema lacks, which would otherwise go unenforced.
func (s *Schema) UnmarshalJSON(data []byte) error {
	type keywords Schema // without this method
	written := struct {
		*keywords
		Dialect string `json:"$schema"`
		Ref     string `json:"$ref"`
	}{keywords: (*keywords)(s)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&written); err != nil || written.Ref == "" {
		return err
	}
	return s.inline(strings.TrimPrefix(written.Ref, sharedPrefix))
}

// inline replaces s by a shared definition, keeping its own description.
func (s *Schema) inline(name string) error {
	definitions, err := sharedDefinitions()
	if err != nil {
		return err
	}
	var shared Schema
	if err := json.Unmarshal(definitions[name], &shared); err != nil {
		return fmt.Errorf("shared definition %q: %w", name, err)
	}
	shared.Shared, shared.Description = name, cmp.Or(s.Description, shared.Description)
	*s = shared
	return nil
}

// Properties are the fields of an object, in the order in which they are best read.
type Properties []Property

// Property is one field of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// Find returns the schema of the named field, or nil.
func (p Properties) Find(name string) *Schema {
	for _, property := range p {
		if property.Name == name {
			return property.Schema
		}
	}
	return nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Properties) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		property := Property{Name: fmt.Sprint(key)}
		if err := decoder.Decode(&property.Schema); err != nil {
			return fmt.Errorf("%s: %w", property.Name, err)
		}
		*p = append(*p, property)
	}
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (p Properties) MarshalJSON() ([]byte, error) {
	members := make([]string, len(p))
	for i, property := range p {
		schema, err := json.Marshal(property.Schema)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", property.Name, schema)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
