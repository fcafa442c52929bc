package schemas

// Expectation is what a PoC sets out to show.
type Expectation string

const (
	// ExpectEffect is an attack that works.
	ExpectEffect Expectation = "effect"
	// ExpectRefusal is an attack that the code turns away.
	ExpectRefusal Expectation = "refusal"
)

// PoCEffect is something that assay saw happen in a run.
type PoCEffect string

const (
	// CanaryCreated is a file made at a path that assay chose.
	CanaryCreated PoCEffect = "canary_created"
	// CanaryDisclosed is a secret that assay chose, in the output.
	CanaryDisclosed PoCEffect = "canary_disclosed"
	// AssertionFailed is a failing run that names the caller's assertion.
	AssertionFailed PoCEffect = "assertion_failed"
	// TargetDied is a run that ends by a signal or an uncaught error.
	TargetDied PoCEffect = "target_died"
)

// PoCOutcome is what a PoC's runs amount to.
type PoCOutcome string

const (
	// PoCDemonstrated is an effect that the control run did not show.
	PoCDemonstrated PoCOutcome = "DEMONSTRATED"
	// PoCControlFailed is an effect that does not need the finding's statement.
	PoCControlFailed PoCOutcome = "CONTROL_FAILED"
	// PoCNoEffect is an attack that showed nothing. It dismisses nothing.
	PoCNoEffect PoCOutcome = "NO_EFFECT"
	// PoCRefused is a negative PoC that passed with no effect.
	PoCRefused PoCOutcome = "REFUSED"
	// PoCNotRefused is a negative PoC whose effect appeared. It reopens a dismissal.
	PoCNotRefused PoCOutcome = "NOT_REFUSED"
	// PoCBuildFailed is code that did not compile or load. It dismisses nothing.
	PoCBuildFailed PoCOutcome = "BUILD_FAILED"
	// PoCInconclusive is a run that met a limit, a control that could not run, or a negative PoC that failed with no effect.
	PoCInconclusive PoCOutcome = "INCONCLUSIVE"
)

// PoCRun is assay's record of one PoC that it ran.
type PoCRun struct {
	// Fingerprint and CodeHash say which finding, in which code, the record speaks of.
	Fingerprint string `json:"fingerprint"`
	CodeHash    string `json:"code_hash"`

	Expect  Expectation `json:"expect"`
	Outcome PoCOutcome  `json:"outcome"`
	// Reason is one sentence that explains Outcome.
	Reason string `json:"reason"`
	// Attempt counts from 1 the PoCs that expected an effect. It is 0 for a negative PoC.
	Attempt int `json:"attempt,omitempty"`

	Target  string   `json:"target"`
	Command []string `json:"command"`
	Files   []string `json:"files"`
	// PoCHash identifies the files' content, the command and what was watched for.
	PoCHash string `json:"poc_hash"`

	Run Observation `json:"run"`
	// Control is the run with the finding's statement disabled, if there was one.
	Control *Observation `json:"control,omitempty"`
}

// Observation is what assay saw of one execution.
type Observation struct {
	// Effect is empty if there was none.
	Effect   PoCEffect `json:"effect,omitempty"`
	ExitCode int       `json:"exit_code"`
	// Limit names the limit that ended the run, if one did.
	Limit string `json:"limit,omitempty"`
	// Output is the start and end of stdout and stderr. The code under review wrote it.
	Output string `json:"output"`
}
