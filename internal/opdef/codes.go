package opdef

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The codes of the ops that are not simply an instruction. No binary holds them.
// spirv.func is spec.OpFunction, and spirv.Constant spec.OpConstant whatever its type.
const (
	OpModule                spec.Opcode = 0xFF00 + iota // spirv.module
	OpGlobalVariable                                    // spirv.GlobalVariable; spec.OpVariable is the local one
	OpGlobalConstant                                    // spirv.GlobalConstant
	OpSpecConstantOperation                             // spirv.SpecConstantOperation; spec.OpSpecConstantOp is the global one
	OpAddressOf                                         // spirv.mlir.addressof
	OpReferenceOf                                       // spirv.mlir.referenceof
	OpSelection                                         // spirv.mlir.selection
	OpLoop                                              // spirv.mlir.loop
	OpMerge                                             // spirv.mlir.merge
	OpYield                                             // spirv.mlir.yield
	OpTypeNote                                          // spirv.mlir.type
	OpGraphOutputs                                      // spirv.ARM.GraphOutputs
	OpBuiltinModule                                     // builtin.module
	OpConversionCast                                    // builtin.unrealized_conversion_cast
	OpFuncFunc                                          // func.func
	OpFuncReturn                                        // func.return
	OpFuncCall                                          // func.call
	OpFuncCallIndirect                                  // func.call_indirect
	OpFuncConstant                                      // func.constant
	OpArithConstant                                     // arith.constant
	OpPoison                                            // ub.poison
	OpGPUModule                                         // gpu.module
)

// SymbolType returns the type of the value that a reference to a symbol gives, or nil
// if the op that defines the symbol has none.
func SymbolType(definition *ir.Op) *ir.Type {
	if definition.Opcode() == spec.OpSpecConstant {
		return definition.Attr("default_value").Type()
	}
	return definition.Attr("type").Type()
}

// Signature returns the type of a function-like op, or nil if it has none.
func Signature(function *ir.Op) *ir.Type {
	if function == nil || function.Attr("function_type").Type().Kind() != ir.TypeFunction {
		return nil
	}
	return function.Attr("function_type").Type()
}

func IsGlobalVariable(op *ir.Op) bool {
	return op.Opcode() == OpGlobalVariable || op.Opcode() == spec.OpUntypedVariableKHR
}
