package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	symbolName = attr("sym_name", stringAttr)
	linkage    = optional(attr("linkage_attributes", recordAttr("", "linkage_attributes")))
)

func moduleRow(name string) row {
	switch name {
	case "module":
		return mlirOp(name, ir.Isolated|ir.SymbolTable,
			attr("addressing_model", enumAttr(spec.KindAddressingModel)), attr("memory_model", enumAttr(spec.KindMemoryModel)),
			optional(attr("vce_triple", recordAttr("version-capability-extension attribute", "vce"))), optional(symbolName),
		).region().custom().verifyRegions(verifyEntryPoints, verifyDeclarations)
	case "GlobalVariable":
		return mlirOp(name, ir.InModule, attr("type", typeAttr), symbolName, optional(attr("initializer", symbolAttr)),
			optional(attr("location", i32Attr)), optional(attr("binding", i32Attr)), optional(attr("descriptor_set", i32Attr)),
			optional(attr("built_in", stringAttr)), linkage,
		).custom().verify(verifyGlobalVariable).refuse(refuseVariableAsInitializer)
	case "mlir.addressof":
		return mlirOp(name, ir.InFunction|ir.Pure|ir.ConstantLike, attr("variable", symbolAttr)).
			returns(value("pointer", pointerType)).format("$variable attr-dict : type($pointer)").verify(verifyAddressOf)
	case "EntryPoint":
		return mlirOp(name, ir.InModule, attr("execution_model", enumAttr(spec.KindExecutionModel)), attr("fn", symbolAttr),
			optional(attr("name", stringAttr)), attr("interface", symbolArrayAttr)).custom()
	case "ExecutionMode":
		return mlirOp(name, ir.InModule, id("fn", symbolAttr), literal("execution_mode", enumAttr(spec.KindExecutionMode)),
			literal("values", i32ArrayAttr)).custom()
	case "ExecutionModeId":
		return extraOp(name, ir.InModule, id("fn", symbolAttr), literal("execution_mode", enumAttr(spec.KindExecutionMode)),
			attr("values", arrayAttr)).custom().verify(verifyModeOperands)
	case "mlir.type":
		return extraOp(name, ir.InModule, attr("type", typeAttr)).format("attr-dict : $type")
	}
	return row{}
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
			if !isGlobalVariable(scope.Symbols[variable.Text()]) {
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
		if err := checkArgument(operand, spec.KindIdRef, scope); err != nil {
			return fmt.Errorf("operand #%d %w", i, err)
		}
	}
	return nil
}

func isGlobalVariable(op *ir.Op) bool {
	return op.Opcode() == OpGlobalVariable || op.Opcode() == spec.OpUntypedVariableKHR
}

var errInitializer = errors.New("initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op")

func verifyGlobalVariable(op *ir.Op, scope *opdef.Scope) error {
	t := SymbolType(op)
	switch {
	case t.Kind() != ir.TypePointer:
		return errors.New("result must be of a !spv.ptr type")
	case t.Storage() == spec.StorageClassGeneric || t.Storage() == spec.StorageClassFunction:
		return fmt.Errorf("storage class cannot be '%s'", t.Storage())
	case op.Attr("initializer") == nil:
		return nil
	}
	initializer := scope.Symbols[op.Attr("initializer").Text()]
	if initializer == nil || SymbolType(initializer) == nil {
		return errInitializer
	}
	if found := SymbolType(initializer); !sameButForSign(found, t.Elem()) {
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
	if initializer := op.Attr("initializer"); initializer != nil && isGlobalVariable(scope.Symbols[initializer.Text()]) {
		return errInitializer
	}
	return nil
}

func verifyAddressOf(op *ir.Op, scope *opdef.Scope) error {
	switch variable := scope.Symbols[op.Attr("variable").Text()]; {
	case !isGlobalVariable(variable):
		return errors.New("expected spirv.GlobalVariable symbol")
	case SymbolType(variable) != op.Type():
		return errors.New("result type mismatch with the referenced global variable's type")
	}
	return nil
}
