package stream

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/spvir/spvir/spec"
)

// AppendBytes appends words in little-endian order.
func AppendBytes(data []byte, words []uint32) []byte {
	data = slices.Grow(data, 4*len(words))
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// Which word of an instruction is its result id.
const (
	UntypedResultWord = 1
	TypedResultWord   = 2
)

// ResultWord returns which word of an instruction is its result id, or 0 if it has none.
func ResultWord(grammar *spec.Instruction) int {
	switch hasID, typed := Results(grammar); {
	case typed:
		return TypedResultWord
	case hasID:
		return UntypedResultWord
	}
	return 0
}

// longComposites pairs each instruction that may be too long for one with its continuation.
var longComposites = [...]struct{ first, continuation spec.Opcode }{
	{spec.OpTypeStruct, spec.OpTypeStructContinuedINTEL},
	{spec.OpConstantComposite, spec.OpConstantCompositeContinuedINTEL},
	{spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeContinuedINTEL},
	{spec.OpCompositeConstruct, spec.OpCompositeConstructContinuedINTEL},
}

// Continuation returns the instruction that continues a long composite, and OpNop for any other.
func Continuation(opcode spec.Opcode) spec.Opcode {
	for _, pair := range longComposites {
		if pair.first == opcode {
			return pair.continuation
		}
	}
	return spec.OpNop
}

// Continued returns the instruction that a continuation continues, and OpNop for any other.
func Continued(opcode spec.Opcode) spec.Opcode {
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

// StringWords returns how many words the literal string at the start of words takes, or 0 if it has no end.
func StringWords(words []uint32) int {
	for i, word := range words {
		if (word-0x01010101)&^word&0x80808080 != 0 { // one of its bytes is zero
			return i + 1
		}
	}
	return 0
}

// CutString takes a literal string from the start of words.
func CutString(words []uint32) (text string, rest []uint32, terminated bool) {
	count := StringWords(words)
	if count == 0 {
		return "", nil, false
	}
	buffer := AppendBytes(make([]byte, 0, 64), words[:count])
	return string(buffer[:bytes.IndexByte(buffer, 0)]), words[count:], true
}

// AppendString is the reverse of [CutString].
func AppendString(words []uint32, text string) []uint32 {
	for ; len(text) >= 4; text = text[4:] {
		words = append(words, binary.LittleEndian.Uint32([]byte(text[:4])))
	}
	var last [4]byte
	copy(last[:], text)
	return append(words, binary.LittleEndian.Uint32(last[:]))
}
