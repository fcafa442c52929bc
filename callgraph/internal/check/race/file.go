package race

import "slices"

func (j judge) judgeFile() Verdict {
	act := j.opening()
	switch at := where(act.At); {
	case act.how == "create" && j.failureIgnored(act):
		return ask("the code goes on as if the file were its own when its creation at %s fails", at).by("exclusive creation", act.At)
	case act.how == "create", act.how == "try" && j.decides(act):
		return stopped("the creation at %s fails if the file has appeared since the check at %s", at, where(j.first().At)).by("exclusive creation", act.At)
	case act.how == "unknown" || !j.writes():
		return ask("harm is done if another actor creates, removes or replaces the file between the check at %s and its use at %s", where(j.first().At), at)
	}
	return j.amongProcesses(open("another request can create or replace the file between the check at %s and the write at %s, which is not exclusive", where(j.first().At), where(act.At)))
}

// opening is the first use of the file since the check. Later ones rely on that.
func (j judge) opening() *access {
	for _, a := range j.accesses {
		if a.index > j.first().index && a.index < j.act.index && a.acts && a.sameState(j.act) && a.how != "use" && implied(a.When, j.act.When) {
			return a
		}
	}
	return j.act
}

// writes reports whether the act, or something after it, writes the file.
func (j judge) writes() bool {
	return slices.ContainsFunc(j.accesses, func(a *access) bool {
		return a.index >= j.act.index && a.sameState(j.act) && a.how == "write" && compatible(a.When, j.act.When)
	})
}

// decides reports whether a branch on the result of an attempt to create stands before all further uses of the file.
func (j judge) decides(attempt *access) bool {
	return slices.ContainsFunc(j.tests, func(c *test) bool {
		return slices.Contains(c.on, attempt) && !slices.ContainsFunc(j.accesses, func(a *access) bool {
			return a.index > attempt.index && a.acts && a.sameState(attempt) && !c.guards(a.moment)
		})
	})
}

// failureIgnored reports whether the code may go on to another effect after a creation has failed.
func (j judge) failureIgnored(creation *access) bool {
	j.gap = &gap{act: creation}
	return j.ignoresFailure()
}
