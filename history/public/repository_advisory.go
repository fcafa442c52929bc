package public

import (
	"context"
	"strings"

	"assay/schemas"
)

const maxAdvisoryPages = 10

var githubEcosystems = map[string]string{"go": ecosystemGo, "npm": ecosystemNPM, "pip": ecosystemPyPI, "maven": ecosystemMaven}

// repositoryAdvisory is one that the maintainers wrote. OSV has it only once GitHub has reviewed it.
type repositoryAdvisory struct {
	GHSA            string   `json:"ghsa_id"`
	CVE             string   `json:"cve_id"`
	URL             string   `json:"html_url"`
	Summary         string   `json:"summary"`
	Description     string   `json:"description"`
	Published       string   `json:"published_at"`
	Withdrawn       string   `json:"withdrawn_at"`
	CWEs            []string `json:"cwe_ids"`
	Vulnerabilities []struct {
		Package   struct{ Ecosystem, Name string }
		Range     string   `json:"vulnerable_version_range"`
		Patched   string   `json:"patched_versions"`
		Functions []string `json:"vulnerable_functions"`
	} `json:"vulnerabilities"`
}

func (s *search) readRepositoryAdvisories(ctx context.Context) (found []advisory) {
	const venue = schemas.VenueRepositoryAdvisories
	api, ok := s.repositoryAPI(venue)
	if !ok {
		return nil
	}
	// Without the filter, a maintainer's token would bring embargoed drafts into the result.
	for _, r := range list[repositoryAdvisory](ctx, s, venue, api+"/security-advisories?state=published&per_page=100", maxAdvisoryPages) {
		found = append(found, r.advisory(s.record.Project.Packages))
	}
	return found
}

func (r repositoryAdvisory) advisory(packages []schemas.PublicPackage) advisory {
	a := advisory{Advisory: schemas.Advisory{
		ID: r.GHSA, Aliases: []string{r.CVE}, URL: r.URL, Summary: r.Summary, Description: r.Description,
		Published: r.Published, Withdrawn: r.Withdrawn != "", CWEs: r.CWEs,
		FixCommits: commitsIn(r.Description), // it has no list of references
	}}
	var answers []schemas.VersionStatus
	for _, v := range r.Vulnerabilities {
		a.functions = append(a.functions, v.Functions...)
		for _, p := range packages {
			if !isPackage(p, githubEcosystems[v.Package.Ecosystem], v.Package.Name) {
				continue
			}
			answers = append(answers, inWrittenRange(orderOf(p.Ecosystem), p.Version, v.Range, v.Patched != ""))
			for patched := range strings.SplitSeq(v.Patched, ",") {
				a.FixedIn = append(a.FixedIn, strings.TrimSpace(patched))
			}
		}
	}
	a.Affected = anyAffected(answers...)
	return a
}
