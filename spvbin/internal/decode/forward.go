package decode

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// forwardPointers finds out which OpTypeForwardPointer the encoder would not write by itself.
type forwardPointers struct {
	// outermost is the least depth among the open structs that were met again, or 0.
	outermost  int
	inCycle    map[*idEntry]bool
	seenNarrow bool // a number of under 32 bits
}

func (f *forwardPointers) meet(depth int) {
	if depth != 0 && (f.outermost == 0 || depth < f.outermost) {
		f.outermost = depth
	}
}

// declarePointer notes whether the pointee leads back to a struct that waits for the pointer.
func (d *decoder) declarePointer(entry *idEntry) error {
	f, waiting := &d.types.forward, len(d.types.open)
	defer f.meet(f.outermost)
	f.outermost = 0
	err := d.declareType(entry)
	if f.outermost != 0 && f.outermost <= waiting {
		f.inCycle[entry] = true
	}
	return err
}

// keepForwardPointer checks an OpTypeForwardPointer, and gives it an op unless it only breaks a cycle.
// Which pointer of a cycle is forward matters only to the rules for narrow numbers, which stop at it.
func (d *decoder) keepForwardPointer(id stream.ID, storage spec.StorageClass) error {
	entry, err := d.entry(id)
	if err != nil {
		return err
	}
	if !declaresPointer(entry.Opcode) {
		return d.mismatch(id, "a pointer type")
	}
	if defined := spec.StorageClass(entry.Arg(0)); defined != storage {
		return fmt.Errorf("the storage class is %v here, but %v where the pointer is defined", storage, defined)
	}
	if f := &d.types.forward; entry.Opcode == spec.OpTypePointer && (f.seenNarrow || !f.inCycle[entry]) {
		d.noteType(entry, entry.declared.Load().typ, d.ctx.With(nil, opdef.ForwardPointer, d.ctx.UnitAttr()))
	}
	return nil
}

func declaresPointer(opcode spec.Opcode) bool {
	return opcode == spec.OpTypePointer || opcode == spec.OpTypeUntypedPointerKHR
}
