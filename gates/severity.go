package gates

import (
	"cmp"
	"fmt"

	"assay/schemas"
)

// What a crash loses.
const (
	losesProcess = "process"
	losesNothing = "nothing"
	losesUnknown = "unknown"
)

var losses = []string{losesProcess, "thread", "connection", "request", losesNothing}

// rating is a severity, with a note for each thing that changed it.
type rating struct {
	severity schemas.Severity
	notes    []string
	declared []schemas.ProfileValue // those of the profile that acted
}

// rate starts from the base for the surviving impact, applies the profile, and then only lowers it.
func (t *trial) rate(w *way, weight weight) rating {
	r := rating{severity: t.class.Severity, notes: []string{}}
	if base := cmp.Or(weight.severity, w.Severity, t.Facts.Severity); base.Rank() >= 0 {
		r.severity = base
	}
	t.rateByProfile(&r)
	if t.isContained(w) {
		loss := fmt.Sprintf("the crash loses only the %s", w.Recovery.Loses)
		if w.Recovery.By != "" {
			loss += " (" + w.Recovery.By + ")"
		}
		if weight.says(lastingHarm) {
			r.limit(schemas.Medium, loss+", but does lasting harm")
		} else {
			r.limit(schemas.Low, loss)
		}
	}
	if weight.attackerOf(w) == "admin" {
		r.lower("it takes an administrator")
	}
	if weight.says(costlyFix) {
		r.lower("the fix costs more than the bug")
	}
	switch weight.causeOf(w) {
	case schemas.CauseIntegration:
		r.limit(schemas.Medium, "the value comes from another service")
	case schemas.CauseExternal:
		r.limit(schemas.Medium, "the flaw is in a dependency")
	case schemas.CauseHardeningGap:
		r.limit(schemas.Medium, "a defence is absent, but there is no unaided attack")
	}
	if weight.says(offByDefault) {
		r.limit(schemas.Medium, "it needs a setting that is off by default")
	}
	if weight.says(attackerOnly) {
		r.limit(schemas.Low, "it affects the attacker alone")
	}
	return r
}

func (r *rating) limit(ceiling schemas.Severity, why string) {
	if r.severity.Rank() > ceiling.Rank() {
		r.notes = append(r.notes, fmt.Sprintf("Capped from %s to %s: %s.", r.severity, ceiling, why))
		r.severity = ceiling
	}
}

func (r *rating) lower(why string) {
	if rank := r.severity.Rank(); rank > 0 {
		lower := schemas.Severities()[rank-1]
		r.notes = append(r.notes, fmt.Sprintf("Lowered from %s to %s: %s.", r.severity, lower, why))
		r.severity = lower
	}
}

// isContained reports a claimed crash that is known to leave the process running.
func (t *trial) isContained(w *way) bool {
	if t.class.Name != schemas.Crash || w.Recovery == nil {
		return false
	}
	loses := w.Recovery.Loses
	return loses == "thread" || loses == "connection" || loses == "request"
}

// impact is what survives of the class's usual one.
func (t *trial) impact(w *way) schemas.Impact {
	if t.isContained(w) {
		return schemas.ImpactDenialOfService
	}
	return t.class.Impact
}
