package public

import (
	"context"
	"net/url"
	"slices"

	"assay/schemas"
)

const maxOSVPages = 10

type osvPackage struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
}

// osvQuery has no version: an advisory that was fixed, or is said to be, still bears on a finding.
type osvQuery struct {
	Package   osvPackage `json:"package"`
	PageToken string     `json:"page_token,omitempty"`
}

type osvRecord struct {
	ID, Summary, Details, Published, Withdrawn string

	Aliases    []string
	Affected   []osvAffected
	References []struct{ Type, URL string }
	Database   struct {
		CWEs []string `json:"cwe_ids"`
	} `json:"database_specific"`
}

type osvAffected struct {
	Package  osvPackage
	Versions []string
	Ranges   []struct {
		Type   string
		Events []osvEvent
	}
	// Go's database names the functions.
	Specific struct {
		Imports []struct{ Symbols []string }
	} `json:"ecosystem_specific"`
}

func (s *search) readOSV(ctx context.Context) (found []advisory) {
	packages := s.record.Project.Packages
	if len(packages) == 0 {
		s.unchecked(schemas.VenueOSV, "no manifest names a public package; pass project as a package URL, such as pkg:npm/name@1.2.3")
	}
	for _, p := range packages {
		for _, record := range s.queryOSV(ctx, p) {
			found = append(found, record.advisory(p))
		}
	}
	return found
}

func (s *search) queryOSV(ctx context.Context, p schemas.PublicPackage) (records []osvRecord) {
	query := osvQuery{Package: osvPackage{p.Ecosystem, p.Name}}
	for range maxOSVPages {
		var page struct {
			Vulns []osvRecord
			Next  string `json:"next_page_token"`
		}
		if err := s.postJSON(ctx, schemas.VenueOSV, s.config.OSVAPI+"/v1/query", query, &page); err != nil {
			s.unchecked(schemas.VenueOSV, "%s: %v", p.Name, err)
			return records
		}
		records = append(records, page.Vulns...)
		if page.Next == "" { // an empty page need not be the last
			return records
		}
		query.PageToken = page.Next
	}
	s.unchecked(schemas.VenueOSV, "%s: only the first %d pages were read", p.Name, maxOSVPages)
	return records
}

func (r osvRecord) advisory(p schemas.PublicPackage) advisory {
	a := advisory{Advisory: schemas.Advisory{
		ID: r.ID, Aliases: r.Aliases, URL: "https://osv.dev/vulnerability/" + url.PathEscape(r.ID),
		Summary: r.Summary, Description: r.Details, Published: r.Published, Withdrawn: r.Withdrawn != "", CWEs: r.Database.CWEs,
	}}
	for _, reference := range r.References {
		// Fixes are mostly filed under WEB, so the type counts only where it says the opposite.
		if reference.Type != "INTRODUCED" {
			a.FixCommits = append(a.FixCommits, commitsIn(reference.URL)...)
		}
	}
	var answers []schemas.VersionStatus
	for _, affected := range r.Affected {
		if !isPackage(p, affected.Package.Ecosystem, affected.Package.Name) {
			continue
		}
		answers = append(answers, affected.status(p))
		for _, imported := range affected.Specific.Imports {
			a.functions = append(a.functions, imported.Symbols...)
		}
		for _, span := range affected.Ranges {
			for _, event := range span.Events {
				if span.Type != "GIT" {
					a.FixedIn = append(a.FixedIn, event.Fixed)
				} else if commitHash.MatchString(event.Fixed) {
					a.FixCommits = append(a.FixCommits, event.Fixed)
				}
			}
		}
	}
	a.Affected = anyAffected(answers...)
	return a
}

// status clears a version only by a range of versions: a list holds just those released when it was made.
func (a osvAffected) status(p schemas.PublicPackage) schemas.VersionStatus {
	if p.Version == "" {
		return schemas.VersionUnknown
	}
	order := orderOf(p.Ecosystem)
	if slices.ContainsFunc(a.Versions, func(listed string) bool {
		difference, ok := order(listed, p.Version)
		return listed == p.Version || ok && difference == 0
	}) {
		return schemas.VersionAffected
	}
	var answers []schemas.VersionStatus
	for _, span := range a.Ranges {
		switch span.Type {
		case "SEMVER":
			answers = append(answers, inEvents(compareSemantic, p.Version, span.Events))
		case "ECOSYSTEM":
			answers = append(answers, inEvents(order, p.Version, span.Events))
		case "GIT": // says in commits what the others say in versions
		default:
			answers = append(answers, schemas.VersionUnknown)
		}
	}
	return anyAffected(answers...)
}
