package decode

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// An idScope says where an id may be used.
type idScope uint8

const (
	idOfModule idScope = iota // an OpUndef too, wherever it stands
	idOfValue                 // in the body that defines it
	idOfLabel
)

// An idEntry is the instruction that defines an id, and what the decoder has learnt of it.
type idEntry struct {
	*stream.Inst
	slot     uint32 // one more than its index among the values or blocks of its body
	scope    idScope
	notes    *idNotes
	declared atomic.Pointer[declaration]
}

// find returns nil for an id that nothing defines.
func (d *decoder) find(id stream.ID) *idEntry { return d.resultOf(d.binary.Def(id)) }

// resultOf returns the entry of an instruction's result, or nil if it has none.
func (d *decoder) resultOf(inst *stream.Inst) *idEntry {
	if inst.Result == 0 {
		return nil
	}
	return &d.entries[inst.Index]
}

func (d *decoder) entry(id stream.ID) (*idEntry, error) {
	if entry := d.find(id); entry != nil {
		return entry, nil
	}
	return nil, fmt.Errorf("%s is not defined", d.binary.DescribeID(id))
}

// mismatch is the error for an id that is defined, but not as what its use needs.
func (d *decoder) mismatch(id stream.ID, wanted string) error {
	return fmt.Errorf("expected %s, but %s is an %v", wanted, d.binary.DescribeID(id), d.binary.Def(id).Opcode)
}

// A moduleLayout lists the instructions that the steps after indexing start from.
type moduleLayout struct {
	notes       []*stream.Inst // names and decorations
	entryPoints []*stream.Inst
	globals     []globalInst // all others at module scope, functions and every OpUndef included; but see repeatsNumber
	bodies      []bodySpan
	apart       []*stream.Inst // OpCopyLogical and OpTypeForwardPointer, whose types merge with no other

	// trueNulls initialize Workgroup variables, where Vulkan takes no zero for an OpConstantNull.
	trueNulls map[stream.ID]bool
}

// A globalInst is an instruction with the OpLine in force there, or nil.
type globalInst struct {
	*stream.Inst
	line *stream.Inst
}

// A bodySpan is a function or a graph, from its first instruction to its last.
type bodySpan struct {
	start, end, line *stream.Inst
	values, blocks   uint32 // how many ids of each scope it defines
}

// inside returns the instructions between the first and the last of a body.
func (d *decoder) inside(body bodySpan) []stream.Inst {
	return d.binary.Insts[body.start.Index+1 : body.end.Index]
}

type indexer struct {
	*decoder
	previous spec.Opcode // the last that was no continuation
	line     *stream.Inst
	body     bodySpan // start is nil at module scope

	// ordinary marks each opcode that needed nothing special in a body.
	ordinary [512]bool
}

// index checks the result and the place of every instruction.
func (d *decoder) index() error {
	if err := d.binary.CheckVersion(); err != nil {
		return d.source.Errorf(diag.At(stream.VersionWord), "%v", err)
	}
	d.entries = make([]idEntry, len(d.binary.Insts))
	d.layout.trueNulls = map[stream.ID]bool{}
	x := indexer{decoder: d}
	for i := range d.binary.Insts {
		if err := x.add(&d.binary.Insts[i]); err != nil {
			return d.locate(&d.binary.Insts[i], err)
		}
	}
	if x.body.start != nil {
		return d.locate(x.body.start, fmt.Errorf("the binary ends before its %v", bodyEnd(x.body.start.Opcode)))
	}
	return nil
}

func (x *indexer) add(inst *stream.Inst) error {
	if parent := stream.Continued(inst.Opcode); parent != spec.OpNop {
		if parent != x.previous {
			return fmt.Errorf("there is no %v before it to continue", parent)
		}
		return nil
	}
	x.previous = inst.Opcode
	if inst.Result != 0 || stream.ResultWord(inst.Opcode.Instruction()) > 0 {
		if err := x.define(inst); err != nil {
			return err
		}
	}
	switch {
	case x.body.start != nil:
		return x.addLocal(inst)
	case x.repeatsNumber(inst):
		return nil
	}
	return x.addGlobal(inst)
}

func (x *indexer) define(inst *stream.Inst) error {
	if err := x.binary.CheckResult(inst); err != nil {
		return err
	}
	entry := x.resultOf(inst)
	entry.Inst = inst
	switch {
	case x.body.start == nil || inst.Opcode == spec.OpUndef:
	case inst.Opcode == spec.OpLabel:
		x.body.blocks++
		entry.scope, entry.slot = idOfLabel, x.body.blocks
	default:
		x.body.values++
		entry.scope, entry.slot = idOfValue, x.body.values
	}
	return nil
}

func (x *indexer) addLocal(inst *stream.Inst) error {
	if int(inst.Opcode) < len(x.ordinary) && x.ordinary[inst.Opcode] {
		return nil
	}
	switch end := bodyEnd(x.body.start.Opcode); inst.Opcode {
	case end:
		x.body.end = inst
		x.layout.bodies = append(x.layout.bodies, x.body)
		x.body, x.line = bodySpan{}, nil
	case spec.OpFunction, spec.OpGraphARM, spec.OpFunctionEnd, spec.OpGraphEndARM:
		return fmt.Errorf("expected %v first, for the body that begins at word %d", end, x.body.start.At)
	case spec.OpUndef:
		x.layout.globals = append(x.layout.globals, globalInst{Inst: inst})
	case spec.OpCopyLogical:
		x.layout.apart = append(x.layout.apart, inst)
	default:
		if stream.OnlyAtModuleScope(inst.Opcode.Instruction()) {
			return errors.New("the instruction cannot be inside a function")
		}
		if int(inst.Opcode) < len(x.ordinary) {
			x.ordinary[inst.Opcode] = true
		}
	}
	return nil
}

func (x *indexer) addGlobal(inst *stream.Inst) error {
	switch opcode, grammar := inst.Opcode, inst.Opcode.Instruction(); {
	case opcode == spec.OpLine:
		x.line = inst
	case opcode == spec.OpNoLine:
		x.line = nil
	case opcode == spec.OpName || opcode == spec.OpMemberName || grammar.Class == spec.ClassAnnotation:
		x.layout.notes = append(x.layout.notes, inst)
		return nil
	case opcode == spec.OpEntryPoint || opcode == spec.OpGraphEntryPointARM:
		x.layout.entryPoints = append(x.layout.entryPoints, inst)
	case opcode == spec.OpTypeForwardPointer:
		x.layout.apart = append(x.layout.apart, inst)
	case inst.IsVariable() && spec.StorageClass(inst.Arg(0)) == spec.StorageClassWorkgroup:
		if last := len(inst.Args) - 1; last > 0 {
			x.layout.trueNulls[inst.ID(last)] = true
		}
	case opcode == spec.OpFunction || opcode == spec.OpGraphARM:
		x.body = bodySpan{start: inst, line: x.line}
	case !stream.OnlyAtModuleScope(grammar) && !stream.InEitherScope(opcode):
		return errors.New("the instruction must be inside a function")
	}
	if len(x.layout.globals) == cap(x.layout.globals) { // append would copy a long list five times over
		x.layout.globals = slices.Grow(x.layout.globals, len(x.layout.globals))
	}
	x.layout.globals = append(x.layout.globals, globalInst{inst, x.line})
	return nil
}

// repeatsNumber reports whether an instruction is an OpConstant like the latest global, in type and length.
// Then it is as valid as that one, and needs no listing unless it turns out to have notes.
func (x *indexer) repeatsNumber(inst *stream.Inst) bool {
	return inst.Opcode == spec.OpConstant && len(x.layout.globals) > 0 && areAlike(inst, x.layout.globals[len(x.layout.globals)-1].Inst)
}

func areAlike(a, b *stream.Inst) bool {
	return a.Opcode == b.Opcode && a.Type == b.Type && len(a.Args) == len(b.Args)
}

func bodyEnd(start spec.Opcode) spec.Opcode {
	if start == spec.OpGraphARM {
		return spec.OpGraphEndARM
	}
	return spec.OpFunctionEnd
}
