package opdef

import (
	"fmt"
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	grammarRows sync.Map // *spec.Instruction to *Row, made when first asked for

	anything      = &TypeConstraint{Summary: "any type", Accepts: func(*ir.Type) bool { return true }}
	uniformFields = []Field{
		{Name: "operands", Quantifier: spec.Variadic, Type: anything},
		{Name: Arguments, Quantifier: spec.Optional, Attr: &AttrConstraint{Summary: "array attribute", Kind: ir.AttrArray}},
		// At module scope the result is a symbol, with its type unless that is void.
		{Name: "sym_name", Quantifier: spec.Optional, Attr: &AttrConstraint{Summary: "string attribute", Kind: ir.AttrString}},
		{Name: "type", Quantifier: spec.Optional, Attr: &AttrConstraint{Summary: "any type attribute", Kind: ir.AttrType}},
	}
)

// FromGrammar returns the row that the grammar alone gives an instruction, or nil if the
// instruction is [Structural]. If there is a hand-written row too, this one is for the uses
// that do not fit it: it is named like spirv.OpLoad and its Opcode is 0, so that no pass
// takes it for the other.
func FromGrammar(inst *spec.Instruction) *Row {
	if row, found := grammarRows.Load(inst); found {
		return row.(*Row)
	}
	if Structural(inst) {
		return nil
	}
	row := &Row{Inst: inst, Syntax: SyntaxUniform, Fields: uniformFields}
	row.Definition = row
	if written := handWrittenFor(inst); written != nil {
		row.Name, row.Traits = opName(inst, true), written.Traits&ir.Terminator
	} else {
		row.Name, row.Opcode, row.Traits = opName(inst, false), opcodeOf(inst), traitsOf(inst)
	}
	if EndsBlock(inst) {
		row.Traits = ir.Terminator | ir.InFunction
	}
	if id, _ := stream.Results(inst); id {
		row.Result = Field{Name: "result", Quantifier: spec.Optional, Type: anything} // absent if void and unused
	}
	first, _ := grammarRows.LoadOrStore(inst, row)
	return first.(*Row)
}

// traitsOf lets MLIR's passes merge and remove what an instruction's effects allow, unless
// it may stand at module scope, where a symbol's uses are not a result's.
func traitsOf(inst *spec.Instruction) ir.Traits {
	switch effects := source.Effects(inst); {
	case inst.Class == spec.ClassMiscellaneous || opcodeOf(inst) == spec.OpUntypedVariableKHR:
	case effects.Merges() && inst.Class != spec.ClassImage && !strings.HasPrefix(inst.Name, "ConvertUTo"): // those may be BlockLocal
		return ir.Pure
	case effects.Removable() && !effects.ReadsMemory(): // a read may be volatile
		return ir.Removable
	}
	return 0
}

// EndsBlock reports whether an instruction is a terminator.
func EndsBlock(inst *spec.Instruction) bool {
	switch opcodeOf(inst) {
	case spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch, spec.OpReturn, spec.OpReturnValue, spec.OpKill,
		spec.OpUnreachable, spec.OpTerminateInvocation, spec.OpIgnoreIntersectionKHR, spec.OpTerminateRayKHR,
		spec.OpEmitMeshTasksEXT, spec.OpAbortKHR:
		return true
	}
	return false
}

// Structural reports whether the IR holds an instruction as something other than an op
// with its operands: as a type, a name, a decoration, a block, an edge, or part of a header.
func Structural(inst *spec.Instruction) bool {
	switch opcodeOf(inst) {
	case spec.OpCapability, spec.OpExtension, spec.OpMemoryModel, spec.OpExtInstWithForwardRefsKHR,
		spec.OpName, spec.OpMemberName, spec.OpLine, spec.OpNoLine, spec.OpSourceContinued,
		spec.OpConstant, spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstantComposite, spec.OpConstantNull,
		spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstantOp,
		spec.OpFunction, spec.OpFunctionParameter, spec.OpFunctionEnd, spec.OpGraphARM, spec.OpGraphEndARM,
		spec.OpLabel, spec.OpPhi, spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch, spec.OpSelectionMerge, spec.OpLoopMerge:
		return true
	case spec.OpExtInst:
		return false
	}
	return inst.Class == spec.ClassAnnotation || DeclaresType(inst) || strings.HasSuffix(inst.Name, "ContinuedINTEL")
}

// DeclaresType reports whether an instruction is one of the OpType family.
func DeclaresType(inst *spec.Instruction) bool {
	return inst.Set() == nil && strings.HasPrefix(inst.Name, "Type")
}

// CheckArgument checks one element of Arguments. Its message completes "operand #0".
func CheckArgument(argument *ir.Attr, kind spec.Kind, scope *Scope) error {
	isID := kind.Category() == spec.CategoryID
	switch {
	case isID && argument.Kind() == ir.AttrSymbol && scope.Symbols[argument.Text()] == nil:
		return fmt.Errorf("is @%s, which is not defined", argument.Text())
	case isID && argument.Kind() == ir.AttrUnit:
		return nil
	case stream.IsEnum(kind): // the caller looks at its value
		if argument.EnumKind() == kind {
			return nil
		}
	case FitsOperand(kind, argument) && (isID || argument.Kind() != ir.AttrInt || argument.Type().Width() <= 32):
		return nil
	}
	return fmt.Errorf("must be of kind %s, but got %s", kind, argument)
}
