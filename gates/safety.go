package gates

import (
	"fmt"
	"strings"
)

// SafetyLevel says where a PoC runs.
type SafetyLevel int

const (
	Local         SafetyLevel = iota + 1
	Isolated                  // with synthetic data
	PreProduction             // read-only
	Production                // a minimal probe
	ThirdParty
)

// Safety is where a PoC runs, and what it may do there.
type Safety struct {
	Level       SafetyLevel
	Destructive bool
	// Permission names the owner's written consent.
	Permission string
	// Network reports that the PoC reaches other machines, and Hosts are those that it may.
	Network bool
	Hosts   []string
}

// breach says which rule a PoC breaks, or is empty if it keeps them all.
func (s Safety) breach() string {
	switch {
	case s.Level < Local || s.Level > ThirdParty:
		return fmt.Sprintf("there is no safety level %d", s.Level)
	case s.Destructive && s.Level > Isolated:
		return fmt.Sprintf("it is destructive at safety level %d, and only levels 1 and 2 allow that", s.Level)
	case s.Level >= Production && strings.TrimSpace(s.Permission) == "":
		return fmt.Sprintf("safety level %d needs written permission", s.Level)
	case s.Network && len(s.Hosts) == 0:
		return "it uses the network, but no host is allowed"
	}
	return ""
}
