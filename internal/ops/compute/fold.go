package compute

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The laws of which folds are made. Only a right operand is compared with a number, since
// that is where the canonicalizer puts the constant of a commutative op.

// allOnes is also true.
const allOnes = ^uint64(0)

// A laneFunc computes one lane from those of two operands, the first of which has the given
// width. It returns false where the specification leaves the result undefined.
type laneFunc func(x, y uint64, width int) (uint64, bool)

// computed folds an op whose one or two operands are constants.
func computed(f laneFunc) opdef.Folder {
	return func(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
		width := constant.Width(TypeAt(op, 0))
		return nil, constant.Zip(op.Type(), constants[0], constants[len(constants)-1], func(x, y uint64) (uint64, bool) {
			return f(x, y, width)
		})
	}
}

func isEverywhere(a *ir.Attr, n uint64) bool {
	lane, ok := constant.Uniform(a)
	return ok && lane == n&constant.Ones(constant.Width(a.Type()))
}

// neutral is the law that x op n is x.
func neutral(n uint64) opdef.Folder {
	return func(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
		if isEverywhere(constants[1], n) {
			return op.Operand(0), nil
		}
		return nil, nil
	}
}

// absorbing is the law that x op n is n.
func absorbing(n uint64) opdef.Folder {
	return func(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
		if isEverywhere(constants[1], n) {
			return op.Operand(1), nil
		}
		return nil, nil
	}
}

// onItself is the law that x op x is n.
func onItself(n uint64) opdef.Folder {
	return func(op *ir.Op, _ []*ir.Attr) (*ir.Value, *ir.Attr) {
		if op.Operand(0) == op.Operand(1) {
			return nil, constant.Splat(op.Type(), n)
		}
		return nil, nil
	}
}

// idempotent is the law that x op x is x.
func idempotent(op *ir.Op, _ []*ir.Attr) (*ir.Value, *ir.Attr) {
	if op.Operand(0) == op.Operand(1) {
		return op.Operand(0), nil
	}
	return nil, nil
}

// selfInverse is the law that op op x is x.
func selfInverse(op *ir.Op, _ []*ir.Attr) (*ir.Value, *ir.Attr) {
	if inner := opdef.PlainSource(op.Operand(0), op.Opcode()); inner != nil {
		return inner.Operand(0), nil
	}
	return nil, nil
}

// unchanged is the law of a cast to the type that its operand has.
func unchanged(op *ir.Op, _ []*ir.Attr) (*ir.Value, *ir.Attr) { return op.Operand(0), nil }

// nothingRemains is the law that x modulo 1 is 0.
func nothingRemains(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	if isEverywhere(constants[1], 1) {
		return nil, constant.Splat(op.Type(), 0)
	}
	return nil, nil
}

// keepsExtendedBits is the law that a mask with all the bits of a zero-extended value keeps it.
func keepsExtendedBits(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	mask, ok := constant.Uniform(constants[1])
	if extension := op.Operand(0).Op(); ok && extension.Opcode() == spec.OpUConvert {
		if width := constant.Width(TypeAt(extension, 0)); width > 0 && ^mask&constant.Ones(width) == 0 {
			return op.Operand(0), nil
		}
	}
	return nil, nil
}
