package spvbin

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/spec"
)

const (
	versionWord      = 1
	boundWord        = 3
	firstInstruction = 5
)

// A wordStream is a whole binary, header included.
type wordStream []uint32

func readWords(data []byte) (wordStream, error) {
	var first uint32
	if len(data) >= 4 {
		first = binary.LittleEndian.Uint32(data)
	}
	switch {
	case len(data) > limit.InputBytes:
		return nil, fmt.Errorf("the input is larger than the limit of %d bytes", limit.InputBytes)
	case first != magicWord && bits.ReverseBytes32(first) != magicWord:
		return nil, explainNoBinary(data)
	case len(data)%4 != 0:
		return nil, fmt.Errorf("the binary has %d bytes, which is not a whole number of 32-bit words", len(data))
	case len(data) < 4*firstInstruction:
		return nil, fmt.Errorf("the binary ends inside its header of %d words", firstInstruction)
	}
	words := make(wordStream, len(data)/4)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data)), data)
	if words[0] != magicWord {
		for i, word := range words {
			words[i] = bits.ReverseBytes32(word)
		}
	}
	return words, nil
}

func explainNoBinary(data []byte) error {
	const sample = 1 << 16
	text, _ := textfile.Decode(data[:min(len(data), sample)])
	_, isAssembly := textfile.FindAssembly(string(text))
	switch {
	case len(data) == 0:
		return errors.New("the input is empty")
	case bytes.IndexByte(text, 0) >= 0:
		return fmt.Errorf("this is not a SPIR-V binary: it does not begin with the magic number %#08x", magicWord)
	case isAssembly:
		return errors.New("this is Khronos assembly, not a SPIR-V binary; assemble it with spirv-as first")
	}
	return errors.New("this is text, not a SPIR-V binary; to make a binary from MLIR text, use --serialize")
}

func (d *decoder) checkHeader() error {
	version := d.words[versionWord]
	if version&0xFF != 0 || version < uint32(spec.V1_0) || version > uint32(spec.V1_6) {
		return d.locate(versionWord, fmt.Errorf("unknown SPIR-V version %#08x; the known ones are 1.0 to 1.6", version))
	}
	return nil
}

// A rawInst is an instruction whose length has been checked.
type rawInst struct {
	opcode   spec.Opcode
	at, next int
	args     []uint32 // the words after the first, with those of any *ContinuedINTEL
}

func (w wordStream) opcode(at int) spec.Opcode { return spec.Opcode(w[at]) }

func (w wordStream) length(at int) int { return int(w[at] >> 16) }

func (w wordStream) inst(at int) rawInst {
	opcode, next := w.opcode(at), at+w.length(at)
	if next < len(w) && continuedOpcode(w.opcode(next)) == opcode && opcode != spec.OpNop && opcode != spec.OpSource {
		return w.withContinuations(rawInst{opcode, at, next, w[at+1 : next]})
	}
	return rawInst{opcode, at, next, w[at+1 : next]}
}

func (w wordStream) withContinuations(inst rawInst) rawInst {
	inst.args = slices.Clone(inst.args)
	for inst.next < len(w) && continuedOpcode(w.opcode(inst.next)) == inst.opcode {
		end := inst.next + w.length(inst.next)
		inst.args, inst.next = append(inst.args, w[inst.next+1:end]...), end
	}
	return inst
}

// describe names the instruction at a word for a message, as in `OpLoad %7 "color"`.
// The binary may be damaged in any way.
func (w wordStream) describe(at int) string {
	if at < firstInstruction || at >= len(w) || w.opcode(at).Instruction() == nil {
		return ""
	}
	text := w.opcode(at).String()
	offset := resultWord(w.opcode(at).Instruction())
	if offset == 0 || offset >= w.length(at) || at+offset >= len(w) {
		return text
	}
	return text + " " + w.describeID(w[at+offset])
}

func (w wordStream) describeID(id uint32) string {
	for at := firstInstruction; at < len(w) && w.opcode(at) != spec.OpFunction; at += w.length(at) {
		end := at + w.length(at)
		if end == at || end > len(w) {
			break
		}
		if w.opcode(at) == spec.OpName && end > at+2 && w[at+1] == id {
			if name, _, _ := cutString(w[at+2 : end]); name != "" {
				return fmt.Sprintf("%%%d %.80q", id, name)
			}
		}
	}
	return fmt.Sprintf("%%%d", id)
}
