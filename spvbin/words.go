package spvbin

import (
	"bytes"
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
		return typedResultWord
	case hasID:
		return untypedResultWord
	}
	return 0
}

// Which word of an instruction is its result id.
const (
	untypedResultWord = 1
	typedResultWord   = 2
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

// cutString takes a literal string from the start of words.
func cutString(words []uint32) (text string, rest []uint32, terminated bool) {
	buffer := make([]byte, 0, 64)
	for i, word := range words {
		buffer = binary.LittleEndian.AppendUint32(buffer, word)
		if end := bytes.IndexByte(buffer[4*i:], 0); end >= 0 {
			return string(buffer[:4*i+end]), words[i+1:], true
		}
	}
	return "", nil, false
}

// appendString is the reverse of cutString.
func appendString(words []uint32, text string) []uint32 {
	for ; len(text) >= 4; text = text[4:] {
		words = append(words, binary.LittleEndian.Uint32([]byte(text[:4])))
	}
	var last [4]byte
	copy(last[:], text)
	return append(words, binary.LittleEndian.Uint32(last[:]))
}
