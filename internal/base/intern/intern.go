// Package intern holds things that exist once each, and finds them by a hash.
package intern

import "slices"

// A Table is empty when zero. Unlike a map it needs no key to grow, and lets the caller hash before it takes a lock.
type Table[T any] struct {
	All   []*T   // in the order in which they were added
	slots []slot // open addressing, at most half full
}

type slot struct {
	hash   uint32
	number uint32 // one more than a place in All; 0 in a free slot
}

// Find returns a thing with the hash for which equal holds, or nil.
func (t *Table[T]) Find(hash uint32, equal func(*T) bool) *T {
	mask := uint32(len(t.slots) - 1)
	for i := hash & mask; len(t.slots) > 0 && t.slots[i].number != 0; i = (i + 1) & mask {
		if s := t.slots[i]; s.hash == hash && equal(t.All[s.number-1]) {
			return t.All[s.number-1]
		}
	}
	return nil
}

// Add takes a thing that Find did not give.
func (t *Table[T]) Add(hash uint32, thing *T) {
	if 2*len(t.All) >= len(t.slots) {
		t.grow()
	}
	t.All = append(t.All, thing)
	t.place(slot{hash, uint32(len(t.All))})
}

func (t *Table[T]) place(s slot) {
	mask := uint32(len(t.slots) - 1)
	i := s.hash & mask
	for t.slots[i].number != 0 {
		i = (i + 1) & mask
	}
	t.slots[i] = s
}

func (t *Table[T]) grow() {
	old := t.slots
	t.slots = make([]slot, max(2*len(old), 64))
	t.All = slices.Grow(t.All, len(t.slots)/2-len(t.All))
	for _, s := range old {
		if s.number != 0 {
			t.place(s)
		}
	}
}
