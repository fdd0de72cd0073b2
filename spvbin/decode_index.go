package spvbin

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/spvir/spvir/spec"
)

// An idScope says where an id may be used.
type idScope uint8

const (
	idUndefined idScope = iota
	idOfModule          // an OpUndef too, wherever it stands
	idOfValue           // in the body that defines it
	idOfLabel
)

// An idEntry is what is known about an id.
type idEntry struct {
	at       uint32 // of the instruction that defines it
	slot     uint32 // one more than its index among the values or blocks of its body
	scope    idScope
	notes    *idNotes
	declared atomic.Pointer[declaration]
}

// An idTable finds entries by id. The header's bound may be a lie, so the slice is no longer
// than the input could fill, and a map takes the ids beyond it.
type idTable struct {
	dense  []idEntry
	sparse map[uint32]*idEntry
}

// find returns nil for an id that nothing defines.
func (t *idTable) find(id uint32) *idEntry {
	if uint64(id) >= uint64(len(t.dense)) {
		return t.sparse[id]
	}
	if entry := &t.dense[id]; entry.scope != idUndefined {
		return entry
	}
	return nil
}

func (t *idTable) add(id uint32) *idEntry {
	if uint64(id) < uint64(len(t.dense)) {
		return &t.dense[id]
	}
	t.sparse[id] = new(idEntry)
	return t.sparse[id]
}

func (d *decoder) entry(id uint32) (*idEntry, error) {
	if entry := d.ids.find(id); entry != nil {
		return entry, nil
	}
	return nil, fmt.Errorf("%s is not defined", d.words.describeID(id))
}

// definer returns the opcode of the instruction that defines an id.
func (d *decoder) definer(entry *idEntry) spec.Opcode { return d.words.opcode(int(entry.at)) }

// mismatch is the error for an id that is defined, but not as what its use needs.
func (d *decoder) mismatch(id uint32, wanted string) error {
	return fmt.Errorf("expected %s, but %s is an %v", wanted, d.words.describeID(id), d.definer(d.ids.find(id)))
}

// A moduleLayout lists the instructions that the steps after indexing start from.
type moduleLayout struct {
	notes       []int // names and decorations
	entryPoints []int
	globals     []globalInst // all others at module scope, functions and every OpUndef included; but see repeatsNumber
	bodies      []bodySpan
	apart       []int // OpCopyLogical and OpTypeForwardPointer, whose types merge with no other
}

// A globalInst is an instruction with the OpLine in force there, or 0.
type globalInst struct{ at, line uint32 }

// A bodySpan is a function or a graph, from its first instruction to its last.
type bodySpan struct {
	start, end, line int
	values, blocks   uint32 // how many ids of each scope it defines
}

type indexer struct {
	*decoder
	previous spec.Opcode // the last that was no continuation
	line     int
	body     bodySpan // start is 0 at module scope

	// ordinary holds, for each opcode that needed nothing special in a body, one more than its resultWord.
	ordinary [512]uint8
}

// index checks the length and the place of every instruction, and finds each id's definition.
func (d *decoder) index() error {
	d.ids = idTable{make([]idEntry, min(uint64(d.words[boundWord]), uint64(len(d.words)/2))), map[uint32]*idEntry{}}
	x := indexer{decoder: d}
	for at := firstInstruction; at < len(d.words); at += d.words.length(at) {
		if err := x.add(at); err != nil {
			return d.locate(at, err)
		}
	}
	if x.body.start != 0 {
		return d.locate(x.body.start, fmt.Errorf("the binary ends before its %v", bodyEnd(d.words.opcode(x.body.start))))
	}
	return nil
}

func (x *indexer) add(at int) error {
	opcode, length := x.words.opcode(at), x.words.length(at)
	if x.body.start != 0 && int(opcode) < len(x.ordinary) && length <= len(x.words)-at {
		if offset := int(x.ordinary[opcode]) - 1; offset >= 0 && offset < length {
			if x.previous = opcode; offset == 0 {
				return nil
			}
			return x.define(x.words[at+offset], at)
		}
	}
	if x.repeatsNumber(at) {
		x.previous = opcode
		return x.define(x.words[at+typedResultWord], at)
	}
	grammar := opcode.Instruction()
	switch {
	case length == 0:
		return errors.New("the instruction's word count is 0")
	case grammar == nil:
		return fmt.Errorf("unknown opcode %d", opcode)
	case length > len(x.words)-at:
		return fmt.Errorf("the instruction has %d words, but the binary ends after %d", length, len(x.words)-at)
	}
	if parent := continuedOpcode(opcode); parent != spec.OpNop {
		if parent != x.previous {
			return fmt.Errorf("there is no %v before it to continue", parent)
		}
		return nil
	}
	x.previous = opcode
	if offset := resultWord(grammar); offset >= length {
		return errors.New("the instruction ends before its result id")
	} else if offset > 0 {
		if err := x.define(x.words[at+offset], at); err != nil {
			return err
		}
	}
	if x.body.start != 0 {
		return x.addLocal(at, grammar)
	}
	return x.addGlobal(at, grammar)
}

func (x *indexer) define(id uint32, at int) error {
	if bound := x.words[boundWord]; id == 0 || id >= bound {
		return fmt.Errorf("a result id must be above 0 and below the header's bound of %d", bound)
	}
	if first := x.ids.find(id); first != nil {
		return fmt.Errorf("the id is already defined by the %v at word %d", x.definer(first), first.at)
	}
	entry := x.ids.add(id)
	entry.at = uint32(at)
	switch opcode := x.words.opcode(at); {
	case x.body.start == 0 || opcode == spec.OpUndef:
		entry.scope = idOfModule
	case opcode == spec.OpLabel:
		x.body.blocks++
		entry.scope, entry.slot = idOfLabel, x.body.blocks
	default:
		x.body.values++
		entry.scope, entry.slot = idOfValue, x.body.values
	}
	return nil
}

func (x *indexer) addLocal(at int, grammar *spec.Instruction) error {
	switch end := bodyEnd(x.words.opcode(x.body.start)); grammar.Opcode {
	case end:
		x.body.end = at
		x.layout.bodies = append(x.layout.bodies, x.body)
		x.body, x.line = bodySpan{}, 0
	case spec.OpFunction, spec.OpGraphARM, spec.OpFunctionEnd, spec.OpGraphEndARM:
		return fmt.Errorf("expected %v first, for the body that begins at word %d", end, x.body.start)
	case spec.OpUndef:
		x.layout.globals = append(x.layout.globals, globalInst{at: uint32(at)})
	case spec.OpCopyLogical:
		x.layout.apart = append(x.layout.apart, at)
	default:
		if onlyAtModuleScope(grammar) {
			return errors.New("the instruction cannot be inside a function")
		}
		if int(grammar.Opcode) < len(x.ordinary) {
			x.ordinary[grammar.Opcode] = uint8(resultWord(grammar)) + 1
		}
	}
	return nil
}

func (x *indexer) addGlobal(at int, grammar *spec.Instruction) error {
	switch opcode := grammar.Opcode; {
	case opcode == spec.OpLine:
		x.line = at
	case opcode == spec.OpNoLine:
		x.line = 0
	case opcode == spec.OpName || opcode == spec.OpMemberName || grammar.Class == spec.ClassAnnotation:
		x.layout.notes = append(x.layout.notes, at)
		return nil
	case opcode == spec.OpEntryPoint || opcode == spec.OpGraphEntryPointARM:
		x.layout.entryPoints = append(x.layout.entryPoints, at)
	case opcode == spec.OpTypeForwardPointer && x.words.length(at) == 3:
		x.layout.apart = append(x.layout.apart, at)
	case opcode == spec.OpFunction || opcode == spec.OpGraphARM:
		x.body = bodySpan{start: at, line: x.line}
	case !onlyAtModuleScope(grammar) && !inEitherScope(opcode):
		return errors.New("the instruction must be inside a function")
	}
	x.layout.globals = append(x.layout.globals, globalInst{uint32(at), uint32(x.line)})
	return nil
}

// repeatsNumber reports whether an instruction is an OpConstant like the latest global, in type and length.
// Then it is as valid as that one, and needs no listing unless it turns out to have notes.
func (x *indexer) repeatsNumber(at int) bool {
	if x.words.opcode(at) != spec.OpConstant || len(x.layout.globals) == 0 || x.words.length(at) > len(x.words)-at {
		return false
	}
	latest := x.layout.globals[len(x.layout.globals)-1].at
	return x.words[latest] == x.words[at] && x.words[latest+1] == x.words[at+1]
}

func bodyEnd(start spec.Opcode) spec.Opcode {
	if start == spec.OpGraphARM {
		return spec.OpGraphEndARM
	}
	return spec.OpFunctionEnd
}
