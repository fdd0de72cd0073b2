// Package dialect says what the ops of MLIR's SPIR-V dialect mean.
//
// Begin with [EntryPoints] and [Resources] to look at a module, [NewModule] and [Builder] to
// make or extend one, and [Verify] to check one.
// An op is told by its [ir.Op.Opcode]: that of its instruction, or one of the codes here.
package dialect

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/internal/verify"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The codes of the ops that are not simply an instruction. No binary holds them.
// spirv.func is spec.OpFunction, and spirv.Constant spec.OpConstant whatever its type.
const (
	OpModule                = opdef.OpModule                // spirv.module
	OpGlobalVariable        = opdef.OpGlobalVariable        // spirv.GlobalVariable; spec.OpVariable is the local one
	OpGlobalConstant        = opdef.OpGlobalConstant        // spirv.GlobalConstant
	OpSpecConstantOperation = opdef.OpSpecConstantOperation // spirv.SpecConstantOperation; spec.OpSpecConstantOp is the global one
	OpAddressOf             = opdef.OpAddressOf             // spirv.mlir.addressof
	OpReferenceOf           = opdef.OpReferenceOf           // spirv.mlir.referenceof
	OpSelection             = opdef.OpSelection             // spirv.mlir.selection
	OpLoop                  = opdef.OpLoop                  // spirv.mlir.loop
	OpMerge                 = opdef.OpMerge                 // spirv.mlir.merge
	OpYield                 = opdef.OpYield                 // spirv.mlir.yield
	OpTypeNote              = opdef.OpTypeNote              // spirv.mlir.type
	OpGraphOutputs          = opdef.OpGraphOutputs          // spirv.ARM.GraphOutputs
	OpBuiltinModule         = opdef.OpBuiltinModule         // builtin.module
	OpConversionCast        = opdef.OpConversionCast        // builtin.unrealized_conversion_cast
	OpFuncFunc              = opdef.OpFuncFunc              // func.func
	OpFuncReturn            = opdef.OpFuncReturn            // func.return
	OpFuncCall              = opdef.OpFuncCall              // func.call
	OpFuncCallIndirect      = opdef.OpFuncCallIndirect      // func.call_indirect
	OpFuncConstant          = opdef.OpFuncConstant          // func.constant
	OpArithConstant         = opdef.OpArithConstant         // arith.constant
	OpPoison                = opdef.OpPoison                // ub.poison
	OpGPUModule             = opdef.OpGPUModule             // gpu.module
)

// Lookup returns the kind of op with a name such as "spirv.FAdd", or nil.
func Lookup(name string) *ir.OpInfo {
	if row := opdef.Lookup(name); row != nil {
		return row.Info()
	}
	return nil
}

// Info returns the kind of op with a code, or nil if no op has it.
func Info(code spec.Opcode) *ir.OpInfo { return ops.Info(code) }

// Instruction returns the core or extended instruction that op is, or nil if it is none.
// [ir.Op.Opcode] tells less: it is OpExtInst for every extended set, and OpNop for an op
// such as spirv.OpLoad, which holds what the usual op cannot, with other operands.
func Instruction(op *ir.Op) *spec.Instruction { return opdef.Instruction(op) }

// SymbolType returns the type of the value that a reference to a symbol gives, or nil
// if the op that defines the symbol has none.
func SymbolType(definition *ir.Op) *ir.Type { return opdef.SymbolType(definition) }

// Verify checks structure, symbols, dominance and each op's type rules.
// Its error is a [diag.List] with the independent faults, up to a cap.
func Verify(m *ir.Module) error { return verify.Module(m, verify.Options{}) }

// VerifyTranslated is [Verify] for a module that was read from a binary: an op that the
// specification allows and MLIR's tests refuse is marked as such, and is no error.
func VerifyTranslated(m *ir.Module) error { return verify.Module(m, verify.Options{Translated: true}) }

// CheckRequirements returns warnings about a verified spirv.module whose binary would be
// invalid: one for each thing that its requires lacks, and one for each branch that needs a
// merge, up to a cap. A valid module gets none. It only reads the module.
func CheckRequirements(m *ir.Module, module *ir.Op) diag.List { return availability.Check(m, module) }
