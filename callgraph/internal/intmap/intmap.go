// Package intmap is a persistent map from 64-bit hashes to values.
//
// It is a Patricia tree (Okasaki and Gill, "Fast Mergeable Integer Maps"), so
// two maps that descend from one share their unchanged subtrees, and comparing
// them costs only as much as they differ.
package intmap

import (
	"iter"
	"math/bits"
)

// Map is an immutable map. The zero Map is empty.
type Map[V comparable] struct{ root *node[V] }

// node is a leaf if bit is 0. Otherwise its keys agree with key below bit, and
// zero and one hold those in which bit is clear and set.
type node[V comparable] struct {
	key, bit  uint64
	zero, one *node[V]
	value     V
}

// Get returns the value for key, or the zero value.
func (m Map[V]) Get(key uint64) V {
	n := m.root
	for n != nil && n.bit != 0 {
		n = n.side(key)
	}
	if n == nil || n.key != key {
		var none V
		return none
	}
	return n.value
}

// Set returns a map in which key has the value.
func (m Map[V]) Set(key uint64, value V) Map[V] { return Map[V]{m.root.set(key, value)} }

// Delete returns a map without key.
func (m Map[V]) Delete(key uint64) Map[V] { return Map[V]{m.root.delete(key)} }

// All yields the entries in an order that depends on their keys alone.
func (m Map[V]) All() iter.Seq2[uint64, V] {
	return func(yield func(uint64, V) bool) { m.root.each(yield) }
}

// Diff visits each key whose value differs between m and other. A missing value
// is the zero value.
func (m Map[V]) Diff(other Map[V], visit func(key uint64, mine, theirs V)) {
	diff(m.root, other.root, visit)
}

// Merge returns the union of two maps. For each key whose values differ, join
// gives the value to keep; a missing one is the zero value.
func (m Map[V]) Merge(other Map[V], join func(key uint64, mine, theirs V) V) Map[V] {
	return Map[V]{merge(m.root, other.root, join)}
}

func (n *node[V]) side(key uint64) *node[V] {
	if key&n.bit == 0 {
		return n.zero
	}
	return n.one
}

func (n *node[V]) covers(key uint64) bool { return (key^n.key)&(n.bit-1) == 0 }

// replace returns n with child in place of the side that key is on.
func (n *node[V]) replace(key uint64, child *node[V]) *node[V] {
	changed := *n
	if key&n.bit == 0 {
		changed.zero = child
	} else {
		changed.one = child
	}
	return &changed
}

func (n *node[V]) set(key uint64, value V) *node[V] {
	if n != nil && n.bit != 0 && n.covers(key) {
		return n.replace(key, n.side(key).set(key, value))
	}
	leaf := &node[V]{key: key, value: value}
	if n == nil || n.bit == 0 && n.key == key {
		return leaf
	}
	return link(leaf, n)
}

// link puts two trees whose keys differ early under one node.
func link[V comparable](a, b *node[V]) *node[V] {
	bit := uint64(1) << bits.TrailingZeros64(a.key^b.key)
	if a.key&bit != 0 {
		a, b = b, a
	}
	return &node[V]{key: a.key, bit: bit, zero: a, one: b}
}

// with returns n with these sides, and n itself if it has them.
func (n *node[V]) with(zero, one *node[V]) *node[V] {
	if zero == n.zero && one == n.one {
		return n
	}
	return &node[V]{key: n.key, bit: n.bit, zero: zero, one: one}
}

func (n *node[V]) withValue(value V) *node[V] {
	if value == n.value {
		return n
	}
	return &node[V]{key: n.key, value: value}
}

// split returns the parts of other that belong on each side of n, which is above it.
func (n *node[V]) split(other *node[V]) (zero, one *node[V]) {
	if other == nil || other.key&n.bit == 0 {
		return other, nil
	}
	return nil, other
}

func merge[V comparable](a, b *node[V], join func(uint64, V, V) V) *node[V] {
	var none V
	switch {
	case a == b:
		return a
	case b == nil && a.bit == 0:
		return a.withValue(join(a.key, a.value, none))
	case a == nil && b.bit == 0:
		return b.withValue(join(b.key, none, b.value))
	case b == nil || a != nil && a.above(b):
		zero, one := a.split(b)
		return a.with(merge(a.zero, zero, join), merge(a.one, one, join))
	case a == nil || b.above(a):
		zero, one := b.split(a)
		return b.with(merge(zero, b.zero, join), merge(one, b.one, join))
	case a.bit != b.bit || !a.covers(b.key):
		return link(merge(a, nil, join), merge(nil, b, join))
	case a.bit == 0 && a.value == b.value:
		return a
	case a.bit == 0:
		return a.withValue(join(a.key, a.value, b.value))
	}
	zero, one := merge(a.zero, b.zero, join), merge(a.one, b.one, join)
	if zero == b.zero && one == b.one {
		return b
	}
	return a.with(zero, one)
}

func (n *node[V]) delete(key uint64) *node[V] {
	switch {
	case n == nil || !n.covers(key):
		return n
	case n.bit == 0:
		return nil
	}
	old := n.side(key)
	switch child := old.delete(key); child {
	case old:
		return n
	case nil:
		return n.side(^key)
	default:
		return n.replace(key, child)
	}
}

func (n *node[V]) each(yield func(uint64, V) bool) bool {
	switch {
	case n == nil:
		return true
	case n.bit == 0:
		return yield(n.key, n.value)
	}
	return n.zero.each(yield) && n.one.each(yield)
}

// above reports whether other belongs under one of n's sides.
func (n *node[V]) above(other *node[V]) bool {
	return n.bit != 0 && (other.bit == 0 || n.bit < other.bit) && n.covers(other.key)
}

func diff[V comparable](a, b *node[V], visit func(uint64, V, V)) {
	var none V
	switch {
	case a == b:
	case a == nil:
		b.each(func(key uint64, value V) bool { visit(key, none, value); return true })
	case b == nil:
		a.each(func(key uint64, value V) bool { visit(key, value, none); return true })
	case a.bit == b.bit && a.covers(b.key):
		if a.bit != 0 {
			diff(a.zero, b.zero, visit)
			diff(a.one, b.one, visit)
		} else if a.value != b.value {
			visit(a.key, a.value, b.value)
		}
	case a.above(b):
		diff(a.side(b.key), b, visit)
		diff(a.side(^b.key), nil, visit)
	case b.above(a):
		diff(a, b.side(a.key), visit)
		diff(nil, b.side(^a.key), visit)
	default:
		diff(a, nil, visit)
		diff(nil, b, visit)
	}
}
