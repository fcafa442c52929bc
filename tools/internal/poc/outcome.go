package poc

import (
	"fmt"
	"regexp"
	"strings"

	"assay/schemas"
	"assay/tools/internal/mask"
)

// observation holds the whole output of a run.
type observation schemas.Observation

var (
	buildError = regexp.MustCompile(`(?m)` + strings.Join([]string{
		`\[(build|setup) failed\]`, `^\S+\.go:\d+:\d+: `, `^go: .*(go\.mod|go\.sum|requires go|GOPROXY=off)`,
		`^\S+\.java:\d+: error: `, `COMPILATION ERROR`, `Could not find or load main class`,
		`^(E +)?(ModuleNotFound|Import|Indentation|Tab)Error\b`, `: No module named `, `: can't open file `,
		`^ *File ".*", line \d+\n(.*\n){0,2}SyntaxError: `, `^ *\^+\n\nSyntaxError: `,
		`Cannot find (module|package) '`, `\berror TS\d+: `,
	}, "|"))
	uncaughtError = regexp.MustCompile(`(?m)^(panic: |fatal error: |Traceback \(most recent call last\):|Exception in thread "main" |Node\.js v\d)`)
)

// Exit codes, as a shell gives them.
const (
	notExecutable = 126
	notFound      = 127
	signalled     = 128 // plus the signal's number
	lastSignal    = 64
)

func (o observation) buildFailed() bool {
	return o.ExitCode == notExecutable || o.ExitCode == notFound || o.ExitCode != 0 && buildError.MatchString(o.Output)
}

func (o observation) died() bool {
	return o.ExitCode > signalled && o.ExitCode <= signalled+lastSignal || uncaughtError.MatchString(o.Output)
}

// shown masks and shortens the output.
func (o observation) shown() schemas.Observation {
	const kept = 700 // characters from each end
	text := []rune(strings.Join(mask.Lines(strings.Split(o.Output, "\n")), "\n"))
	if o.Output = string(text); len(text) > 2*kept {
		o.Output = string(text[:kept]) + "\n…\n" + string(text[len(text)-kept:])
	}
	return schemas.Observation(o)
}

// judgeAlone judges a run that has no control: a negative PoC, or one that showed no effect.
func judgeAlone(expect schemas.Expectation, run observation) (schemas.PoCOutcome, string) {
	switch {
	case run.Effect != "":
		return schemas.PoCNotRefused, fmt.Sprintf("The attack was not refused: assay observed %s.", run.Effect)
	case run.Limit != "":
		return schemas.PoCInconclusive, fmt.Sprintf("The run was ended at its limit on %s.", run.Limit)
	case run.buildFailed():
		return schemas.PoCBuildFailed, "The code did not build or load, which says nothing of the finding."
	case expect == schemas.ExpectEffect:
		return schemas.PoCNoEffect, "assay observed no effect, which does not dismiss the finding."
	case run.ExitCode != 0:
		return schemas.PoCInconclusive, fmt.Sprintf("assay observed no effect, but the PoC failed with exit code %d.", run.ExitCode)
	}
	return schemas.PoCRefused, "The PoC passed, and assay observed no effect."
}

// judgeControl judges a run that showed an effect.
func judgeControl(run, control observation) (schemas.PoCOutcome, string) {
	saw := fmt.Sprintf("assay observed %s", run.Effect)
	switch {
	case control.Effect != "":
		return schemas.PoCControlFailed, fmt.Sprintf("%s, but also %s with the finding's statement disabled, so the PoC does not show this finding.", saw, control.Effect)
	case control.Limit != "":
		return schemas.PoCInconclusive, fmt.Sprintf("%s, but the control run was ended at its limit on %s.", saw, control.Limit)
	case control.buildFailed():
		return schemas.PoCInconclusive, saw + ", but the control run did not build."
	case control.ExitCode != 0:
		return schemas.PoCDemonstrated, saw + ", and not with the finding's statement disabled; that run failed, so check that the PoC does not cause the effect itself after calling the target."
	}
	return schemas.PoCDemonstrated, saw + ", and not with the finding's statement disabled."
}
