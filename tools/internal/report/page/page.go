// Package page writes a triage as one HTML file that needs nothing else.
//
// The file holds the results as JSON, and a script that draws them. No text of a
// finding is ever parsed as markup, and the policy lets only our own script and style act.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"assay/schemas"
)

// Report is what the page shows.
type Report struct {
	// Triage is the outcome without its findings, which Rows hold.
	Triage schemas.Triage `json:"triage"`
	Rows   []Row          `json:"rows"`
}

// Row is a line of the list: a result, with the words that other formats use for it.
type Row struct {
	Group Group `json:"group"`
	// Label names the result within its group, such as "already fixed".
	Label      string   `json:"label"`
	Kind       string   `json:"kind"`
	Place      string   `json:"place"`
	ReportedAs string   `json:"reported_as,omitempty"`
	Titles     []string `json:"titles,omitempty"`
	// Duplicates are the ids of the results that are folded into this one.
	Duplicates []string `json:"duplicates,omitempty"`
	// Alike are the places of the other unjudged results of the same rule.
	Alike  []string       `json:"alike,omitempty"`
	Result schemas.Result `json:"result"`
}

// Group is what rows are counted, coloured and filtered by.
type Group string

const (
	Confirmed Group = "confirmed"
	Open      Group = "open"
	Dismissed Group = "dismissed"
	Unjudged  Group = "unjudged"
)

//go:embed assets
var assets embed.FS

// Write writes the page.
func Write(w io.Writer, report Report) error {
	layout, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return err
	}
	style, err := join("assets/*.css")
	if err != nil {
		return err
	}
	script, err := join("assets/*.js")
	if err != nil {
		return err
	}
	script = "\n\"use strict\";\n" + script + "\nstart();\n"
	// Marshal escapes "<", so no text can end the element that holds the data.
	data, err := json.Marshal(report)
	if err != nil {
		return err
	}
	return layout.Execute(w, struct {
		Policy       string
		Style        template.CSS
		Data, Script template.JS
	}{policy(style, script), template.CSS(style), template.JS(data), template.JS(script)})
}

// join strings assets together, with the line ends that a browser hashes whatever a checkout has.
func join(pattern string) (string, error) {
	names, err := fs.Glob(assets, pattern)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, name := range names {
		content, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		text.WriteString("\n" + strings.ReplaceAll(string(content), "\r\n", "\n"))
	}
	return text.String(), nil
}

// policy allows the two texts and nothing else: no request, and no string turned into markup.
func policy(style, script string) string {
	return fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; "+
		"require-trusted-types-for 'script'; trusted-types 'none'", digest(style), digest(script))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
