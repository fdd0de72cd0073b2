package portable

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// mlirSerializes reports whether MLIR 22 can write a decoration of an op or of a struct.
func mlirSerializes(kind spec.Decoration) bool {
	switch kind {
	case spec.DecorationLocation, spec.DecorationIndex, spec.DecorationBinding, spec.DecorationDescriptorSet,
		spec.DecorationBuiltIn, spec.DecorationLinkageAttributes, spec.DecorationBlock, spec.DecorationConstant,
		spec.DecorationFlat, spec.DecorationNoPerspective, spec.DecorationPatch, spec.DecorationInvariant,
		spec.DecorationCoherent, spec.DecorationNonReadable, spec.DecorationNonWritable,
		spec.DecorationAliased, spec.DecorationAliasedPointer, spec.DecorationRestrict, spec.DecorationRestrictPointer,
		spec.DecorationRelaxedPrecision, spec.DecorationNoContraction, spec.DecorationNoSignedWrap, spec.DecorationNoUnsignedWrap,
		spec.DecorationFPFastMathMode, spec.DecorationFPRoundingMode,
		spec.DecorationCacheControlLoadINTEL, spec.DecorationCacheControlStoreINTEL:
		return true
	}
	return false
}

// mlirDecorates reports whether MLIR 22 writes a decoration for an attribute of op.
func mlirDecorates(op *ir.Op, kind spec.Decoration) bool {
	switch op.Opcode() {
	case spec.OpSpecConstant:
		return kind == spec.DecorationSpecId
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT, spec.OpFunctionCall, spec.OpGraphARM,
		dialect.OpSpecConstantOperation:
		return false
	}
	return mlirSerializes(kind)
}

func checkDecorations(op *ir.Op, row *opdef.Row) error {
	for _, entry := range op.Attrs().Entries() {
		kind, isDecoration := opdef.DecorationNamed(entry.Name)
		if !isDecoration || row.Field(entry.Name) != nil && !op.Has(ir.InModule|ir.FunctionLike) {
			continue
		}
		if entry.Name != kind.AttrName() || !mlirDecorates(op, kind) {
			return lackedByMLIR("the decoration %v on '%s'", kind, op.Name())
		}
		if err := checkDecorationValue(kind, entry.Value); err != nil {
			return err
		}
	}
	for _, dict := range op.Attr("arg_attrs").Elems() {
		if entries := dict.Entries(); len(entries) > 0 && entries[0].Name != opdef.ParameterDecoration {
			return lackedByMLIR("the attribute '%s' on a parameter", entries[0].Name)
		}
	}
	return nil
}

func checkDecorationValue(kind spec.Decoration, value *ir.Attr) error {
	isList := kind == spec.DecorationCacheControlLoadINTEL || kind == spec.DecorationCacheControlStoreINTEL
	switch {
	case value.Kind() == ir.AttrArray && !isList:
		return lackedByMLIR("the decoration %v twice on one id", kind)
	case kind == spec.DecorationBuiltIn:
		return checkEnum(spec.KindBuiltIn, spec.KindBuiltIn.Find(value.Text()).Value)
	}
	return checkEnums(value)
}
