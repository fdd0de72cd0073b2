package opdef

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The hand-written rows. Package dialect fills these while it is initialised.
var (
	byName        = make(map[string]*Row, 512)
	byInstruction = make(map[*spec.Instruction]*Row, 512)
	byLowOpcode   [512]*Row // spares the common instructions the map
	byOwnCode     [256]*Row // of the ops that are no instruction, by the low byte of their code
)

// Define adds hand-written rows. One without an Opcode gets its instruction from its name.
func Define(rows ...*Row) {
	for _, row := range rows {
		row.Definition = row
		if row.Opcode == 0 {
			if row.Inst, _ = instructionNamed(row.Name); row.Inst == nil {
				panic("no instruction is named like " + row.Name)
			}
			row.Opcode = opcodeOf(row.Inst)
		} else {
			row.Inst = row.Opcode.Instruction()
		}
		byName[row.Name] = row
		if row.Inst != nil {
			byInstruction[row.Inst] = row
			if row.Inst.Set() == nil && int(row.Inst.Opcode) < len(byLowOpcode) {
				byLowOpcode[row.Inst.Opcode] = row
			}
		} else {
			byOwnCode[byte(row.Opcode)] = row
		}
	}
}

func opcodeOf(inst *spec.Instruction) spec.Opcode {
	if inst.Set() != nil {
		return spec.OpExtInst
	}
	return inst.Opcode
}

// Lookup returns the row of the op with a name such as "spirv.FAdd", or nil.
// Every alias in the grammar finds its instruction's row.
func Lookup(name string) *Row {
	if row := byName[name]; row != nil {
		return row
	}
	switch inst, asSpecified := instructionNamed(name); {
	case inst == nil:
		return nil
	case asSpecified:
		return FromGrammar(inst)
	default:
		return ForInstruction(inst)
	}
}

// ForInstruction returns the usual row of an instruction: the hand-written one, or else
// [FromGrammar].
func ForInstruction(inst *spec.Instruction) *Row {
	if row := byLowOpcode[int(inst.Opcode)%len(byLowOpcode)]; row != nil && row.Inst == inst {
		return row
	}
	if row := byInstruction[inst]; row != nil {
		return row
	}
	return FromGrammar(inst)
}

// ForOpcode returns the usual row of a core instruction or of one of the dialect's own codes.
func ForOpcode(code spec.Opcode) *Row {
	if row := byOwnCode[byte(code)]; row != nil && row.Opcode == code {
		return row
	}
	if inst := code.Instruction(); inst != nil {
		return ForInstruction(inst)
	}
	return nil
}

// HandWritten returns the hand-written rows, sorted by name.
func HandWritten() []*Row {
	return slices.SortedFunc(maps.Values(byName), func(a, b *Row) int { return strings.Compare(a.Name, b.Name) })
}

// Rows yields the hand-written rows, then those made for the other instructions.
func Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, row := range HandWritten() {
			if !yield(row) {
				return
			}
		}
		lists := [][]spec.Instruction{spec.Instructions()}
		for _, set := range spec.ExtSets() {
			lists = append(lists, set.Instructions)
		}
		for _, list := range lists {
			for i := range list {
				if row := ForInstruction(&list[i]); row != nil && row.Syntax == SyntaxUniform && !yield(row) {
					return
				}
			}
		}
	}
}

// Unregistered returns a row for an op of which only the name is known.
func Unregistered(name string) *Row {
	row := &Row{OpInfo: ir.OpInfo{Name: name, Traits: ir.Unregistered}, Syntax: SyntaxGeneric}
	row.Definition = row
	return row
}
