package dialect

import (
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	atomicNumber = widened(either(intType, anyFloatType), isAtomicFloat)
	atomicFloat  = widened(floatType, isAtomicFloat)

	atomicPointer   = value("pointer", pointerType)
	memoryScope     = constantID("memory_scope", scopeAttr)
	atomicSemantics = constantID("semantics", semanticsAttr)
)

const atomicFormat = "$memory_scope $semantics operands attr-dict : type($pointer)"

func atomicRow(name string) row {
	if !strings.Contains(name, "Atomic") {
		return row{}
	}
	oneOrder := oneMemoryOrder("semantics")
	switch name {
	case "AtomicAnd", "AtomicIAdd", "AtomicISub", "AtomicOr", "AtomicSMax", "AtomicSMin", "AtomicUMax", "AtomicUMin", "AtomicXor":
		return atomicUpdate(name, intType).verify(pointeeIsValue, pointeeIsResult, oneOrder)
	case "AtomicIIncrement", "AtomicIDecrement":
		return atomicOp(name).returns(pointedTo("result", intType)).verify(pointeeIsResult, oneOrder)
	case "EXT.AtomicFMin", "EXT.AtomicFMax":
		return atomicUpdate(name, atomicFloat).extra().verify(pointeeIsResult, pointeeIsValue, oneOrder)
	case "AtomicExchange":
		return atomicUpdate(name, atomicNumber).verify(pointeeIsValue, pointeeIsResult)
	case "EXT.AtomicFAdd":
		return atomicUpdate(name, atomicFloat).verify(pointeeIsResult, pointeeIsValue, oneOrder).
			refuse(refuseEncodedAtomic).
			available(byExtension(spec.V1_0, "SPV_EXT_shader_atomic_float_add",
				spec.CapabilityAtomicFloat16AddEXT, spec.CapabilityAtomicFloat32AddEXT, spec.CapabilityAtomicFloat64AddEXT))
	case "AtomicCompareExchange", "AtomicCompareExchangeWeak":
		return atomicCompareExchange(name)

	case "AtomicLoad":
		return atomicOp(name).extra().returns(pointedTo("result", atomicNumber)).verify(pointeeIsResult, oneOrder)
	case "AtomicStore":
		return atomicOp(name, pointedTo("value", atomicNumber)).extra().verify(pointeeIsValue, oneOrder)
	case "AtomicFlagTestAndSet":
		return atomicOp(name).extra().returns(derived("result", boolType, "", alwaysBool)).verify(pointeeIsFlag, oneOrder)
	case "AtomicFlagClear":
		return atomicOp(name).extra().verify(pointeeIsFlag, oneOrder)
	}
	return row{}
}

// byExtension is the availability of an op that one extension brings.
func byExtension(since spec.Version, extension string, anyOf ...spec.Capability) spec.Availability {
	return spec.Availability{MinVersion: since, Extensions: []string{extension}, Capabilities: anyOf}
}

// isAtomicFloat takes in the vectors of SPV_NV_shader_atomic_fp16_vector.
func isAtomicFloat(t *ir.Type) bool {
	return isAnyFloat(t) || isVector(t) && t.Elem().IsFloat() && t.Elem().Width() == 16
}

func atomicOp(name string, values ...field) row {
	return mlirOp(name, 0, append([]field{atomicPointer, memoryScope, atomicSemantics}, values...)...).format(atomicFormat)
}

func atomicUpdate(name string, operand *opdef.TypeConstraint) row {
	return atomicOp(name, pointedTo("value", operand)).returns(pointedTo("result", operand))
}

func atomicCompareExchange(name string) row {
	return mlirOp(name, 0, atomicPointer, memoryScope,
		constantID("equal_semantics", semanticsAttr), constantID("unequal_semantics", semanticsAttr),
		pointedTo("value", intType), pointedTo("comparator", intType)).returns(pointedTo("result", intType)).
		format("$memory_scope $equal_semantics $unequal_semantics operands attr-dict : type($pointer)").
		verify(pointeeIsResult, pointeeIsValue, pointeeIsComparator)
}

// pointedTo is a value of the type that the field "pointer" points to.
func pointedTo(name string, constraint *opdef.TypeConstraint) field {
	return derived(name, constraint, "pointer", func(pointer *ir.Type, _ *ir.Attr) (*ir.Type, error) {
		if pointer.Kind() != ir.TypePointer {
			return nil, fmt.Errorf("'pointer' must be %s, but got '%s'", sayPointer, pointer)
		}
		return pointer.Elem(), nil
	})
}

const sayPointee = " type matches pointee type of `pointer`"

var (
	pointeeIsResult     = claims("`result`"+sayPointee, func(op *ir.Op) bool { return pointeeAt(op, 0) == op.Type() })
	pointeeIsValue      = claims("`value`"+sayPointee, func(op *ir.Op) bool { return pointeeAt(op, 0) == op.Operand(1).Type() })
	pointeeIsComparator = claims("`comparator`"+sayPointee, func(op *ir.Op) bool { return pointeeAt(op, 0) == op.Operand(2).Type() })
	pointeeIsFlag       = claims("`pointer` points to a 32-bit integer", func(op *ir.Op) bool { return int32Type.Accepts(pointeeAt(op, 0)) })
)

// refuseEncodedAtomic turns down the bf16 of SPV_INTEL_16bit_atomics.
func refuseEncodedAtomic(op *ir.Op, _ *opdef.Scope) error {
	if op.Type().IsEncoded() {
		return fmt.Errorf("operand #1 must be %s, but got '%s'", sayFloat, op.Type())
	}
	return nil
}
