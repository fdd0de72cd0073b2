package memory

import (
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	atomicNumber = Widened(Either(IntType, AnyFloatType), isAtomicFloat)
	atomicFloat  = Widened(FloatType, isAtomicFloat)

	atomicPointer   = Value("pointer", PointerType)
	memoryScope     = ConstantID("memory_scope", ScopeAttr)
	atomicSemantics = ConstantID("semantics", SemanticsAttr)
)

const atomicFormat = "$memory_scope $semantics operands attr-dict : type($pointer)"

func atomicRow(name string) Row {
	if !strings.Contains(name, "Atomic") {
		return Row{}
	}
	oneOrder := oneMemoryOrder("semantics")
	switch name {
	case "AtomicAnd", "AtomicIAdd", "AtomicISub", "AtomicOr", "AtomicSMax", "AtomicSMin", "AtomicUMax", "AtomicUMin", "AtomicXor":
		return atomicUpdate(name, IntType).Verify(pointeeIsValue, pointeeIsResult, oneOrder)
	case "AtomicIIncrement", "AtomicIDecrement":
		return atomicOp(name).Returns(pointedTo("result", IntType)).Verify(pointeeIsResult, oneOrder)
	case "EXT.AtomicFMin", "EXT.AtomicFMax":
		return atomicUpdate(name, atomicFloat).Extra().Verify(pointeeIsResult, pointeeIsValue, oneOrder)
	case "AtomicExchange":
		return atomicUpdate(name, atomicNumber).Verify(pointeeIsValue, pointeeIsResult)
	case "EXT.AtomicFAdd":
		return atomicUpdate(name, atomicFloat).Verify(pointeeIsResult, pointeeIsValue, oneOrder).
			Refuse(refuseEncodedAtomic).
			Available(ByExtension(spec.V1_0, "SPV_EXT_shader_atomic_float_add",
				spec.CapabilityAtomicFloat16AddEXT, spec.CapabilityAtomicFloat32AddEXT, spec.CapabilityAtomicFloat64AddEXT))
	case "AtomicCompareExchange", "AtomicCompareExchangeWeak":
		return atomicCompareExchange(name)

	case "AtomicLoad":
		return atomicOp(name).Extra().Returns(pointedTo("result", atomicNumber)).Verify(pointeeIsResult, oneOrder)
	case "AtomicStore":
		return atomicOp(name, pointedTo("value", atomicNumber)).Extra().Verify(pointeeIsValue, oneOrder)
	case "AtomicFlagTestAndSet":
		return atomicOp(name).Extra().Returns(Derived("result", BoolType, "", AlwaysBool)).Verify(pointeeIsFlag, oneOrder)
	case "AtomicFlagClear":
		return atomicOp(name).Extra().Verify(pointeeIsFlag, oneOrder)
	}
	return Row{}
}

// isAtomicFloat takes in the vectors of SPV_NV_shader_atomic_fp16_vector.
func isAtomicFloat(t *ir.Type) bool {
	return IsAnyFloat(t) || IsVector(t) && t.Elem().IsFloat() && t.Elem().Width() == 16
}

func atomicOp(name string, values ...Field) Row {
	return MlirOp(name, 0, append([]Field{atomicPointer, memoryScope, atomicSemantics}, values...)...).Format(atomicFormat)
}

func atomicUpdate(name string, operand *opdef.TypeConstraint) Row {
	return atomicOp(name, pointedTo("value", operand)).Returns(pointedTo("result", operand))
}

func atomicCompareExchange(name string) Row {
	return MlirOp(name, 0, atomicPointer, memoryScope,
		ConstantID("equal_semantics", SemanticsAttr), ConstantID("unequal_semantics", SemanticsAttr),
		pointedTo("value", IntType), pointedTo("comparator", IntType)).Returns(pointedTo("result", IntType)).
		Format("$memory_scope $equal_semantics $unequal_semantics operands attr-dict : type($pointer)").
		Verify(pointeeIsResult, pointeeIsValue, pointeeIsComparator)
}

// pointedTo is a value of the type that the field "pointer" points to.
func pointedTo(name string, constraint *opdef.TypeConstraint) Field {
	return Derived(name, constraint, "pointer", func(pointer *ir.Type, _ *ir.Attr) (*ir.Type, error) {
		if pointer.Kind() != ir.TypePointer {
			return nil, fmt.Errorf("'pointer' must be %s, but got '%s'", SayPointer, pointer)
		}
		return pointer.Elem(), nil
	})
}

const sayPointee = " type matches pointee type of `pointer`"

var (
	pointeeIsResult     = Claims("`result`"+sayPointee, func(op *ir.Op) bool { return PointeeAt(op, 0) == op.Type() })
	pointeeIsValue      = Claims("`value`"+sayPointee, func(op *ir.Op) bool { return PointeeAt(op, 0) == op.Operand(1).Type() })
	pointeeIsComparator = Claims("`comparator`"+sayPointee, func(op *ir.Op) bool { return PointeeAt(op, 0) == op.Operand(2).Type() })
	pointeeIsFlag       = Claims("`pointer` points to a 32-bit integer", func(op *ir.Op) bool { return Int32Type.Accepts(PointeeAt(op, 0)) })
)

// refuseEncodedAtomic turns down the bf16 of SPV_INTEL_16bit_atomics.
func refuseEncodedAtomic(op *ir.Op, _ *opdef.Scope) error {
	if op.Type().IsEncoded() {
		return fmt.Errorf("operand #1 must be %s, but got '%s'", SayFloat, op.Type())
	}
	return nil
}
