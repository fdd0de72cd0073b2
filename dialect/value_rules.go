package dialect

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// The rules that the families of ops on plain values share.

// A likeness says whether two types go together in an op.
type likeness func(a, b *ir.Type) bool

func identical(a, b *ir.Type) bool { return a == b }

// alike lets integers differ in signedness, and cooperative matrices in sizes that
// specialization may yet make equal.
func alike(a, b *ir.Type) bool {
	if a == b {
		return true
	}
	x, y := componentOf(a), componentOf(b)
	return sameShape(a, b) && (x == y || x.IsInt() && y.IsInt() && x.Width() == y.Width()) &&
		mayBeEqual(a.Coop().Use, b.Coop().Use)
}

// sameShape compares all but the component types, and the uses of cooperative matrices.
func sameShape(a, b *ir.Type) bool {
	switch {
	case a.Kind() == ir.TypeVector || b.Kind() == ir.TypeVector:
		return a.Kind() == b.Kind() && a.Len() == b.Len()
	case a.Kind() == ir.TypeCoopMatrix || b.Kind() == ir.TypeCoopMatrix:
		x, y := a.Coop(), b.Coop()
		return a.Kind() == b.Kind() && mayBeEqual(x.Rows, y.Rows) && mayBeEqual(x.Columns, y.Columns) && mayBeEqual(x.Scope, y.Scope)
	}
	return true
}

func sameComponent(a, b *ir.Type) bool { return componentOf(a) == componentOf(b) }

func mayBeEqual(a, b ir.Size) bool { return a.Symbol != "" || b.Symbol != "" || a.N == b.N }

// componentOf returns the scalar of a vector or of either kind of matrix, and other types as they are.
func componentOf(t *ir.Type) *ir.Type {
	switch t.Kind() {
	case ir.TypeVector, ir.TypeCoopMatrix, ir.TypeMatrix:
		return t.Elem().Scalar()
	}
	return t
}

// theResult stands for the result among the indices of operands.
const theResult = -1

func typeAt(op *ir.Op, index int) *ir.Type {
	if index == theResult {
		return op.Type()
	}
	return op.Operand(index).Type()
}

// agree is the rule that the types at some indices all go with the first of them.
func agree(like likeness, message string, indices ...int) opdef.Rule {
	fault, first, rest := errors.New(message), indices[0], indices[1:]
	return func(op *ir.Op, _ *opdef.Scope) error {
		t := typeAt(op, first)
		for _, index := range rest {
			if !like(t, typeAt(op, index)) {
				return fault
			}
		}
		return nil
	}
}

// allAgree is agree for the result and every operand. Equal types go together.
func allAgree(like likeness, message string) opdef.Rule {
	fault := errors.New(message)
	return func(op *ir.Op, _ *opdef.Scope) error {
		t := op.Type()
		for i := range op.NumOperands() {
			if other := op.Operand(i).Type(); other != t && !like(t, other) {
				return fault
			}
		}
		return nil
	}
}

// unnamed is for the rules whose messages do not begin with the op's name in MLIR.
func unnamed(rules ...opdef.Rule) opdef.Rule {
	all := opdef.All(rules...)
	return func(op *ir.Op, scope *opdef.Scope) error {
		if err := all(op, scope); err != nil {
			return opdef.Faultf(op, "%s", err)
		}
		return nil
	}
}

func saySameType(fields string) string {
	return "failed to verify that all of {" + fields + "} have same type"
}

func saySameElement(fields string) string {
	return "failed to verify that all of {" + fields + "} have same element type"
}

const sayOneType = "requires the same type for all operands and results"

var (
	oneType     = allAgree(identical, sayOneType)
	oneLikeness = allAgree(alike, sayOneType)
	oneShape    = allAgree(sameShape, "requires the same shape for all operands and results")
)

// withoutDecorations is for the ops whose attributes MLIR 22 loses or garbles in print.
func withoutDecorations(op *ir.Op, _ *opdef.Scope) error {
	if len(op.Attrs().Entries()) > len(opdef.Of(op).Shape().Attrs) {
		return errors.New("has no place for decorations")
	}
	return nil
}

// withComponent returns a scalar, or a vector of it if shape is one.
func withComponent(shape, scalar *ir.Type) *ir.Type {
	if hasLanes(shape) {
		return shape.Context().Vector(scalar, shape.Len())
	}
	return scalar
}

func boolsLike(from *ir.Type, _ *ir.Attr) (*ir.Type, error) {
	return withComponent(from, from.Context().Bool()), nil
}

func scalarOf(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Scalar(), nil }
