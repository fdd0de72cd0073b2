package reflection

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

type access uint8

const (
	reads access = 1 << iota
	writes
)

// accessTo follows the pointers and handles that come from a variable, into calls too.
func (r *reflector) accessTo(variable *stream.Inst) (found access) {
	seen := map[stream.ID]bool{}
	for pending := []stream.ID{variable.Result}; len(pending) > 0 && found != reads|writes; {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[id] {
			continue
		}
		seen[id] = true
		for _, use := range r.Uses(id) {
			if r.BlockOf(use.Inst) == nil || r.IsNonSemantic(use.Inst) {
				continue
			}
			if derived := r.derivedBy(use); derived != 0 {
				pending = append(pending, derived)
			} else {
				found |= accessBy(use)
			}
		}
	}
	return found
}

// derivedBy returns the pointer or handle that a use makes of its operand, or 0.
func (r *reflector) derivedBy(use check.Use) stream.ID {
	switch t := r.Type(use.Type); {
	case use.Opcode == spec.OpFunctionCall:
		if callee := r.Function(use.ID(0)); callee != nil && callee.Blocks != nil && use.Operand > 0 && use.Operand <= len(callee.Parameters) {
			return callee.Parameters[use.Operand-1].Result
		}
	case t.IsPointer() && use.Opcode != spec.OpLoad, isHandle(r.measures.Leaf(t)):
		return use.Result
	}
	return 0
}

func isHandle(t stream.Type) bool {
	switch t.Opcode {
	case spec.OpTypeImage, spec.OpTypeSampler, spec.OpTypeSampledImage, spec.OpTypeAccelerationStructureKHR, spec.OpTypeTensorARM:
		return true
	}
	return false
}

// accessBy takes an instruction that it does not know to do both.
func accessBy(use check.Use) access {
	switch use.Opcode {
	case spec.OpArrayLength, spec.OpUntypedArrayLengthKHR, spec.OpPtrEqual, spec.OpPtrNotEqual, spec.OpPtrDiff, spec.OpTensorQuerySizeARM,
		spec.OpImageQuerySize, spec.OpImageQuerySizeLod, spec.OpImageQueryLevels, spec.OpImageQuerySamples:
		return 0
	case spec.OpLoad, spec.OpAtomicLoad, spec.OpCooperativeMatrixLoadKHR, spec.OpCooperativeMatrixLoadNV, spec.OpCooperativeMatrixLoadTensorNV,
		spec.OpCooperativeVectorLoadNV, spec.OpCooperativeVectorMatrixMulNV, spec.OpCooperativeVectorMatrixMulAddNV, spec.OpTensorReadARM:
		return reads
	case spec.OpCopyMemory, spec.OpCopyMemorySized:
		if use.Operand == 0 {
			return writes
		}
		return reads
	case spec.OpStore, spec.OpAtomicStore, spec.OpImageWrite, spec.OpCooperativeMatrixStoreKHR, spec.OpCooperativeMatrixStoreNV,
		spec.OpCooperativeMatrixStoreTensorNV, spec.OpCooperativeVectorStoreNV, spec.OpTensorWriteARM:
		if use.Operand == 0 {
			return writes
		}
	}
	if use.Opcode.Instruction().Class == spec.ClassImage {
		return reads
	}
	return reads | writes
}
