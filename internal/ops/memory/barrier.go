package memory

import (
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func barrierRow(name string) Row {
	semantics := ConstantID("memory_semantics", SemanticsAttr)
	switch name {
	case "INTEL.ControlBarrierArrive", "INTEL.ControlBarrierWait":
		return MlirOp(name, 0, ExecutionScope, memoryScope, semantics).
			Format("$execution_scope $memory_scope $memory_semantics attr-dict").
			Available(ByExtension(spec.V1_0, "SPV_INTEL_split_barrier", spec.CapabilitySplitBarrierEXT))
	case "ControlBarrier":
		return MlirOp(name, 0, ExecutionScope, memoryScope, semantics).
			Format("$execution_scope, $memory_scope, $memory_semantics attr-dict").Verify(oneMemoryOrder(semantics.Name))
	case "MemoryBarrier":
		return MlirOp(name, 0, memoryScope, semantics).Format("$memory_scope, $memory_semantics attr-dict").Verify(oneMemoryOrder(semantics.Name))
	}
	return Row{}
}

// oneMemoryOrder is the rule that the memory semantics in an attribute ask for one order at most.
func oneMemoryOrder(name string) opdef.Rule {
	const orders = spec.MemorySemanticsAcquire | spec.MemorySemanticsRelease |
		spec.MemorySemanticsAcquireRelease | spec.MemorySemanticsSequentiallyConsistent
	return func(op *ir.Op, _ *opdef.Scope) error {
		if bits.OnesCount32(op.Attr(name).Enum()&uint32(orders)) > 1 {
			return opdef.Faultf(op, "expected at most one of these four memory constraints to be set: "+
				"`Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`")
		}
		return nil
	}
}
