package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// registerKernel adds the memory instructions that only kernels have.
func registerKernel(t *check.Table) {
	local, constant := shape.Pointer.In(spec.StorageClassFunction), shape.I32.Constant()
	t.On(shape.Signature(shape.I32, shape.Pointer.In(spec.StorageClassGeneric)), spec.OpGenericPtrMemSemantics)
	t.On(shape.Signature(shape.Any, local), spec.OpLifetimeStart, spec.OpLifetimeStop, spec.OpRestoreMemoryINTEL)
	t.On(checkLifetime, spec.OpLifetimeStart, spec.OpLifetimeStop)
	t.On(shape.Signature(shape.Any, shape.Pointer.In(spec.StorageClassCrossWorkgroup), shape.Int, constant, constant, constant), spec.OpUntypedPrefetchKHR)

	t.On(shape.Signature(local, shape.Int), spec.OpVariableLengthArrayINTEL, spec.OpSaveMemoryINTEL)
	t.On(shape.Signature(local, shape.Skip, shape.Int), spec.OpUntypedVariableLengthArrayINTEL)

	numbers := shape.Number.OrVector()
	t.On(shape.Signature(numbers, shape.PointerTo(shape.Same(shape.Result)), shape.Bool, shape.Same(shape.Result)), spec.OpPredicatedLoadINTEL)
	t.On(shape.Signature(shape.Any, shape.PointerTo(shape.Same(1)), numbers, shape.Bool), spec.OpPredicatedStoreINTEL)
	t.On(checkPredicated, spec.OpPredicatedLoadINTEL, spec.OpPredicatedStoreINTEL)

	lanes := shape.Of(spec.OpTypeVector)
	t.On(shape.Signature(lanes, lanes.Like(shape.Result, shape.Lanes), shape.Skip, shape.Bool.Vector().Like(0, shape.Lanes)), spec.OpMaskedGatherINTEL)
	t.On(shape.Signature(shape.Any, lanes, lanes.Like(0, shape.Lanes), shape.Skip, shape.Bool.Vector().Like(0, shape.Lanes)), spec.OpMaskedScatterINTEL)

	t.ExemptCore("they only name sets of accesses, as a hint", spec.OpAliasDomainDeclINTEL, spec.OpAliasScopeDeclINTEL, spec.OpAliasScopeListDeclINTEL)
}

func checkLifetime(c *check.Context, in *stream.Inst) {
	if !c.TypeOf(in.ID(0)).Pointee().Exists() {
		c.Errorf(in, "%v cannot take an untyped pointer", in.Opcode)
	} else if in.Arg(1) != 0 && !c.Can(spec.CapabilityAddresses) {
		c.Errorf(in, "the size of %v must be 0 without the capability Addresses", in.Opcode)
	}
}

func checkPredicated(c *check.Context, in *stream.Inst) {
	if spec.MemoryAccess(in.Arg(3))&spec.MemoryAccessVolatile != 0 {
		c.Errorf(in, "%v cannot be Volatile", in.Opcode)
	}
	if in.Opcode == spec.OpPredicatedLoadINTEL {
		access.Operands(c, in, 3, in.ID(0), 0)
		return
	}
	checkWritable(c, in, in.ID(0))
	access.Operands(c, in, 3, 0, in.ID(0))
}
