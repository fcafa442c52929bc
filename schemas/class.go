package schemas

import (
	"slices"
	"strings"
)

// Class is a kind of bug. The list is closed: see [Classes].
type Class string

// The classes whose data flow the engine traces.
const (
	SQLInjection      Class = "sql_injection"
	CommandInjection  Class = "command_injection"
	CodeInjection     Class = "code_injection"
	TemplateInjection Class = "template_injection"
	NoSQLInjection    Class = "nosql_injection"
	LDAPInjection     Class = "ldap_injection"
	XPathInjection    Class = "xpath_injection"
	PropertyInjection Class = "property_injection"
	PathTraversal     Class = "path_traversal"
	XSS               Class = "xss"
	SSRF              Class = "ssrf"
	OpenRedirect      Class = "open_redirect"
	Deserialization   Class = "deserialization"
	XXE               Class = "xxe"
	LogInjection      Class = "log_injection"
	TrustBoundary     Class = "trust_boundary"
	Crash             Class = "crash"
)

// The classes that are asked about.
const (
	Authorization    Class = "authorization"
	Race             Class = "race"
	Timing           Class = "timing"
	Integer          Class = "integer"
	Memory           Class = "memory"
	DenialOfService  Class = "denial_of_service"
	WeakCrypto       Class = "weak_crypto"
	WeakRandom       Class = "weak_random"
	HardcodedSecret  Class = "hardcoded_secret"
	Disclosure       Class = "disclosure"
	CookieFlags      Class = "cookie_flags"
	Setting          Class = "setting"
	URLPathInjection Class = "url_path_injection"
	// Other is a claimed attack of a kind that has no class of its own.
	Other Class = "other"
)

// Lint is the class of a result that claims no attack. It is not judged.
const Lint Class = "lint"

// ClassInfo is a row of the table of classes.
type ClassInfo struct {
	Name Class
	// Title reads in the middle of a sentence.
	Title string
	// CWEs lists the most fitting one first.
	CWEs []CWE
	// Severity is the base, before caps; Impact is the usual one.
	Severity Severity
	Impact   Impact
	// Establish is what must be shown for a finding to be real.
	Establish string
	// Flow reports that the bug needs attacker data to reach a sink. For the
	// other classes it is enough that shipped code reaches the operation.
	Flow bool
	// Deep reports that the class always takes the deep route.
	Deep bool

	remedy   string
	remedies []contextRemedy
}

// contextRemedy is the fix for the contexts whose description holds a word.
type contextRemedy struct{ word, remedy string }

// Remedy returns one line on the fix for a value that lands in the given [Path.Context].
func (c ClassInfo) Remedy(context string) string {
	for _, r := range c.remedies {
		if strings.Contains(strings.ToLower(context), r.word) {
			return r.remedy
		}
	}
	return c.remedy
}

// Classes returns the names of all classes.
func Classes() []Class {
	names := make([]Class, len(classTable))
	for i, row := range classTable {
		names[i] = row.Name
	}
	return names
}

// Known reports whether c is in the table.
func (c Class) Known() bool { return c.Info().Name == c }

// Info returns the row of c, or that of [Other] if there is none.
func (c Class) Info() ClassInfo {
	for _, row := range classTable {
		if row.Name == c {
			row.CWEs = slices.Clone(row.CWEs)
			return row
		}
	}
	return Other.Info()
}

// Class returns the class that covers c: [Other] if none does, and "" if c is zero.
func (c CWE) Class() Class {
	if c == 0 {
		return ""
	}
	for _, row := range classTable {
		if slices.Contains(row.CWEs, c) {
			return row.Name
		}
	}
	return Other
}
