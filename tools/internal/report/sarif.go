package report

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"

	"assay/schemas"
)

// The limits of GitHub code scanning that a log of one run and few rules can pass.
const (
	maxShownResults = 5_000
	maxResults      = 25_000
	maxUpload       = 10_000_000 // bytes, after gzip
)

// sarifWriter builds a run.
type sarifWriter struct {
	Options
	compared bool // with a baseline
	run      sarifRun
	notices  []sarifNotice
	repeats  map[string]int // how many results have each fingerprint
	unplaced []string
}

func writeSARIF(w io.Writer, outcome *schemas.Triage, options Options) error {
	s := sarifWriter{Options: options, compared: outcome.Summary.Baseline != nil, repeats: map[string]int{}}
	s.run.Tool.Driver = sarifDriver{Name: "assay", Version: options.Version}
	for _, failure := range outcome.Summary.ScannerErrors {
		s.notices = append(s.notices, sarifNotice{"error", sarifText("The scanner recorded an error: " + failure)})
	}
	v := newView(outcome.Findings)
	for _, e := range slices.Concat(v.confirmed, v.tolerated, chained(outcome), v.open, v.blocked, v.retracted, v.dismissed, v.outOfScope, v.notJudged) {
		if options.IncludeDismissed || !e.settled() {
			s.add(e)
		}
	}
	s.run.Invocations = []sarifInvocation{{Successful: true, Notices: s.notices}}

	var text bytes.Buffer
	log := sarifLog{"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "2.1.0", []sarifRun{s.run}}
	if err := writeIndented(&text, log); err != nil {
		return err
	}
	if options.Warn != nil {
		s.warn(text.Bytes())
	}
	_, err := text.WriteTo(w)
	return err
}

func (s *sarifWriter) add(e entry) {
	// One result without a location makes GitHub refuse the whole log.
	if !inProject(e.location()) {
		s.unplaced = append(s.unplaced, e.place())
		s.notices = append(s.notices, sarifNotice{"warning", sarifText(e.place() + " has no place in the project. " + e.Reason)})
		return
	}
	s.run.Results = append(s.run.Results, s.result(e))
}

func (s *sarifWriter) warn(log []byte) {
	if n := len(s.unplaced); n > 0 {
		s.Warn(fmt.Sprintf("the SARIF has no result for %s with no file in the project, such as %s; the other formats list them", count(n, "finding"), s.unplaced[0]))
	}
	const advice = "triage the report in parts, and upload each under its own category"
	switch n := len(s.run.Results); {
	case n > maxResults:
		s.Warn(fmt.Sprintf("GitHub refuses SARIF with over %d results, and this has %d; %s", maxResults, n, advice))
	case n > maxShownResults:
		s.Warn(fmt.Sprintf("GitHub shows only the %d most severe results, and this SARIF has %d; %s", maxShownResults, n, advice))
	}
	if len(log) > maxUpload {
		if size := gzippedSize(log); size > maxUpload {
			s.Warn(fmt.Sprintf("GitHub refuses SARIF of over 10 MB after gzip, and this has %.1f MB; %s", float64(size)/1e6, advice))
		}
	}
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	packer.Write(data) // a buffer cannot fail
	packer.Close()
	return packed.Len()
}
