package read

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// customReader returns what reads an op whose syntax no format describes, from after its name.
func customReader(code spec.Opcode) func(*reader) *ir.Op {
	switch code {
	case dialect.OpModule:
		return readModule
	case dialect.OpBuiltinModule, dialect.OpGPUModule:
		return readForeignModule
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		return readEntryPoint
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return readExecutionMode

	case spec.OpFunction, spec.OpGraphARM, dialect.OpFuncFunc:
		return readFunction
	case spec.OpFunctionCall, dialect.OpFuncCall, dialect.OpFuncCallIndirect:
		return readCall

	case spec.OpConstant:
		return readConstant
	case dialect.OpArithConstant:
		return readArithConstant
	case dialect.OpGlobalConstant:
		return readGlobalConstant
	case spec.OpSpecConstant:
		return readSpecConstant
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return readSpecComposite
	case dialect.OpSpecConstantOperation:
		return readSpecOperation
	case spec.OpSpecConstantOp:
		return readGlobalSpecOperation

	case spec.OpBranch:
		return readBranch
	case spec.OpBranchConditional:
		return readConditional
	case spec.OpSwitch:
		return readSwitch
	case dialect.OpSelection, dialect.OpLoop:
		return readConstruct
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		return readMarker

	case dialect.OpGlobalVariable:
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
