// Package nametable is a hash table for the names in a text, with scopes.
package nametable

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Table is a hash table whose entries also form a stack, so that leaving a scope
// costs only as much as that scope added. The zero nameTable is empty.
type Table[T any] struct {
	buckets []int32 // the latest entry with each hash, counted from 1
	entries []entry[T]
}

type entry[T any] struct {
	name    string
	hash    uint32
	earlier int32 // the next entry in the same bucket
	value   T
}

// A Key is a name with its hash.
type Key struct {
	Name string
	Hash uint64
}

var (
	longSeed  = maphash.MakeSeed()
	shortSeed = [2]uint64{rand.Uint64(), rand.Uint64()}
)

// KeyOf hashes a short name itself, from its two ends: that takes a third of maphash's time.
func KeyOf(name string) Key {
	var first, last uint64
	switch n := len(name); {
	case n > 16:
		return Key{name, maphash.String(longSeed, name)}
	case n >= 8:
		first, last = binary.LittleEndian.Uint64([]byte(name[:8])), binary.LittleEndian.Uint64([]byte(name[n-8:]))
	case n >= 4:
		first, last = uint64(binary.LittleEndian.Uint32([]byte(name[:4]))), uint64(binary.LittleEndian.Uint32([]byte(name[n-4:])))
	case n > 0:
		first, last = uint64(name[0])<<8|uint64(name[n/2]), uint64(name[n-1])
	}
	high, low := bits.Mul64(first^shortSeed[0], last^shortSeed[1])
	high, low = bits.Mul64(high^uint64(len(name)), low)
	return Key{name, high ^ low}
}

// As gives a name a key of its own for each of its meanings.
func (k Key) As(meaning int) Key { return Key{k.Name, k.Hash ^ uint64(meaning)} }

func (t *Table[T]) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// Find returns the latest value of a name, or nil. It ignores the first skip entries.
// The pointer holds until the table changes.
func (t *Table[T]) Find(key Key, skip int) *T {
	if len(t.entries) == 0 {
		return nil
	}
	for i := int(*t.bucket(uint32(key.Hash))); i > skip; {
		entry := &t.entries[i-1]
		if entry.hash == uint32(key.Hash) && entry.name == key.Name {
			return &entry.value
		}
		i = int(entry.earlier)
	}
	return nil
}

// Add gives a name a value, which hides any that it had.
func (t *Table[T]) Add(key Key, value T) *T {
	last := len(t.entries)
	if 2*last >= len(t.buckets) {
		t.buckets = make([]int32, max(4*len(t.buckets), 32))
		t.entries = slices.Grow(t.entries, len(t.buckets)/2-last)
		for i := range t.entries {
			t.link(i)
		}
	}
	t.entries = append(t.entries, entry[T]{name: key.Name, hash: uint32(key.Hash), value: value})
	t.link(last)
	return &t.entries[last].value
}

func (t *Table[T]) link(i int) {
	bucket := t.bucket(t.entries[i].hash)
	t.entries[i].earlier, *bucket = *bucket, int32(i+1)
}

// Truncate removes all but the first count entries.
func (t *Table[T]) Truncate(count int) {
	for i := len(t.entries) - 1; i >= count; i-- {
		*t.bucket(t.entries[i].hash) = t.entries[i].earlier
	}
	t.entries = t.entries[:count]
}

// Len returns the number of entries, hidden ones included.
func (t *Table[T]) Len() int { return len(t.entries) }

// At returns the value of an entry, counted in the order in which they were added.
func (t *Table[T]) At(i int) *T { return &t.entries[i].value }
