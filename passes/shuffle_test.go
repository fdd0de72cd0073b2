package passes_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// An instruction is its words.
type instruction []uint32

func (inst instruction) opcode() spec.Opcode { return spec.Opcode(inst[0]) }

// result returns the id that inst defines, or 0.
func (inst instruction) result() uint32 {
	switch id, typed := stream.Results(inst.opcode().Instruction()); {
	case typed:
		return inst[2]
	case id:
		return inst[1]
	}
	return 0
}

// shuffled returns a binary with its capabilities, decorations, interfaces, globals, functions,
// blocks and phis in another valid order.
func shuffled(random *rand.Rand, data []byte) []byte {
	const headerBytes = 20
	var all []instruction
	for rest := data[headerBytes:]; len(rest) > 0; {
		inst := make(instruction, binary.LittleEndian.Uint16(rest[2:]))
		size, _ := binary.Decode(rest, binary.LittleEndian, []uint32(inst))
		all, rest = append(all, inst), rest[size:]
	}
	parts := cutBefore(all, spec.OpFunction)
	shuffleHead(random, parts[0])
	for _, function := range parts[1:] {
		shuffleBlocks(random, function)
	}
	shuffle(random, parts[1:])
	data = slices.Clone(data[:headerBytes])
	for _, inst := range slices.Concat(parts...) {
		data, _ = binary.Append(data, binary.LittleEndian, []uint32(inst))
	}
	return data
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func cutBefore(list []instruction, opcode spec.Opcode) (parts [][]instruction) {
	start := 0
	for i, inst := range list {
		if inst.opcode() == opcode {
			parts, start = append(parts, list[start:i]), i
		}
	}
	return append(parts, list[start:])
}

// shuffleRuns shuffles each run of instructions with one of the opcodes.
func shuffleRuns(random *rand.Rand, list []instruction, opcodes ...spec.Opcode) {
	start := 0
	for i := 0; i <= len(list); i++ {
		if i == len(list) || !slices.Contains(opcodes, list[i].opcode()) {
			shuffle(random, list[start:i])
			start = i + 1
		}
	}
}

func shuffleHead(random *rand.Rand, head []instruction) {
	for _, opcode := range []spec.Opcode{spec.OpCapability, spec.OpExtension, spec.OpEntryPoint, spec.OpExecutionMode, spec.OpString} {
		shuffleRuns(random, head, opcode)
	}
	shuffleRuns(random, head, spec.OpDecorate, spec.OpMemberDecorate, spec.OpDecorateString)
	for _, inst := range head {
		if inst.opcode() == spec.OpEntryPoint {
			nameEnd := slices.IndexFunc(inst[3:], func(word uint32) bool { return word>>24 == 0 })
			shuffle(random, inst[3+nameEnd+1:])
		}
	}
	for range 20 * len(head) {
		for i := 1 + random.IntN(len(head)-1); i < len(head) && canSwap(head[i-1], head[i]) && random.IntN(8) > 0; i++ {
			head[i-1], head[i] = head[i], head[i-1]
		}
	}
}

func canSwap(first, second instruction) bool {
	isGlobal := func(inst instruction) bool {
		class := inst.opcode().Instruction().Class
		return inst.result() != 0 && (class == spec.ClassTypeDeclaration || class == spec.ClassConstantCreation || inst.opcode() == spec.OpVariable)
	}
	return isGlobal(first) && isGlobal(second) && !slices.Contains(second[1:], first.result())
}

// shuffleBlocks picks at random among the blocks that those so far name, so dominators stay first.
func shuffleBlocks(random *rand.Rand, function []instruction) {
	shuffleRuns(random, function, spec.OpPhi)
	end := slices.IndexFunc(function, func(inst instruction) bool { return inst.opcode() == spec.OpFunctionEnd })
	parts := cutBefore(slices.Clone(function[:end]), spec.OpLabel)
	order, waiting := parts[0], parts[1:]
	named := map[uint32]bool{}
	for len(waiting) > 0 {
		next := 0
		for _, i := range random.Perm(len(waiting)) {
			if named[waiting[i][0].result()] {
				next = i
			}
		}
		block := waiting[next]
		for _, word := range block[len(block)-1][1:] {
			named[word] = named[word] || block[len(block)-1].opcode() != spec.OpSwitch
		}
		order, waiting = slices.Concat(order, block), slices.Delete(waiting, next, next+1)
	}
	copy(function, order)
}
