package compute

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func dotProductRow(name string) Row {
	switch name {
	case "SDot", "UDot":
		return dotProduct(name, "$vector1, $vector2", nil).Commutative()
	case "SUDot":
		return dotProduct(name, "$vector1, $vector2", nil)
	case "SDotAccSat", "UDotAccSat", "SUDotAccSat":
		return dotProduct(name, "$vector1, $vector2, $accumulator", Agree(Identical, SaySameType("accumulator, result"), 2, TheResult),
			Like("accumulator", IntType, "result"))
	}
	return Row{}
}

func dotProduct(name, operands string, accumulates opdef.Rule, accumulator ...Field) Row {
	fields := append([]Field{Value("vector1", IntOrVector), Like("vector2", IntOrVector, "vector1")}, accumulator...)
	fields = append(fields, Optional(Literal("format", EnumAttr(spec.KindPackedVectorFormat))))
	message := SaySameType("vector1, vector2")
	return MlirOp(name, ir.Pure, fields...).Returns(Value("result", IntType)).
		Format(operands+"{, $format} attr-dict : type($vector1) -> type($result)").
		Verify(Agree(Alike, message, 0, 1), accumulates, verifyDotProduct).
		Refuse(refusePacked).Portable(Agree(Identical, message, 0, 1), holdsWholeFactor).
		Available(ByExtension(spec.V1_0, "SPV_KHR_integer_dot_product", spec.CapabilityDotProduct))
}

func verifyDotProduct(op *ir.Op, scope *opdef.Scope) error {
	const packedComponentBits = 8
	factor, format := TypeAt(op, 0), op.Attr("format")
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
	if have, want := totalBits(op.Type()), totalBits(TypeAt(op, 0)); have < want {
		return fmt.Errorf("result type has insufficient bit-width (%d bits) for the specified vector operand type (%d bits)", have, want)
	}
	return nil
}

func refusePacked(op *ir.Op, scope *opdef.Scope) error {
	if op.Attr("format") == nil {
		return nil
	}
	if factor := TypeAt(op, 0); !factor.IsInt() {
		return fmt.Errorf("with invalid format attribute for vector operands of type '%s'", factor)
	}
	return holdsWholeFactor(op, scope)
}
