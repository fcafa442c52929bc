package bounds

import (
	"fmt"
	"math/big"

	"assay/callgraph/internal/linear"
)

// width is an integer type: its bits, negative if it is signed.
type width int

const (
	unbounded width = 0
	charBits  width = 16
	int32Bits width = -32
	int64Bits width = -64
	// exactDouble holds the integers that a double tells apart. It rounds, and does not wrap.
	exactDouble width = -54
	// untold is an integer type that the declarations do not give.
	untold width = 1
)

func (w width) bits() int { return max(int(w), -int(w)) }

func (w width) wraps() bool { return w != unbounded && w != exactDouble }

// anyInteger holds the values of every fixed width.
var anyInteger = int64Bits.values().Hull(width(64).values())

func (w width) values() linear.Range {
	less := func(n *big.Int) *big.Int { return n.Sub(n, big.NewInt(1)) }
	switch half := linear.Power(max(w.bits()-1, 0)); {
	case w == unbounded:
		return linear.All
	case w < 0:
		return linear.Range{Lo: new(big.Int).Neg(half), Hi: less(half)}
	}
	return linear.Range{Lo: new(big.Int), Hi: less(linear.Power(w.bits()))}
}

// period counts how often n wraps around, downwards if negative.
func (w width) period(n *big.Int) *big.Int {
	offset := new(big.Int).Sub(n, w.values().Lo)
	return offset.Rsh(offset, uint(w.bits()))
}

// cut returns what is left of n.
func (w width) cut(n *big.Int) *big.Int {
	return new(big.Int).Sub(n, new(big.Int).Lsh(w.period(n), uint(w.bits())))
}

func (w width) String() string {
	switch {
	case w == untold:
		return "its integer type"
	case w == exactDouble:
		return "the exact integers of a double"
	case w < 0:
		return fmt.Sprintf("a signed %d-bit integer", -w)
	}
	return fmt.Sprintf("an unsigned %d-bit integer", int(w))
}
