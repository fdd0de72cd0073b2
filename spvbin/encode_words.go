package spvbin

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/limit"
	"github.com/spvir/spvir/spec"
)

// outWords holds finished instructions, in chunks so that growing copies nothing.
type outWords struct {
	full [][]uint32
	last []uint32
}

// An outPlace is the index of a chunk times chunkWords, plus an index into it.
type outPlace uint32

const chunkWords = limit.InstructionWords + 1

func (w *outWords) add(opcode spec.Opcode, operands []uint32) outPlace {
	if len(w.last)+len(operands) >= chunkWords {
		w.full, w.last = append(w.full, w.last), make([]uint32, 0, chunkWords)
	}
	place := outPlace(len(w.full)*chunkWords + len(w.last))
	w.last = append(append(w.last, uint32(1+len(operands))<<16|uint32(opcode)), operands...)
	return place
}

func (w *outWords) instruction(place outPlace) []uint32 {
	chunk := w.last
	if index := int(place / chunkWords); index < len(w.full) {
		chunk = w.full[index]
	}
	words := chunk[place%chunkWords:]
	return words[:words[0]>>16]
}

func (w *outWords) chunks() [][]uint32 { return append(slices.Clip(w.full), w.last) }

// addAll moves the instructions of other, which may be nil, to the end of w.
func (w *outWords) addAll(other *outWords) {
	if other != nil {
		w.full, w.last = append(append(w.full, w.last), other.full...), other.last
	}
}

// An unfinished instruction lies on the encoder's stack from this index up: its opcode,
// then its operands. Finding an operand's id may write other instructions meanwhile.
type unfinished int

func (e *encoder) begin(opcode spec.Opcode, operands ...uint32) unfinished {
	start := unfinished(len(e.stack))
	e.stack = append(append(e.stack, uint32(opcode)), operands...)
	return start
}

func (e *encoder) push(word uint32) { e.stack = append(e.stack, word) }

func (e *encoder) pushText(text string) {
	if strings.Contains(text, "\x00") {
		e.failf("a string in a binary cannot hold a NUL character")
	}
	for ; len(text) >= 4; text = text[4:] {
		e.push(uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24)
	}
	var last uint32
	for i := range len(text) {
		last |= uint32(text[i]) << (8 * i)
	}
	e.push(last)
}

func (e *encoder) finish(section outSection, start unfinished) {
	e.finishIn(&e.sections[section], start)
}

// finishIn moves an instruction from the stack to out, in several if it is a long composite.
func (e *encoder) finishIn(out *outWords, start unfinished) {
	const most = limit.InstructionWords - 1
	opcode, operands := spec.Opcode(e.stack[start]), e.stack[start+1:]
	e.stack = e.stack[:start]
	if len(operands) <= most {
		out.add(opcode, operands)
		return
	}
	continuation, splits := continuationOpcode(opcode)
	if !splits {
		e.failf("%v would take %d words, past the limit of %d for one instruction", opcode, 1+len(operands), limit.InstructionWords)
		return
	}
	e.hasSplit = true
	for part := range slices.Chunk(operands, most) {
		out.add(opcode, part)
		opcode = continuation
	}
}

func continuationOpcode(opcode spec.Opcode) (continuation spec.Opcode, ok bool) {
	switch opcode {
	case spec.OpTypeStruct:
		return spec.OpTypeStructContinuedINTEL, true
	case spec.OpConstantComposite:
		return spec.OpConstantCompositeContinuedINTEL, true
	case spec.OpSpecConstantComposite:
		return spec.OpSpecConstantCompositeContinuedINTEL, true
	case spec.OpCompositeConstruct:
		return spec.OpCompositeConstructContinuedINTEL, true
	}
	return 0, false
}

func (e *encoder) emit(section outSection, opcode spec.Opcode, operands ...uint32) {
	e.finish(section, e.begin(opcode, operands...))
}

// emitText writes an instruction whose last operand is a string.
func (e *encoder) emitText(section outSection, opcode spec.Opcode, text string, before ...uint32) {
	start := e.begin(opcode, before...)
	e.pushText(text)
	e.finish(section, start)
}

func (e *encoder) stringID(text string) uint32 {
	return e.textID(e.strings, outSources, spec.OpString, text)
}

func (e *encoder) importID(name string) uint32 {
	return e.textID(e.imports, outImports, spec.OpExtInstImport, name)
}

func (e *encoder) textID(ids map[string]uint32, section outSection, opcode spec.Opcode, text string) uint32 {
	id := ids[text]
	if id == 0 {
		id = e.newID()
		ids[text] = id
		e.emitText(section, opcode, text, id)
	}
	return id
}

// Where the result id stands in an unfinished instruction.
const (
	untypedResultSlot = 1
	typedResultSlot   = 2
)

// finishAs finishes a global instruction with a type, whose result id is still 0.
func (e *encoder) finishAs(id uint32, start unfinished) uint32 {
	e.stack[start+typedResultSlot] = id
	e.finish(outGlobals, start)
	return id
}
