package compute

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

// undefinedComponent in a shuffle selects nothing.
const undefinedComponent = 0xFFFFFFFF

func compositeRow(name string) Row {
	composite, indices := Value("composite", CompositeType), Literal("indices", I32ArrayAttr)
	vector, index := Value("vector", VectorType), Value("index", IntType)
	switch name {
	case "CompositeConstruct":
		return MlirOp(name, ir.Pure, Variadic(Value("constituents", SpirvType))).Returns(Value("result", CompositeType)).
			Format("$constituents attr-dict : (type(operands)) -> type($result)").Verify(verifyConstruct)
	case "CompositeExtract":
		return MlirOp(name, ir.Pure, composite, indices).Returns(Derived("component", SpirvType, "composite", indexedPart)).
			Format("$composite$indices attr-dict : type($composite)").Verify(verifyExtract).Portable(WithoutDecorations).Folds(foldExtract)
	case "CompositeInsert":
		return MlirOp(name, ir.Pure, Value("object", SpirvType), composite, indices).Returns(Like("result", CompositeType, "composite")).
			Format("$object, $composite$indices attr-dict : type($object) into type($composite)").
			Verify(verifyInsert).Portable(WithoutDecorations)

	case "VectorExtractDynamic":
		component := Widened(ScalarType, PointerType.Accepts)
		return MlirOp(name, ir.Pure, vector, index).Returns(Derived("result", component, "vector", ScalarOf)).
			Format("$vector[$index] attr-dict : type($vector), type($index)").
			Verify(Agree(SameComponent, "failed to verify that type of 'result' matches element type of 'vector'", 0, TheResult))
	case "VectorInsertDynamic":
		component := Widened(ScalarType, PointerType.Accepts)
		return MlirOp(name, ir.Pure, vector, Derived("component", component, "vector", ScalarOf), index).
			Returns(Like("result", VectorType, "vector")).Format("$component, $vector[$index] attr-dict : type($vector), type($index)").
			Verify(Agree(SameComponent, "failed to verify that type of 'component' matches element type of 'vector'", 0, 1),
				Agree(Identical, SaySameType("vector, result"), 0, TheResult))
	case "VectorShuffle":
		return MlirOp(name, ir.Pure, Value("vector1", VectorType), Value("vector2", VectorType), Literal("components", I32ArrayAttr)).
			Returns(Value("result", VectorType)).
			Format("attr-dict $components $vector1, $vector2 : type($vector1), type($vector2) -> type($result)").
			Verify(AllAgree(SameComponent, SaySameElement("vector1, vector2, result")), verifyShuffle)

	case "CopyObject":
		return ExtraOp(name, ir.Pure, Value("operand", SpirvType)).Returns(Like("result", SpirvType, "operand")).
			Format("$operand attr-dict : type($operand)").Verify(OneType)
	case "CopyLogical":
		return ExtraOp(name, ir.Pure, Value("operand", CompositeType)).Returns(Value("result", CompositeType)).
			Format("$operand attr-dict : type($operand) to type($result)").
			Verify(Agree(matchLogically, "requires types that differ in their decorations alone", 0, TheResult))
	}
	return Row{}
}

// indexedPart returns the type that the attribute "indices" picks in a composite.
func indexedPart(t *ir.Type, attrs *ir.Attr) (*ir.Type, error) {
	indices := attrs.Get("indices")
	switch count := len(indices.Elems()); {
	case indices.Kind() != ir.AttrArray:
		return nil, errors.New("expected a 32-bit integer array attribute for 'indices'")
	case count == 0:
		return nil, errors.New("expected at least one index for spirv.CompositeExtract")
	case count > limit.Indices:
		return nil, fmt.Errorf("has %d indices, and the limit is %d", count, limit.Indices)
	}
	for _, index := range indices.Elems() {
		part := t.At(int64(index.Bits()))
		switch {
		case index.Kind() != ir.AttrInt:
			return nil, fmt.Errorf("expected an 32-bit integer for index, but found '%s'", index)
		case opdef.UnmodelledComponent(t) != nil:
			part = opdef.UnmodelledComponent(t)
		case !IsComposite(t):
			return nil, fmt.Errorf("cannot extract from non-composite type '%s' with index %d", t, index.Int())
		case part == nil:
			return nil, fmt.Errorf("index %d out of bounds for '%s'", index.Int(), t)
		}
		t = part
	}
	return t, nil
}

func verifyExtract(op *ir.Op, _ *opdef.Scope) error {
	part, err := indexedPart(TypeAt(op, 0), op.Attrs())
	switch {
	case err != nil:
		return opdef.Faultf(op, "%s", err)
	case part != op.Type():
		return fmt.Errorf("invalid result type: expected '%s' but provided '%s'", part, op.Type())
	}
	return nil
}

func verifyInsert(op *ir.Op, _ *opdef.Scope) error {
	object, composite := TypeAt(op, 0), TypeAt(op, 1)
	part, err := indexedPart(composite, op.Attrs())
	switch {
	case err != nil:
		return opdef.Faultf(op, "%s", err)
	case part != object:
		return fmt.Errorf("object operand type should be '%s', but found '%s'", part, object)
	case composite != op.Type():
		return fmt.Errorf("result type should be the same as the composite type, but found '%s' vs '%s'", composite, op.Type())
	}
	return nil
}

func verifyConstruct(op *ir.Op, _ *opdef.Scope) error {
	whole, count := op.Type(), int64(op.NumOperands())
	switch {
	case whole.Kind() == ir.TypeCoopMatrix && count != 1:
		return wrongOperandCount(1, count)
	case whole.Kind() == ir.TypeVector && count != whole.Len():
		return verifyConcatenation(op)
	case whole.Len() >= 0 && count != whole.Len():
		return errors.New("expected to return a vector or cooperative matrix when the number of constituents is less than what the result needs")
	}
	for i, part := range op.Operands() {
		if want := whole.At(int64(i)); part.Type() != want {
			return fmt.Errorf("operand type mismatch: expected operand type '%s', but provided '%s'", want, part.Type())
		}
	}
	return nil
}

func wrongOperandCount(want, got int64) error {
	return fmt.Errorf("has incorrect number of operands: expected %d, but provided %d", want, got)
}

func verifyConcatenation(op *ir.Op) error {
	whole, total := op.Type(), int64(0)
	for _, operand := range op.Operands() {
		switch part := operand.Type(); {
		case part.Scalar() == whole.Elem():
			total += max(part.Len(), 1)
		case part.Scalar().IsScalar():
			return fmt.Errorf("operand element type mismatch: expected to be '%s', but provided '%s'", whole.Elem(), part.Scalar())
		default:
			return fmt.Errorf("operand type mismatch: expected operand to have a scalar or vector type, but provided '%s'", part)
		}
	}
	if total != whole.Len() {
		return wrongOperandCount(whole.Len(), total)
	}
	return nil
}

func verifyShuffle(op *ir.Op, _ *opdef.Scope) error {
	selectors := op.Attr("components").Elems()
	if length := op.Type().Len(); length != int64(len(selectors)) {
		return fmt.Errorf("result type element count (%d) mismatch with the number of component selectors (%d)", length, len(selectors))
	}
	total := uint64(TypeAt(op, 0).Len()) + uint64(TypeAt(op, 1).Len())
	for _, selector := range selectors {
		if index := selector.Bits(); index >= total && index != undefinedComponent {
			return fmt.Errorf("component selector %d out of range: expected to be in [0, %d) or 0xffffffff", index, total)
		}
	}
	return nil
}

// matchLogically reports whether two types are built alike from the same scalars, vectors,
// matrices and pointers.
func matchLogically(a, b *ir.Type) bool {
	// Each pair is entered once, since types that share parts unfold exponentially.
	entered := map[[2]*ir.Type]bool{}
	var match Likeness
	match = func(a, b *ir.Type) bool {
		if a == b || entered[[2]*ir.Type{a, b}] {
			return true
		}
		if open := a.Len() < 0 || b.Len() < 0; a.Kind() != b.Kind() || a.Len() != b.Len() && !open {
			return false
		}
		entered[[2]*ir.Type{a, b}] = true
		for i, member := range a.Members() {
			if !match(member.Type, b.At(int64(i))) {
				return false
			}
		}
		return a.Kind() == ir.TypeStruct || a.Kind() == ir.TypeArray && match(a.Elem(), b.Elem())
	}
	return match(a, b)
}
