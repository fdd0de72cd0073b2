package textir

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A nameTable is a hash table whose entries also form a stack, so that leaving a scope
// costs only as much as that scope added. The zero nameTable is empty.
type nameTable[T any] struct {
	buckets []int32 // the latest entry with each hash, counted from 1
	entries []nameEntry[T]
}

type nameEntry[T any] struct {
	name    string
	hash    uint32
	earlier int32 // the next entry in the same bucket
	value   T
}

// A nameKey is a name with its hash.
type nameKey struct {
	name string
	hash uint64
}

var (
	longSeed  = maphash.MakeSeed()
	shortSeed = [2]uint64{rand.Uint64(), rand.Uint64()}
)

// keyOf hashes a short name itself, from its two ends: that takes a third of maphash's time.
func keyOf(name string) nameKey {
	var first, last uint64
	switch n := len(name); {
	case n > 16:
		return nameKey{name, maphash.String(longSeed, name)}
	case n >= 8:
		first, last = binary.LittleEndian.Uint64([]byte(name[:8])), binary.LittleEndian.Uint64([]byte(name[n-8:]))
	case n >= 4:
		first, last = uint64(binary.LittleEndian.Uint32([]byte(name[:4]))), uint64(binary.LittleEndian.Uint32([]byte(name[n-4:])))
	case n > 0:
		first, last = uint64(name[0])<<8|uint64(name[n/2]), uint64(name[n-1])
	}
	high, low := bits.Mul64(first^shortSeed[0], last^shortSeed[1])
	high, low = bits.Mul64(high^uint64(len(name)), low)
	return nameKey{name, high ^ low}
}

// as gives a name a key of its own for each of its meanings.
func (k nameKey) as(meaning int) nameKey { return nameKey{k.name, k.hash ^ uint64(meaning)} }

func (e *nameEntry[T]) key() nameKey { return nameKey{e.name, uint64(e.hash)} }

func (t *nameTable[T]) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// find returns the latest value of a name, or nil. It ignores the first skip entries.
// The pointer holds until the table changes.
func (t *nameTable[T]) find(key nameKey, skip int) *T {
	if len(t.entries) == 0 {
		return nil
	}
	for i := int(*t.bucket(uint32(key.hash))); i > skip; {
		entry := &t.entries[i-1]
		if entry.hash == uint32(key.hash) && entry.name == key.name {
			return &entry.value
		}
		i = int(entry.earlier)
	}
	return nil
}

// hasHash reports whether a name in the table has all 64 bits of a hash.
func (t *nameTable[T]) hasHash(hash uint64) bool {
	if len(t.entries) == 0 {
		return false
	}
	for i := *t.bucket(uint32(hash)); i > 0; i = t.entries[i-1].earlier {
		if entry := &t.entries[i-1]; entry.hash == uint32(hash) && keyOf(entry.name).hash == hash {
			return true
		}
	}
	return false
}

// add gives a name a value, which hides any that it had.
func (t *nameTable[T]) add(key nameKey, value T) *T {
	last := len(t.entries)
	if 2*last >= len(t.buckets) {
		t.buckets = make([]int32, max(4*len(t.buckets), 32))
		t.entries = slices.Grow(t.entries, len(t.buckets)/2-last)
		for i := range t.entries {
			t.link(i)
		}
	}
	t.entries = append(t.entries, nameEntry[T]{name: key.name, hash: uint32(key.hash), value: value})
	t.link(last)
	return &t.entries[last].value
}

func (t *nameTable[T]) link(i int) {
	bucket := t.bucket(t.entries[i].hash)
	t.entries[i].earlier, *bucket = *bucket, int32(i+1)
}

// truncate removes all but the first count entries.
func (t *nameTable[T]) truncate(count int) {
	for i := len(t.entries) - 1; i >= count; i-- {
		*t.bucket(t.entries[i].hash) = t.entries[i].earlier
	}
	t.entries = t.entries[:count]
}

// drain empties the table, and returns what it held.
func (t *nameTable[T]) drain() []nameEntry[T] {
	entries := slices.Clone(t.entries)
	t.truncate(0)
	return entries
}
