package legacy

import (
	"cmp"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// ModernizeAttrs mends what the old generic form says differently: an enum was an integer,
// and function_type was type.
func ModernizeAttrs(ctx *ir.Context, op *ir.Op) {
	for _, field := range opdef.Of(op).Shape().Attrs {
		if old := op.Attr(field.Name); field.Attr.Kind == ir.AttrEnum && old.Kind() == ir.AttrInt {
			op.SetAttr(ctx, field.Name, ctx.EnumAttr(field.Attr.Enum, uint32(old.Bits())))
		}
	}
	if op.Has(ir.FunctionLike) && op.Attr("function_type") == nil {
		op.SetAttr(ctx, "function_type", op.Attr("type"))
		op.SetAttr(ctx, "type", nil)
	}
}

// oldOps are the renamed ops of the dialect, without its prefix. A vendor's suffix needs no
// entry: an op is also found by the name of its instruction.
var oldOps = map[string]string{
	"constant": "Constant", "undef": "Undef", "globalVariable": "GlobalVariable",
	"specConstant": "SpecConstant", "specConstantComposite": "SpecConstantComposite",
	"_address_of": "mlir.addressof", "_reference_of": "mlir.referenceof", "_merge": "mlir.merge",
	"selection": "mlir.selection", "loop": "mlir.loop",
}

var oldForeignOps = map[string]string{
	"func": "func.func", "builtin.func": "func.func", "std.return": "func.return", "std.call": "func.call",
	"constant": "arith.constant", "std.constant": "arith.constant",
}

// ModernOpName returns today's name for an old one, and any other name as it is.
func ModernOpName(name string) string {
	rest, old := strings.CutPrefix(name, Prefix)
	if !old {
		return cmp.Or(oldForeignOps[name], name)
	}
	if instruction, found := strings.CutPrefix(rest, "GLSL."); found {
		return "spirv.GL." + instruction
	}
	if instruction, found := strings.CutPrefix(rest, "OCL."); found {
		return "spirv.CL." + instruction
	}
	return "spirv." + cmp.Or(oldOps[rest], rest)
}
