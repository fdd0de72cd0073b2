package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerMatrixMemory(t *check.Table) {
	pointer := shape.PointerTo(shape.Number.OrVector())
	layout, columnMajor := shape.I32.Constant(), shape.Bool.Constant()
	t.On(shape.Signature(matrixKHR, pointer, layout, shape.Int), spec.OpCooperativeMatrixLoadKHR)
	t.On(shape.Signature(shape.Any, pointer, matrixKHR, layout, shape.Int), spec.OpCooperativeMatrixStoreKHR)
	t.On(checkStrideAndStorage, spec.OpCooperativeMatrixLoadKHR, spec.OpCooperativeMatrixStoreKHR)
	t.On(shape.Signature(matrixNV, pointer.In(buffers...), shape.Int, columnMajor), spec.OpCooperativeMatrixLoadNV)
	t.On(shape.Signature(shape.Any, pointer.In(buffers...), matrixNV, shape.Int, columnMajor), spec.OpCooperativeMatrixStoreNV)
	t.On(accesses(3), spec.OpCooperativeMatrixLoadKHR, spec.OpCooperativeMatrixLoadNV)
	t.On(accesses(4), spec.OpCooperativeMatrixStoreKHR, spec.OpCooperativeMatrixStoreNV)
}

func checkStrideAndStorage(c *check.Context, in *stream.Inst) {
	at := 1
	if in.Opcode == spec.OpCooperativeMatrixStoreKHR {
		at = 2
	}
	switch layout, known := c.Integer(in.ID(at)); {
	case !known:
	case layout <= uint64(spec.CooperativeMatrixLayoutColumnMajorKHR) && len(in.Args) == at+1:
		c.Errorf(in, "%v needs a stride for a row-major or column-major layout", in.Opcode)
	default:
		if named := spec.KindCooperativeMatrixLayout.Lookup(uint32(layout)); named != nil {
			if needed := named.Availability.Capabilities; len(needed) > 0 && !c.Can(needed...) {
				c.Lackf(in, "the layout %s needs the capability %s", named.GrammarName(), check.Or(needed))
			}
		}
	}
	if c.Vulkan() {
		shape.Misfit(c, in, 0, shape.Pointer.In(buffers...)).VUID("StandaloneSpirv-Pointer-08973")
	}
}

// accesses is the rule for a load or store through the first operand, with memory operands at a place in Args.
func accesses(mask int) check.Rule {
	return func(c *check.Context, in *stream.Inst) { checkAccess(c, in, mask) }
}

// checkAccess returns the place after the memory operands.
func checkAccess(c *check.Context, in *stream.Inst, mask int) (end int) {
	read, written := in.ID(0), stream.ID(0)
	if in.Type == 0 {
		read, written = written, read
	}
	if expectPointer(c, in, 0); mask >= len(in.Args) {
		return mask
	}
	return access.Operands(c, in, mask, read, written)
}

// expectPointer checks a pointer that is followed. Only Khronos's instructions take an untyped one.
func expectPointer(c *check.Context, in *stream.Inst, slot shape.Slot) bool {
	t := c.TypeOf(in.ID(int(slot)))
	if !t.Pointee().Exists() && in.Opcode != spec.OpCooperativeMatrixLoadKHR && in.Opcode != spec.OpCooperativeMatrixStoreKHR {
		c.Errorf(in, "%v needs a typed pointer, not %v", in.Opcode, t)
		return false
	}
	return access.Pointer(c, in, slot)
}
