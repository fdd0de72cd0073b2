package dialect

import (
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var executionScope = constantID("execution_scope", scopeAttr)

func barrierRow(name string) row {
	semantics := constantID("memory_semantics", semanticsAttr)
	switch name {
	case "INTEL.ControlBarrierArrive", "INTEL.ControlBarrierWait":
		return mlirOp(name, 0, executionScope, memoryScope, semantics).
			format("$execution_scope $memory_scope $memory_semantics attr-dict").
			available(byExtension(spec.V1_0, "SPV_INTEL_split_barrier", spec.CapabilitySplitBarrierEXT))
	case "ControlBarrier":
		return mlirOp(name, 0, executionScope, memoryScope, semantics).
			format("$execution_scope, $memory_scope, $memory_semantics attr-dict").verify(oneMemoryOrder(semantics.Name))
	case "MemoryBarrier":
		return mlirOp(name, 0, memoryScope, semantics).format("$memory_scope, $memory_semantics attr-dict").verify(oneMemoryOrder(semantics.Name))
	}
	return row{}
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
