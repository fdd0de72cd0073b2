package memory

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func accessChainRow(name string) Row {
	switch name {
	case "AccessChain":
		return accessChain(name).Portable(portableAccessChain)
	case "InBoundsAccessChain":
		return accessChain(name).Extra()
	case "PtrAccessChain":
		return ptrAccessChain(name).Available(Needing(spec.CapabilityAddresses, spec.CapabilityPhysicalStorageBufferAddresses,
			spec.CapabilityVariablePointers, spec.CapabilityVariablePointersStorageBuffer))
	case "InBoundsPtrAccessChain":
		return ptrAccessChain(name)
	}
	return Row{}
}

func accessChain(name string) Row {
	return MlirOp(name, ir.Pure, Value("base_ptr", PointerType), Variadic(Value("indices", IntType))).
		Returns(Value("component_ptr", PointerType)).
		Format("$base_ptr[$indices] attr-dict : type($base_ptr), type($indices) -> type($component_ptr)").
		Verify(chainFromOperand(1)).Infer(inferChain(1))
}

func ptrAccessChain(name string) Row {
	return MlirOp(name, ir.Pure, Value("base_ptr", PointerType), Value("element", IntType), Variadic(Value("indices", IntType))).
		Returns(Value("result", PointerType)).
		Format("$base_ptr[$element{ $indices}] attr-dict : type($base_ptr), type($element){, type($indices)} -> type($result)").
		Verify(chainFromOperand(2)).Infer(inferChain(2))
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
	t, member := PointeeAt(op, 0), int64(0)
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
		case IsComposite(t):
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
	if member, known := FixedInteger(index, scope); known {
		return member, nil
	}
	if index.Op() == nil {
		return 0, errors.New(problem)
	}
	return 0, opdef.Faultf(op, "'%s' %s, but provided %s", op.Name(), problem, index.Op().Name())
}

// inferChain is for an access chain whose indices start at operand first.
func inferChain(first int) opdef.Inference {
	return func(op *ir.Op, scope *opdef.Scope) (*ir.Type, error) {
		if op.Operand(0).Type().Kind() != ir.TypePointer {
			return nil, errNoPointer
		}
		selected, err := selectedType(op, first, scope)
		if selected == nil {
			return nil, cmp.Or(err, errors.New("selects no known type"))
		}
		return scope.Context.Pointer(selected, op.Operand(0).Type().Storage()), nil
	}
}
