package memory

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	memoryAccess = Optional(Literal("memory_access", MemoryAccessAttr))
	aligned      = alignmentFollows("memory_access", "alignment")
)

// As in MLIR, no pass removes a variable or a load only because it is unused.
func memoryRow(name string) Row {
	accessed := Like("ptr", PointerType, "value")
	switch name {
	case "Variable":
		return MlirOp(name, 0, Literal("storage_class", EnumAttr(spec.KindStorageClass)), Optional(Value("initializer", AnyType))).
			Returns(Value("pointer", PointerType)).Custom().
			Verify(verifyLocalStorage, verifyLocalInitializer).
			Refuse(refuseInterfaceDecorations, refuseUnclearAliasing).Portable(portableLocalInitializer)
	case "Load":
		return MlirOp(name, 0, accessed, memoryAccess, Alignment).Returns(Value("value", SpirvType)).
			Format("storage($ptr) $ptr memory($memory_access,$alignment) attr-dict : type($value)").Verify(verifyLoad, aligned).
			Infer(inferPointee)
	case "Store":
		return MlirOp(name, 0, accessed, Value("value", SpirvType), memoryAccess, Alignment).
			Format("storage($ptr) operands memory($memory_access,$alignment) : type($value) attr-dict").Verify(verifyStore, aligned)
	case "CopyMemory":
		return MlirOp(name, 0, Value("target", PointerType), Value("source", PointerType), memoryAccess, Alignment,
			Optional(Literal("source_memory_access", MemoryAccessAttr)), Optional(Literal("source_alignment", AlignmentAttr))).
			Custom().Verify(verifyCopyMemory, aligned, alignmentFollows("source_memory_access", "source_alignment"))

	case "ArrayLength":
		return ExtraOp(name, ir.Pure, Value("structure", PointerType), Literal("member", I32Attr)).
			Returns(Value("result", IntType)).Format("$structure[$member] attr-dict : type($structure) -> type($result)").
			Verify(verifyArrayLength)
	case "PtrEqual", "PtrNotEqual":
		return pointerComparison(name, BoolType)
	case "PtrDiff":
		return pointerComparison(name, IntType)
	}
	return Row{}
}

func pointerComparison(name string, result *opdef.TypeConstraint) Row {
	return SpelledOut(name, result, Value("operand1", PointerType), Value("operand2", PointerType)).Extra()
}

func verifyLoad(op *ir.Op, _ *opdef.Scope) error {
	if PointeeAt(op, 0) != op.Type() {
		return ErrPointeeMismatch
	}
	return nil
}

func verifyStore(op *ir.Op, _ *opdef.Scope) error {
	if PointeeAt(op, 0) != op.Operand(1).Type() {
		return ErrPointeeMismatch
	}
	return nil
}

func verifyCopyMemory(op *ir.Op, _ *opdef.Scope) error {
	if PointeeAt(op, 0) != PointeeAt(op, 1) {
		return errors.New("both operands must be pointers to the same type")
	}
	return nil
}

// alignmentFollows is the rule that an alignment is given exactly when the access is Aligned.
func alignmentFollows(accessName, alignmentName string) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		access, given := op.Attr(accessName), op.Attr(alignmentName) != nil
		switch {
		case AsksAlignment(access) == given:
			return nil
		case !given:
			return errors.New("missing alignment value")
		case access == nil:
			return errors.New("invalid alignment specification without aligned memory access specification")
		}
		return errors.New("invalid alignment specification with non-aligned memory access specification")
	}
}

func verifyArrayLength(op *ir.Op, _ *opdef.Scope) error {
	structure, member := PointeeAt(op, 0), op.Attr("member").Int()
	if structure.Kind() != ir.TypeStruct || member != structure.Len()-1 || structure.At(member).Kind() != ir.TypeRuntimeArray {
		return errors.New("must name the last member of a struct, and that must be a runtime array")
	}
	return nil
}

var errNoPointer = errors.New("operand #0 must be a pointer")

func inferPointee(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) {
	if op.Operand(0).Type().Kind() != ir.TypePointer {
		return nil, errNoPointer
	}
	return PointeeAt(op, 0), nil
}
