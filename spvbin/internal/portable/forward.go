package portable

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// DropForwardPointers erases the requests for an OpTypeForwardPointer, which MLIR writes only
// for a struct that points to itself. It leaves to [Check] those that keep the module valid:
// spirv-val's rules for numbers that may only be stored look through every other pointer.
func DropForwardPointers(module *ir.Op) {
	notes := map[*ir.Type]*ir.Op{}
	for op := range module.Body().Ops() {
		if isForwardPointer(op) {
			notes[op.Attr("type").Type()] = op
		}
	}
	if len(notes) == 0 {
		return
	}
	exposed, narrow := exposedPointers(module), leadingToStorageOnly(module, notes)
	for pointer, note := range notes {
		if !exposed[pointer] || !narrow[pointer] || slices.Contains(slices.Collect(pointer.Elem().Parts()), pointer) {
			note.Erase()
		}
	}
}

func isForwardPointer(op *ir.Op) bool {
	return op.Opcode() == dialect.OpTypeNote && op.Attr(opdef.ForwardPointer) != nil
}

// exposedPointers marks those that are cast, or lie in a composite that is not only in a buffer.
func exposedPointers(module *ir.Op) map[*ir.Type]bool {
	exposed := map[*ir.Type]bool{}
	var mark func(*ir.Type)
	mark = func(t *ir.Type) {
		if !exposed[t] {
			exposed[t] = true
			for part := range t.Parts() {
				mark(part)
			}
		}
	}
	for op := range module.Walk() {
		t := op.Type()
		if opdef.IsGlobalVariable(op) {
			t = opdef.SymbolType(op)
		}
		if op.Opcode() == spec.OpVariable || opdef.IsGlobalVariable(op) {
			if t.Kind() != ir.TypePointer || t.Storage() == spec.StorageClassStorageBuffer {
				continue
			}
			t = t.Elem()
		}
		switch {
		case op.Opcode() == spec.OpBitcast:
			mark(t)
			mark(op.Operand(0).Type())
		case t.Kind() == ir.TypeStruct || t.Kind() == ir.TypeArray:
			mark(t)
		}
	}
	return exposed
}

// leadingToStorageOnly marks the pointers from which a number is reached that the module cannot compute with.
func leadingToStorageOnly(module *ir.Op, pointers map[*ir.Type]*ir.Op) map[*ir.Type]bool {
	requires, _ := availability.Requires(module)
	declared := availability.Declared(requires)
	holders := map[*ir.Type][]*ir.Type{}
	var pending, found []*ir.Type
	for pointer := range pointers {
		pending, holders[pointer] = append(pending, pointer), nil
	}
	for i := 0; i < len(pending); i++ {
		if isStorageOnly(pending[i], declared) {
			found = append(found, pending[i])
		}
		for part := range pending[i].Parts() {
			if _, seen := holders[part]; !seen {
				pending = append(pending, part)
			}
			holders[part] = append(holders[part], pending[i])
		}
	}
	leads := map[*ir.Type]bool{}
	for i := 0; i < len(found); i++ {
		if t := found[i]; !leads[t] {
			leads[t], found = true, append(found, holders[t]...)
		}
	}
	return leads
}

func isStorageOnly(t *ir.Type, declared *availability.Env) bool {
	switch {
	case !declared.Has(spec.CapabilityShader):
		return false
	case t.IsFloat():
		return t.Width() == 16 && !t.IsEncoded() && !declared.Has(spec.CapabilityFloat16)
	case t.IsInt():
		return t.Width() == 16 && !declared.Has(spec.CapabilityInt16) || t.Width() == 8 && !declared.Has(spec.CapabilityInt8)
	}
	return false
}
