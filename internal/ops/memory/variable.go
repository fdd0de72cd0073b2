package memory

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func verifyLocalStorage(op *ir.Op, _ *opdef.Scope) error {
	if spec.StorageClass(op.Attr("storage_class").Enum()) != spec.StorageClassFunction {
		//lint:ignore ST1005 MLIR's wording
		return errors.New("can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.")
	}
	if op.Type().Storage() != spec.StorageClassFunction {
		return errors.New("storage class must match result pointer's storage class")
	}
	return nil
}

var errLocalInitializer = errors.New("initializer must be the result of a constant or spirv.GlobalVariable op")

func verifyLocalInitializer(op *ir.Op, _ *opdef.Scope) error {
	if op.NumOperands() == 0 {
		return nil
	}
	initializer, pointee := op.Operand(0), op.Type().Elem()
	if !IsConstantInstruction(initializer) && initializer.Op().Opcode() != opdef.OpAddressOf {
		return errLocalInitializer
	}
	if initializer.Type() != pointee {
		return fmt.Errorf("initializer must have the pointee type '%s', but has '%s'", pointee, initializer.Type())
	}
	return nil
}

func portableLocalInitializer(op *ir.Op, _ *opdef.Scope) error {
	for _, initializer := range op.Operands() {
		if code := initializer.Op().Opcode(); code != spec.OpConstant && code != opdef.OpReferenceOf && code != opdef.OpAddressOf {
			return errLocalInitializer
		}
	}
	return nil
}

func refuseInterfaceDecorations(op *ir.Op, _ *opdef.Scope) error {
	for _, name := range [...]string{"descriptor_set", "binding", "built_in"} {
		if op.Attr(name) != nil {
			return fmt.Errorf("cannot have '%s' attribute (only allowed in spirv.GlobalVariable)", name)
		}
	}
	return nil
}

// refuseUnclearAliasing wants a variable that holds physical pointers to say whether they alias.
func refuseUnclearAliasing(op *ir.Op, _ *opdef.Scope) error {
	held := op.Type().Elem()
	if held.Kind() == ir.TypeArray {
		held = held.Elem()
	}
	if held.Kind() != ir.TypePointer || held.Storage() != spec.StorageClassPhysicalStorageBuffer {
		return nil
	}
	switch aliased, restrict := op.Attr("aliased_pointer") != nil, op.Attr("restrict_pointer") != nil; {
	case aliased && restrict:
		return errors.New(" with physical buffer pointer must have exactly one aliasing decoration")
	case !aliased && !restrict:
		return errors.New(" with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'")
	}
	return nil
}
