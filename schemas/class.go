package schemas

// Class is a kind of bug.
type Class string
