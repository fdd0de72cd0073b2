package test

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/spvir/spvir/spec"
)

// A machine runs the binaries of drawProgram, whose numbers are all 32 bits wide. It reads their
// words itself, so that it shares no mistake with the toolchain.
type machine struct {
	code    [][]uint32 // each instruction, its opcode first
	places  []int      // of the instruction that defines each id, in code
	globals []value    // by id
	main    uint32
}

// A value is a scalar, a composite or a pointer. The zero value is an undefined scalar.
type value struct {
	bits    uint32
	defined bool
	parts   []value
	pointee *value
}

func word(bits uint32) value { return value{bits: bits, defined: true} }

// known returns a scalar on which control or the result depends.
func (v value) known() uint32 {
	if !v.defined {
		panic("an undefined value decides")
	}
	return v.bits
}

func (v value) clone() value {
	v.parts = slices.Clone(v.parts)
	for i, part := range v.parts {
		v.parts[i] = part.clone()
	}
	return v
}

// store changes a value in place, so that pointers to its parts hold.
func (v *value) store(other value) {
	if v.parts == nil {
		*v = other
	}
	for i := range v.parts {
		v.parts[i].store(other.parts[i])
	}
}

func (v *value) at(path ...uint32) *value {
	for _, index := range path {
		v = &v.parts[index]
	}
	return v
}

func newMachine(module []byte) *machine {
	words := make([]uint32, len(module)/4)
	_, _ = binary.Decode(module, binary.LittleEndian, words)
	m := &machine{places: make([]int, words[3]), globals: make([]value, words[3])}
	for words = words[5:]; len(words) > 0; {
		inst := words[:words[0]>>16]
		words, inst[0] = words[len(inst):], inst[0]&0xFFFF
		switch code := spec.Opcode(inst[0]); {
		case code == spec.OpDecorate && spec.Decoration(inst[2]) == spec.DecorationLinkageAttributes:
			m.main = inst[1]
		case code == spec.OpFunction:
			m.places[inst[2]] = len(m.code)
		case code == spec.OpLabel, spec.OpTypeVoid <= code && code <= spec.OpTypeFunction:
			m.places[inst[1]] = len(m.code)
		}
		m.code = append(m.code, inst)
	}
	return m
}

// run gives the constants and the global variables their first values, and calls main.
func (m *machine) run(input uint32) uint32 {
	for _, inst := range m.code {
		if code := spec.Opcode(inst[0]); code == spec.OpFunction {
			break
		} else if code == spec.OpVariable || code == spec.OpUndef || spec.OpConstantTrue <= code && code <= spec.OpConstantNull {
			m.globals[inst[2]] = m.compute(inst, m.globals)
		}
	}
	return m.call(m.main, []value{word(input)}).known()
}

// filled returns a value of a type with the same scalar everywhere.
func (m *machine) filled(typeID uint32, scalar value) (v value) {
	var parts []uint32
	switch t := m.code[m.places[typeID]]; spec.Opcode(t[0]) {
	case spec.OpTypeVector, spec.OpTypeMatrix:
		parts = slices.Repeat(t[2:3], int(t[3]))
	case spec.OpTypeArray:
		parts = slices.Repeat(t[2:3], int(m.globals[t[3]].known()))
	case spec.OpTypeStruct:
		parts = t[2:]
	default:
		return scalar
	}
	for _, part := range parts {
		v.parts = append(v.parts, m.filled(part, scalar))
	}
	return v
}

func gathered(ids []uint32, values []value) []value {
	list := make([]value, len(ids))
	for i, id := range ids {
		list[i] = values[id]
	}
	return list
}

func (m *machine) call(function uint32, arguments []value) value {
	values := slices.Clone(m.globals)
	var block uint32
	for at := m.places[function] + 1; ; at++ {
		switch i := m.code[at]; spec.Opcode(i[0]) {
		case spec.OpSelectionMerge, spec.OpLoopMerge:
		case spec.OpFunctionParameter:
			values[i[2]], arguments = arguments[0], arguments[1:]
		case spec.OpLabel:
			at, block = m.phis(at+1, block, values)-1, i[1]
		case spec.OpStore:
			values[i[1]].pointee.store(values[i[2]])
		case spec.OpCopyMemory:
			values[i[1]].pointee.store(*values[i[2]].pointee)
		case spec.OpReturnValue:
			return values[i[1]]
		case spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch:
			at = m.places[target(i, values)] - 1
		default:
			values[i[2]] = m.compute(i, values)
		}
	}
}

// compute gives the result of an instruction.
func (m *machine) compute(inst []uint32, values []value) value {
	if len(inst) < 3 {
		panic(fmt.Sprint("the machine cannot run ", spec.Opcode(inst[0])))
	}
	t, operands := m.code[m.places[inst[1]]], inst[3:]
	switch code := spec.Opcode(inst[0]); code {
	case spec.OpConstant:
		return word(operands[0])
	case spec.OpConstantTrue, spec.OpConstantFalse:
		return word(truth(code == spec.OpConstantTrue))
	case spec.OpConstantNull:
		return m.filled(inst[1], word(0))
	case spec.OpUndef:
		return m.filled(inst[1], value{})

	case spec.OpVariable:
		content := m.filled(t[3], value{})
		if len(operands) > 1 {
			content.store(values[operands[1]])
		}
		return value{pointee: &content}
	case spec.OpLoad:
		return values[operands[0]].pointee.clone()
	case spec.OpAccessChain:
		part := values[operands[0]].pointee
		for _, index := range operands[1:] {
			part = part.at(values[index].known())
		}
		return value{pointee: part}
	case spec.OpFunctionCall:
		return m.call(operands[0], gathered(operands[1:], values))

	case spec.OpCopyObject:
		return values[operands[0]]
	case spec.OpCompositeConstruct, spec.OpConstantComposite:
		if spec.Opcode(t[0]) == spec.OpTypeVector {
			return value{parts: components(gathered(operands, values)...)}
		}
		return value{parts: gathered(operands, values)}
	case spec.OpCompositeExtract:
		return *values[operands[0]].at(operands[1:]...)
	case spec.OpVectorExtractDynamic:
		return *values[operands[0]].at(values[operands[1]].known())
	case spec.OpCompositeInsert:
		whole := values[operands[1]].clone()
		*whole.at(operands[2:]...) = values[operands[0]]
		return whole
	case spec.OpVectorInsertDynamic:
		whole := values[operands[0]].clone()
		*whole.at(values[operands[2]].known()) = values[operands[1]]
		return whole
	case spec.OpVectorShuffle:
		return value{parts: gathered(operands[2:], components(values[operands[0]], values[operands[1]]))}
	case spec.OpExtInst:
		return calculate(spec.FindExtSet("GLSL.std.450").Lookup(operands[1]).Name, gathered(operands[2:], values)...)
	default:
		return calculate(code.Instruction().Name, gathered(operands, values)...)
	}
}

// components lists those of vectors and scalars.
func components(values ...value) (list []value) {
	for _, v := range values {
		if v.parts == nil {
			list = append(list, v)
		}
		list = append(list, v.parts...)
	}
	return list
}

// phis gives the phis from at on their values, all at once, and returns where they end.
func (m *machine) phis(at int, from uint32, values []value) int {
	var ids []uint32
	var taken []value
	for ; spec.Opcode(m.code[at][0]) == spec.OpPhi; at++ {
		for pairs := m.code[at][3:]; len(pairs) > 0; pairs = pairs[2:] {
			if pairs[1] == from {
				ids, taken = append(ids, m.code[at][2]), append(taken, values[pairs[0]])
			}
		}
	}
	for i, id := range ids {
		values[id] = taken[i]
	}
	return at
}

func target(branch []uint32, values []value) uint32 {
	switch spec.Opcode(branch[0]) {
	case spec.OpBranch:
		return branch[1]
	case spec.OpBranchConditional:
		return branch[3-values[branch[1]].known()]
	}
	for cases := branch[3:]; len(cases) > 0; cases = cases[2:] {
		if cases[0] == values[branch[1]].known() {
			return cases[1]
		}
	}
	return branch[2]
}

// results gives what main returns for a spread of inputs.
func results(module []byte) (outputs [12]uint32) {
	m := newMachine(module)
	for i := range outputs {
		outputs[i] = m.run(uint32(i) * 2654435761)
	}
	return outputs
}
