package weak

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed knowledge.yaml
var knowledgeText []byte

type knowledge struct {
	Hashes  struct{ Weak, Strong, Keyed *regexp.Regexp }
	Ciphers struct{ Weak, ECB, Sound, Plain *regexp.Regexp }
	KeyBits map[string]int64 `yaml:"key_bits"`
	Calls   struct {
		Time, Tag, Read, Write, Memo, Select, Index names
		SetIndex                                    names `yaml:"set_index"`
	}
	SlowHashes []slowHash `yaml:"slow_hashes"`
}

var known = sync.OnceValue(func() (k knowledge) {
	if err := yaml.Unmarshal(knowledgeText, &k); err != nil {
		panic(err) // the file is built in
	}
	return k
})

// names are library functions.
type names []string

// hasAll reports whether something is called, and all that is called is among them.
func (n names) hasAll(called []string) bool {
	return called != nil && !slices.ContainsFunc(called, func(name string) bool { return !slices.Contains(n, name) })
}

// plainName is an algorithm's name as the patterns expect it.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }
