package textir

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A customForm reads and prints an op whose syntax no format describes. Both begin after
// the op's name. See [printer.formOfRow] for what print returns.
type customForm struct {
	read  func(*reader) *ir.Op
	print func(*printer, *ir.Op) bool
}

func customFormOf(code spec.Opcode) customForm {
	switch code {
	case dialect.OpModule:
		return customForm{readModule, printModule}
	case dialect.OpBuiltinModule, dialect.OpGPUModule:
		return customForm{readForeignModule, printForeignModule}
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		return customForm{readEntryPoint, printEntryPoint}
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return customForm{readExecutionMode, printExecutionMode}

	case spec.OpFunction, spec.OpGraphARM, dialect.OpFuncFunc:
		return customForm{readFunction, printFunction}
	case spec.OpFunctionCall, dialect.OpFuncCall, dialect.OpFuncCallIndirect:
		return customForm{readCall, printCall}

	case spec.OpConstant:
		return customForm{readConstant, printConstant}
	case dialect.OpArithConstant:
		return customForm{readArithConstant, printArithConstant}
	case dialect.OpGlobalConstant:
		return customForm{readGlobalConstant, printGlobalConstant}
	case spec.OpSpecConstant:
		return customForm{readSpecConstant, printSpecConstant}
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return customForm{readSpecComposite, printSpecComposite}
	case dialect.OpSpecConstantOperation:
		return customForm{readSpecOperation, printSpecOperation}
	case spec.OpSpecConstantOp:
		return customForm{readGlobalSpecOperation, printGlobalSpecOperation}

	case spec.OpBranch:
		return customForm{readBranch, printBranch}
	case spec.OpBranchConditional:
		return customForm{readConditional, printConditional}
	case spec.OpSwitch:
		return customForm{readSwitch, printSwitch}
	case dialect.OpSelection, dialect.OpLoop:
		return customForm{readConstruct, printConstruct}
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		return customForm{readMarker, printMarker}

	case dialect.OpGlobalVariable:
		return customForm{readGlobalVariable, printGlobalVariable}
	case spec.OpVariable:
		return customForm{readVariable, printVariable}
	case spec.OpCopyMemory:
		return customForm{readCopyMemory, printCopyMemory}
	case spec.OpSubgroupBlockWriteINTEL:
		return customForm{readBlockWrite, printBlockWrite}
	}
	return customForm{}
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
