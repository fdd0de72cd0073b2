package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func checkCopy(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, 0, shape.Pointer) || !shape.Expect(c, in, 1, shape.Pointer) {
		return
	}
	target, source, operands := in.ID(0), in.ID(1), 2
	to, from := c.TypeOf(target).Pointee(), c.TypeOf(source).Pointee()
	switch {
	case in.Opcode == spec.OpCopyMemorySized:
		operands++
		checkCopySize(c, in)
	case to.Opcode == spec.OpTypeVoid || from.Opcode == spec.OpTypeVoid:
		c.Errorf(in, "OpCopyMemory cannot copy void; use OpCopyMemorySized")
	case !to.Exists() && !from.Exists():
		c.Errorf(in, "OpCopyMemory needs one typed pointer to tell the size; use OpCopyMemorySized")
	case to.Exists() && from.Exists() && to != from:
		c.Errorf(in, "the target %v points to %v, but the source %v to %v", target, to, source, from)
	}
	if c.HoldsStorageOnly(to) {
		c.Errorf(in, "without Int8, Int16 or Float16, %v cannot copy %v; load and store it", in.Opcode, to)
	}

	moved := to
	if !to.Exists() {
		moved = from
	}
	mask := spec.MemoryAccess(in.Arg(operands))
	if operands+1+access.Parameters(mask) >= len(in.Args) {
		checkOperands(c, in, operands, source, target, moved)
		return
	}
	if c.Version() < spec.V1_4 {
		c.Errorf(in, "separate memory operands for the source need SPIR-V 1.4, and the module is %v", c.Version())
	}
	checkOperands(c, in, checkOperands(c, in, operands, 0, target, moved), source, 0, moved)
}

func checkCopySize(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, 2, shape.Int) {
		return
	}
	size, known := c.Integer(in.ID(2))
	switch {
	case !known:
	case size == 0 || int64(size) < 0 && !c.TypeOf(in.ID(2)).IsUnsigned():
		c.Errorf(in, "the size to copy must be above 0, not %d", int64(size))
	case c.Can(spec.CapabilityShader):
		for _, pointer := range in.Args[:2] {
			if class := c.TypeOf(stream.ID(pointer)).Storage(); size%smallestAccess(c, class) != 0 {
				c.Errorf(in, "the size %d must be a multiple of %d, the fewest bytes that the module can access in %v", size, smallestAccess(c, class), class)
			}
		}
	}
}

func smallestAccess(c *check.Context, class spec.StorageClass) (bytes uint64) {
	switch for8, for16 := narrowStorage(class); {
	case c.Can(spec.CapabilityInt8) || for8 != 0 && c.Can(for8):
		return 1
	case c.Can(spec.CapabilityInt16) || for16 != 0 && c.Can(for16):
		return 2
	}
	return 4
}
