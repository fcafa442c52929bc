package gates

import "assay/schemas"

// sketch gathers from a true positive what its PoC needs.
func sketch(r schemas.Result) *schemas.PoCSketch {
	s := &schemas.PoCSketch{
		Attacker: r.Attacker, Preconditions: append([]string{}, r.Preconditions...), Observe: howToObserve(r),
		Next: "Write a test that drives the entry through the real code, check it with lint_poc, and run it with run_poc, which needs --allow-exec.",
	}
	if len(r.Paths) == 0 || r.Paths[0].Outcome != schemas.Open {
		return s
	}
	path := r.Paths[0]
	s.Witness = path.Witness
	if path.Entry.Kind != "" {
		s.Entry = &path.Entry
	}
	if path.Source != nil {
		s.Input = path.Source.Name
	}
	return s
}

func howToObserve(r schemas.Result) string {
	switch r.Impact {
	case schemas.ImpactRCE:
		return "Make the target create the file that the variable ASSAY_CANARY names."
	case schemas.ImpactDataAccess, schemas.ImpactInfoDisclosure:
		return "Make the target give away the token in the file that the variable ASSAY_SECRET_FILE names, and print its reply. Seed its data with the token if need be."
	case schemas.ImpactProcessCrash:
		return "Let the target's crash end the command, and pass `death` to run_poc."
	}
	return "Assert what fixed code would do, and pass the name of that assertion to run_poc as `assertion`."
}
