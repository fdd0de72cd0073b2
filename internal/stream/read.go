package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/spec"
)

// IsBinary reports whether data begins with SPIR-V's magic number, in either byte order.
func IsBinary(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == spec.Magic || binary.BigEndian.Uint32(data) == spec.Magic)
}

// Read splits a binary in either byte order into instructions. It does not keep data.
// An error is a diagnostic in a source of that name.
func Read(name string, data []byte) (*Module, error) {
	if err := checkSize(data); err != nil {
		return nil, new(Module).Source(name).Errorf(diag.At(0), "%v", err)
	}
	words := make([]uint32, len(data)/4)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data)), data)
	if words[0] != spec.Magic {
		for i, word := range words {
			words[i] = bits.ReverseBytes32(word)
		}
	}
	return FromWords(name, words)
}

// Borrow is like [Read], but shares the memory of data if it can, which then must not change.
func Borrow(name string, data []byte) (*Module, error) {
	first := unsafe.Pointer(unsafe.SliceData(data))
	if checkSize(data) != nil || uintptr(first)%4 != 0 || binary.NativeEndian.Uint32(data) != spec.Magic {
		return Read(name, data)
	}
	return FromWords(name, unsafe.Slice((*uint32)(first), len(data)/4))
}

func checkSize(data []byte) error {
	switch {
	case len(data) > limit.InputBytes:
		return fmt.Errorf("the input is larger than the limit of %d bytes", limit.InputBytes)
	case !IsBinary(data):
		return explainNoBinary(data)
	case len(data)%4 != 0 && len(bytes.TrimRight(data[len(data)&^3:], "\x00")) == 0:
		return fmt.Errorf("the binary has %d bytes, which is not a whole number of 32-bit words; it is cut short, or padded with zero bytes", len(data))
	case len(data)%4 != 0:
		return fmt.Errorf("the binary has %d bytes, which is not a whole number of 32-bit words", len(data))
	case len(data) < 4*HeaderWords:
		return fmt.Errorf("the binary ends inside its header of %d words", HeaderWords)
	}
	return nil
}

func explainNoBinary(data []byte) error {
	const sample = 1 << 16
	text, _ := textfile.Decode(data[:min(len(data), sample)])
	_, isAssembly := textfile.FindAssembly(string(text))
	switch {
	case len(data) == 0:
		return errors.New("the input is empty")
	case bytes.IndexByte(text, 0) >= 0:
		return fmt.Errorf("this is not a SPIR-V binary: it does not begin with the magic number %#08x", spec.Magic)
	case isAssembly:
		return errors.New("this is Khronos assembly, not a SPIR-V binary; assemble it first, with --assemble")
	}
	return errors.New("this is text, not a SPIR-V binary; to make a binary from MLIR text, use --serialize")
}

// FromWords is [Read] for words that begin with a whole header. It keeps them.
func FromWords(name string, words []uint32) (*Module, error) {
	m := &Module{Words: words}
	count := 0
	for at := HeaderWords; at < len(words) && words[at]>>16 != 0; at += int(words[at] >> 16) {
		count++
	}
	m.Insts = make([]Inst, 0, count)
	m.dense = make([]uint32, min(uint64(m.Bound()), uint64(len(words))))
	for at := HeaderWords; at < len(words); at += int(words[at] >> 16) {
		if err := m.add(at); err != nil {
			if unknown := m.CheckVersion(); unknown != nil { // the likelier cause
				at, err = VersionWord, unknown
			}
			return nil, m.Source(name).Errorf(diag.At(at), "%v", err)
		}
	}
	return m, nil
}

func (m *Module) add(at int) error {
	opcode, length := spec.Opcode(m.Words[at]), int(m.Words[at]>>16)
	grammar := opcode.Instruction()
	if length == 0 || grammar == nil || length > len(m.Words)-at {
		return explainNoInstruction(m.Words[at:])
	}
	words, result := m.Words[at:at+length:at+length], ResultWord(grammar)
	if result >= length {
		return errors.New("the instruction ends before its result id")
	}
	m.Insts = m.Insts[:len(m.Insts)+1]
	in := &m.Insts[len(m.Insts)-1]
	in.Args, in.At, in.Index, in.Opcode = words[result+1:], uint32(at), uint32(len(m.Insts)-1), opcode
	if result == TypedResultWord {
		in.Type = ID(words[1])
	}
	if result != 0 {
		in.Result = ID(words[result])
		m.define(in)
	}
	if grammar.Class == spec.ClassAnnotation {
		m.annotationsEnd = len(m.Insts)
	}
	if opcode == spec.OpExtInstImport && m.Def(in.Result) == in {
		m.importSet(in)
	} else if opcode >= spec.OpTypeStructContinuedINTEL {
		m.joinContinuations(in)
	}
	return nil
}

func explainNoInstruction(rest []uint32) error {
	opcode, length := spec.Opcode(rest[0]), int(rest[0]>>16)
	switch {
	case rest[0] == spec.Magic || rest[0] == bits.ReverseBytes32(spec.Magic):
		return errors.New("a second binary begins here: the file is two joined, and --spirv-combine-modules links them")
	case !slices.ContainsFunc(rest, func(word uint32) bool { return word != 0 }):
		return fmt.Errorf("the binary is padded with %d zero bytes from here on; cut them off", 4*len(rest))
	case length == 0:
		return errors.New("the instruction's word count is 0")
	case opcode.Instruction() == nil:
		return fmt.Errorf("unknown opcode %d", opcode)
	}
	return fmt.Errorf("the instruction has %d words, but the binary ends after %d", length, len(rest))
}

func (m *Module) define(in *Inst) {
	switch {
	case in.Result == 0 || m.Def(in.Result).Exists():
	case uint64(in.Result) < uint64(len(m.dense)):
		m.dense[in.Result] = in.Index + 1
	case m.sparse == nil:
		m.sparse = map[ID]uint32{in.Result: in.Index + 1}
	default:
		m.sparse[in.Result] = in.Index + 1
	}
}

func (m *Module) importSet(in *Inst) {
	if m.sets == nil {
		m.sets = map[ID]*spec.ExtSet{}
	}
	name, _ := in.String(0)
	m.sets[in.Result] = spec.FindExtSet(name)
}

// joinContinuations hands the words of a run of continuations to the instruction before it, at the run's last.
func (m *Module) joinContinuations(last *Inst) {
	parent, next := Continued(last.Opcode), int(last.At)+m.Length(last)
	if parent == spec.OpNop || next < len(m.Words) && spec.Opcode(m.Words[next]) == last.Opcode {
		return
	}
	first := int(last.Index)
	for first > 0 && m.Insts[first].Opcode == last.Opcode {
		first--
	}
	if whole := &m.Insts[first]; whole.Opcode == parent {
		for _, part := range m.Insts[first+1:] {
			whole.Args = append(whole.Args, part.Args...) // copies, as Args has no spare room
		}
	}
}
