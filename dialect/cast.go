package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func castRow(name string) row {
	ints := intOrCoopMatrix
	switch name {
	case "ConvertFToS", "ConvertFToU":
		return conversion(name, convertibleFloats(), ints)
	case "ConvertSToF", "ConvertUToF":
		return conversion(name, ints, convertibleFloats())
	case "FConvert":
		return conversion(name, convertibleFloats(), convertibleFloats()).verify(changesComponent).portable(changesWidth)
	case "SConvert", "UConvert":
		return conversion(name, ints, ints).verify(changesComponent).portable(changesWidth)
	case "SatConvertSToU", "SatConvertUToS":
		return conversion(name, intOrVector, intOrVector).extra()
	case "QuantizeToF16":
		return unaryOp(name, orVectorOf(float32Type)).extra().verify(oneType)
	case "Bitcast":
		bits := widened(either(scalarOrVector, pointerType), func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix })
		return cast(name, ir.Pure, value("operand", bits), bits).verify(verifyBitcast).refuse(refuseBitcast).folds(unchanged)

	case "ConvertPtrToU":
		return cast(name, 0, value("pointer", pointerLanes()), addressLanes()).verify(oneShape, physicalPointer("operand", 0))
	case "ConvertUToPtr":
		return cast(name, 0, value("operand", addressLanes()), pointerLanes()).verify(oneShape, physicalPointer("result", theResult))
	case "PtrCastToGeneric":
		return pointerCast(name).verify(namedStorage("pointer", 0), genericStorage("result", theResult), samePointee)
	case "GenericCastToPtrExplicit", "GenericCastToPtr":
		// The instruction's storage class operand is that of the result.
		return pointerCast(name).verify(genericStorage("pointer", 0), namedStorage("result", theResult), samePointee)
	}
	return row{}
}

func convertibleFloats() *opdef.TypeConstraint {
	return either(orVectorOf(anyFloatType), coopMatrixOf(anyFloatType))
}

func addressLanes() *opdef.TypeConstraint { return widened(intType, intOrVector.Accepts) }

func pointerLanes() *opdef.TypeConstraint {
	return widened(pointerType, func(t *ir.Type) bool { return hasLanes(t) && t.Elem().Kind() == ir.TypePointer })
}

func cast(name string, traits ir.Traits, operand field, to *opdef.TypeConstraint) row {
	return mlirOp(name, traits, operand).returns(value("result", to)).format("operands attr-dict : type(operands) to type($result)")
}

func conversion(name string, from, to *opdef.TypeConstraint) row {
	return cast(name, ir.Pure, value("operand", from), to).verify(oneShape)
}

func pointerCast(name string) row {
	return cast(name, ir.Pure, value("pointer", pointerType), pointerType)
}

// changesComponent allows one width where the encoding or a cooperative matrix's use changes.
func changesComponent(op *ir.Op, scope *opdef.Scope) error {
	from, to := typeAt(op, 0), op.Type()
	if componentOf(from).IsFloat() && !sameComponent(from, to) || from.Coop().Use != to.Coop().Use {
		return nil
	}
	return changesWidth(op, scope)
}

func changesWidth(op *ir.Op, _ *opdef.Scope) error {
	from, to := componentOf(typeAt(op, 0)), componentOf(op.Type())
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
	from, to := typeAt(op, 0), op.Type()
	fromPointer, toPointer := from.Scalar().Kind() == ir.TypePointer, to.Scalar().Kind() == ir.TypePointer
	switch {
	case fromPointer && !toPointer && !to.Scalar().IsInt():
		return errFromPointer
	case toPointer && !fromPointer && !from.Scalar().IsInt():
		return errToPointer
	case fromPointer || toPointer:
		return nil
	case from.Kind() == ir.TypeCoopMatrix || to.Kind() == ir.TypeCoopMatrix:
		return oneShape(op, scope)
	case totalBits(from) != totalBits(to):
		return fmt.Errorf("mismatch in result type bitwidth %d and operand type bitwidth %d", totalBits(to), totalBits(from))
	case from != to && (from.Scalar().IsBool() || to.Scalar().IsBool()):
		return errors.New("cannot cast the bits of a bool")
	}
	return nil
}

func totalBits(t *ir.Type) int64 { return int64(t.Scalar().Width()) * t.Len() }

func refuseBitcast(op *ir.Op, _ *opdef.Scope) error {
	switch from, to := typeAt(op, 0), op.Type(); {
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
		if module = module.Enclosing(ir.SymbolTable); module.Opcode() != OpModule {
			return nil
		}
		model := spec.AddressingModel(module.Attr("addressing_model").Enum())
		if model == spec.AddressingModelLogical ||
			model == spec.AddressingModelPhysicalStorageBuffer64 && typeAt(op, index).Scalar().Storage() != spec.StorageClassPhysicalStorageBuffer {
			return fmt.Errorf("%s must be a physical pointer", role)
		}
		return nil
	}
}

func namedStorage(role string, index int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		switch typeAt(op, index).Storage() {
		case spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassFunction:
			return nil
		}
		return opdef.Faultf(op, "%s must point to the Workgroup, CrossWorkgroup, or Function Storage Class", role)
	}
}

func genericStorage(role string, index int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		if typeAt(op, index).Storage() != spec.StorageClassGeneric {
			return opdef.Faultf(op, "%s type must be of storage class Generic", role)
		}
		return nil
	}
}

func samePointee(op *ir.Op, _ *opdef.Scope) error {
	if from, to := typeAt(op, 0).Elem(), op.Type().Elem(); from != to {
		return fmt.Errorf("pointer operand's pointee type must have the same as the op result type, but found '%s' vs '%s'", from, to)
	}
	return nil
}
