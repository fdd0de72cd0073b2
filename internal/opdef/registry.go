package opdef

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Coded is an op that is not named like its instruction, or is none.
type Coded struct {
	Code spec.Opcode
	Name string
}

// Rows are made when they are first asked for, and then kept.
var (
	source Source

	made struct {
		sync.Mutex
		byName map[string]*Row
	}
	// byNumber spares most ops the maps. A row's place follows from its code, and may be taken.
	byNumber [1024]atomic.Pointer[Row]
	usual    sync.Map // *spec.Instruction to *Row
)

// A Source is what is written by hand about ops.
type Source struct {
	// Row returns a new row for its name, or nil.
	Row func(name string) *Row
	// Coded lists the ops whose names do not give their instructions.
	Coded []Coded
	// Effects serves all instructions, with or without a hand-written row.
	Effects func(*spec.Instruction) Effects
}

// Define gives the rows. Package ops calls it, once.
func Define(s Source) { source = s }

// handWritten returns the row with exactly that name, or nil.
func handWritten(name string) *Row {
	made.Lock()
	defer made.Unlock()
	row := made.byName[name]
	if row != nil || source.Row == nil {
		return row
	}
	if row = source.Row(name); row == nil {
		return nil
	}
	row.Definition = row
	if i := slices.IndexFunc(source.Coded, func(c Coded) bool { return c.Name == name }); i >= 0 {
		row.Name, row.Opcode, row.Inst = source.Coded[i].Name, source.Coded[i].Code, source.Coded[i].Code.Instruction()
	} else {
		row.Inst, _ = instructionNamed(name)
		row.Opcode = opcodeOf(row.Inst)
	}
	if made.byName == nil {
		made.byName = make(map[string]*Row, 56)
	}
	made.byName[row.Name] = row
	return row
}

// handWrittenFor returns the row of an instruction under any of its names, or nil.
func handWrittenFor(inst *spec.Instruction) *Row {
	if row := withCode(opcodeOf(inst)); row != nil {
		return row
	}
	for name := range opNames(inst) {
		if row := handWritten(name); row != nil && row.Inst == inst {
			return row
		}
	}
	return nil
}

func withCode(code spec.Opcode) *Row {
	if i := slices.IndexFunc(source.Coded, func(c Coded) bool { return c.Code == code }); i >= 0 {
		return handWritten(source.Coded[i].Name)
	}
	return nil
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
	if row := handWritten(name); row != nil {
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
	place := uint(inst.Opcode)
	if inst.Set() != nil {
		place += uint(len(byNumber)) / 2
	}
	slot := &byNumber[place%uint(len(byNumber))]
	row := slot.Load()
	if row != nil && row.Inst == inst {
		return row
	}
	if known, found := usual.Load(inst); found {
		return known.(*Row)
	}
	if row = handWrittenFor(inst); row == nil {
		row = FromGrammar(inst)
	}
	if row == nil || !slot.CompareAndSwap(nil, row) {
		usual.Store(inst, row)
	}
	return row
}

// ForOpcode returns the usual row of a core instruction or of one of the dialect's own codes.
func ForOpcode(code spec.Opcode) *Row {
	if inst := code.Instruction(); inst != nil {
		return ForInstruction(inst)
	}
	slot := &byNumber[int(code)%len(byNumber)]
	row := slot.Load()
	if row == nil || row.Opcode != code {
		if row = withCode(code); row != nil {
			slot.Store(row)
		}
	}
	return row
}

// Instructions yields the core instructions, then those of the extended sets.
func Instructions(yield func(*spec.Instruction) bool) {
	lists := [][]spec.Instruction{spec.Instructions()}
	for _, set := range spec.ExtSets() {
		lists = append(lists, set.Instructions)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// HandWritten returns the hand-written rows, sorted by name.
func HandWritten() []*Row {
	var rows []*Row
	for _, c := range source.Coded {
		if row := handWritten(c.Name); row.Inst == nil {
			rows = append(rows, row)
		}
	}
	for inst := range Instructions {
		if row := ForInstruction(inst); row != nil && row.Syntax != SyntaxUniform {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b *Row) int { return strings.Compare(a.Name, b.Name) })
	return rows
}

// Rows yields the hand-written rows, then those made for the other instructions.
func Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, row := range HandWritten() {
			if !yield(row) {
				return
			}
		}
		for inst := range Instructions {
			if row := ForInstruction(inst); row != nil && row.Syntax == SyntaxUniform && !yield(row) {
				return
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
