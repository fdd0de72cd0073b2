package opdef

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The prefixes of the symbols made up for ids without a name. A number follows each.
const (
	MadeUpVariable     = "spirv_var_"
	MadeUpFunction     = "spirv_fn_"
	MadeUpGraph        = "spirv_graph_"
	MadeUpSpecConstant = "spirv_spec_const_"
	MadeUpConstant     = "spirv_const_"
	MadeUpOther        = "spirv_id_"
)

// MadeUpPrefix returns the prefix for an id that an instruction defines.
func MadeUpPrefix(opcode spec.Opcode) string {
	switch opcode {
	case spec.OpVariable, spec.OpUntypedVariableKHR:
		return MadeUpVariable
	case spec.OpFunction:
		return MadeUpFunction
	case spec.OpGraphARM:
		return MadeUpGraph
	case spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstantComposite,
		spec.OpSpecConstantCompositeReplicateEXT, spec.OpSpecConstantOp:
		return MadeUpSpecConstant
	}
	if inst := opcode.Instruction(); opcode == spec.OpUndef || inst != nil && inst.Class == spec.ClassConstantCreation {
		return MadeUpConstant
	}
	return MadeUpOther
}

// IsMadeUp reports whether a symbol looks made up, and so is not written to a binary.
func IsMadeUp(symbol string) bool {
	prefix := strings.TrimRight(symbol, "0123456789")
	switch prefix {
	case MadeUpVariable, MadeUpFunction, MadeUpGraph, MadeUpSpecConstant, MadeUpConstant, MadeUpOther:
		return prefix != symbol
	}
	return false
}

// DebugName returns what OpName calls the symbol that op defines, or "" for no name.
// NUL separates several names.
func DebugName(op *ir.Op) string {
	if name := op.Attr(Name); name != nil {
		return name.Text()
	}
	if symbol := op.SymbolName(); !IsMadeUp(symbol) {
		return symbol
	}
	return ""
}
