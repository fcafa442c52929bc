package intake

import (
	"cmp"
	"net/url"
	"strings"

	"assay/schemas"
)

type (
	sarifLocation struct {
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   struct {
				Line    number `json:"startLine"`
				EndLine number `json:"endLine"`
				Column  number `json:"startColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifArtifact struct {
		URI   string  `json:"uri"`
		Base  word    `json:"uriBaseId"`
		Index *number `json:"index"`
	}
	// sarifStep is a step of a code flow, or the index of one that the run shares.
	sarifStep struct {
		Location *sarifLocation `json:"location"`
		Index    *number        `json:"index"`
	}
)

// place returns a finding at the first of the locations that names a file.
func (run *sarifRun) place(locations []sarifLocation) schemas.Finding {
	for _, location := range locations {
		if file, region := run.file(location.Physical.Artifact), location.Physical.Region; file != "" {
			return schemas.Finding{File: file, Line: region.Line.position(), EndLine: region.EndLine.position(), Column: region.Column.position()}
		}
	}
	return schemas.Finding{}
}

// source returns where a result's first code flow begins.
func (run *sarifRun) source(result sarifResult) *schemas.Variable {
	for _, flow := range result.CodeFlows {
		for _, thread := range flow.Threads {
			if len(thread.Steps) < 2 { // Snyk gives every result a flow, if only of the sink
				continue
			}
			shared, _ := at(run.FlowSteps, thread.Steps[0].Index)
			if first := cmp.Or(thread.Steps[0].Location, shared.Location); first != nil {
				return claimedSource(run.file(first.Physical.Artifact), first.Physical.Region.Line)
			}
		}
	}
	return nil
}

// file returns an artifact's path, under as many of its bases as the run defines.
func (run *sarifRun) file(artifact sarifArtifact) string {
	if listed, ok := at(run.Artifacts, artifact.Index); ok && artifact.URI == "" {
		artifact = listed.Location
	}
	name := uriPath(artifact.URI)
	for range len(run.Bases) { // the bound ends a cycle
		if artifact = run.Bases[string(artifact.Base)]; isAbsolute(name) {
			break
		}
		if base := uriPath(artifact.URI); base != "" {
			name = strings.TrimSuffix(base, "/") + "/" + name
		}
	}
	return name
}

// uriPath decodes a relative or file: URI. It does not parse one, since scanners
// also write plain paths here, with spaces, "#" or backslashes.
func uriPath(uri string) string {
	if scheme, rest, _ := strings.Cut(uri, ":"); strings.EqualFold(scheme, "file") {
		uri = strings.TrimPrefix(strings.TrimPrefix(rest, "//localhost/"), "///")
		if uri != rest && !hasDrive(uri) {
			uri = "/" + uri
		}
	}
	if decoded, err := url.PathUnescape(uri); err == nil {
		return decoded
	}
	return uri
}
