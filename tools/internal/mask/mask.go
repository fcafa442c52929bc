// Package mask hides secrets in quoted code.
//
// A secret is known by its form (a provider's token, a private key, a password
// in a URL, a long random literal) or by the name that it is given. Masking
// keeps the number of lines, and masking twice changes nothing.
package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Hidden stands in for a secret.
const Hidden = "****"

const (
	// secretName is a name that ends in a word for a secret.
	secretName = `(?i:pass(?:word|wd|phrase)|(?:\b|_)pass|pwd|secret|token|credentials?|salt|pepper|` +
		`(?:api|access|secret|private|signing|encryption|auth|session|jwt|hmac|aes|license|master|app)[_.-]?key)(?i:_?(?:base|hash|value|bytes|\d+))?`
	// literal is a string on one line. Its text is the first group that matched.
	literal = `(?:"((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.)+)'|` + "`([^`]+)`)"
	// opening is what may stand between an operator and a literal: a conversion or a prefix.
	opening = `\s*(?:\[\]byte\(|[bruBRU]{1,2})?`
)

// In each pattern, the first group that matched is the secret.
var (
	byForm = []*regexp.Regexp{
		regexp.MustCompile(`\b((?:AKIA|ASIA)[0-9A-Z]{16}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|` +
			`[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}|sk-[\w-]{20,}|AIza[\w-]{35}|npm_\w{30,}|pypi-[\w-]{40,}|SG\.[\w-]{16,}\.[\w-]{16,}|` +
			`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
		regexp.MustCompile(`hooks\.slack\.com/services/([\w/]{20,})`),
		regexp.MustCompile(`://[^\s/:@"']*:([^\s/"']+)@`),
		regexp.MustCompile(`\w:([^\s/:"']+)@(?:tcp|unix)\(`),
		regexp.MustCompile(`\b(?:Bearer|Basic) ([\w.~+/-]*\d[\w.~+/-]{6,}=*|[\w.~+/-]{20,}=*)`),
		regexp.MustCompile(`PRIVATE KEY(?: BLOCK)?-----((?:\\[nr]|[A-Za-z0-9+/=]){16,})`),
	}
	byName = []*regexp.Regexp{
		// password = "x", "password": "x", config["TOKEN"] == "x", var secret string = "x"
		regexp.MustCompile(secretName + `["'\]]{0,2}(?:\s*:\s*\w+\s*=|\s+string\s*=|\s*(?::=|=>|[=!]==?|=|:))` + opening + literal),
		// getenv("PASSWORD", "x")
		regexp.MustCompile(`(?i:env|get|default|set)\w*\(\s*["'][\w.-]*` + secretName + `["']\s*,` + opening + literal),
		// PASSWORD=x in an environment file or a shell
		regexp.MustCompile(`^\s*(?:export |ENV |- )?[A-Z0-9_]*(?:PASSWORD|PASSWD|_PASS|SECRET|TOKEN|_KEY)(?:=|: )([^\s"'(\[]+)\s*$`),
		// password: x in a configuration file
		regexp.MustCompile(`^\s*[a-z0-9_.-]*` + secretName + `(?:: +|=)([^\s"'(\[,.]*[\d!@#^&-][^\s"'(\[,]*)\s*$`),
		// password=x in a connection string or a query
		regexp.MustCompile(`["'][^"']*?\b` + secretName + `=([^\s"'&;,()=][^\s"'&;,()]*)`),
	}
	anyLiteral = regexp.MustCompile(literal)
	// placeholder is filled in elsewhere, so it is no secret.
	placeholder = regexp.MustCompile(`^(?:%[a-z]|%\(\w+\)s|\$?\{.*\}|\$\w+|\?|:\w+|<[\w -]+>|\*+)$|^["']?\s*[+%,.)].*[+(,]\s*["']?$`)
	keyBody     = regexp.MustCompile(`[A-Za-z0-9+/=]{16,}|^\s*[A-Za-z0-9+/=]+\s*$`)
	randomText  = regexp.MustCompile(`^[A-Za-z0-9+/_-]{32,}={0,2}$`)
)

// Line masks the secrets in a line of code.
func Line(line string) string {
	for _, pattern := range byForm {
		line = hide(line, pattern, isValue)
	}
	for _, pattern := range byName {
		line = hide(line, pattern, isValue)
	}
	return hide(line, anyLiteral, isRandom)
}

// Lines masks consecutive lines, among which a private key may be spread.
func Lines(lines []string) []string {
	masked := slices.Clone(lines)
	inKey := false
	for i, line := range lines {
		opens := strings.Contains(line, "-----BEGIN") && strings.Contains(line, "PRIVATE KEY")
		closes := strings.Contains(line, "-----END")
		if inKey && !closes {
			// A header that code merely mentions is followed by no key.
			inKey = keyBody.MatchString(line) || strings.Contains(line, ": ") || strings.TrimSpace(line) == ""
			line = keyBody.ReplaceAllString(line, Hidden)
		}
		inKey = (inKey || opens) && !closes
		masked[i] = Line(line)
	}
	return masked
}

// Literals masks every string literal, for code that is said to hold a secret.
func Literals(lines []string) []string {
	masked := make([]string, len(lines))
	for i, line := range lines {
		masked[i] = hide(line, anyLiteral, func(string) bool { return true })
	}
	return masked
}

// hide masks the first group of each match, if its text is secret.
func hide(line string, pattern *regexp.Regexp, secret func(string) bool) string {
	var out strings.Builder
	done := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(line, -1) {
		for group := 2; group < len(match); group += 2 {
			if start, end := match[group], match[group+1]; start >= 0 {
				if secret(line[start:end]) {
					out.WriteString(line[done:start] + Hidden)
					done = end
				}
				break
			}
		}
	}
	return out.String() + line[done:]
}

func isValue(text string) bool { return !placeholder.MatchString(text) }

// isRandom reports a long run in which digits and letters alternate as they do in no name.
func isRandom(text string) bool {
	if !randomText.MatchString(text) || strings.Count(text, "-") >= 4 {
		return false
	}
	switches := 0
	for i := 1; i < len(text); i++ {
		if unicode.IsDigit(rune(text[i])) != unicode.IsDigit(rune(text[i-1])) {
			switches++
		}
	}
	return switches >= 6
}
