package intmap

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// keys collide often, and share long runs of low bits, which is where the tree branches.
var keys = rapid.OneOf(
	rapid.Uint64Range(0, 15),
	rapid.Custom(func(t *rapid.T) uint64 {
		return rapid.Uint64Range(0, 7).Draw(t, "high")<<61 | rapid.Uint64Range(0, 3).Draw(t, "low")
	}),
	rapid.Uint64(),
)

// twin is a Map and the Go map that it must equal. No value is 0, which stands for a missing one.
type twin struct {
	got  Map[int]
	want map[uint64]int
}

// edited returns a twin that descends from w by some sets and deletes.
func (w twin) edited(t *rapid.T) twin {
	next := twin{w.got, map[uint64]int{}}
	maps.Copy(next.want, w.want)
	for range rapid.IntRange(0, 24).Draw(t, "edits") {
		key := keys.Draw(t, "key")
		if value := rapid.IntRange(0, 3).Draw(t, "value"); value == 0 {
			next.got = next.got.Delete(key)
			delete(next.want, key)
		} else {
			next.got, next.want[key] = next.got.Set(key, value), value
		}
	}
	return next
}

func (w twin) check(t *rapid.T) {
	t.Helper()
	if got := maps.Collect(w.got.All()); !maps.Equal(got, w.want) || len(order(w.got)) != len(w.want) {
		t.Fatalf("holds %v under the keys %v, want %v", got, order(w.got), w.want)
	}
	for _, key := range append(order(w.got), keys.Draw(t, "other key")) {
		if got := w.got.Get(key); got != w.want[key] {
			t.Fatalf("Get(%d) = %d, want %d", key, got, w.want[key])
		}
	}
}

func order(m Map[int]) (keys []uint64) {
	for key := range m.All() {
		keys = append(keys, key)
	}
	return keys
}

// relatives returns two twins with a common ancestor, which may be empty.
func relatives(t *rapid.T) (a, b twin) {
	ancestor := twin{}.edited(t)
	return ancestor.edited(t), ancestor.edited(t)
}

func differences(a, b twin) map[uint64][2]int {
	found := map[uint64][2]int{}
	for _, key := range slices.Concat(order(a.got), order(b.got)) {
		if a.want[key] != b.want[key] {
			found[key] = [2]int{a.want[key], b.want[key]}
		}
	}
	return found
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := twin{}.edited(t)
		before.edited(t).check(t)
		before.check(t)
	})
}

func TestOrderDependsOnKeysAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edited := twin{}.edited(t).got
		var rebuilt Map[int]
		for _, key := range rapid.Permutation(order(edited)).Draw(t, "order") {
			rebuilt = rebuilt.Set(key, 1)
		}
		if !slices.Equal(order(edited), order(rebuilt)) {
			t.Fatalf("one set of keys comes as %v and as %v", order(edited), order(rebuilt))
		}
	})
}

func TestAllStopsWhenAsked(t *testing.T) {
	calls := 0
	Map[int]{}.Set(1, 1).Set(2, 1).Set(3, 1).All()(func(uint64, int) bool { calls++; return false })
	if calls != 1 {
		t.Errorf("yielded %d entries, want 1", calls)
	}
}

func TestDiff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := relatives(t)
		got, visits := map[uint64][2]int{}, 0
		a.got.Diff(b.got, func(key uint64, mine, theirs int) {
			got[key] = [2]int{mine, theirs}
			visits++
		})
		if want := differences(a, b); !maps.Equal(got, want) || visits != len(want) {
			t.Fatalf("%d visits found %v, want %v", visits, got, want)
		}
	})
}

func TestMerge(t *testing.T) {
	join := func(mine, theirs int) int { return 100 + 10*mine + theirs }
	rapid.Check(t, func(t *rapid.T) {
		a, b := relatives(t)
		merged := twin{a.got.Merge(b.got, func(_ uint64, mine, theirs int) int { return join(mine, theirs) }), maps.Clone(a.want)}
		for key, pair := range differences(a, b) {
			merged.want[key] = join(pair[0], pair[1])
		}
		merged.check(t)
		merged.edited(t).check(t)
		a.check(t)
		b.check(t)
	})
}

// The interpreter compares maps with == to see that nothing has happened.
func TestNoChangeGivesTheSameMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, key := twin{}.edited(t), keys.Draw(t, "key")
		without := a.got.Delete(key)
		if without.Delete(key) != without {
			t.Fatal("deleting a missing key made a new map")
		}
		if a.got.Merge(without, func(_ uint64, mine, _ int) int { return mine }) != a.got {
			t.Fatal("merging in a part of the map made a new one")
		}
	})
}
