package gates

import (
	"fmt"
	"slices"

	"assay/schemas"
)

// forgesIdentity are the weaknesses by which a caller says who they are, or what they may do:
// privilege management, authentication, spoofing, unverified signatures and cookies, mass assignment.
var forgesIdentity = []schemas.CWE{266, 269, 287, 290, 302, 347, 565, 807, 915}

var (
	anyRole    = schemas.Capability{Kind: schemas.Role}
	anyAddress = schemas.Capability{Kind: schemas.InternalAddress}
)

// supplies returns what exploiting a finding gives an attacker, each with a clause that says so.
// Nothing supplies what it takes itself.
func (d *Decided) supplies() map[schemas.Capability]string {
	r, facts := d.Result, d.Case.Facts
	if r.DuplicateOf != "" || r.Status != schemas.StatusTruePositive && r.Status != schemas.StatusNeedsMoreInfo {
		return nil
	}
	granted := slices.Clone(facts.Grants)
	switch {
	case r.Class == schemas.SSRF:
		granted = append(granted, anyAddress)
	case r.Class == schemas.Timing:
		granted = append(granted, schemas.ComparedSecret(d.place()))
	case r.Class == schemas.XXE:
		granted = append(granted, schemas.ConfiguredSecret)
	case slices.Contains(forgesIdentity, d.Case.Finding.CWE):
		granted = append(granted, anyRole)
	}
	for _, literal := range facts.Credentials {
		granted = append(granted, schemas.LiteralSecret(literal))
	}
	gains := map[schemas.Capability]string{}
	for _, capability := range granted {
		gains[capability] = gain(capability)
	}
	for _, need := range d.needs() {
		for _, capability := range need.AnyOf {
			delete(gains, capability)
		}
	}
	return gains
}

func gain(capability schemas.Capability) string {
	switch {
	case capability.Kind == schemas.Role:
		return "can take a role that is not theirs"
	case capability.Kind == schemas.WrittenFile:
		return "can write a file of their choice"
	case capability.Kind == schemas.InternalAddress:
		return "can make requests that come from the server's own address"
	case capability == schemas.ConfiguredSecret:
		return "can read the server's files, and so its configuration"
	}
	return "can learn the secret"
}

// needs returns what holds a finding back and another might supply.
func (d *Decided) needs() []schemas.Need {
	r := d.Result
	if r.DuplicateOf != "" || !slices.Contains([]schemas.Status{schemas.StatusTruePositive, schemas.StatusNeedsMoreInfo, schemas.StatusNotExploitable}, r.Status) {
		return nil
	}
	needs := slices.Clone(d.Case.Facts.Needs)
	if need, ok := d.roleNeeded(); ok {
		needs = append(needs, need)
	}
	return needs
}

// roleNeeded finds a finding that only an administrator can get at. For
// authorization, a path that is stopped for all others is one that a role check stops.
func (d *Decided) roleNeeded() (schemas.Need, bool) {
	need := schemas.Need{AnyOf: []schemas.Capability{anyRole}}
	for _, path := range d.Case.Facts.Paths {
		switch stopped := path.Outcome == schemas.Stopped; {
		case path.Attacker != "admin" && !stopped:
			return need, false
		case path.Attacker != "admin" || stopped && d.Result.Class != schemas.Authorization:
			continue
		case stopped:
			path = pastRoleCheck(path)
		}
		if need.Paths = append(need.Paths, path); need.Why == "" {
			need.Why = fmt.Sprintf("%s at %s lies behind a check of the caller's role, on %s", d.Result.Class.Info().Title, at(d.place()), entryName(path.Entry))
		}
	}
	return need, need.Paths != nil
}

func pastRoleCheck(path schemas.Path) schemas.Path {
	path.Outcome, path.Why, path.Layers = schemas.Open, "the check of the role stops only those who lack it", slices.Clone(path.Layers)
	for i, layer := range path.Layers {
		if layer.Outcome == schemas.LayerStopped {
			path.Layers[i].Outcome = schemas.LayerPasses
		}
	}
	return path
}
