package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

func init() {
	boolAttr := &opdef.AttrConstraint{Summary: "bool attribute", Kind: ir.AttrInt,
		Accepts: func(a *ir.Attr) bool { return a.Type().IsBool() }}
	define(
		mlirOp("ARM.Graph", functionLike, functionType, argAttrs, resultAttrs, optional(attr("entry_point", boolAttr)), symbolName).
			region().custom(),
		mlirOp("ARM.GraphConstant", constantLike, literal("graph_constant_id", i32Attr)).
			returns(value("output", tensorType)).format("attr-dict : type($output)"),
		mlirOp("ARM.GraphEntryPoint", ir.InModule, attr("fn", symbolAttr), optional(attr("name", stringAttr)),
			attr("interface", symbolArrayAttr)).custom(),
		mlirOp("ARM.GraphOutputs", ir.Terminator, variadic(value("value", tensorType))).code(OpGraphOutputs).
			format("$value attr-dict : type($value)"),
	)
}
