package group

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var coopMatrixType = OfKind("any SPIR-V cooperative matrix type", ir.TypeCoopMatrix)

func coopMatrixRow(name string) Row {
	if !strings.HasPrefix(name, "KHR.CooperativeMatrix") {
		return Row{}
	}
	pointer, stride := Value("pointer", PointerType), Value("stride", IntType)
	layout := ConstantID("matrix_layout", &opdef.AttrConstraint{Summary: "valid SPIR-V Cooperative Matrix Layout (KHR)",
		Kind: ir.AttrEnum, Enum: spec.KindCooperativeMatrixLayout})
	operands := Optional(Literal("matrix_operands", &opdef.AttrConstraint{Summary: "valid SPIR-V Cooperative Matrix Operands (KHR)",
		Kind: ir.AttrEnum, Enum: spec.KindCooperativeMatrixOperands}))
	measured := ID("cooperative_matrix_type", &opdef.AttrConstraint{Summary: "type attribute of " + coopMatrixType.Summary,
		Kind: ir.AttrType, Accepts: func(a *ir.Attr) bool { return coopMatrixType.Accepts(a.Type()) }})
	access := Optional(Literal("memory_operand", MemoryAccessAttr))
	const accessFormat = "$stride, $matrix_layout{, $memory_operand}{, $alignment} attr-dict : type(operands)"
	khr := ByExtension(spec.V1_6, "SPV_KHR_cooperative_matrix", spec.CapabilityCooperativeMatrixKHR)
	switch name {
	case "KHR.CooperativeMatrixLength":
		return MlirOp(name, ir.Pure, measured).Returns(Derived("result", SignlessInt("Int32", 32), "", AlwaysI32)).
			Format("attr-dict : $cooperative_matrix_type").
			Available(khr)
	case "KHR.CooperativeMatrixLoad":
		return MlirOp(name, 0, pointer, layout, stride, access, Alignment).Returns(Value("result", coopMatrixType)).
			Format("$pointer, " + accessFormat + " -> type($result)").Verify(coopAccessWithout(spec.MemoryAccessMakePointerAvailable)).
			Available(khr)
	case "KHR.CooperativeMatrixStore":
		return MlirOp(name, 0, pointer, Value("object", coopMatrixType), layout, stride, access, Alignment).
			Format("$pointer, $object, " + accessFormat).Verify(coopAccessWithout(spec.MemoryAccessMakePointerVisible)).
			Available(khr)
	case "KHR.CooperativeMatrixMulAdd":
		// The invocations of the matrices' scope compute the product together.
		return MlirOp(name, ir.Removable, Value("a", coopMatrixType), Value("b", coopMatrixType),
			Value("c", coopMatrixType), operands).Returns(Like("result", coopMatrixType, "c")).
			Format("$a, $b, $c{, $matrix_operands} attr-dict : type($a), type($b) -> type($c)").
			Verify(verifyCoopProduct).Refuse(refuseCoopUses, refuseCoopOperands).Portable(accumulatorIsResult).
			Available(khr)
	}
	return Row{}
}

func coopAccessWithout(forbidden spec.MemoryAccess) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		pointee, access, aligned := PointeeAt(op, 0), op.Attr("memory_operand"), op.Attr("alignment") != nil
		switch {
		case !IsScalar(pointee.Scalar()) && len(pointee.Params()) == 0:
			//lint:ignore ST1005 MLIR's wording
			return fmt.Errorf("Pointer must point to a scalar or vector type but provided '%s'", pointee)
		case spec.MemoryAccess(access.Enum())&forbidden != 0:
			return fmt.Errorf("not compatible with memory operand '%s'", forbidden)
		case AsksAlignment(access) && !aligned:
			return errors.New("missing value for the 'Aligned' memory operand")
		case aligned && !AsksAlignment(access):
			return errors.New("found alignment attribute for non-'Aligned' memory operand")
		}
		return nil
	}
}

func verifyCoopProduct(op *ir.Op, scope *opdef.Scope) error {
	a, b, c := op.Operand(0).Type().Coop(), op.Operand(1).Type().Coop(), op.Operand(2).Type().Coop()
	var problem string
	switch {
	case !SameShape(op.Operand(2).Type(), op.Type()):
		return accumulatorIsResult(op, scope)
	case !MayBeEqual(a.Scope, b.Scope) || !MayBeEqual(a.Scope, c.Scope):
		problem = "matrix scope mismatch"
	case !MayBeEqual(a.Rows, c.Rows):
		problem = "matrix size mismatch on dimension 'M'"
	case !MayBeEqual(b.Columns, c.Columns):
		problem = "matrix size mismatch on dimension 'N'"
	case !MayBeEqual(a.Columns, b.Rows):
		problem = "matrix size mismatch on dimension 'K'"
	default:
		return nil
	}
	return cmp.Or(refuseCoopUses(op, scope), errors.New(problem)) // MLIR names a wrong use first
}

func refuseCoopUses(op *ir.Op, _ *opdef.Scope) error {
	// The uses are numbered in the order of the operands.
	for i, matrix := range op.Operands() {
		if !MayBeEqual(matrix.Type().Coop().Use, ir.Size{N: int64(i)}) {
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

var accumulatorIsResult = Agree(Identical, SaySameType("c, result"), 2, TheResult)
