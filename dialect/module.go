package dialect

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	symbolName = attr("sym_name", stringAttr)
	linkage    = optional(attr("linkage_attributes", recordAttr("", "linkage_attributes")))
)

func init() {
	define(
		mlirOp("module", ir.Isolated|ir.SymbolTable,
			attr("addressing_model", enumAttr(spec.KindAddressingModel)), attr("memory_model", enumAttr(spec.KindMemoryModel)),
			optional(attr("vce_triple", recordAttr("version-capability-extension attribute", "vce"))), optional(symbolName),
		).code(OpModule).region().custom(),
		mlirOp("GlobalVariable", ir.InModule, attr("type", typeAttr), symbolName, optional(attr("initializer", symbolAttr)),
			optional(attr("location", i32Attr)), optional(attr("binding", i32Attr)), optional(attr("descriptor_set", i32Attr)),
			optional(attr("built_in", stringAttr)), linkage,
		).code(OpGlobalVariable).custom(),
		mlirOp("mlir.addressof", ir.InFunction|ir.Pure|ir.ConstantLike, attr("variable", symbolAttr)).code(OpAddressOf).
			returns(value("pointer", pointerType)).format("$variable attr-dict : type($pointer)"),
		mlirOp("EntryPoint", ir.InModule, attr("execution_model", enumAttr(spec.KindExecutionModel)), attr("fn", symbolAttr),
			optional(attr("name", stringAttr)), attr("interface", symbolArrayAttr)).custom(),
		mlirOp("ExecutionMode", ir.InModule, id("fn", symbolAttr), literal("execution_mode", enumAttr(spec.KindExecutionMode)),
			literal("values", i32ArrayAttr)).custom(),
		extraOp("ExecutionModeId", ir.InModule, id("fn", symbolAttr), literal("execution_mode", enumAttr(spec.KindExecutionMode)),
			attr("values", arrayAttr)).custom(),
		extraOp("mlir.type", ir.InModule, attr("type", typeAttr)).code(OpTypeNote).format("attr-dict : $type"),
	)
}
