package gates

import (
	"cmp"
	"fmt"
	"slices"

	"assay/schemas"
)

// Decided is a case with its result.
type Decided struct {
	Case   Case
	Result schemas.Result
}

// offer is a finding as the supplier of one capability.
type offer struct {
	*Decided
	kind schemas.CapabilityKind
	// gain is a clause such as "can write a file of their choice".
	gain string
}

// keptOffers is how many suppliers are indexed for a capability: the best, and
// one for when the best is the finding in need.
const keptOffers = 2

// Chains pairs each finding that lacks a capability with the best finding that
// supplies it, and decides the first again. It takes time linear in the batch.
func Chains(batch []Decided) []schemas.Chain {
	offers := map[schemas.Capability][]offer{}
	for i := range batch {
		for capability, gain := range batch[i].supplies() {
			ranked := append(offers[capability], offer{&batch[i], capability.Kind, gain})
			slices.SortStableFunc(ranked, compareOffers)
			offers[capability] = ranked[:min(len(ranked), keptOffers)]
		}
	}
	var chains []schemas.Chain
	for i := range batch {
		blocked := &batch[i]
		for _, need := range blocked.needs() {
			var suppliers []offer
			for _, capability := range need.AnyOf {
				suppliers = append(suppliers, offers[capability]...)
			}
			suppliers = slices.DeleteFunc(suppliers, func(o offer) bool { return o.Result.Fingerprint == blocked.Result.Fingerprint })
			if len(suppliers) == 0 {
				continue
			}
			if chain := blocked.reopen(need, slices.MinFunc(suppliers, compareOffers)); chain.Verdict != schemas.FalsePositive && chain.Status != schemas.StatusOutOfScope {
				chains = append(chains, chain)
			}
		}
	}
	return chains
}

// compareOffers prefers a supplier that is proved, and then one that takes less of an attacker.
func compareOffers(a, b offer) int {
	attackers := []string{"anonymous", "user", "unknown", "", "local", "admin"}
	return cmp.Or(
		count(a.Result.Verdict != schemas.TruePositive)-count(b.Result.Verdict != schemas.TruePositive),
		slices.Index(attackers, a.Result.Attacker)-slices.Index(attackers, b.Result.Attacker))
}

// reopen decides a finding for an attacker who has exploited the supplier.
func (d *Decided) reopen(need schemas.Need, supplier offer) schemas.Chain {
	from := supplier.Result
	c := d.Case
	c.History, c.Finding.ReportedRev, c.Facts.Absence, c.Facts.Paths = nil, "", nil, slices.Clone(need.Paths)
	for i := range c.Facts.Paths {
		c.Facts.Paths[i].Attacker = from.Attacker
	}
	again := Decide(c)
	first := fmt.Sprintf("the attacker first exploits %s, and that yields the %s which this takes", at(supplier.place()), capabilityNoun(supplier.kind))
	if from.Verdict != schemas.TruePositive {
		first += "; whether that finding is real is still open"
	}
	return schemas.Chain{
		Supplier: from.ID, Reopened: d.Result.ID, Capability: supplier.kind,
		Supplies: fmt.Sprintf("Through %s at %s, an attacker %s.", from.Class.Info().Title, at(supplier.place()), supplier.gain),
		Needs:    sentence(need.Why),
		Verdict:  again.Verdict, Status: again.Status, Reason: again.Reason, Severity: again.Severity, Attacker: again.Attacker,
		Preconditions: slices.Concat([]string{first}, from.Preconditions, again.Preconditions), Questions: again.Questions,
	}
}

func (d *Decided) place() schemas.Location { return cmp.Or(d.Case.Facts.Sink, d.Case.Facts.Place) }

func capabilityNoun(kind schemas.CapabilityKind) string {
	switch kind {
	case schemas.WrittenFile:
		return "file"
	case schemas.InternalAddress:
		return "address"
	}
	return string(kind)
}
