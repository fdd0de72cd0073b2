package dialect

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// foreignOp starts the row of an op from one of the dialects that surround SPIR-V in MLIR.
func foreignOp(name string, code spec.Opcode, traits ir.Traits, fields ...field) row {
	r := mlirOp("", traits, fields...).code(code).custom()
	r.Name = name
	return r
}

func init() {
	visibility := optional(attr("sym_visibility", stringAttr))
	inputs, results := variadic(value("inputs", anyType)), variadic(value("results", anyType))
	noInline := optional(attr("no_inline", anyAttr))
	define(
		foreignOp("builtin.module", OpBuiltinModule, ir.Isolated|ir.SymbolTable, optional(symbolName), visibility).region(),
		foreignOp("builtin.unrealized_conversion_cast", OpConversionCast, ir.Pure, inputs).returns(results),
		foreignOp("func.func", OpFuncFunc, functionLike, symbolName, functionType, visibility, argAttrs, resultAttrs, noInline).region(),
		foreignOp("func.return", OpFuncReturn, ir.Terminator, inputs),
		foreignOp("func.call", OpFuncCall, 0, attr("callee", symbolAttr), inputs, argAttrs, resultAttrs, noInline).returns(results),
		foreignOp("func.call_indirect", OpFuncCallIndirect, 0, value("callee", ofKind("function type", ir.TypeFunction)), inputs,
			argAttrs, resultAttrs).returns(results),
		foreignOp("func.constant", OpFuncConstant, constantLike, attr("value", symbolAttr)).returns(value("result", anyType)),
		foreignOp("arith.constant", OpArithConstant, constantLike, attr("value", anyAttr)).returns(value("result", anyType)),
		foreignOp("ub.poison", OpPoison, constantLike, optional(attr("value", anyAttr))).returns(value("result", anyType)),
		foreignOp("gpu.module", OpGPUModule, ir.Isolated|ir.SymbolTable, symbolName, optional(attr("targets", arrayAttr))).region(),
	)
}
