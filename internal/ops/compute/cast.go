package compute

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func castRow(name string) Row {
	ints := intOrCoopMatrix
	switch name {
	case "ConvertFToS", "ConvertFToU":
		return conversion(name, convertibleFloats(), ints)
	case "ConvertSToF", "ConvertUToF":
		return conversion(name, ints, convertibleFloats())
	case "FConvert":
		return conversion(name, convertibleFloats(), convertibleFloats()).Verify(changesComponent).Portable(changesWidth)
	case "SConvert", "UConvert":
		return conversion(name, ints, ints).Verify(changesComponent).Portable(changesWidth)
	case "SatConvertSToU", "SatConvertUToS":
		return conversion(name, IntOrVector, IntOrVector).Extra()
	case "QuantizeToF16":
		return UnaryOp(name, OrVectorOf(Float32Type)).Extra().Verify(OneType)
	case "Bitcast":
		bits := Widened(Either(ScalarOrVector, PointerType), func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix })
		return cast(name, ir.Pure, Value("operand", bits), bits).Verify(verifyBitcast).Refuse(refuseBitcast).Folds(unchanged)

	case "ConvertPtrToU":
		return cast(name, 0, Value("pointer", pointerLanes()), addressLanes()).Verify(OneShape, physicalPointer("operand", 0))
	case "ConvertUToPtr":
		return cast(name, 0, Value("operand", addressLanes()), pointerLanes()).Verify(OneShape, physicalPointer("result", TheResult))
	case "PtrCastToGeneric":
		return pointerCast(name).Verify(namedStorage("pointer", 0), genericStorage("result", TheResult), samePointee)
	case "GenericCastToPtrExplicit", "GenericCastToPtr":
		// The instruction's storage class operand is that of the result.
		return pointerCast(name).Verify(genericStorage("pointer", 0), namedStorage("result", TheResult), samePointee)
	}
	return Row{}
}

func convertibleFloats() *opdef.TypeConstraint {
	return Either(OrVectorOf(AnyFloatType), CoopMatrixOf(AnyFloatType))
}

func addressLanes() *opdef.TypeConstraint { return Widened(IntType, IntOrVector.Accepts) }

func pointerLanes() *opdef.TypeConstraint {
	return Widened(PointerType, func(t *ir.Type) bool { return HasLanes(t) && t.Elem().Kind() == ir.TypePointer })
}

func cast(name string, traits ir.Traits, operand Field, to *opdef.TypeConstraint) Row {
	return MlirOp(name, traits, operand).Returns(Value("result", to)).Format("operands attr-dict : type(operands) to type($result)")
}

func conversion(name string, from, to *opdef.TypeConstraint) Row {
	return cast(name, ir.Pure, Value("operand", from), to).Verify(keepsShape)
}

// keepsShape is OneShape, but for the conversion of a cooperative matrix that also transposes it.
func keepsShape(op *ir.Op, scope *opdef.Scope) error {
	from, to := TypeAt(op, 0), op.Type()
	if from.Kind() != ir.TypeCoopMatrix || to.Kind() != ir.TypeCoopMatrix || op.Attr(spec.DecorationCooperativeMatrixTransposeEXT.AttrName()) == nil {
		return OneShape(op, scope)
	}
	if x, y := from.Coop(), to.Coop(); !MayBeEqual(x.Rows, y.Columns) || !MayBeEqual(x.Columns, y.Rows) || !MayBeEqual(x.Scope, y.Scope) {
		return errors.New("transposes, so its result must have the operand's scope, and its rows and columns swapped")
	}
	return nil
}

func pointerCast(name string) Row {
	return cast(name, ir.Pure, Value("pointer", PointerType), PointerType)
}

// changesComponent allows one width where the encoding or a cooperative matrix's use changes.
func changesComponent(op *ir.Op, scope *opdef.Scope) error {
	from, to := TypeAt(op, 0), op.Type()
	if ComponentOf(from).IsFloat() && !SameComponent(from, to) || from.Coop().Use != to.Coop().Use {
		return nil
	}
	return changesWidth(op, scope)
}

func changesWidth(op *ir.Op, _ *opdef.Scope) error {
	from, to := ComponentOf(TypeAt(op, 0)), ComponentOf(op.Type())
	if from.Width() == to.Width() {
		return fmt.Errorf("expected the different bit widths for operand type and result type, but provided '%s' and '%s'", from, to)
	}
	return nil
}

var (
	errFromPointer = opdef.Faultf(nil, "unhandled bit cast conversion from pointer type to non-pointer type")
	errToPointer   = opdef.Faultf(nil, "unhandled bit cast conversion from non-pointer type to pointer type")
)

func verifyBitcast(op *ir.Op, scope *opdef.Scope) error {
	from, to := TypeAt(op, 0), op.Type()
	fromPointer, toPointer := from.Scalar().Kind() == ir.TypePointer, to.Scalar().Kind() == ir.TypePointer
	switch {
	case fromPointer && !toPointer && !to.Scalar().IsInt():
		return errFromPointer
	case toPointer && !fromPointer && !from.Scalar().IsInt():
		return errToPointer
	case fromPointer || toPointer:
		return nil
	case from.Kind() == ir.TypeCoopMatrix || to.Kind() == ir.TypeCoopMatrix:
		return OneShape(op, scope)
	case totalBits(from) != totalBits(to):
		return fmt.Errorf("mismatch in result type bitwidth %d and operand type bitwidth %d", totalBits(to), totalBits(from))
	case from != to && (from.Scalar().IsBool() || to.Scalar().IsBool()):
		return errors.New("cannot cast the bits of a bool")
	}
	return nil
}

func totalBits(t *ir.Type) int64 { return int64(t.Scalar().Width()) * t.Len() }

func refuseBitcast(op *ir.Op, _ *opdef.Scope) error {
	switch from, to := TypeAt(op, 0), op.Type(); {
	case from == to:
		return opdef.Faultf(nil, "result type must be different from operand type")
	case from.Kind() == ir.TypePointer && to.Kind() != ir.TypePointer:
		return errFromPointer
	case from.Kind() != ir.TypePointer && to.Kind() == ir.TypePointer:
		return errToPointer
	}
	return nil
}

func physicalPointer(role string, index int) opdef.Rule {
	return func(op *ir.Op, scope *opdef.Scope) error {
		module := op
		if scope.Function != nil {
			module = scope.Function
		}
		if module = module.Enclosing(ir.SymbolTable); module.Opcode() != opdef.OpModule {
			return nil
		}
		model := spec.AddressingModel(module.Attr("addressing_model").Enum())
		if model == spec.AddressingModelLogical ||
			model == spec.AddressingModelPhysicalStorageBuffer64 && TypeAt(op, index).Scalar().Storage() != spec.StorageClassPhysicalStorageBuffer {
			return fmt.Errorf("%s must be a physical pointer", role)
		}
		return nil
	}
}

func namedStorage(role string, index int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		switch TypeAt(op, index).Storage() {
		case spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassFunction,
			spec.StorageClassCodeSectionINTEL, spec.StorageClassDeviceOnlyALTERA, spec.StorageClassHostOnlyALTERA: // by their extensions
			return nil
		}
		return opdef.Faultf(op, "%s must point to the Workgroup, CrossWorkgroup, or Function Storage Class", role)
	}
}

func genericStorage(role string, index int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		if TypeAt(op, index).Storage() != spec.StorageClassGeneric {
			return opdef.Faultf(op, "%s type must be of storage class Generic", role)
		}
		return nil
	}
}

func samePointee(op *ir.Op, _ *opdef.Scope) error {
	if from, to := TypeAt(op, 0).Elem(), op.Type().Elem(); from != to {
		return fmt.Errorf("pointer operand's pointee type must have the same as the op result type, but found '%s' vs '%s'", from, to)
	}
	return nil
}
