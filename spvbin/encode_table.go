package spvbin

import (
	"math/bits"
	"slices"

	"github.com/spvir/spvir/internal/limit"
	"github.com/spvir/spvir/spec"
)

// A constantTable finds the constants that have been written by their words. It points into
// the output and holds no copy, which counts when a module has a million of them.
type constantTable struct {
	slots []constantSlot // open addressing; the length is a power of two
	count int
}

type constantSlot struct {
	hash uint32 // never 0 in a slot that is taken
	at   outPlace
}

// intern finishes a constant whose result id is still 0, unless an equal one has been
// written, and returns the id.
func (e *encoder) intern(start unfinished) uint32 {
	words, globals := e.stack[start:], &e.sections[outGlobals]
	if len(words) > limit.InstructionWords {
		return e.finishAs(e.newID(), start)
	}
	hash := hashWords(words)
	slot := e.interned.find(hash, words, globals)
	e.stack = e.stack[:start]
	if slot.hash != 0 {
		return globals.instruction(slot.at)[typedResultSlot]
	}
	words[typedResultSlot] = e.newID()
	*slot = constantSlot{hash, globals.add(spec.Opcode(words[0]), words[1:])}
	e.interned.count++
	return words[typedResultSlot]
}

// find returns the slot of the constant, or the free one where it belongs.
func (t *constantTable) find(hash uint32, words []uint32, globals *outWords) *constantSlot {
	if 4*t.count >= 3*len(t.slots) {
		t.grow()
	}
	for mask, i := uint32(len(t.slots)-1), hash; ; i++ {
		slot := &t.slots[i&mask]
		if slot.hash == 0 || slot.hash == hash && sameButForResult(globals.instruction(slot.at), words) {
			return slot
		}
	}
}

func sameButForResult(written, words []uint32) bool {
	return uint16(written[0]) == uint16(words[0]) && written[1] == words[1] &&
		slices.Equal(written[typedResultSlot+1:], words[typedResultSlot+1:])
}

func (t *constantTable) grow() {
	old := t.slots
	t.slots = make([]constantSlot, max(256, 2*len(old)))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.hash == 0 {
			continue
		}
		i := slot.hash
		for t.slots[i&mask].hash != 0 {
			i++
		}
		t.slots[i&mask] = slot
	}
}

func hashWords(words []uint32) uint32 {
	const golden = 0x9E3779B97F4A7C15
	hash := uint64(golden)
	for _, word := range words {
		high, low := bits.Mul64(hash^uint64(word), golden)
		hash = high ^ low
	}
	return uint32(hash) | 1<<31
}
