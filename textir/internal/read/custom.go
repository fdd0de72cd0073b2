package read

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// customReader returns what reads an op whose syntax no format describes, from after its name.
func customReader(code spec.Opcode) func(*reader) *ir.Op {
	switch code {
	case opdef.OpModule:
		return readModule
	case opdef.OpBuiltinModule, opdef.OpGPUModule:
		return readForeignModule
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		return readEntryPoint
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return readExecutionMode

	case spec.OpFunction, spec.OpGraphARM, opdef.OpFuncFunc:
		return readFunction
	case spec.OpFunctionCall, opdef.OpFuncCall, opdef.OpFuncCallIndirect:
		return readCall

	case spec.OpConstant:
		return readConstant
	case opdef.OpArithConstant:
		return readArithConstant
	case opdef.OpGlobalConstant:
		return readGlobalConstant
	case spec.OpSpecConstant:
		return readSpecConstant
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return readSpecComposite
	case opdef.OpSpecConstantOperation:
		return readSpecOperation
	case spec.OpSpecConstantOp:
		return readGlobalSpecOperation

	case spec.OpBranch:
		return readBranch
	case spec.OpBranchConditional:
		return readConditional
	case spec.OpSwitch:
		return readSwitch
	case opdef.OpSelection, opdef.OpLoop:
		return readConstruct
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		return readMarker

	case opdef.OpGlobalVariable:
		return readGlobalVariable
	case spec.OpVariable:
		return readVariable
	case spec.OpCopyMemory:
		return readCopyMemory
	case spec.OpSubgroupBlockWriteINTEL:
		return readBlockWrite
	}
	return nil
}
