package dialect

import (
	"cmp"
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// The ways to a result's type that a row's ties between fields do not give.

func (r row) infer(inference opdef.Inference) row { r.Infer = inference; return r }

var errNoPointer = errors.New("operand #0 must be a pointer")

func inferPointee(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) {
	if op.Operand(0).Type().Kind() != ir.TypePointer {
		return nil, errNoPointer
	}
	return pointeeAt(op, 0), nil
}

func inferComponent(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) {
	return op.Operand(0).Type().Scalar(), nil
}

func inferFirst(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) { return op.Operand(0).Type(), nil }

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
