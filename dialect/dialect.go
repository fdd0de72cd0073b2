// Package dialect says what the ops of MLIR's SPIR-V dialect mean.
//
// Begin with [EntryPoints] and [Resources] to look at a module, [NewModule] and [Builder] to
// make one, and [Verify] to check one.
// An op is told by its [ir.Op.Opcode]: that of its instruction, or one of the codes here.
package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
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

// Lookup returns the kind of op with a name such as "spirv.FAdd", or nil.
func Lookup(name string) *ir.OpInfo {
	if row := opdef.Lookup(name); row != nil {
		return row.Info()
	}
	return nil
}

// Info returns the kind of op with a code, or nil if no op has it.
func Info(code spec.Opcode) *ir.OpInfo {
	if row := opdef.ForOpcode(code); row != nil {
		return row.Info()
	}
	return nil
}

// SymbolType returns the type of the value that a reference to a symbol gives, or nil
// if the op that defines the symbol has none.
func SymbolType(definition *ir.Op) *ir.Type {
	if definition.Opcode() == spec.OpSpecConstant {
		return definition.Attr("default_value").Type()
	}
	return definition.Attr("type").Type()
}
