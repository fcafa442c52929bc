package weak

import (
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

// ciphers rules on the ciphers that are set up at the place. Libraries name the
// algorithm, the mode and the nonce in separate calls, so all those of the function count.
func (j judge) ciphers() (rulings []check.Ruling) {
	judged := map[ir.Site]bool{}
	for _, i := range slices.Concat(j.events("cipher"), j.events("nonce")) {
		if e := j.run.Events[i]; j.reported(e) && (e.Kind == "cipher" || !judged[e.At]) {
			rulings, judged[e.At] = append(rulings, j.cipher(e)), true
		}
	}
	return rulings
}

func (j judge) cipher(e flow.Event) check.Ruling {
	ciphers := known().Ciphers
	parts, settled := j.cipherParts(e)
	if i := slices.IndexFunc(parts, ciphers.Weak.MatchString); i >= 0 {
		return open(e, "the data is protected by %s, whose key or block is too small or whose design is broken", parts[i])
	}
	if slices.ContainsFunc(parts, ciphers.ECB.MatchString) {
		return open(e, "the mode is ECB, in which equal blocks of data show as equal, and can be moved about")
	}
	var doubtful ir.Site
	for _, i := range j.events("nonce") {
		switch nonce := j.run.Events[i]; {
		case nonce.Stack != e.Stack && !j.isOnlyCipher(e):
		case isFixed(nonce.Values[0]):
			r := open(e, "every message is encrypted with the same nonce, set at %s", where(nonce.At))
			r.Uses = append(r.Uses, nonce.At)
			return r
		case !hasOrigin(nonce.Values[0], value.Generated):
			doubtful = nonce.At
		}
	}
	switch {
	case !settled:
		return askAlgorithm(e)
	case slices.ContainsFunc(parts, ciphers.Plain.MatchString):
		return ask(e, "what is encrypted at %s is not authenticated as well, or its IV can be predicted", where(e.At))
	case doubtful.Func != nil:
		return ask(e, "the nonce at %s can be used to encrypt twice under one key", where(doubtful))
	case slices.ContainsFunc(parts, ciphers.Sound.MatchString) && !slices.ContainsFunc(parts, isUnlistedCipher):
		return stopped(e, "the cipher is %s, which is current and detects tampering", strings.Join(parts, "/"))
	}
	return ask(e, "the cipher at %s is used block by block, or in another weak mode", where(e.At))
}

// isOnlyCipher reports whether no other function of the run sets up a cipher, so that every nonce is meant for this one.
func (j judge) isOnlyCipher(e flow.Event) bool {
	return !slices.ContainsFunc(j.events("cipher"), func(i int) bool { return j.run.Events[i].Stack != e.Stack })
}

func isUnlistedCipher(name string) bool {
	return name != "aes" && !known().Ciphers.Sound.MatchString(name)
}

// cipherParts names the algorithm and mode of an event, with those of its function if it names only one of them.
// A nonce in a function that sets up no cipher may be for any of the run's.
func (j judge) cipherParts(e flow.Event) (parts []string, settled bool) {
	if e.Kind == "cipher" {
		parts, settled = j.algorithms(e.Values[0])
		if !settled || !slices.ContainsFunc(parts, func(name string) bool { return len(name) <= len("aes") }) {
			return parts, settled
		}
	}
	settled = true
	ciphers := j.events("cipher")
	setUpHere := slices.ContainsFunc(ciphers, func(i int) bool { return j.run.Events[i].Stack == e.Stack })
	for _, i := range ciphers {
		if other := j.run.Events[i]; other.Stack == e.Stack || !setUpHere {
			names, all := j.algorithms(other.Values[0])
			parts, settled = append(parts, names...), settled && all
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts), settled
}

// isFixed reports whether a nonce is made of constants alone. An empty one is a buffer that is filled out of sight.
func isFixed(nonce *value.Value) bool {
	varies := value.NewSearch(func(v *value.Value) bool {
		return v.Kind == value.Input || v.Kind == value.Stored || v.Kind == value.Unknown
	})
	return !varies.In(nonce) && (nonce.Kind != value.Constant || nonce.Const.Truth())
}

// keys rules on the sizes of the keys that are generated at the place.
func (j judge) keys() (rulings []check.Ruling) {
	for _, i := range j.events("key") {
		if e := j.run.Events[i]; j.reported(e) {
			rulings = append(rulings, j.key(e))
		}
	}
	return rulings
}

func (j judge) key(e flow.Event) check.Ruling {
	algorithm, _ := e.Values[0].AsText()
	least := known().KeyBits[plainName(algorithm)]
	sizes, settled := constants(e.Values[1])
	for _, size := range sizes {
		if size.Sort == value.Int && size.Int < least {
			return open(e, "the %s key has %d bits, and needs %d", algorithm, size.Int, least)
		}
		settled = settled && size.Sort == value.Int
	}
	if !settled || least == 0 {
		return ask(e, "the key that is generated at %s can be too short for its algorithm", where(e.At))
	}
	return stopped(e, "the %s key has at least %d bits", algorithm, least)
}
