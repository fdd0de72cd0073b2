package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// customPrinter returns what prints an op whose syntax no format describes, from after its name.
// See [printer.formOfRow] for its result.
func customPrinter(code spec.Opcode) func(*printer, *ir.Op) bool {
	switch code {
	case opdef.OpModule:
		return printModule
	case opdef.OpBuiltinModule, opdef.OpGPUModule:
		return printForeignModule
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		return printEntryPoint
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return printExecutionMode

	case spec.OpFunction, spec.OpGraphARM, opdef.OpFuncFunc:
		return printFunction
	case spec.OpFunctionCall, opdef.OpFuncCall, opdef.OpFuncCallIndirect:
		return printCall

	case spec.OpConstant:
		return printConstant
	case opdef.OpArithConstant:
		return printArithConstant
	case opdef.OpGlobalConstant:
		return printGlobalConstant
	case spec.OpSpecConstant:
		return printSpecConstant
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return printSpecComposite
	case opdef.OpSpecConstantOperation:
		return printSpecOperation
	case spec.OpSpecConstantOp:
		return printGlobalSpecOperation

	case spec.OpBranch:
		return printBranch
	case spec.OpBranchConditional:
		return printConditional
	case spec.OpSwitch:
		return printSwitch
	case opdef.OpSelection, opdef.OpLoop:
		return printConstruct
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		return printMarker

	case opdef.OpGlobalVariable:
		return printGlobalVariable
	case spec.OpVariable:
		return printVariable
	case spec.OpCopyMemory:
		return printCopyMemory
	case spec.OpSubgroupBlockWriteINTEL:
		return printBlockWrite
	}
	return nil
}

// symbolName prints a blank and the name of the symbol that the op defines, if any.
func (p *printer) symbolName() {
	if name := p.take("sym_name"); name != nil {
		p.char(' ')
		p.symbol(name.Text())
	}
}

// commaValues prints each element of an array after a comma, without its type.
func (p *printer) commaValues(array *ir.Attr) {
	for _, elem := range array.Elems() {
		p.text(", ")
		p.attrValue(elem)
	}
}

func (p *printer) attrList(array *ir.Attr) {
	for i, elem := range array.Elems() {
		p.comma(i)
		p.attr(elem)
	}
}
