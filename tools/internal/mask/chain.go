package mask

import "assay/schemas"

// Chains returns a copy of chains in which all quoted code is masked, as in a [Result].
func Chains(chains []schemas.Chain) []schemas.Chain {
	return each(chains, func(c schemas.Chain) schemas.Chain {
		c.Supplies, c.Needs, c.Reason = Line(c.Supplies), Line(c.Needs), Line(c.Reason)
		c.Preconditions, c.Questions = each(c.Preconditions, Line), each(c.Questions, masker{}.question)
		return c
	})
}
