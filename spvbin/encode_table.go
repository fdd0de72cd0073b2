package spvbin

import (
	"math/bits"
	"slices"
)

// A wordTable maps lists of words to ids. It holds no pointers and allocates only to grow,
// which counts when a module has a million constants.
type wordTable struct {
	slots   []wordSlot // open addressing; the length is a power of two
	entries outWords   // each is an id, the length of its key, and the key
	count   int
}

type wordSlot struct {
	hash uint32
	key  uint32 // an index into entries; 0 for a free slot
}

// entry returns where the id for key is kept, which is 0 for a new key. The pointer is good
// until the next call.
func (t *wordTable) entry(key []uint32) *uint32 {
	if 2*t.count >= len(t.slots) {
		t.grow()
	}
	hash, mask := hashWords(key), uint32(len(t.slots)-1)
	i := hash & mask
	for ; t.slots[i].key != 0; i = (i + 1) & mask {
		if at := t.slots[i].key; t.slots[i].hash == hash && slices.Equal(t.entries[at:][:t.entries[at-1]], key) {
			return &t.entries[at-2]
		}
	}
	at := len(t.entries) + 2
	t.entries.reserve(2 + len(key))
	t.entries = append(append(t.entries, 0, uint32(len(key))), key...)
	t.slots[i] = wordSlot{hash, uint32(at)}
	t.count++
	return &t.entries[at-2]
}

func (t *wordTable) grow() {
	old := t.slots
	t.slots = make([]wordSlot, max(256, 2*len(old)))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.key == 0 {
			continue
		}
		i := slot.hash & mask
		for t.slots[i].key != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = slot
	}
}

func hashWords(words []uint32) uint32 {
	const golden = 0x9E3779B97F4A7C15
	hash := uint64(golden)
	for _, word := range words {
		high, low := bits.Mul64(hash^uint64(word), golden)
		hash = high ^ low
	}
	return uint32(hash)
}
