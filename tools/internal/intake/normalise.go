package intake

import (
	"strings"

	"assay/schemas"
)

// Bounds in characters on the texts that a report may fill freely.
const (
	maxFile        = 1024
	maxRule        = 300
	maxTitle       = 300
	maxDescription = 2000
)

// Normalise settles a finding's class and bounds its texts. Normalising again changes nothing.
func Normalise(f schemas.Finding) schemas.Finding {
	f.Class = classOf(f)
	f.File, f.Rule = clip(f.File, maxFile), clip(f.Rule, maxRule)
	f.Title, f.Description = clip(f.Title, maxTitle), clip(f.Description, maxDescription)
	if f.EndLine <= f.Line {
		f.EndLine = 0
	}
	return f
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// severity reads a scanner's word for a severity; one that is not on the scale is no claim.
func severity(word string) schemas.Severity {
	if s := schemas.Severity(strings.ToLower(word)); s.Rank() >= 0 {
		return s
	}
	return ""
}

// position drops a line or column that no file has.
func position(n int) int {
	const most = 100_000_000
	if n < 1 || n > most {
		return 0
	}
	return n
}

// cwe reads a scanner's CWE; one that is malformed is no claim.
func cwe(text string) schemas.CWE {
	const most = 999_999
	number, err := schemas.ParseCWE(text)
	if err != nil || number > most {
		return 0
	}
	return number
}
