package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const functionLike = ir.FunctionLike | ir.Isolated

var (
	dictArrayAttr = arrayOf("Array of dictionary attributes", func(a *ir.Attr) bool { return a.Kind() == ir.AttrDict })
	argAttrs      = optional(attr("arg_attrs", dictArrayAttr))
	resultAttrs   = optional(attr("res_attrs", dictArrayAttr))
	functionType  = attr("function_type", &opdef.AttrConstraint{Summary: "type attribute of function type", Kind: ir.AttrType,
		Accepts: func(a *ir.Attr) bool { return a.Type().Kind() == ir.TypeFunction }})
)

func init() {
	define(
		mlirOp("func", functionLike, functionType, argAttrs, resultAttrs, symbolName,
			attr("function_control", enumAttr(spec.KindFunctionControl)), linkage).code(spec.OpFunction).region().custom(),
		mlirOp("FunctionCall", ir.InFunction, id("callee", symbolAttr), variadic(value("arguments", spirvType)), argAttrs, resultAttrs).
			returns(optional(value("return_value", spirvType))).custom(),
		mlirOp("Return", ir.InFunction|ir.Terminator).format("attr-dict"),
		mlirOp("ReturnValue", ir.InFunction|ir.Terminator, value("value", spirvType)).format("$value attr-dict : type($value)"),
	)
}
