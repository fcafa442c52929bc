package report

import (
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// maxMarkdownSteps is how much of a path is shown: its start and its sink.
const maxMarkdownSteps = 8

func (e entry) markdownTitle() string {
	title := classHeading(e.Class) + " at " + codeSpan(e.place())
	if e.Verdict == schemas.TruePositive {
		title = "**" + prose(capital(string(e.Severity))) + "** · " + title
	}
	if e.Baseline != nil && !e.Known() {
		title += " · **" + string(e.Baseline.State) + "**"
	}
	if e.lapsed() {
		title += " · **decision " + string(e.Decision.State) + "**"
	}
	return title
}

func (e entry) markdownLine(withReason bool) string {
	line := "- " + e.markdownTitle()
	switch {
	case e.AcceptedRisk():
		line += ": " + prose(decisionLine(*e.Decision))
	case withReason && e.lapsed():
		line += ": " + prose(e.Decision.Why) + " " + prose(e.Reason)
	case withReason:
		line += ": " + prose(e.Reason)
	}
	return line + "\n"
}

func (e entry) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "#### %s\n\n- **Why:** %s\n", e.markdownTitle(), prose(e.Reason))
	for _, d := range e.details() {
		write := prose
		if d.code {
			write = codeSpan
		}
		fmt.Fprintf(&out, "- **%s:** %s\n", d.label, write(d.text))
	}
	if lines := listing(e.evidence()); len(lines) > 0 {
		if hidden := len(lines) - maxMarkdownSteps; hidden > 1 {
			lines = slices.Replace(lines, maxMarkdownSteps-1, len(lines)-1, fmt.Sprintf("… %d more", hidden))
		}
		out.WriteString("\n" + codeBlock(lines))
	}
	return out.String() + "\n"
}

// evidence is the code to read: what the first question is about, the worst path, or near matches.
func (e entry) evidence() []schemas.Location {
	if len(e.Questions) > 0 {
		return e.Questions[0].LookAt
	}
	paths := e.livePaths()
	if len(paths) == 0 {
		return e.Candidates
	}
	var places []schemas.Location
	for _, step := range paths[0].Steps {
		places = append(places, step.Location)
	}
	return places
}
