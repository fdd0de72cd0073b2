package encode

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// outWords holds finished instructions, in chunks so that growing copies nothing.
type outWords struct {
	full [][]uint32
	size int // of the full ones together
	last []uint32

	positions []diag.Pos // one for each instruction, if origins are wanted
}

const chunkWords = limit.InstructionWords + 1

func (w *outWords) add(opcode spec.Opcode, operands []uint32) {
	if len(operands) >= cap(w.last)-len(w.last) {
		w.addChunk(1 + len(operands))
	}
	start := len(w.last)
	w.last = w.last[:start+1+len(operands)]
	words := w.last[start:]
	words[0] = uint32(len(words))<<16 | uint32(opcode)
	for i, operand := range operands { // faster than copy for a few
		words[1+i] = operand
	}
}

// addChunk doubles the size each time, so that a small module touches little memory.
func (w *outWords) addChunk(least int) {
	const smallest = 64
	w.full, w.size = append(w.full, w.last), w.size+len(w.last)
	w.last = make([]uint32, 0, max(least, smallest, min(w.size, chunkWords)))
}

func (w *outWords) chunks() [][]uint32 { return append(slices.Clip(w.full), w.last) }

// addAll moves the instructions of other, which may be nil, to the end of w.
func (w *outWords) addAll(other *outWords) {
	if other != nil {
		w.size += len(w.last) + other.size
		w.positions = append(w.positions, other.positions...)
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
	e.stack = stream.AppendString(e.stack, text)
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
		e.add(out, opcode, operands)
		return
	}
	continuation := stream.Continuation(opcode)
	if continuation == spec.OpNop {
		e.failf("%v would take %d words, past the limit of %d for one instruction", opcode, 1+len(operands), limit.InstructionWords)
		return
	}
	e.hasSplit = true
	for part := range slices.Chunk(operands, most) {
		e.add(out, opcode, part)
		opcode = continuation
	}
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

// finishAs finishes a global instruction with a type, whose result id is still 0.
func (e *encoder) finishAs(id uint32, start unfinished) uint32 {
	e.stack[start+stream.TypedResultWord] = id
	e.finish(outGlobals, start)
	return id
}
