package tools

import (
	"assay/schemas"
	"assay/tools/internal/poc"
)

func (s subject) ledger(fingerprint string) (poc.Ledger, error) {
	state, err := s.box.stateFolder("runs")
	return poc.Ledger{State: state, Root: s.folder.RealDir(), Fingerprint: fingerprint, Files: s.files}, err
}

// pocRuns returns the runs that assay made of a finding in the code as it is now, oldest first.
func (s subject) pocRuns(fingerprint string) ([]schemas.PoCRun, error) {
	ledger, err := s.ledger(fingerprint)
	if err != nil {
		return nil, nil // with nowhere to keep a run, none was made
	}
	return ledger.Runs()
}
