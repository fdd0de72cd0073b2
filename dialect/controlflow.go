package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() {
	const ends = ir.InFunction | ir.Terminator
	selectionControl := attr("selection_control", enumAttr(spec.KindSelectionControl))
	loopControl := attr("loop_control", enumAttr(spec.KindLoopControl))
	results := variadic(value("results", anyType))
	define(
		mlirOp("Branch", ends).edges(1).custom(),
		mlirOp("BranchConditional", ends, value("condition", boolType), optional(attr("branch_weights", i32ArrayAttr))).
			edges(2).custom(),
		// The default is the first edge.
		mlirOp("Switch", ends, value("selector", intType),
			optional(attr("literals", &opdef.AttrConstraint{Summary: "integer elements attribute", Kind: ir.AttrDense}))).
			edges(opdef.AnyEdges).custom(),
		mlirOp("Unreachable", ends).format("attr-dict"),
		mlirOp("Kill", ir.Terminator).format("attr-dict"),

		mlirOp("mlir.selection", ir.InFunction, selectionControl).code(OpSelection).returns(results).region().custom(),
		mlirOp("mlir.loop", ir.InFunction, loopControl).code(OpLoop).returns(results).region().custom(),
		mlirOp("mlir.merge", ir.Terminator, variadic(value("yielded", anyType))).code(OpMerge).
			format("attr-dict{ $yielded : type($yielded)}"),

		extraOp("SelectionMerge", ir.InFunction, selectionControl).edges(1).custom(),
		// The merge block is the first edge, and the continue target the second.
		extraOp("LoopMerge", ir.InFunction, loopControl, optional(attr("parameters", i32ArrayAttr))).edges(2).custom(),
	)
}
