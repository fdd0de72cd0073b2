package spec

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Opcode is the number of a core instruction.
type Opcode uint16

// String returns the grammar's name, such as "OpFAdd", or else the number.
func (op Opcode) String() string {
	if inst := op.Instruction(); inst != nil {
		return "Op" + inst.Name
	}
	return strconv.Itoa(int(op))
}

// Instruction returns the core instruction, or nil if the opcode is unknown.
func (op Opcode) Instruction() *Instruction {
	if int(op) >= len(opcodeRows) || opcodeRows[op] == 0 {
		return nil
	}
	return &instructions[opcodeRows[op]-1]
}

// Class is the grammar's grouping of core instructions. Those of extended sets have ClassNone.
type Class uint8

// Instruction describes a core or an extended instruction.
type Instruction struct {
	Name    string // core names and aliases lack the "Op" prefix
	Aliases []string
	Opcode  Opcode // for an extended instruction, its number within the set
	Class   Class
	set     uint8 // position in extSets plus one; a pointer would be an initialization cycle
	// Operands includes the result type and the result for core instructions only.
	Operands     []Operand
	Availability Availability
}

// Set returns the instruction's extended set, or nil for a core instruction.
func (inst *Instruction) Set() *ExtSet {
	if inst.set == 0 {
		return nil
	}
	return &extSets[inst.set-1]
}

// Instructions returns the core instructions, sorted by opcode.
func Instructions() []Instruction { return instructions }

// FindInstruction returns the core instruction with that name or alias, or nil.
func FindInstruction(name string) *Instruction {
	return findByName(instructions, instructionNames, name)
}

// ExtSet is an extended instruction set.
type ExtSet struct {
	Name         string        // the import string
	Instructions []Instruction // sorted by number
	names        nameIndex
	stem         string // what precedes the version, if the import string may have any
}

// ExtSets returns all extended instruction sets.
func ExtSets() []ExtSet { return extSets }

// FindExtSet returns the set that OpExtInstImport means by importName, or nil.
// All versions of a versioned set share one ExtSet, that of the newest grammar.
func FindExtSet(importName string) *ExtSet {
	stem := strings.TrimRight(importName, "0123456789")
	versioned := stem != "" && stem != importName
	for i := range extSets {
		if set := &extSets[i]; set.Name == importName || versioned && set.stem == stem {
			return set
		}
	}
	return nil
}

// Lookup returns the instruction with that number, or nil.
func (s *ExtSet) Lookup(number uint32) *Instruction {
	if len(s.Instructions) > 0 { // most sets have no gaps
		if i := number - uint32(s.Instructions[0].Opcode); uint64(i) < uint64(len(s.Instructions)) && uint32(s.Instructions[i].Opcode) == number {
			return &s.Instructions[i]
		}
	}
	i, ok := slices.BinarySearchFunc(s.Instructions, number, func(inst Instruction, number uint32) int {
		return cmp.Compare(uint32(inst.Opcode), number)
	})
	if !ok {
		return nil
	}
	return &s.Instructions[i]
}

// Find returns the instruction with that name, or nil.
func (s *ExtSet) Find(name string) *Instruction {
	return findByName(s.Instructions, s.names, name)
}
