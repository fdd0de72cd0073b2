package textir

import "hash/maphash"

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

var nameSeed = maphash.MakeSeed()

func hashName(name string) uint32 { return uint32(maphash.String(nameSeed, name)) }

func (t *nameTable[T]) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// find returns the latest value of a name, or nil. It ignores the first skip entries.
// The pointer holds until the table changes.
func (t *nameTable[T]) find(name string, skip int) *T {
	if len(t.entries) == 0 {
		return nil
	}
	hash := hashName(name)
	return t.search(*t.bucket(hash), name, hash, skip)
}

func (t *nameTable[T]) search(first int32, name string, hash uint32, skip int) *T {
	for i := int(first); i > skip; {
		entry := &t.entries[i-1]
		if entry.hash == hash && entry.name == name {
			return &entry.value
		}
		i = int(entry.earlier)
	}
	return nil
}

// add returns the value that name now has, and the one that it hides, or nil.
func (t *nameTable[T]) add(name string, value T) (added, hidden *T) {
	if 2*len(t.entries) >= len(t.buckets) {
		t.buckets = make([]int32, max(4*len(t.buckets), 256))
		for i := range t.entries {
			t.link(i)
		}
	}
	last, hash := len(t.entries), hashName(name)
	t.entries = append(t.entries, nameEntry[T]{name: name, hash: hash, value: value})
	t.link(last)
	return &t.entries[last].value, t.search(t.entries[last].earlier, name, hash, 0)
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
