package setting

import (
	_ "embed"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed settings.yaml
var settingsFile []byte

// knowledge is the form of settings.yaml, which explains its parts.
type knowledge struct {
	Switches                                                    struct{ Debug, Certificates []toggle }
	Neighbours, Trusting, Verifiers, Approvers, Limits, Servers []string
	Timeouts                                                    []struct{ Of, Options []string }
	Temporary                                                   struct{ Folders, Sources, Properties, Unreserved, Reading, Writing, Exclusive []string }
}

type toggle struct {
	Options, Despite []string
	Unsafe           bool
}

var known = sync.OnceValue(func() (k knowledge) {
	if err := yaml.Unmarshal(settingsFile, &k); err != nil {
		panic("the embedded settings.yaml: " + err.Error())
	}
	return k
})
