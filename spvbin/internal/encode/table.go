package encode

import (
	"math/bits"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// intern finishes a constant whose result id is still 0, unless an equal one has been
// written, and returns the id.
func (e *encoder) intern(start unfinished) uint32 {
	if words := e.stack[start:]; spec.Opcode(words[0]) == spec.OpConstant && len(words) == stream.TypedResultWord+2 {
		e.stack = e.stack[:start]
		return e.numberID(e.numbersOf(words[1]), words[stream.TypedResultWord+1])
	}
	id, isNew := e.sharedID(start)
	if isNew {
		return e.finishAs(id, start)
	}
	e.stack = e.stack[:start]
	return id
}

// sharedID returns one id for all types or constants that have the words on the stack from start up.
func (e *encoder) sharedID(start unfinished) (id uint32, isNew bool) {
	e.key = stream.AppendBytes(e.key[:0], e.stack[start:])
	if id = e.shared[string(e.key)]; id != 0 {
		return id, false
	}
	id = e.newID()
	e.shared[string(e.key)] = id
	return id, true
}

// A numberTable finds the one-word constants of one type. A module of weights has a million
// of them, for which a map takes several times as long.
type numberTable struct {
	typeID uint32
	slots  []numberSlot // open addressing; the length is a power of two
	shift  uint8        // turns a hash into an index
	count  int
	warmth uint32 // keeps the compiler from dropping the loads of warm
}

type numberSlot struct{ word, id uint32 }

func (e *encoder) numbersOf(typeID uint32) *numberTable {
	table := e.numbers[typeID]
	if table == nil {
		table = &numberTable{typeID: typeID}
		table.resize(32)
		e.numbers[typeID] = table
	}
	return table
}

func (e *encoder) numberID(table *numberTable, word uint32) uint32 {
	slot := table.find(word)
	if slot.id != 0 {
		return slot.id
	}
	id := e.newID()
	*slot = numberSlot{word, id}
	e.add(&e.sections[outGlobals], spec.OpConstant, []uint32{table.typeID, id, word})
	if table.count++; 2*table.count > len(table.slots) {
		table.grow()
	}
	return id
}

// home takes the top bits of the hash, so that resizing fills the new slots in order.
func (t *numberTable) home(word uint32) int {
	const golden = 0x9E3779B97F4A7C15
	return int(uint64(word) * golden >> t.shift)
}

// find returns the slot of a word, or the free one where it belongs.
func (t *numberTable) find(word uint32) *numberSlot {
	for i := t.home(word); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; slot.id == 0 || slot.word == word {
			return slot
		}
	}
}

// warm brings the slots of some words into the cache, all at once; find would wait for each in turn.
func (t *numberTable) warm(words []uint32) {
	var ids uint32
	for _, word := range words {
		ids |= t.slots[t.home(word)].id
	}
	t.warmth = ids
}

// grow takes long strides while the memory that they may waste is little.
func (t *numberTable) grow() {
	const large = 1 << 18
	if len(t.slots) < large {
		t.resize(4 * len(t.slots))
	} else {
		t.resize(2 * len(t.slots))
	}
}

func (t *numberTable) resize(size int) {
	old := t.slots
	t.slots, t.shift = make([]numberSlot, size), uint8(bits.LeadingZeros64(uint64(size-1)))
	for _, slot := range old {
		if slot.id != 0 {
			*t.find(slot.word) = slot
		}
	}
}
