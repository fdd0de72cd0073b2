package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const constantLike = ir.Pure | ir.ConstantLike

func init() {
	typed := &opdef.AttrConstraint{Summary: "TypedAttr instance"}
	define(
		mlirOp("Constant", constantLike, attr("value", anyAttr)).returns(value("constant", spirvType)).custom(),
		mlirOp("EXT.ConstantCompositeReplicate", constantLike, attr("value", anyAttr)).
			returns(value("replicated_constant", compositeType)).format("[$value] : type($replicated_constant) attr-dict"),
		mlirOp("Undef", constantLike).returns(value("result", spirvType)).format("attr-dict : type($result)"),
		extraOp("GlobalConstant", ir.InModule, attr("type", typeAttr), symbolName, attr("value", anyAttr)).
			code(OpGlobalConstant).custom(),
		mlirOp("mlir.referenceof", constantLike, attr("spec_const", symbolAttr)).code(OpReferenceOf).
			returns(value("reference", spirvType)).format("$spec_const attr-dict : type($reference)"),

		mlirOp("SpecConstant", ir.InModule, symbolName, attr("default_value", typed)).custom(),
		mlirOp("SpecConstantComposite", ir.InModule, attr("type", typeAttr), symbolName, attr("constituents", arrayAttr)).custom(),
		mlirOp("EXT.SpecConstantCompositeReplicate", ir.InModule, attr("type", typeAttr), symbolName,
			attr("constituent", anyAttr)).custom(),
		mlirOp("SpecConstantOperation", ir.InFunction|ir.Removable).code(OpSpecConstantOperation).
			returns(value("result", anyType)).region().custom(),
		extraOp("SpecConstantOp", ir.InModule|ir.Isolated, attr("type", typeAttr), symbolName).code(spec.OpSpecConstantOp).
			region().custom(),
		mlirOp("mlir.yield", ir.Terminator, value("operand", anyType)).code(OpYield).
			format("attr-dict $operand : type($operand)"),
	)
}
