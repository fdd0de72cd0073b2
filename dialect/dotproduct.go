package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func dotProductRow(name string) row {
	switch name {
	case "SDot", "UDot":
		return dotProduct(name, "$vector1, $vector2", nil).commutative()
	case "SUDot":
		return dotProduct(name, "$vector1, $vector2", nil)
	case "SDotAccSat", "UDotAccSat", "SUDotAccSat":
		return dotProduct(name, "$vector1, $vector2, $accumulator", agree(identical, saySameType("accumulator, result"), 2, theResult),
			like("accumulator", intType, "result"))
	}
	return row{}
}

func dotProduct(name, operands string, accumulates opdef.Rule, accumulator ...field) row {
	fields := append([]field{value("vector1", intOrVector), like("vector2", intOrVector, "vector1")}, accumulator...)
	fields = append(fields, optional(literal("format", enumAttr(spec.KindPackedVectorFormat))))
	message := saySameType("vector1, vector2")
	return mlirOp(name, ir.Pure, fields...).returns(value("result", intType)).
		format(operands+"{, $format} attr-dict : type($vector1) -> type($result)").
		verify(agree(alike, message, 0, 1), accumulates, verifyDotProduct).
		refuse(refusePacked).portable(agree(identical, message, 0, 1), holdsWholeFactor).
		available(byExtension(spec.V1_0, "SPV_KHR_integer_dot_product", spec.CapabilityDotProduct))
}

func verifyDotProduct(op *ir.Op, scope *opdef.Scope) error {
	const packedComponentBits = 8
	factor, format := typeAt(op, 0), op.Attr("format")
	componentBits := factor.Scalar().Width()
	switch {
	case !factor.IsInt():
	case format == nil:
		return errors.New("requires Packed Vector Format attribute for integer vector operands")
	case factor.Width() != 32:
		return errors.New("with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide")
	default:
		componentBits = packedComponentBits
	}
	if op.Type().Width() < componentBits {
		return holdsWholeFactor(op, scope)
	}
	return nil
}

// holdsWholeFactor is MLIR's rule. The specification only asks for the width of one component.
func holdsWholeFactor(op *ir.Op, _ *opdef.Scope) error {
	if have, want := totalBits(op.Type()), totalBits(typeAt(op, 0)); have < want {
		return fmt.Errorf("result type has insufficient bit-width (%d bits) for the specified vector operand type (%d bits)", have, want)
	}
	return nil
}

func refusePacked(op *ir.Op, scope *opdef.Scope) error {
	if op.Attr("format") == nil {
		return nil
	}
	if factor := typeAt(op, 0); !factor.IsInt() {
		return fmt.Errorf("with invalid format attribute for vector operands of type '%s'", factor)
	}
	return holdsWholeFactor(op, scope)
}
