package navigate

import (
	"context"
	"fmt"
	"slices"

	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/prove"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// use is one way in which a caller may rely on a guard.
type use struct {
	clause string // such as "where it returns true"
	value  *value.Value
	when   value.Condition
}

// Guard runs a function on an attacker's arguments, and judges what it lets through.
func Guard(ctx context.Context, p *program.Program, target schemas.Target, class schemas.Class, description string) (schemas.GuardCheck, error) {
	landing, err := findLanding(class, description)
	if err != nil {
		return schemas.GuardCheck{}, err
	}
	s, err := find(ctx, p, target)
	if err != nil {
		return schemas.GuardCheck{}, err
	}
	fn := s.place.Func
	if fn.Synthetic() || len(fn.Params) == 0 {
		return schemas.GuardCheck{}, fmt.Errorf("%s:%d is not a function with parameters, so it guards nothing", s.place.Path, s.place.Line)
	}
	check := schemas.GuardCheck{Stops: schemas.Undecided, Function: program.Name(fn), Context: landing.name}
	if fn.Broken {
		check.Why, check.Unknowns = "it holds code that did not parse", []schemas.Unknown{s.Unknown(program.SyntaxDoubt(fn))}
		return check, nil
	}
	run := s.analysis.Alone(fn, value.Request)
	if run.Failure != "" {
		check.Why, check.Unknowns = "it was not interpreted to the end: "+run.Failure, []schemas.Unknown{s.analysis.Hidden.Unfinished(run)}
		return check, nil
	}
	uses := s.uses(run)
	if len(uses) == 0 {
		check.Why = "it was not seen to return for any text that it is given"
		return check, nil
	}
	// The guard does its job if any way of using it is safe.
	var best prove.Flow
	for i, u := range uses {
		worst := prove.Check(s.analysis.Goal(landing.context, landing.around(u.value), u.when))[0]
		if i == 0 || worst.Outcome == schemas.Stopped && best.Outcome != schemas.Stopped || worst.Outcome == schemas.Uncertain && best.Outcome == schemas.Open {
			best, check.Why = worst, u.clause+", "+worst.Why
		}
	}
	switch best.Outcome {
	case schemas.Stopped:
		check.Stops = schemas.Yes
	case schemas.Open:
		check.Stops, check.Witness = schemas.No, best.Witness
	default:
		check.Unknowns = s.unknownsOf(best)
	}
	return check, nil
}

func (s subject) unknownsOf(f prove.Flow) []schemas.Unknown {
	var unknowns []schemas.Unknown
	for _, layer := range f.Layers {
		if layer.Outcome == schemas.LayerUncertain {
			unknowns = program.AddUnknowns(unknowns, s.Unknown(flow.Doubt{Kind: schemas.UnknownValue, Subject: layer.Name, At: layer.At}, s.place.Site()))
		}
	}
	for _, doubt := range f.Doubts {
		unknowns = program.AddUnknowns(unknowns, s.Unknown(flow.Doubt(doubt), s.place.Site()))
	}
	return unknowns
}

// uses reads a guard's kind off its result: it gives a cleaned value, answers
// yes or no, or refuses by throwing or with an error.
func (s subject) uses(run *flow.Run) []use {
	if run.Result == nil {
		return nil
	}
	result, when, results := run.Result.Value, run.Result.When, s.place.Func.Results
	if len(results) > 1 {
		status := component(result, len(results)-1)
		return []use{{"in what it returns on success", component(result, 0), given(when, status, isBool(results[len(results)-1]))}}
	}
	declared := len(results) == 1 && results[0] != nil
	isError := declared && results[0].Kind != ir.TextType && !isBool(results[0]) && canBe(result, value.Nil) && !canBe(result, value.Text)
	isPredicate := canBe(result, value.Bool) && !canBe(result, value.Text) || declared && isBool(results[0])
	if result.Sort != value.Nil && !isError && !isPredicate {
		return []use{{"in what it returns", result, when}}
	}
	var uses []use
	for _, input := range run.Inputs {
		if input == nil || input.Kind != value.Input || input.Sort != value.Any && input.Sort != value.Text {
			continue
		}
		subject := "for " + input.Source.Name
		if !isPredicate {
			uses = append(uses, use{subject + ", where it does not fail", input, given(when, result, false)})
			continue
		}
		uses = append(uses, use{subject + ", where it returns true", input, given(when, result, true)})
		// A test for bad input lets a plain word through where it is false.
		if refused := given(when, result, false); s.admitsWord(input, refused) {
			uses = append(uses, use{subject + ", where it returns false", input, refused})
		}
	}
	return uses
}

func (s subject) admitsWord(input *value.Value, when value.Condition) bool {
	isWord := value.Derive("eq", value.Bool, ir.Site{}, input, value.OfText("report"))
	return prove.Check(s.analysis.Goal("holds", isWord, when))[0].Outcome == schemas.Open
}

func isBool(t *ir.Type) bool { return t != nil && t.Kind == ir.BoolType }

// given adds to a condition that test is true, or false.
func given(when value.Condition, test *value.Value, holds bool) value.Condition {
	const last = 1 << 30
	return when.Set(uint64(test.ID), &value.Literal{Test: test, Holds: holds, At: test.At, Seq: last})
}

// canBe reports whether v has the sort on some branch.
func canBe(v *value.Value, sort value.Sort) bool {
	return v.Sort == sort || v.Kind == value.Choice && slices.ContainsFunc(v.Args, func(branch *value.Value) bool { return canBe(branch, sort) })
}

// component returns one of several results.
func component(results *value.Value, i int) *value.Value {
	switch {
	case results.Kind == value.Choice:
		return value.Choose(results.Gate, component(results.Args[0], i), component(results.Args[1], i))
	case results.Kind == value.Derived && results.Name == "list" && i < len(results.Args):
		return results.Args[i]
	case results.Kind == value.Constant && i < len(results.Const.Items):
		return value.Of(results.Const.Items[i])
	}
	return value.Derive("member", value.Any, results.At, results, value.OfInt(int64(i)))
}
