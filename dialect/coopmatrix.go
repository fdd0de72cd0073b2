package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var coopMatrixType = ofKind("any SPIR-V cooperative matrix type", ir.TypeCoopMatrix)

func coopMatrixRow(name string) row {
	if !strings.HasPrefix(name, "KHR.CooperativeMatrix") {
		return row{}
	}
	pointer, stride := value("pointer", pointerType), value("stride", intType)
	layout := constantID("matrix_layout", &opdef.AttrConstraint{Summary: "valid SPIR-V Cooperative Matrix Layout (KHR)",
		Kind: ir.AttrEnum, Enum: spec.KindCooperativeMatrixLayout})
	operands := optional(literal("matrix_operands", &opdef.AttrConstraint{Summary: "valid SPIR-V Cooperative Matrix Operands (KHR)",
		Kind: ir.AttrEnum, Enum: spec.KindCooperativeMatrixOperands}))
	measured := id("cooperative_matrix_type", &opdef.AttrConstraint{Summary: "type attribute of " + coopMatrixType.Summary,
		Kind: ir.AttrType, Accepts: func(a *ir.Attr) bool { return coopMatrixType.Accepts(a.Type()) }})
	access := optional(literal("memory_operand", memoryAccessAttr))
	const accessFormat = "$stride, $matrix_layout{, $memory_operand}{, $alignment} attr-dict : type(operands)"
	khr := byExtension(spec.V1_6, "SPV_KHR_cooperative_matrix", spec.CapabilityCooperativeMatrixKHR)
	switch name {
	case "KHR.CooperativeMatrixLength":
		return mlirOp(name, ir.Pure, measured).returns(derived("result", signlessInt("Int32", 32), "", alwaysI32)).
			format("attr-dict : $cooperative_matrix_type").
			available(khr)
	case "KHR.CooperativeMatrixLoad":
		return mlirOp(name, 0, pointer, layout, stride, access, alignment).returns(value("result", coopMatrixType)).
			format("$pointer, " + accessFormat + " -> type($result)").verify(coopAccessWithout(spec.MemoryAccessMakePointerAvailable)).
			available(khr)
	case "KHR.CooperativeMatrixStore":
		return mlirOp(name, 0, pointer, value("object", coopMatrixType), layout, stride, access, alignment).
			format("$pointer, $object, " + accessFormat).verify(coopAccessWithout(spec.MemoryAccessMakePointerVisible)).
			available(khr)
	case "KHR.CooperativeMatrixMulAdd":
		// The invocations of the matrices' scope compute the product together.
		return mlirOp(name, ir.Removable, value("a", coopMatrixType), value("b", coopMatrixType),
			value("c", coopMatrixType), operands).returns(like("result", coopMatrixType, "c")).
			format("$a, $b, $c{, $matrix_operands} attr-dict : type($a), type($b) -> type($c)").
			verify(verifyCoopProduct).refuse(refuseCoopUses, refuseCoopOperands).portable(accumulatorIsResult).
			available(khr)
	}
	return row{}
}

// signlessInt is an integer of one width, which MLIR wants signless.
func signlessInt(summary string, width int) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{Summary: summary,
		Accepts: func(t *ir.Type) bool { return t.IsInt() && t.Width() == width },
		InMLIR:  func(t *ir.Type) bool { return t.Sign() == ir.Signless }}
}

func coopAccessWithout(forbidden spec.MemoryAccess) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		pointee, access, aligned := pointeeAt(op, 0), op.Attr("memory_operand"), op.Attr("alignment") != nil
		switch {
		case !isScalar(pointee.Scalar()) && len(pointee.Params()) == 0:
			//lint:ignore ST1005 MLIR's wording
			return fmt.Errorf("Pointer must point to a scalar or vector type but provided '%s'", pointee)
		case spec.MemoryAccess(access.Enum())&forbidden != 0:
			return fmt.Errorf("not compatible with memory operand '%s'", forbidden)
		case asksAlignment(access) && !aligned:
			return errors.New("missing value for the 'Aligned' memory operand")
		case aligned && !asksAlignment(access):
			return errors.New("found alignment attribute for non-'Aligned' memory operand")
		}
		return nil
	}
}

func verifyCoopProduct(op *ir.Op, scope *opdef.Scope) error {
	a, b, c := op.Operand(0).Type().Coop(), op.Operand(1).Type().Coop(), op.Operand(2).Type().Coop()
	var problem string
	switch {
	case !sameShape(op.Operand(2).Type(), op.Type()):
		return accumulatorIsResult(op, scope)
	case !mayBeEqual(a.Scope, b.Scope) || !mayBeEqual(a.Scope, c.Scope):
		problem = "matrix scope mismatch"
	case !mayBeEqual(a.Rows, c.Rows):
		problem = "matrix size mismatch on dimension 'M'"
	case !mayBeEqual(b.Columns, c.Columns):
		problem = "matrix size mismatch on dimension 'N'"
	case !mayBeEqual(a.Columns, b.Rows):
		problem = "matrix size mismatch on dimension 'K'"
	default:
		return nil
	}
	return cmp.Or(refuseCoopUses(op, scope), errors.New(problem)) // MLIR names a wrong use first
}

func refuseCoopUses(op *ir.Op, _ *opdef.Scope) error {
	// The uses are numbered in the order of the operands.
	for i, matrix := range op.Operands() {
		if !mayBeEqual(matrix.Type().Coop().Use, ir.Size{N: int64(i)}) {
			return fmt.Errorf("operand #%d must be of use '%s'", i, spec.CooperativeMatrixUse(i))
		}
	}
	return nil
}

func refuseCoopOperands(op *ir.Op, _ *opdef.Scope) error {
	if op.Attr("matrix_operands") == nil {
		return nil
	}
	for _, matrix := range op.Operands() {
		if !matrix.Type().Elem().IsInt() {
			return opdef.Faultf(op, "'%s' op Matrix Operands require all matrix element types to be Integer Types", op.Name())
		}
	}
	return nil
}

var accumulatorIsResult = agree(identical, saySameType("c, result"), 2, theResult)
