package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/schemas"
)

// citationSlack is how far from a place a citation may lie and still bear on it.
const citationSlack = 3

// question is a [schemas.Question] with the rules for answering it.
type question struct {
	schemas.Question
	// dismissing are the options that tell against the finding.
	dismissing []string
	// needCommit are the options that must cite a commit. Only a question with some takes commits as evidence.
	needCommit []string
	// several options may hold at once, each given as an answer of its own.
	several bool
	// missing names the fact that it asks for, as in "whether ...".
	missing string
}

// inquiry puts questions to a set of answers, and remembers which counted.
type inquiry struct {
	replies []*reply
	asked   []schemas.Question // with repeats
	// bearing is the code that a dismissing answer may cite, besides its question's own places.
	bearing []schemas.Region
	// settled holds, by id, what the facts say on questions that need no asking.
	settled map[string]string
}

// reply is an answer and what became of it.
type reply struct {
	Answer
	counted bool
	refusal string
}

func newInquiry(answers []Answer, facts schemas.Facts) *inquiry {
	in := &inquiry{settled: map[string]string{}}
	for _, answer := range answers {
		in.replies = append(in.replies, &reply{Answer: answer})
	}
	slices.SortFunc(in.replies, func(a, b *reply) int {
		return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Option, b.Option),
			cmp.Compare(b.Rationale, a.Rationale), cmp.Compare(fingerprint(a.Answer), fingerprint(b.Answer)))
	})
	if len(answers) > 0 {
		in.bearing = bearingOn(facts)
	}
	return in
}

// ask returns the answers to q that count: at most one, unless q takes several.
func (in *inquiry) ask(q question) []Answer {
	return in.admit(q, func(a Answer) string { return in.objection(q, a) })
}

// admit is ask with the rule of evidence given: objection says why an answer does not count, or is empty if it does.
func (in *inquiry) admit(q question, objection func(Answer) string) []Answer {
	in.asked = append(in.asked, q.Question)
	var sound []*reply
	for _, r := range in.replies {
		if r.Question != q.ID {
			continue
		}
		if r.refusal = cmp.Or(q.malformed(r.Answer), objection(r.Answer)); r.refusal == "" {
			sound = append(sound, r)
		}
	}
	if !q.several && slices.ContainsFunc(sound, func(r *reply) bool { return r.Option != sound[0].Option }) {
		for _, r := range sound {
			r.refusal = "another answer to this question chooses a different option"
		}
		return nil
	}
	var counted []Answer
	for _, r := range sound {
		r.counted = true
		counted = append(counted, r.Answer)
	}
	return slices.CompactFunc(counted, func(a, b Answer) bool { return a.Option == b.Option })
}

// choice returns the answer to a question that takes one, or the zero Answer.
func (in *inquiry) choice(q question) Answer {
	if answers := in.ask(q); len(answers) > 0 {
		return answers[0]
	}
	return Answer{}
}

// refuse turns down every answer to a question.
func (in *inquiry) refuse(id, why string) {
	for _, r := range in.replies {
		if r.Question == id {
			r.refusal = why
		}
	}
}

// malformed finds what spoils an answer under any rule of evidence.
func (q question) malformed(a Answer) string {
	if !slices.Contains(q.Options, a.Option) {
		return "the option is not one of: " + strings.Join(q.Options, ", ")
	}
	return a.Fault
}

// objection is the rule of evidence for questions about the code.
func (in *inquiry) objection(q question, a Answer) string {
	switch {
	case slices.Contains(q.needCommit, a.Option):
		return unfit(a.Commits)
	case len(a.Cited) == 0 && (q.needCommit == nil || len(a.Commits) == 0):
		return "it cites no code"
	case slices.Contains(q.dismissing, a.Option) && !overlap(a.Cited, in.bearing) && !overlap(a.Cited, around(q.LookAt...)):
		return "an answer that dismisses must cite code that bears on the path, such as a look_at place"
	}
	return ""
}

func (in *inquiry) used() bool {
	return slices.ContainsFunc(in.replies, func(r *reply) bool { return r.counted })
}

func (in *inquiry) rejected() []schemas.RejectedAnswer {
	var rejected []schemas.RejectedAnswer
	for _, r := range in.replies {
		if r.counted {
			continue
		}
		why := r.refusal
		if fact, ok := in.settled[r.Question]; ok && why == "" {
			why = "the analysis has settled this, and the fact stands: " + fact
		}
		why = cmp.Or(why, "this question was not asked")
		rejected = append(rejected, schemas.RejectedAnswer{Question: r.Question, Option: r.Option, Why: why})
	}
	return rejected
}

// bearingOn lists the code that bears on a finding's paths.
func bearingOn(facts schemas.Facts) []schemas.Region {
	regions := append(around(facts.Place, facts.Sink), facts.Related...)
	if facts.Unparsed {
		// With no syntax tree, nothing finer than the file is known to be related.
		regions = append(regions, schemas.Region{File: facts.Place.File, Line: 1, EndLine: 1 << 30})
	}
	for _, path := range facts.Paths {
		regions = append(regions, around(schemas.Location{File: path.Entry.File, Line: path.Entry.Line})...)
		for _, step := range path.Steps {
			regions = append(regions, around(step.Location)...)
		}
		for _, layer := range path.Layers {
			regions = append(regions, around(layer.Location)...)
		}
	}
	return regions
}

func around(places ...schemas.Location) []schemas.Region {
	var regions []schemas.Region
	for _, place := range places {
		regions = append(regions, schemas.Region{File: place.File, Line: place.Line - citationSlack, EndLine: place.Line + citationSlack})
	}
	return regions
}

func overlap(these, those []schemas.Region) bool {
	for _, a := range these {
		for _, b := range those {
			if a.File == b.File && a.Line <= b.EndLine && b.Line <= a.EndLine {
				return true
			}
		}
	}
	return false
}

// cites names the first place that a counted answer cites.
func (a Answer) cites() string { return fmt.Sprintf("%s:%d", a.Cited[0].File, a.Cited[0].Line) }
