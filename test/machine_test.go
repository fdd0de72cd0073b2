package test

import (
	"encoding/binary"
	"fmt"
	"maps"

	"github.com/spvir/spvir/spec"
)

// A machine runs the binaries of drawProgram. It reads their words itself, so that it shares
// no mistake with the toolchain.
type machine struct {
	code      [][]uint32     // each instruction, its opcode first
	places    map[uint32]int // of functions and labels, in code
	constants map[uint32]uint32
	main      uint32
}

func newMachine(module []byte) *machine {
	m := &machine{places: map[uint32]int{}, constants: map[uint32]uint32{}}
	words := make([]uint32, len(module)/4)
	_, _ = binary.Decode(module, binary.LittleEndian, words)
	for words = words[5:]; len(words) > 0; {
		inst := words[:words[0]>>16]
		words, inst[0] = words[len(inst):], inst[0]&0xFFFF
		switch spec.Opcode(inst[0]) {
		case spec.OpDecorate: // the only decoration is main's linkage
			m.main = inst[1]
		case spec.OpConstant:
			m.constants[inst[2]] = inst[3]
		case spec.OpConstantTrue:
			m.constants[inst[2]] = 1
		case spec.OpFunction:
			m.places[inst[2]] = len(m.code)
		case spec.OpLabel:
			m.places[inst[1]] = len(m.code)
		}
		m.code = append(m.code, inst)
	}
	return m
}

func truth(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}

func (m *machine) call(function, input uint32) uint32 {
	values := maps.Clone(m.constants) // a variable's id holds its content
	var block, previous uint32
	for at := m.places[function] + 1; ; at++ {
		switch i := m.code[at]; spec.Opcode(i[0]) {
		case spec.OpSelectionMerge, spec.OpLoopMerge, spec.OpUndef:
		case spec.OpFunctionParameter:
			values[i[2]] = input
		case spec.OpLabel:
			block, previous = i[1], block
			at = m.phis(at+1, previous, values) - 1
		case spec.OpVariable:
			values[i[2]] = values[i[len(i)-1]]
		case spec.OpLoad:
			values[i[2]] = values[i[3]]
		case spec.OpStore:
			values[i[1]] = values[i[2]]
		case spec.OpIAdd:
			values[i[2]] = values[i[3]] + values[i[4]]
		case spec.OpIMul:
			values[i[2]] = values[i[3]] * values[i[4]]
		case spec.OpBitwiseAnd:
			values[i[2]] = values[i[3]] & values[i[4]]
		case spec.OpULessThan:
			values[i[2]] = truth(values[i[3]] < values[i[4]])
		case spec.OpSelect:
			values[i[2]] = values[i[5-values[i[3]]]]
		case spec.OpFunctionCall:
			values[i[2]] = m.call(i[3], values[i[4]])
		case spec.OpReturnValue:
			return values[i[1]]
		default:
			at = m.places[target(i, values)] - 1
		}
	}
}

// phis gives the phis from at on their values, all at once, and returns where they end.
func (m *machine) phis(at int, from uint32, values map[uint32]uint32) int {
	taken := map[uint32]uint32{}
	for ; spec.Opcode(m.code[at][0]) == spec.OpPhi; at++ {
		for pairs := m.code[at][3:]; len(pairs) > 0; pairs = pairs[2:] {
			if pairs[1] == from {
				taken[m.code[at][2]] = values[pairs[0]]
			}
		}
	}
	maps.Copy(values, taken)
	return at
}

func target(branch []uint32, values map[uint32]uint32) uint32 {
	switch spec.Opcode(branch[0]) {
	case spec.OpBranch:
		return branch[1]
	case spec.OpBranchConditional:
		return branch[3-values[branch[1]]]
	case spec.OpSwitch:
		for cases := branch[3:]; len(cases) > 0; cases = cases[2:] {
			if cases[0] == values[branch[1]] {
				return cases[1]
			}
		}
		return branch[2]
	}
	panic(fmt.Sprint("the machine cannot run ", spec.Opcode(branch[0])))
}

// results gives what main returns for a spread of inputs.
func results(module []byte) (outputs [12]uint32) {
	m := newMachine(module)
	for i := range outputs {
		outputs[i] = m.call(m.main, uint32(i)*2654435761)
	}
	return outputs
}
