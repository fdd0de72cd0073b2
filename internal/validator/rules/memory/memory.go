// Package memory checks variables, storage classes, and the instructions that address, read and write memory.
package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkVulkanStorage, spec.OpTypePointer, spec.OpTypeUntypedPointerKHR)
	t.On(checkUntypedStorage, spec.OpTypeUntypedPointerKHR)
	t.OnModule(checkStorageStages)
	for _, rule := range []check.Rule{checkVariable, checkInitializer, checkContents, checkVulkanContents, checkRuntimeArrays, checkNarrowStorage} {
		t.On(rule, spec.OpVariable, spec.OpUntypedVariableKHR)
	}
	t.OnModule(checkNarrowUses)

	t.On(checkLoad, spec.OpLoad)
	t.On(checkHeapLoad, spec.OpLoad)
	t.On(checkStore, spec.OpStore)
	t.On(checkCopy, spec.OpCopyMemory, spec.OpCopyMemorySized)

	t.On(checkChain, spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain,
		spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR)
	t.On(checkRawChain, spec.OpRawAccessChainNV)
	t.On(checkArrayLength, spec.OpArrayLength, spec.OpUntypedArrayLengthKHR)
	t.On(checkBufferPointer, spec.OpBufferPointerEXT)

	registerKernel(t)
}

// pointerKind returns the opcode that declares such a pointer.
func pointerKind(untyped bool) spec.Opcode {
	if untyped {
		return spec.OpTypeUntypedPointerKHR
	}
	return spec.OpTypePointer
}

func isType(def *stream.Inst) bool {
	return def.Type == 0 && def.Exists() && stream.DeclaresType(def.Opcode)
}

func isBlock(c *check.Context, t stream.Type) bool {
	return t.IsStruct() && (c.Has(t.Result, spec.DecorationBlock) || c.Has(t.Result, spec.DecorationBufferBlock))
}
