package spvbin

import (
	"encoding/binary"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/spec"
)

const magicWord = 0x07230203

// appendWords appends words in little-endian order.
func appendWords(data []byte, words []uint32) []byte {
	data = slices.Grow(data, 4*len(words))
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// resultWord returns which word of an instruction is its result id, or 0 if it has none.
func resultWord(grammar *spec.Instruction) int {
	switch hasID, typed := opdef.Results(grammar); {
	case typed:
		return typedResultSlot
	case hasID:
		return untypedResultSlot
	}
	return 0
}

// Which word of an instruction is its result id.
const (
	untypedResultSlot = 1
	typedResultSlot   = 2
)

// longComposites pairs each instruction that may be too long for one with its continuation.
var longComposites = [...]struct{ first, continuation spec.Opcode }{
	{spec.OpTypeStruct, spec.OpTypeStructContinuedINTEL},
	{spec.OpConstantComposite, spec.OpConstantCompositeContinuedINTEL},
	{spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeContinuedINTEL},
	{spec.OpCompositeConstruct, spec.OpCompositeConstructContinuedINTEL},
}

// continuationOpcode returns the instruction that continues a long composite, and OpNop for any other.
func continuationOpcode(opcode spec.Opcode) spec.Opcode {
	for _, pair := range longComposites {
		if pair.first == opcode {
			return pair.continuation
		}
	}
	return spec.OpNop
}

// continuedOpcode returns the instruction that a continuation continues, and OpNop for any other.
func continuedOpcode(opcode spec.Opcode) spec.Opcode {
	if opcode == spec.OpSourceContinued {
		return spec.OpSource
	}
	for i := 0; opcode >= spec.OpTypeStructContinuedINTEL && i < len(longComposites); i++ { // the lowest of them
		if longComposites[i].continuation == opcode {
			return longComposites[i].first
		}
	}
	return spec.OpNop
}
