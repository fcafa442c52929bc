package schemas

// PublicRecord is what public sources say about a project and one finding in
// it. It holds candidates; it decides neither scope nor duplicates.
type PublicRecord struct {
	Project PublicProject `json:"project"`
	// Sources are the addresses that answered. With none, the stage is offline.
	Sources []PublicSource `json:"sources"`
	// Policy lists the security policies, the most specific first.
	Policy     []Policy   `json:"policy"`
	Advisories []Advisory `json:"advisories"`
	// Duplicates are issues and pull requests, the likeliest first.
	Duplicates []Duplicate `json:"duplicates"`
	Consumers  Census      `json:"consumers"`
	// Sent lists every request that left the machine, or was meant to.
	Sent      []SentRequest    `json:"sent"`
	Unchecked []UncheckedVenue `json:"unchecked"`
}

// PublicProject is where a project is hosted and what it publishes.
type PublicProject struct {
	Host string `json:"host,omitempty"`
	// Repository is owner/name.
	Repository string          `json:"repository,omitempty"`
	Packages   []PublicPackage `json:"packages,omitempty"`
}

// PublicPackage is a package that a manifest declares. Ecosystem is OSV's name.
type PublicPackage struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
	Version   string `json:"version,omitempty"`
}

// Venue is a kind of place where the public record is kept.
type Venue string

const (
	VenuePolicy               Venue = "policy"
	VenueSecurityTxt          Venue = "security_txt"
	VenueBounty               Venue = "bounty_page"
	VenueOSV                  Venue = "osv"
	VenueRepositoryAdvisories Venue = "repository_advisories"
	VenueIssues               Venue = "issues" // and pull requests
	VenueConsumers            Venue = "consumers"
	VenueOther                Venue = "other"
)

// PublicSource is an address that answered. FetchedAt is in RFC 3339.
type PublicSource struct {
	Venue     Venue  `json:"venue"`
	URL       string `json:"url"`
	FetchedAt string `json:"fetched_at"`
	Cached    bool   `json:"cached,omitempty"`
}

// SentRequest is all that one request told its host, but for the token's value.
type SentRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Body   string `json:"body,omitempty"`
	Token  bool   `json:"token,omitempty"`
}

// UncheckedVenue is a place that was not searched, or not to its end.
type UncheckedVenue struct {
	Venue Venue  `json:"venue"`
	Why   string `json:"why"`
}

// Policy is a page on what a project accepts as a vulnerability. Strangers wrote Text.
type Policy struct {
	Venue Venue  `json:"venue"`
	URL   string `json:"url"`
	Text  string `json:"text"`
	// Truncated says that the page is longer than Text.
	Truncated bool `json:"truncated,omitempty"`
}

// Advisory is a published vulnerability of the project.
type Advisory struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases,omitempty"`
	URL     string   `json:"url"`
	Summary string   `json:"summary"`
	// Description is the start of the page at URL. Strangers wrote it.
	Description string   `json:"description,omitempty"`
	Published   string   `json:"published,omitempty"`
	Withdrawn   bool     `json:"withdrawn,omitempty"`
	CWEs        []string `json:"cwes,omitempty"`
	// Affected is about the version that the manifest declares, not about the code.
	Affected VersionStatus `json:"affected"`
	FixedIn  []string      `json:"fixed_in,omitempty"`
	// FixCommits are the commits that its references and ranges name. They may be another repository's.
	FixCommits []string `json:"fix_commits,omitempty"`
	// Matched are the names, CWEs and words that it shares with the finding.
	Matched []string `json:"matched,omitempty"`
}

// VersionStatus says whether an advisory's ranges hold a version.
type VersionStatus string

const (
	VersionAffected    VersionStatus = "affected"
	VersionNotAffected VersionStatus = "not_affected"
	VersionUnknown     VersionStatus = "unknown"
)

// Duplicate is an issue or pull request that may report the same bug.
type Duplicate struct {
	URL         string `json:"url"`
	Title       string `json:"title"`
	State       string `json:"state"`
	PullRequest bool   `json:"pull_request,omitempty"`
	Excerpt     string `json:"excerpt,omitempty"`
	// Matched are the words that it shares with the finding, the most telling first.
	Matched []string `json:"matched,omitempty"`
}

// Census is a search for other projects that use the code. No hits clear nothing.
type Census struct {
	State CensusState `json:"state"`
	Why   string      `json:"why,omitempty"`
	Hits  []Consumer  `json:"hits"`
}

// CensusState says whether consumers were searched for.
type CensusState string

const (
	CensusPerformed     CensusState = "performed"
	CensusUnperformed   CensusState = "unperformed"
	CensusNotApplicable CensusState = "not-applicable"
)

// Consumer is a line of another repository that holds a search term. URL links to the line.
type Consumer struct {
	Repository string `json:"repository"`
	File       string `json:"file"`
	Line       int    `json:"line"`
	URL        string `json:"url"`
	Code       string `json:"code"`
}
