package decisions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/evidence"
	"assay/tools/internal/mask"
)

// answer is an answer that counted. A question's id depends on line numbers, so
// it is known here by its text without them, and by the first place that it points to.
type answer struct {
	Question  string     `json:"question"`
	About     spot       `json:"about"`
	Option    string     `json:"option"`
	Rationale string     `json:"rationale,omitempty"`
	Citations []citation `json:"citations"`
}

// citation is a commit, or a spot with its code for the reviewer.
type citation struct {
	Quote  string `json:"quote,omitempty"`
	At     spot   `json:"at,omitzero"`
	Commit string `json:"commit,omitempty"`
}

// Answered makes a record of those of a case's answers that count. They must settle the finding.
func (c *Code) Answered(of gates.Case) (Record, error) {
	result := gates.Decide(of)
	asked, counted := gates.Heard(of)
	if err := unsettled(result, len(counted)); err != nil {
		return Record{}, err
	}
	r := c.newRecord(of, schemas.AsAnswers)
	r.Status, r.Route = result.Status, of.Route
	var cited []schemas.Region
	for _, given := range counted {
		q := asked[slices.IndexFunc(asked, func(q schemas.Question) bool { return q.ID == given.Question })]
		a := answer{Question: maskedText(of, unnumbered(q.Text)), About: c.subject(q), Option: given.Option, Rationale: maskedText(of, given.Rationale)}
		for _, region := range given.Cited {
			lines, err := c.project.CodeWithoutComments(region.File)
			if err != nil {
				return Record{}, err
			}
			quote := maskedCode(of, mask.Lines(lines)[region.Line-1])
			a.Citations = append(a.Citations, citation{Quote: quote, At: c.spot(region.File, region.Line)})
		}
		for _, commit := range given.Commits {
			a.Citations = append(a.Citations, citation{Commit: commit.Commit})
		}
		r.Answers, cited = append(r.Answers, a), append(cited, given.Cited...)
	}
	slices.SortStableFunc(r.Answers, func(a, b answer) int { return cmp.Compare(a.Question, b.Question) })
	r.Code = c.reliedOn(of.Facts, cited)
	return r, r.check()
}

func unsettled(result schemas.Result, counted int) error {
	var problems []string
	for _, rejected := range result.RejectedAnswers {
		problems = append(problems, fmt.Sprintf("the answer to %s was rejected: %s", rejected.Question, rejected.Why))
	}
	for _, q := range result.Questions {
		problems = append(problems, "the question "+q.ID+" is still open")
	}
	switch {
	case result.Status == schemas.StatusBlocked:
		return errors.New(result.Reason)
	case counted == 0:
		return errors.New(strings.Join(append([]string{"no answer counts"}, problems...), "; "))
	case result.Status == schemas.StatusNeedsMoreInfo:
		return errors.New(strings.Join(append([]string{"the answers do not settle the finding"}, problems...), "; "))
	}
	return nil
}

func (c *Code) subject(q schemas.Question) spot {
	if len(q.LookAt) == 0 {
		return spot{}
	}
	return c.spot(q.LookAt[0].File, q.LookAt[0].Line)
}

// reanswer gives a record's answers to the questions as they are asked now, or
// says in a clause why it cannot. One answer may bring up the next question.
func (c *Code) reanswer(r Record, of gates.Case, commits evidence.Commits) (gates.Case, string) {
	of.Route = cmp.Or(of.Route, r.Route)
	met, used := map[string]bool{}, make([]bool, len(r.Answers))
	for {
		asked, counted := gates.Heard(of)
		given := len(of.Answers)
		for _, q := range asked {
			for i, a := range r.Answers {
				if !met[q.ID] && a.Question == maskedText(of, unnumbered(q.Text)) && a.About.overlaps(c.subject(q)) {
					of.Answers, used[i] = append(of.Answers, c.restore(a, q, commits)), true
				}
			}
			met[q.ID] = true
		}
		switch unused := slices.Index(used, false); {
		case len(of.Answers) > given:
		case unused >= 0:
			return of, fmt.Sprintf("the analysis no longer asks %q", r.Answers[unused].Question)
		case len(counted) < given:
			return of, "an answer no longer counts: " + gates.Decide(of).RejectedAnswers[0].Why
		default:
			return of, ""
		}
	}
}

// restore checks an answer's commits again. Its code needs no check, being the same.
func (c *Code) restore(a answer, q schemas.Question, commits evidence.Commits) gates.Answer {
	given := schemas.Answer{Question: q.ID, Option: a.Option, Rationale: a.Rationale}
	var cited []schemas.Region
	for _, citation := range a.Citations {
		if citation.Commit != "" {
			given.Citations = append(given.Citations, schemas.Citation{Commit: citation.Commit})
		} else if region, ok := c.lines(citation.At); ok {
			cited = append(cited, region)
		}
	}
	restored := evidence.Verify(nil, commits, []schemas.Answer{given})[0]
	if restored.Cited = cited; cited != nil && len(q.LookAt) > 0 {
		// It bore on the question when it was recorded, however many lines have come between since.
		place := q.LookAt[0]
		restored.Cited = append(cited, schemas.Region{File: place.File, Line: place.Line, EndLine: place.Line})
	}
	return restored
}
