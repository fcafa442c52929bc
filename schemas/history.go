package schemas

// History is what the repository shows about one finding. Like [Facts], it is
// computed, and no caller can supply it.
type History struct {
	State FixState `json:"state"`
	// Why is a clause that says what decided the state.
	Why string `json:"why"`
	// ReportedCommit is what the finding's reported_rev resolves to.
	ReportedCommit string `json:"reported_commit,omitempty"`
	// Reported is how the finding stood there. Stopped covers having no path.
	Reported Outcome `json:"reported_outcome,omitempty"`
	// Fix is set when the state is [Fixed] or [FixAvailable]. Ref holds an available one.
	Fix *Fix   `json:"fix,omitempty"`
	Ref string `json:"ref,omitempty"`
	// Candidates are the commits that may be the fix, the likeliest first.
	Candidates []FixCandidate `json:"candidates"`
	// Introduced is the commit that opened the finding; AffectedTags contain it and no fix.
	Introduced   *Fix     `json:"introduced,omitempty"`
	AffectedTags []string `json:"affected_tags,omitempty"`
	// Notes are sentences on fixes that were partial or reverted.
	Notes []string `json:"notes,omitempty"`
	// Limits name the history that is missing, with the command that gets it.
	Limits []string `json:"limits,omitempty"`
}

// FixState says whether a commit has closed a finding.
type FixState string

const (
	Fixed        FixState = "fixed"         // it was open, and Fix closed it for good
	Unfixed      FixState = "open"          // it is open in the triaged code
	FixAvailable FixState = "fix_available" // it is open, but closed on a ref that the triaged code lacks
	// ClosedWithoutCommit is closed with nothing to cite: by uncommitted edits, or never open.
	ClosedWithoutCommit FixState = "closed"
	FixUnknown          FixState = "unknown" // an end is undecided, or history is missing
)

// Fix is a commit that changed how a finding stands.
type Fix struct {
	Commit   string   `json:"commit"`
	Subject  string   `json:"subject"`
	Date     string   `json:"date"`
	FirstTag string   `json:"first_tag,omitempty"`
	Files    []string `json:"files"`
}

// FixCandidate is a commit that may have closed a finding.
type FixCandidate struct {
	Fix
	// Signals are what ranked it, such as "changes the reported function".
	Signals []string `json:"signals"`
	Hunks   []Hunk   `json:"hunks"`
}

// Hunk is one change of a commit. Line is where it starts in the commit's own
// version of File, and Diff is its lines, each led by "+", "-" or a space.
type Hunk struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Diff string `json:"diff"`
}

// CitedCommit is a commit that an answer cites and that exists.
type CitedCommit struct {
	Fix
	Ancestor  bool // the triaged revision contains it
	Postdates bool // the reported revision does not
	OnPath    bool // it changes code on a path, as reported or as it is now
}
