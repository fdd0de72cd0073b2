package program

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const constantLike = ir.Pure | ir.ConstantLike

var replicated = ByExtension(spec.V1_0, "SPV_EXT_replicated_composites", spec.CapabilityReplicatedCompositesEXT)

func constantRow(name string) Row {
	switch name {
	case "Constant":
		return MlirOp(name, constantLike, Attr("value", AnyAttr)).Returns(Value("constant", SpirvType)).Custom().Verify(verifyConstant)
	case "EXT.ConstantCompositeReplicate":
		return MlirOp(name, constantLike, Attr("value", AnyAttr)).
			Returns(Value("replicated_constant", CompositeType)).Format("[$value] : type($replicated_constant) attr-dict").
			Verify(verifyReplicate).Available(replicated)
	case "Undef":
		return MlirOp(name, constantLike).Returns(Value("result", SpirvType)).Format("attr-dict : type($result)")
	case "GlobalConstant":
		return ExtraOp(name, ir.InModule, Attr("type", TypeAttr), symbolName, Attr("value", AnyAttr)).Custom().Verify(verifyGlobalConstant)
	case "mlir.referenceof":
		return MlirOp(name, constantLike, Attr("spec_const", SymbolAttr)).
			Returns(Value("reference", SpirvType)).Format("$spec_const attr-dict : type($reference)").Verify(verifyReferenceOf)
	}
	return Row{}
}

func verifyConstant(op *ir.Op, scope *opdef.Scope) error {
	return checkConstant(op.Attr("value"), op.Type(), scope)
}

func verifyGlobalConstant(op *ir.Op, scope *opdef.Scope) error {
	return checkConstant(op.Attr("value"), opdef.SymbolType(op), scope)
}

// checkConstant checks that value is a constant of type t.
func checkConstant(value *ir.Attr, t *ir.Type, scope *opdef.Scope) error {
	found := value.Type()
	switch value.Kind() {
	case ir.AttrInt, ir.AttrFloat, ir.AttrNull, ir.AttrUndef:
	case ir.AttrSymbol:
		definition := scope.Symbols[value.Text()]
		if definition == nil || opdef.SymbolType(definition) == nil {
			return fmt.Errorf("uses @%s, which is not a constant", value.Text())
		}
		found = opdef.SymbolType(definition)
	case ir.AttrDense:
		return checkDenseConstant(value, t)
	case ir.AttrArray:
		if t.Kind() == ir.TypeArray && value.NumberType() == t.Elem() && value.Len() == t.Len() {
			return nil
		}
		return checkListConstant(value.Elems(), t, scope)
	default:
		if found != nil && strings.HasPrefix(value.Text(), "dense_resource") { // as elided text has; it cannot be serialized
			return checkDenseConstant(value, t)
		}
		return fmt.Errorf("cannot have attribute: %s", value)
	}
	if found != t {
		return fmt.Errorf("result type ('%s') does not match value type ('%s')", t, found)
	}
	return nil
}

// checkDenseConstant also allows a literal of any shape for nested arrays of as many scalars.
func checkDenseConstant(value *ir.Attr, t *ir.Type) error {
	switch {
	case t.Kind() == ir.TypeCoopMatrix && !value.IsSplat():
		return fmt.Errorf("expected a splat dense attribute for cooperative matrix constant, but found %s", value)
	case value.Type() == t:
		return nil
	case t.Kind() != ir.TypeArray:
		return fmt.Errorf("result or element type ('%s') does not match value type ('%s')", t, value.Type())
	}
	count := 1.0 // a float cannot overflow
	for ; t.Kind() == ir.TypeArray; t = t.Elem() {
		count *= float64(max(t.Len(), 0))
	}
	switch {
	case !t.IsScalar():
		return errors.New("only support nested array result type")
	case t != value.Type().Elem():
		return fmt.Errorf("result element type ('%s') does not match value element type ('%s')", t, value.Type().Elem())
	case count != float64(value.Type().Len()):
		return fmt.Errorf("result number of elements (%.0f) does not match value number of elements (%d)", count, value.Type().Len())
	}
	return nil
}

func checkListConstant(elements []*ir.Attr, t *ir.Type, scope *opdef.Scope) error {
	if !IsComposite(t) || t.Kind() == ir.TypeRuntimeArray {
		if opdef.IsUnmodelled(t) {
			return nil
		}
		return errors.New("must have spirv.array result type for array value")
	}
	count, part := constituents(t)
	for i, element := range elements {
		if count >= 0 && int64(i) >= count {
			break
		}
		if expected := part(i); i == 0 || element != elements[i-1] || expected != part(i-1) {
			if err := checkConstant(element, expected, scope); err != nil {
				return err
			}
		}
	}
	// MLIR does not count an array's elements, so in text that is left to the serializer.
	if count >= 0 && count != int64(len(elements)) && (scope.FromBinary || t.Kind() != ir.TypeArray) {
		return fmt.Errorf("result number of elements (%d) does not match value number of elements (%d)", count, len(elements))
	}
	return nil
}

// constituents returns how many ids make a constant of a composite type, or -1 if that
// is not known, and the type of each.
func constituents(t *ir.Type) (count int64, part func(index int) *ir.Type) {
	count, element := t.Len(), t.Elem()
	switch shape := t.Shape(); {
	case t.Kind() == ir.TypeCoopMatrix:
		count = 1
	case t.Kind() == ir.TypeTensorARM && len(shape) > 1:
		count, element = shape[0], t.Context().Type(ir.TypeSpec{Kind: ir.TypeTensorARM, Elem: element, Shape: shape[1:]})
	}
	return count, func(index int) *ir.Type {
		if element == nil {
			return t.Members()[index].Type
		}
		return element
	}
}

// verifyReplicate allows the value to be an element of the result, or of one of its elements.
func verifyReplicate(op *ir.Op, scope *opdef.Scope) error {
	value := op.Attr("value")
	var expected []string
	for t := op.Type(); IsComposite(t) && t.At(0) != nil && len(expected) <= op.Type().Depth(); {
		if _, part := constituents(t); checkConstant(value, part(0), scope) == nil {
			return nil
		}
		if t = t.At(0); checkConstant(value, t, scope) == nil {
			return nil
		}
		expected = append(expected, "'"+t.String()+"'")
	}
	if value.Kind() == ir.AttrArray && len(value.Elems()) > 0 && value.Elems()[0].Type() != nil {
		return opdef.Faultf(op, "expected value attribute type %s, but got: '%s'", strings.Join(expected, " or "),
			scope.Context.Array(value.Elems()[0].Type(), value.Len(), 0))
	}
	if value.Type() == nil {
		return opdef.Faultf(op, "unknown value attribute type")
	}
	return opdef.Faultf(op, "expected value attribute type %s, but got: '%s'", strings.Join(expected, " or "), value.Type())
}

func verifyReferenceOf(op *ir.Op, scope *opdef.Scope) error {
	definition := scope.Symbols[op.Attr("spec_const").Text()]
	if definition == nil {
		return fmt.Errorf("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol, but %s is undefined", op.Attr("spec_const"))
	}
	if definition.Has(ir.FunctionLike|ir.SymbolTable) || opdef.IsGlobalVariable(definition) {
		return errors.New("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol")
	}
	if t := opdef.SymbolType(definition); t != op.Type() && (t != nil || op.Type().Kind() != ir.TypeNone) {
		return errors.New("result type mismatch with the referenced specialization constant's type")
	}
	return nil
}
