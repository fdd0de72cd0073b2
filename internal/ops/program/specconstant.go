package program

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func specConstantRow(name string) Row {
	switch name {
	case "SpecConstant":
		typed := &opdef.AttrConstraint{Summary: "TypedAttr instance"}
		return MlirOp(name, ir.InModule, symbolName, Attr("default_value", typed)).Custom().
			Verify(verifySpecConstant).Refuse(refuseOddWidth)
	case "SpecConstantComposite":
		return MlirOp(name, ir.InModule, Attr("type", TypeAttr), symbolName, Attr("constituents", ArrayAttr)).Custom().
			Verify(verifySpecComposite).Refuse(refuseSpecMatrix)
	case "EXT.SpecConstantCompositeReplicate":
		return MlirOp(name, ir.InModule, Attr("type", TypeAttr), symbolName,
			Attr("constituent", AnyAttr)).Custom().Available(replicated).Verify(verifySpecReplicate)
	case "SpecConstantOperation":
		return MlirOp(name, ir.InFunction|ir.Removable).
			Returns(Value("result", AnyType)).Region().Custom().VerifyRegions(verifyWrapped, verifyWrappedOperands)
	case "SpecConstantOp":
		return ExtraOp(name, ir.InModule|ir.Isolated, Attr("type", TypeAttr), symbolName).
			Region().Custom().VerifyRegions(verifyWrapped)
	case "mlir.yield":
		return MlirOp(name, ir.Terminator, Value("operand", AnyType)).
			Format("attr-dict $operand : type($operand)").Verify(verifyYield)
	}
	return Row{}
}

func verifySpecConstant(op *ir.Op, _ *opdef.Scope) error {
	switch value := op.Attr("default_value"); {
	case op.Attr("spec_id").Int() < 0 && op.Attr("spec_id").Type().Width() > 32:
		return errors.New("SpecId cannot be negative")
	case value.Kind() != ir.AttrInt && value.Kind() != ir.AttrFloat:
		return errors.New("default value can only be a bool, integer, or float scalar")
	case !IsScalar(value.Type()):
		return errBitwidth
	}
	return nil
}

var errBitwidth = errors.New("default value bitwidth disallowed")

func refuseOddWidth(op *ir.Op, _ *opdef.Scope) error {
	if t := opdef.SymbolType(op); t.IsInt() && !IsMLIRInt(t) {
		return errBitwidth
	}
	return nil
}

// constituentType returns the type of a part of a specialization composite, or nil.
func constituentType(constituent *ir.Attr, scope *opdef.Scope) *ir.Type {
	if constituent.Kind() != ir.AttrSymbol {
		return constituent.Type()
	}
	if definition := scope.Symbols[constituent.Text()]; definition != nil {
		return opdef.SymbolType(definition)
	}
	return nil
}

func verifySpecComposite(op *ir.Op, scope *opdef.Scope) error {
	t, parts := opdef.SymbolType(op), op.Attr("constituents").Elems()
	if opdef.IsUnmodelled(t) {
		return nil
	}
	if !IsComposite(t) {
		return opdef.Faultf(op, "result type must be a composite type, but provided '%s'", t)
	}
	count, part := constituents(t)
	if count >= 0 && count != int64(len(parts)) {
		return opdef.Faultf(op, "has incorrect number of operands: expected %d, but provided %d", count, len(parts))
	}
	for i, constituent := range parts {
		switch found := constituentType(constituent, scope); {
		case found == nil:
			return fmt.Errorf("constituent #%d, %s, is not a constant", i, constituent)
		case found != part(i) && t.Kind() == ir.TypeCoopMatrix:
			return refuseSpecMatrix(op, scope)
		case found != part(i):
			return opdef.Faultf(op, "has incorrect types of operands: expected '%s', but provided '%s'", part(i), found)
		}
	}
	return nil
}

func refuseSpecMatrix(op *ir.Op, _ *opdef.Scope) error {
	if t := opdef.SymbolType(op); t.Kind() == ir.TypeCoopMatrix {
		return opdef.Faultf(op, "unsupported composite type  '%s'", t)
	}
	return nil
}

func verifySpecReplicate(op *ir.Op, scope *opdef.Scope) error {
	t, found := opdef.SymbolType(op), constituentType(op.Attr("constituent"), scope)
	switch {
	case opdef.IsUnmodelled(t):
		return nil
	case !IsComposite(t) || t.At(0) == nil:
		return opdef.Faultf(op, "result type must be a composite type, but provided '%s'", t)
	case found == nil:
		return opdef.Faultf(op, "splat spec constant reference defining constituent not found")
	}
	if _, part := constituents(t); found != t.At(0) && found != part(0) {
		return opdef.Faultf(op, "constituent has incorrect type: expected '%s', but provided '%s'", t.At(0), found)
	}
	return nil
}

func verifyYield(op *ir.Op, _ *opdef.Scope) error {
	if parent := op.Parent().Opcode(); parent != opdef.OpSpecConstantOperation && parent != spec.OpSpecConstantOp {
		return errors.New("expects parent op 'spirv.SpecConstantOperation'")
	}
	return nil
}

// verifyWrapped checks the region of either form of OpSpecConstantOp. The instruction in it
// has been checked like any other.
func verifyWrapped(op *ir.Op, _ *opdef.Scope) error {
	body, t := op.Body(), op.Type()
	if body == nil || body.Next() != nil || len(body.Args()) > 0 || body.Last().Opcode() != opdef.OpYield || body.Last().Prev() == nil {
		return errors.New("expected exactly 2 nested ops")
	}
	wrapped := body.Last().Prev()
	for before := body.First(); before != wrapped; before = before.Next() {
		if op.Opcode() == opdef.OpSpecConstantOperation {
			return errors.New("expected exactly 2 nested ops")
		}
		if !before.Has(ir.ConstantLike) {
			return opdef.OpFault(before, "is no constant, and spirv.SpecConstantOp holds only one instruction")
		}
	}
	if t == nil {
		t = opdef.SymbolType(op)
	}
	switch {
	case !stream.InSpecConstantOp(opdef.Of(wrapped).Inst):
		return errors.New("invalid enclosed op")
	case body.Last().Operand(0) != wrapped.Result() || wrapped.Type() != t:
		return fmt.Errorf("must yield the result of the enclosed op, of type '%s'", t)
	}
	return nil
}

func verifyWrappedOperands(op *ir.Op, _ *opdef.Scope) error {
	for _, operand := range op.Body().First().Operands() {
		if from := operand.Op(); !from.Has(ir.ConstantLike) && from.Opcode() != opdef.OpSpecConstantOperation {
			return errors.New("invalid operand, must be defined by a constant operation")
		}
	}
	return nil
}
