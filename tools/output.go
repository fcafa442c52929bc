package tools

import (
	"io"

	"assay/schemas"
	"assay/tools/internal/report"
)

// Formats returns the names of the ways to write a triage.
func Formats() []string { return report.Formats() }

// Write writes a triage in one of [Formats]. Colour is for terminals.
func Write(w io.Writer, outcome *schemas.Triage, format string, colour bool) error {
	return report.Write(w, outcome, format, report.Options{Colour: colour})
}

// Printable spells out the characters of a text that a terminal would obey, line breaks among them.
func Printable(text string) string { return report.Printable(text) }
