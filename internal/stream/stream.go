// Package stream reads a binary as a list of instructions, for the decoder, the validator,
// the disassembler and reflection. It takes any binary whose instructions can be told
// apart, valid or not, so no lookup fails: what is absent reads as zero.
package stream

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/spvir/spvir/spec"
)

// The words of the header.
const (
	VersionWord   = 1
	GeneratorWord = 2
	BoundWord     = 3
	SchemaWord    = 4
	HeaderWords   = 5
)

// An ID is a result id.
type ID uint32

// An Inst is one instruction.
type Inst struct {
	// Args are the words after the result type and the result. Those of a long composite
	// include what its continuations add; see [Module.Alone].
	Args         []uint32
	At           uint32 // its first word in the binary
	Index        uint32 // its place in [Module.Insts]
	Type, Result ID     // 0 if it has none
	Opcode       spec.Opcode
}

// Arg returns one of Args, or 0 if there are fewer.
func (in *Inst) Arg(i int) uint32 {
	if uint(i) < uint(len(in.Args)) {
		return in.Args[i]
	}
	return 0
}

// ID is [Inst.Arg] for an id.
func (in *Inst) ID(i int) ID { return ID(in.Arg(i)) }

// From returns Args from the ith on, or nothing if there are fewer.
func (in *Inst) From(i int) []uint32 { return in.Args[min(i, len(in.Args)):] }

// String returns the literal string that begins at Args[i], and the words after it.
func (in *Inst) String(i int) (text string, rest []uint32) {
	text, rest, _ = CutString(in.From(i))
	return text, rest
}

// Exists is false for what a lookup gives when it finds nothing.
func (in *Inst) Exists() bool { return in.At != 0 }

var absent Inst

// A Module is a whole binary. It is not changed once read, so goroutines may share it.
type Module struct {
	Words []uint32 // in the machine's byte order, header included
	Insts []Inst

	// The header's bound may be a lie, so dense is no longer than the input could fill,
	// and a map takes the ids beyond it. Both hold one more than an index in Insts.
	dense  []uint32
	sparse map[ID]uint32
	sets   map[ID]*spec.ExtSet

	annotationsEnd int // in Insts, after the last

	namesOnce       sync.Once
	names           map[nameKey]*Inst
	decorationsOnce sync.Once
	decorations     decorationIndex
}

// Version returns the header's version, which may be none that exists.
func (m *Module) Version() spec.Version { return spec.Version(m.Words[VersionWord]) }

// Bound returns the header's bound on ids.
func (m *Module) Bound() uint32 { return m.Words[BoundWord] }

// Def returns the first instruction that defines an id. If none does, it is an OpNop that
// does not exist.
func (m *Module) Def(id ID) *Inst {
	var place uint32
	if uint64(id) < uint64(len(m.dense)) {
		place = m.dense[id]
	} else {
		place = m.sparse[id]
	}
	if place == 0 {
		return &absent
	}
	return &m.Insts[place-1]
}

// Containing returns the instruction that holds a word; for the header, one that does not exist.
func (m *Module) Containing(word int) *Inst {
	i, found := slices.BinarySearchFunc(m.Insts, word, func(in Inst, word int) int { return cmp.Compare(int(in.At), word) })
	if !found {
		i--
	}
	if i < 0 || word >= int(m.Insts[i].At)+m.Length(&m.Insts[i]) {
		return &absent
	}
	return &m.Insts[i]
}

// Length returns an instruction's word count.
func (m *Module) Length(in *Inst) int { return int(m.Words[in.At] >> 16) }

// Alone returns an instruction without the words of its continuations.
func (m *Module) Alone(in *Inst) Inst {
	alone := *in
	alone.Args = in.Args[:m.Length(in)-1-ResultWord(in.Opcode.Instruction())]
	return alone
}

// Set returns the extended set that an id imports, or nil if the grammar has none of its name.
func (m *Module) Set(id ID) *spec.ExtSet { return m.sets[id] }

// IsExtInst reports whether an opcode calls an instruction of an extended set.
func IsExtInst(opcode spec.Opcode) bool {
	return opcode == spec.OpExtInst || opcode == spec.OpExtInstWithForwardRefsKHR
}

// Extended returns the instruction that an OpExtInst calls, or nil if it is unknown.
func (m *Module) Extended(in *Inst) *spec.Instruction {
	if IsExtInst(in.Opcode) {
		if set := m.Set(in.ID(0)); set != nil {
			return set.Lookup(in.Arg(1))
		}
	}
	return nil
}

// CheckVersion returns an error if the header's version is none that exists.
func (m *Module) CheckVersion() error {
	if version := m.Version(); version&0xFF != 0 || version < spec.V1_0 || version > spec.V1_6 {
		return fmt.Errorf("unknown SPIR-V version %#08x; the known ones are 1.0 to 1.6", uint32(version))
	}
	return nil
}

// CheckResult returns an error if the result of an instruction that has one is out of
// bounds, or was defined before.
func (m *Module) CheckResult(in *Inst) error {
	if in.Result == 0 || uint32(in.Result) >= m.Bound() {
		return fmt.Errorf("a result id must be above 0 and below the header's bound of %d", m.Bound())
	}
	if first := m.Def(in.Result); first != in {
		return fmt.Errorf("the id is already defined by the %v at word %d", first.Opcode, first.At)
	}
	return nil
}
