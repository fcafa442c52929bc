package tools

import (
	"fmt"
	"path/filepath"
	"time"

	"assay/gates"
	"assay/schemas"
	"assay/tools/internal/dossier"
	"assay/tools/internal/evidence"
)

// Services say where the public record is read. The zero value asks the public services, with no token.
type Services struct {
	// GitHubAPI and OSVAPI are base URLs.
	GitHubAPI, OSVAPI string
	// GitHubToken is sent to GitHubAPI alone.
	GitHubToken string
}

// narrow applies the online stage if the caller has entered it: by answering its
// questions, or by a search under --online. It reads what was kept, and fetches nothing.
func (s subject) narrow(c gates.Case, r schemas.Result, answers []schemas.Answer) (schemas.Result, *schemas.OnlineStage, error) {
	if len(answers) == 0 && !s.box.online {
		return r, nil, nil
	}
	_, kept, err := s.dossier(r)
	if err != nil || len(answers) == 0 && !kept.Exists() {
		return r, nil, err
	}
	r, stage := gates.Online(c, r, publicCase(kept, answers))
	return r, stage, nil
}

// dossier returns what was fetched about a finding in this folder, and the file that keeps it.
func (s subject) dossier(r schemas.Result) (name string, kept dossier.Dossier, err error) {
	dir, err := s.box.stateFolder("dossiers")
	if err != nil {
		return "", kept, err
	}
	name = filepath.Join(dir, digest([]string{s.folder.Dir(), r.File, r.Fingerprint})+".json")
	if kept, err = dossier.Read(name, time.Now()); err != nil {
		err = fmt.Errorf("--state: %w", err)
	}
	return name, kept, err
}

func publicCase(kept dossier.Dossier, answers []schemas.Answer) gates.Public {
	public := gates.Public{Record: kept.Record, Answers: evidence.VerifyQuotes(kept.Texts(), answers)}
	public.Policies, public.Reports = kept.URLs()
	return public
}
