package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func accessChainRow(name string) row {
	switch name {
	case "AccessChain":
		return accessChain(name).portable(portableAccessChain)
	case "InBoundsAccessChain":
		return accessChain(name).extra()
	case "PtrAccessChain":
		return ptrAccessChain(name).available(needing(spec.CapabilityAddresses, spec.CapabilityPhysicalStorageBufferAddresses,
			spec.CapabilityVariablePointers, spec.CapabilityVariablePointersStorageBuffer))
	case "InBoundsPtrAccessChain":
		return ptrAccessChain(name)
	}
	return row{}
}

func accessChain(name string) row {
	return mlirOp(name, ir.Pure, value("base_ptr", pointerType), variadic(value("indices", intType))).
		returns(value("component_ptr", pointerType)).
		format("$base_ptr[$indices] attr-dict : type($base_ptr), type($indices) -> type($component_ptr)").
		verify(chainFromOperand(1)).infer(inferChain(1))
}

func ptrAccessChain(name string) row {
	return mlirOp(name, ir.Pure, value("base_ptr", pointerType), value("element", intType), variadic(value("indices", intType))).
		returns(value("result", pointerType)).
		format("$base_ptr[$element{ $indices}] attr-dict : type($base_ptr), type($element){, type($indices)} -> type($result)").
		verify(chainFromOperand(2)).infer(inferChain(2))
}

func portableAccessChain(op *ir.Op, _ *opdef.Scope) error {
	if op.NumOperands() == 1 {
		return errors.New("has no index, which MLIR prints but cannot read")
	}
	return nil
}

// chainFromOperand is the rule that the result points to what the indices, from operand first on, select.
func chainFromOperand(first int) opdef.Rule {
	return func(op *ir.Op, scope *opdef.Scope) error {
		selected, err := selectedType(op, first, scope)
		if selected == nil {
			return err
		}
		if storage := op.Operand(0).Type().Storage(); op.Type().Elem() != selected || op.Type().Storage() != storage {
			return fmt.Errorf("invalid result type: expected '%s', but provided '%s'", scope.Context.Pointer(selected, storage), op.Type())
		}
		return nil
	}
}

// selectedType returns neither a type nor an error if the chain enters a type of
// an extension, whose parts only that extension knows.
func selectedType(op *ir.Op, first int, scope *opdef.Scope) (*ir.Type, error) {
	t, member := pointeeAt(op, 0), int64(0)
	for i := first; i < op.NumOperands(); i++ {
		switch {
		case t.Kind() == ir.TypeStruct:
			var err error
			if member, err = memberIndex(op, op.Operand(i), scope); err != nil {
				return nil, err
			}
			if t.At(member) == nil {
				return nil, fmt.Errorf("index %d out of bounds for '%s'", member, t)
			}
			t = t.At(member)
		case isComposite(t):
			t, member = t.Elem(), 0
		case len(t.Params()) > 0:
			return nil, nil
		default:
			return nil, fmt.Errorf("cannot extract from non-composite type '%s' with index %d", t, member)
		}
	}
	return t, nil
}

func memberIndex(op *ir.Op, index *ir.Value, scope *opdef.Scope) (int64, error) {
	const problem = "index must be an integer spirv.Constant to access element of spirv.struct"
	if member, known := fixedInteger(index, scope); known {
		return member, nil
	}
	if index.Op() == nil {
		return 0, errors.New(problem)
	}
	return 0, opdef.Faultf(op, "'%s' %s, but provided %s", op.Name(), problem, index.Op().Name())
}

// fixedInteger returns the value of an integer that specialization cannot change.
func fixedInteger(v *ir.Value, scope *opdef.Scope) (n int64, known bool) {
	definition := v.Op()
	if definition.Opcode() == OpReferenceOf {
		definition = scope.Symbols[definition.Attr("spec_const").Text()]
	}
	if code := definition.Opcode(); code != spec.OpConstant && code != OpGlobalConstant {
		return 0, false
	}
	constant := definition.Attr("value")
	return constant.Int(), constant.Kind() == ir.AttrInt || constant.Kind() == ir.AttrNull
}
