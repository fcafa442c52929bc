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
	bit := uint64(1) << bits.TrailingZeros64(key^n.key)
	if key&bit == 0 {
		return &node[V]{key: key, bit: bit, zero: leaf, one: n}
	}
	return &node[V]{key: key, bit: bit, zero: n, one: leaf}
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
