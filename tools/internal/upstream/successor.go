package upstream

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph"
	"assay/schemas"
)

// maxLookalikes bounds the new lines that are judged in place of one that is gone.
const maxLookalikes = 24

var (
	word   = regexp.MustCompile(`\w+`)
	callee = regexp.MustCompile(`\w+\(`)
)

// succession is the search for what took the place of a line that was deleted or rewritten.
type succession struct {
	project *callgraph.Project
	finding schemas.Finding // where the line would be
	before  schemas.Facts
	// stands is set if the old sink is still there. A like one elsewhere is then another finding, unless it took over its work.
	stands   bool
	siblings map[string]bool
	origin   fs.FS
	// originLines caches the origin's files, as counted by countLines.
	originLines map[string]map[string]int
}

// judgeRemains gives the facts of a finding whose line was deleted, or is closed
// since it was edited or abandoned. It is closed only if no new code does the same work unsafely.
func (q *inquiry) judgeRemains(ctx context.Context, commit string, finding schemas.Finding, edited *schemas.Facts) (schemas.Facts, error) {
	before := q.sight(ctx, q.origin)
	hasSink := edited != nil && (edited.Absence == nil || edited.Absence.Kind != schemas.AbsenceNoSink)
	switch {
	case before.err != nil && hasSink:
		return *edited, nil // with the origin unread, nothing is retracted anyway
	case before.facts.Blocked != "":
		return before.facts, before.err
	}
	origin, err := q.Repository.FS(q.origin)
	if err != nil {
		return schemas.Facts{}, err
	}
	finding.Class, finding.Request = before.facts.Class, nil
	s := &succession{finding: finding, before: before.facts, origin: origin, originLines: map[string]map[string]int{}}
	s.stands = hasSink && s.continues(*edited)
	if !s.stands {
		if s.siblings, err = q.siblingSinks(ctx, before.facts); err != nil {
			return schemas.Facts{}, err
		}
	}
	if s.project, err = q.project(ctx, commit); err != nil {
		return schemas.Facts{}, err
	}
	heir, doubt := s.search(ctx)
	switch {
	case heir != nil && outcomeOf(*heir) != schemas.Stopped:
		return *heir, ctx.Err()
	case s.stands || edited != nil && !doubt:
		return *edited, ctx.Err()
	case heir != nil && !doubt:
		return *heir, ctx.Err()
	}
	return s.vanished(doubt), ctx.Err()
}

// siblingSinks returns the code of the other sinks that the finding's function and routes
// reached at the origin. They are other findings, and cannot be this one's successors.
func (q *inquiry) siblingSinks(ctx context.Context, before schemas.Facts) (map[string]bool, error) {
	if q.siblings != nil {
		return q.siblings, nil
	}
	project, err := q.project(ctx, q.origin)
	if err != nil {
		return nil, err
	}
	finding := placed(q.finding, before.Place.File, before.Place.Line)
	finding.Class, finding.Request = before.Class, nil
	q.siblings = map[string]bool{}
	for _, probe := range probes(ctx, project, finding, before) {
		for _, p := range project.Facts(ctx, probe).Paths {
			if sink, ok := sinkOf(p); ok && sink != before.Sink && p.Outcome != schemas.Stopped {
				q.siblings[sink.File+":"+sink.Code] = true
			}
		}
	}
	return q.siblings, nil
}

func sinkOf(p schemas.Path) (schemas.Location, bool) {
	if len(p.Steps) == 0 {
		return schemas.Location{}, false
	}
	return p.Steps[len(p.Steps)-1].Location, true
}

// continues reports whether some facts are of the old function, or of one of its entries.
func (s *succession) continues(facts schemas.Facts) bool {
	return facts.Function == s.before.Function || slices.ContainsFunc(facts.Paths, func(now schemas.Path) bool {
		return slices.ContainsFunc(s.before.Paths, func(then schemas.Path) bool {
			return now.Entry.Route != "" && now.Entry.Route == then.Entry.Route || now.Entry.Handler != "" && now.Entry.Handler == then.Entry.Handler
		})
	})
}

// search returns the facts of the worst successor. doubt says that one may be hidden.
func (s *succession) search(ctx context.Context) (heir *schemas.Facts, doubt bool) {
	places := s.lookalikes()
	doubt = s.before.Unparsed || len(places) > maxLookalikes
	places = places[:min(len(places), maxLookalikes)]
	for _, probe := range probes(ctx, s.project, s.finding, s.before) {
		facts := s.project.Facts(ctx, probe)
		// A request is blocked if its route is gone.
		doubt = doubt || slices.ContainsFunc(facts.Unknowns, s.mayHideSink) || facts.Blocked != "" && probe.Request == nil
		for _, p := range facts.Paths {
			switch sink, ok := sinkOf(p); {
			case !ok || s.siblings[sink.File+":"+sink.Code] || slices.Contains(places, sink):
			case s.isNew(sink.File, sink.Code):
				places = append(places, sink)
			case p.Outcome != schemas.Stopped:
				doubt = true // the value now goes to an old sink that it did not reach before
			}
		}
	}
	var closed *schemas.Facts
	for _, at := range places {
		facts := s.project.Facts(ctx, placed(s.finding, at.File, at.Line))
		continues := len(facts.Paths) > 0 && s.continues(facts)
		switch outcome := outcomeOf(facts); {
		case s.stands && !continues || facts.Unshipped:
		case outcome == schemas.Open:
			return &facts, doubt
		case outcome == schemas.Uncertain:
			heir = cmp.Or(heir, &facts)
		case continues:
			closed = cmp.Or(closed, &facts)
		}
	}
	return cmp.Or(heir, closed), doubt
}

// mayHideSink is false for a function that does nothing, where the engine suspects a report about a setting.
func (s *succession) mayHideSink(u schemas.Unknown) bool {
	return u.Kind != schemas.UnknownClass || len(s.before.Paths) == 0
}

// probes ask about every sink of the class in the line's function, and behind the routes that led to it.
func probes(ctx context.Context, project *callgraph.Project, finding schemas.Finding, before schemas.Facts) []schemas.Finding {
	var probes []schemas.Finding
	function := schemas.Target{File: finding.File, Symbol: before.Function}
	if _, err := project.Symbol(ctx, function); err == nil {
		probe := placed(finding, function.File, 0)
		probe.Symbol = function.Symbol
		probes = append(probes, probe)
	}
	asked := map[schemas.Request]bool{}
	for _, p := range before.Paths {
		request := schemas.Request{Method: strings.Trim(p.Entry.Method, "*"), URL: p.Entry.Route}
		if request.URL != "" && !asked[request] {
			asked[request] = true
			probe := placed(finding, "", 0)
			probe.Request = &request
			probes = append(probes, probe)
		}
	}
	return probes
}

// lookalikes lists the new lines, in any file of the language, that resemble the old one.
func (s *succession) lookalikes() []schemas.Location {
	var found []schemas.Location
	old := s.before.Place
	calls, words := callee.FindAllString(old.Code, -1), word.FindAllString(old.Code, -1)
	for _, file := range s.project.Files() {
		if path.Ext(file) != path.Ext(old.File) {
			continue
		}
		code, _ := s.project.Code(file) // what cannot be read is among the analysis's own unknowns
		for i, line := range code {
			sameCall := calls == nil || slices.ContainsFunc(calls, func(call string) bool { return strings.Contains(line, call) })
			if sameCall && holdsHalf(line, words) && s.isNew(file, line) && s.isCode(file, i) {
				found = append(found, schemas.Location{File: file, Line: i + 1})
			}
		}
	}
	return found
}

func holdsHalf(line string, words []string) bool {
	own, shared := word.FindAllString(line, -1), 0
	for _, w := range words {
		if slices.Contains(own, w) {
			shared++
		}
	}
	return shared > 0 && 2*shared >= len(words)
}

func (s *succession) isCode(file string, index int) bool {
	code, err := s.project.CodeWithoutComments(file)
	return err != nil || index < len(code) && strings.TrimSpace(code[index]) != ""
}

// isNew reports whether the origin's file lacks a line. The reported line's own text counts as new anywhere.
func (s *succession) isNew(file, line string) bool {
	if _, ok := s.originLines[file]; !ok {
		content, _ := fs.ReadFile(s.origin, file) // every line of a new file is new
		s.originLines[file] = countLines(strings.Split(string(content), "\n"))
	}
	line = strings.TrimSpace(line)
	count := s.originLines[file][line]
	if file == s.before.Place.File && line == strings.TrimSpace(s.before.Place.Code) {
		count--
	}
	return count <= 0
}

// vanished gives the facts of a finding that has no place any more.
func (s *succession) vanished(doubt bool) schemas.Facts {
	old := s.before.Place
	facts := schemas.Facts{
		Class: s.before.Class, Fingerprint: s.before.Fingerprint, Function: s.before.Function, Place: old, Unshipped: s.before.Unshipped,
		Searched: "new code was searched for the same operation, as were its function and its routes",
	}
	if s.finding.File != "" {
		facts.Related = []schemas.Region{{File: s.finding.File, Line: s.finding.Line, EndLine: s.finding.Line}}
	}
	if !doubt {
		facts.Absence = &schemas.Absence{Kind: schemas.AbsenceRemoved, Why: fmt.Sprintf("the code at %s:%d is gone, and did not move", old.File, old.Line)}
		return facts
	}
	facts.Unknowns = []schemas.Unknown{{
		Kind:    schemas.UnknownSink,
		Subject: fmt.Sprintf("whatever replaced %s:%d", old.File, old.Line),
		LookAt:  []schemas.Location{{File: cmp.Or(s.finding.File, old.File), Line: max(s.finding.Line, 1)}},
	}}
	return facts
}
