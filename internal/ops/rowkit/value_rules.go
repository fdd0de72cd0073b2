package rowkit

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Claims is the rule that a condition, which MLIR words as claim, is met.
func Claims(claim string, condition func(*ir.Op) bool) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		if !condition(op) {
			return fmt.Errorf("failed to verify that %s", claim)
		}
		return nil
	}
}

// The rules that the families of ops on plain values share.

// A Likeness says whether two types go together in an op.
type Likeness func(a, b *ir.Type) bool

func Identical(a, b *ir.Type) bool { return a == b }

// Alike lets integers differ in signedness, and cooperative matrices in sizes that
// specialization may yet make equal.
func Alike(a, b *ir.Type) bool {
	if a == b {
		return true
	}
	x, y := ComponentOf(a), ComponentOf(b)
	return SameShape(a, b) && (x == y || x.IsInt() && y.IsInt() && x.Width() == y.Width()) &&
		MayBeEqual(a.Coop().Use, b.Coop().Use)
}

// SameShape compares all but the component types, and the uses of cooperative matrices.
func SameShape(a, b *ir.Type) bool {
	switch {
	case a.Kind() == ir.TypeVector || b.Kind() == ir.TypeVector:
		return a.Kind() == b.Kind() && a.Len() == b.Len()
	case a.Kind() == ir.TypeCoopMatrix || b.Kind() == ir.TypeCoopMatrix:
		x, y := a.Coop(), b.Coop()
		return a.Kind() == b.Kind() && MayBeEqual(x.Rows, y.Rows) && MayBeEqual(x.Columns, y.Columns) && MayBeEqual(x.Scope, y.Scope)
	}
	return true
}

func SameComponent(a, b *ir.Type) bool { return ComponentOf(a) == ComponentOf(b) }

func MayBeEqual(a, b ir.Size) bool { return a.Symbol != "" || b.Symbol != "" || a.N == b.N }

// ComponentOf returns the scalar of a vector or of either kind of matrix, and other types as they are.
func ComponentOf(t *ir.Type) *ir.Type {
	switch t.Kind() {
	case ir.TypeVector, ir.TypeCoopMatrix, ir.TypeMatrix:
		return t.Elem().Scalar()
	}
	return t
}

// TheResult stands for the result among the indices of operands.
const TheResult = -1

func TypeAt(op *ir.Op, index int) *ir.Type {
	if index == TheResult {
		return op.Type()
	}
	return op.Operand(index).Type()
}

// Agree is the rule that the types at some indices all go with the first of them.
func Agree(like Likeness, message string, indices ...int) opdef.Rule {
	fault, first, rest := errors.New(message), indices[0], indices[1:]
	return func(op *ir.Op, _ *opdef.Scope) error {
		t := TypeAt(op, first)
		for _, index := range rest {
			if !like(t, TypeAt(op, index)) {
				return fault
			}
		}
		return nil
	}
}

// AllAgree is Agree for the result and every operand. Equal types go together.
func AllAgree(like Likeness, message string) opdef.Rule {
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

// Unnamed is for the rules whose messages do not begin with the op's name in MLIR.
func Unnamed(rules ...opdef.Rule) opdef.Rule {
	all := opdef.All(rules...)
	return func(op *ir.Op, scope *opdef.Scope) error {
		if err := all(op, scope); err != nil {
			return opdef.Faultf(op, "%s", err)
		}
		return nil
	}
}

func SaySameType(fields string) string {
	return "failed to verify that all of {" + fields + "} have same type"
}

func SaySameElement(fields string) string {
	return "failed to verify that all of {" + fields + "} have same element type"
}

const SayOneType = "requires the same type for all operands and results"

var (
	OneType     = AllAgree(Identical, SayOneType)
	oneLikeness = AllAgree(Alike, SayOneType)
	OneShape    = AllAgree(SameShape, "requires the same shape for all operands and results")
)

// WithoutDecorations is for the ops whose attributes MLIR 22 loses or garbles in print.
func WithoutDecorations(op *ir.Op, _ *opdef.Scope) error {
	if len(op.Attrs().Entries()) > len(opdef.Of(op).Shape().Attrs) {
		return errors.New("has no place for decorations")
	}
	return nil
}

// withComponent returns a scalar, or a vector of it if shape is one.
func withComponent(shape, scalar *ir.Type) *ir.Type {
	if HasLanes(shape) {
		return shape.Context().Vector(scalar, shape.Len())
	}
	return scalar
}

func BoolsLike(from *ir.Type, _ *ir.Attr) (*ir.Type, error) {
	return withComponent(from, from.Context().Bool()), nil
}

func ScalarOf(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Scalar(), nil }

// FixedInteger returns the value of an integer that specialization cannot change.
func FixedInteger(v *ir.Value, scope *opdef.Scope) (n int64, known bool) {
	definition := v.Op()
	if definition.Opcode() == opdef.OpReferenceOf {
		definition = scope.Symbols[definition.Attr("spec_const").Text()]
	}
	if code := definition.Opcode(); code != spec.OpConstant && code != opdef.OpGlobalConstant {
		return 0, false
	}
	constant := definition.Attr("value")
	return constant.Int(), constant.Kind() == ir.AttrInt || constant.Kind() == ir.AttrNull
}

var ResultIsValue = Agree(Identical, SaySameType("value, result"), 0, TheResult)

// IsConstantInstruction reports whether v is a constant or a specialization constant in a binary.
func IsConstantInstruction(v *ir.Value) bool {
	switch v.Op().Opcode() {
	case spec.OpConstant, spec.OpConstantCompositeReplicateEXT, spec.OpGraphConstantARM, opdef.OpReferenceOf, opdef.OpSpecConstantOperation:
		return true
	}
	return false
}
