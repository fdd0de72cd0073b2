package dialect

import (
	"errors"
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	memoryAccessAttr = enumAttr(spec.KindMemoryAccess)
	alignmentAttr    = &opdef.AttrConstraint{Kind: ir.AttrInt,
		Summary: i32Attr.Summary + " whose value is positive and whose value is a power of two > 0",
		Accepts: func(a *ir.Attr) bool { return isI32Attr(a) && bits.OnesCount64(a.Bits()) == 1 }}

	memoryAccess = optional(literal("memory_access", memoryAccessAttr))
	alignment    = optional(literal("alignment", alignmentAttr))
	aligned      = alignmentFollows("memory_access", "alignment")
)

// As in MLIR, no pass removes a variable or a load only because it is unused.
func memoryRow(name string) row {
	accessed := like("ptr", pointerType, "value")
	switch name {
	case "Variable":
		return mlirOp(name, 0, literal("storage_class", enumAttr(spec.KindStorageClass)), optional(value("initializer", anyType))).
			returns(value("pointer", pointerType)).custom().
			verify(verifyLocalStorage, verifyLocalInitializer).
			refuse(refuseInterfaceDecorations, refuseUnclearAliasing).portable(portableLocalInitializer)
	case "Load":
		return mlirOp(name, 0, accessed, memoryAccess, alignment).returns(value("value", spirvType)).
			format("storage($ptr) $ptr memory($memory_access,$alignment) attr-dict : type($value)").verify(verifyLoad, aligned).
			infer(inferPointee)
	case "Store":
		return mlirOp(name, 0, accessed, value("value", spirvType), memoryAccess, alignment).
			format("storage($ptr) operands memory($memory_access,$alignment) : type($value) attr-dict").verify(verifyStore, aligned)
	case "CopyMemory":
		return mlirOp(name, 0, value("target", pointerType), value("source", pointerType), memoryAccess, alignment,
			optional(literal("source_memory_access", memoryAccessAttr)), optional(literal("source_alignment", alignmentAttr))).
			custom().verify(verifyCopyMemory, aligned, alignmentFollows("source_memory_access", "source_alignment"))

	case "ArrayLength":
		return extraOp(name, ir.Pure, value("structure", pointerType), literal("member", i32Attr)).
			returns(value("result", intType)).format("$structure[$member] attr-dict : type($structure) -> type($result)").
			verify(verifyArrayLength)
	case "PtrEqual", "PtrNotEqual":
		return pointerComparison(name, boolType)
	case "PtrDiff":
		return pointerComparison(name, intType)
	}
	return row{}
}

func pointerComparison(name string, result *opdef.TypeConstraint) row {
	return spelledOut(name, result, value("operand1", pointerType), value("operand2", pointerType)).extra()
}

// pointeeAt returns the type that an operand points to.
func pointeeAt(op *ir.Op, operand int) *ir.Type { return op.Operand(operand).Type().Elem() }

var errPointeeMismatch = errors.New("mismatch in result type and pointer type")

func verifyLoad(op *ir.Op, _ *opdef.Scope) error {
	if pointeeAt(op, 0) != op.Type() {
		return errPointeeMismatch
	}
	return nil
}

func verifyStore(op *ir.Op, _ *opdef.Scope) error {
	if pointeeAt(op, 0) != op.Operand(1).Type() {
		return errPointeeMismatch
	}
	return nil
}

func verifyCopyMemory(op *ir.Op, _ *opdef.Scope) error {
	if pointeeAt(op, 0) != pointeeAt(op, 1) {
		return errors.New("both operands must be pointers to the same type")
	}
	return nil
}

func asksAlignment(access *ir.Attr) bool {
	return spec.MemoryAccess(access.Enum())&spec.MemoryAccessAligned != 0
}

// alignmentFollows is the rule that an alignment is given exactly when the access is Aligned.
func alignmentFollows(accessName, alignmentName string) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		access, given := op.Attr(accessName), op.Attr(alignmentName) != nil
		switch {
		case asksAlignment(access) == given:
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
	structure, member := pointeeAt(op, 0), op.Attr("member").Int()
	if structure.Kind() != ir.TypeStruct || member != structure.Len()-1 || structure.At(member).Kind() != ir.TypeRuntimeArray {
		return errors.New("must name the last member of a struct, and that must be a runtime array")
	}
	return nil
}
