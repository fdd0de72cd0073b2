package program

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	symbolName = Attr("sym_name", StringAttr)
	linkage    = Optional(Attr("linkage_attributes", RecordAttr("", "linkage_attributes")))
)

func moduleRow(name string) Row {
	switch name {
	case "module":
		return MlirOp(name, ir.Isolated|ir.SymbolTable,
			Attr("addressing_model", EnumAttr(spec.KindAddressingModel)), Attr("memory_model", EnumAttr(spec.KindMemoryModel)),
			Optional(Attr("vce_triple", RecordAttr("version-capability-extension attribute", "vce"))), Optional(symbolName),
		).Region().Custom().VerifyRegions(verifyEntryPoints, verifyDeclarations)
	case "GlobalVariable":
		return MlirOp(name, ir.InModule, Attr("type", TypeAttr), symbolName, Optional(Attr("initializer", SymbolAttr)),
			Optional(Attr("location", I32Attr)), Optional(Attr("binding", I32Attr)), Optional(Attr("descriptor_set", I32Attr)),
			Optional(Attr("built_in", StringAttr)), linkage,
		).Custom().Verify(verifyGlobalVariable).Refuse(refuseVariableAsInitializer)
	case "mlir.addressof":
		return MlirOp(name, ir.InFunction|ir.Pure|ir.ConstantLike, Attr("variable", SymbolAttr)).
			Returns(Value("pointer", PointerType)).Format("$variable attr-dict : type($pointer)").Verify(verifyAddressOf)
	case "EntryPoint":
		return MlirOp(name, ir.InModule, Attr("execution_model", EnumAttr(spec.KindExecutionModel)), Attr("fn", SymbolAttr),
			Optional(Attr("name", StringAttr)), Attr("interface", SymbolArrayAttr)).Custom()
	case "ExecutionMode":
		return MlirOp(name, ir.InModule, ID("fn", SymbolAttr), Literal("execution_mode", EnumAttr(spec.KindExecutionMode)),
			Literal("values", I32ArrayAttr)).Custom()
	case "ExecutionModeId":
		return ExtraOp(name, ir.InModule, ID("fn", SymbolAttr), Literal("execution_mode", EnumAttr(spec.KindExecutionMode)),
			Attr("values", ArrayAttr)).Custom().Verify(verifyModeOperands)
	case "mlir.type":
		return ExtraOp(name, ir.InModule, Attr("type", TypeAttr)).Format("attr-dict : $type")
	}
	return Row{}
}

// verifyDeclarations checks that each function without a body is imported.
func verifyDeclarations(module *ir.Op, _ *opdef.Scope) error {
	for op := range module.Body().Ops() {
		if op.Opcode() != spec.OpFunction || op.Body() != nil {
			continue
		}
		if kind := op.Attr("linkage_attributes").Get("linkage_type"); spec.LinkageType(kind.Enum()) != spec.LinkageTypeImport {
			return opdef.Faultf(op, "'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)")
		}
	}
	return nil
}

func verifyEntryPoints(module *ir.Op, scope *opdef.Scope) error {
	type entryPoint struct{ function, model, name *ir.Attr }
	seen := map[entryPoint]bool{}
	for op := range module.Body().Ops() {
		if op.Opcode() != spec.OpEntryPoint {
			continue
		}
		function := op.Attr("fn")
		if scope.Symbols[function.Text()].Opcode() != spec.OpFunction {
			return opdef.Faultf(op, "function '%s' not found in 'spirv.module'", function.Text())
		}
		for _, variable := range op.Attr("interface").Elems() {
			if !opdef.IsGlobalVariable(scope.Symbols[variable.Text()]) {
				return opdef.Faultf(op, "expected spirv.GlobalVariable symbol reference instead of'%s'", variable)
			}
		}
		key := entryPoint{function, op.Attr("execution_model"), op.Attr("name")}
		if seen[key] {
			return opdef.Faultf(op, "duplicate of a previous EntryPointOp")
		}
		seen[key] = true
	}
	return nil
}

func verifyModeOperands(op *ir.Op, scope *opdef.Scope) error {
	for i, operand := range op.Attr("values").Elems() {
		if err := opdef.CheckArgument(operand, spec.KindIdRef, scope); err != nil {
			return fmt.Errorf("operand #%d %w", i, err)
		}
	}
	return nil
}

var errInitializer = errors.New("initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op")

func verifyGlobalVariable(op *ir.Op, scope *opdef.Scope) error {
	t := opdef.SymbolType(op)
	switch {
	case t.Kind() != ir.TypePointer:
		return errors.New("result must be of a !spv.ptr type")
	case t.Storage() == spec.StorageClassGeneric || t.Storage() == spec.StorageClassFunction:
		return fmt.Errorf("storage class cannot be '%s'", t.Storage())
	case op.Attr("initializer") == nil:
		return nil
	}
	initializer := scope.Symbols[op.Attr("initializer").Text()]
	if initializer == nil || opdef.SymbolType(initializer) == nil {
		return errInitializer
	}
	if found := opdef.SymbolType(initializer); !sameButForSign(found, t.Elem()) {
		return fmt.Errorf("initializer has type '%s', but the variable holds '%s'", found, t.Elem())
	}
	return nil
}

// sameButForSign takes i32 for ui32, as a binary does.
func sameButForSign(a, b *ir.Type) bool {
	return a == b || a.Kind() == b.Kind() && a.Len() == b.Len() && a.Scalar().IsInt() && b.Scalar().IsInt() &&
		a.Scalar().Width() == b.Scalar().Width() && a.Scalar().Sign() != ir.Signed && b.Scalar().Sign() != ir.Signed
}

func refuseVariableAsInitializer(op *ir.Op, scope *opdef.Scope) error {
	if initializer := op.Attr("initializer"); initializer != nil && opdef.IsGlobalVariable(scope.Symbols[initializer.Text()]) {
		return errInitializer
	}
	return nil
}

func verifyAddressOf(op *ir.Op, scope *opdef.Scope) error {
	switch variable := scope.Symbols[op.Attr("variable").Text()]; {
	case variable == nil:
		return fmt.Errorf("expected spirv.GlobalVariable symbol, but %s is undefined", op.Attr("variable"))
	case !opdef.IsGlobalVariable(variable):
		return errors.New("expected spirv.GlobalVariable symbol")
	case opdef.SymbolType(variable) != op.Type():
		return errors.New("result type mismatch with the referenced global variable's type")
	}
	return nil
}
