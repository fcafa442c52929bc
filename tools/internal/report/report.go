// Package report writes a triage for people or for programs. Every format is
// drawn from the same values, whose secrets are already masked.
//
// A format is one file with a function that writes it, and a row in [formats].
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"assay/schemas"
)

// Options adjust a format.
type Options struct {
	// Colour allows a terminal's escape sequences.
	Colour bool
	// Version is assay's own.
	Version string
	// IncludeDismissed keeps in SARIF, as suppressed, the results that call for no alert.
	IncludeDismissed bool
	// Folder is the root's path within its repository, with "/". SARIF's paths start with it.
	Folder string
	// Warn, if set, is told what a reader of the output will refuse or drop.
	Warn func(problem string)
}

var formats = []struct {
	name  string
	write func(io.Writer, *schemas.Triage, Options) error
}{
	{"text", writeText},
	{"json", writeJSON},
	{"sarif", writeSARIF},
	{"markdown", writeMarkdown},
	{"html", writeHTML},
}

// Formats returns the names of the formats.
func Formats() []string {
	var names []string
	for _, format := range formats {
		names = append(names, format.name)
	}
	return names
}

// Write writes a triage in the named format.
func Write(w io.Writer, outcome *schemas.Triage, name string, options Options) error {
	for _, format := range formats {
		if format.name == name {
			return format.write(w, outcome, options)
		}
	}
	return fmt.Errorf("there is no format %q: want one of %s", name, strings.Join(Formats(), ", "))
}

func writeJSON(w io.Writer, outcome *schemas.Triage, _ Options) error {
	return writeIndented(w, outcome)
}

func writeIndented[T any](w io.Writer, value T) error {
	compact, err := schemas.Marshal(value)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := json.Indent(&text, compact, "", "  "); err != nil {
		return err
	}
	text.WriteByte('\n')
	_, err = text.WriteTo(w)
	return err
}
