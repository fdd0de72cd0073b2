// Package exact computes what an op gives for constant operands. It adds floats, matrices,
// conversions and the extended sets to the folds of the rows, which stop where MLIR's do.
//
// Nothing is computed whose result the specification leaves undefined, or that a device may
// flush or lose: a subnormal number, an infinity or a NaN.
package exact

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// An Evaluator knows what a module says about its constants and its floats. The controls of
// all entry points and widths count together, since functions are shared.
type Evaluator struct {
	Directed bool // floats may round another way than to the nearest
	Flushes  bool // arithmetic must flush subnormal numbers
	Version  spec.Version

	lax   bool // by default, arithmetic may be contracted, and ignore NaNs, infinities and the sign of zero
	named map[string]*ir.Attr
}

// ForModule returns the evaluator for the functions directly in a module of any kind.
func ForModule(module *ir.Op) *Evaluator {
	requires, _ := module.Attr(availability.RequiresAttr).VCE()
	e := &Evaluator{Version: requires.Version}
	// Whoever links to a library chooses its controls.
	strict := slices.Contains(requires.Capabilities, spec.CapabilityLinkage)
	for op := range module.Body().Ops() {
		switch op.Opcode() {
		case spec.OpEntryPoint:
			e.lax = true
			strict = strict || spec.ExecutionModel(op.Attr("execution_model").Enum()) == spec.ExecutionModelKernel
		case spec.OpExecutionMode, spec.OpExecutionModeId:
			switch spec.ExecutionMode(op.Attr("execution_mode").Enum()) {
			case spec.ExecutionModeSignedZeroInfNanPreserve, spec.ExecutionModeFPFastMathDefault, spec.ExecutionModeFloatingPointModeIEEEINTEL:
				strict = true
			case spec.ExecutionModeDenormFlushToZero:
				e.Flushes = true
			case spec.ExecutionModeRoundingModeRTZ, spec.ExecutionModeRoundingModeRTPINTEL, spec.ExecutionModeRoundingModeRTNINTEL,
				spec.ExecutionModeFloatingPointModeALTINTEL:
				e.Directed = true
			}
		case opdef.OpGlobalConstant:
			if value := op.Attr("value"); value.Kind() != ir.AttrSymbol && value.Kind() != ir.AttrUndef && value.Kind() != ir.AttrForeign {
				if e.named == nil {
					e.named = map[string]*ir.Attr{}
				}
				e.named[op.SymbolName()] = value
			}
		}
	}
	e.lax = e.lax && !strict
	return e
}

// Constant returns the constant that v is, or nil. A specialization constant is none.
func (e *Evaluator) Constant(v *ir.Value) *ir.Attr {
	op := v.Op()
	if op.Opcode() == opdef.OpReferenceOf && e.named != nil {
		return e.named[op.Attr("spec_const").Text()]
	}
	if value := greedy.Constant(v); value.Kind() != ir.AttrSymbol && value.Kind() != ir.AttrUndef {
		return value
	}
	return nil
}

// Liberties are bits of FPFastMathMode.
type Liberties uint32

const (
	OnlyFinite  Liberties = 1 | 2 // NotNaN and NotInf
	AnyZero     Liberties = 4     // NSZ
	fast        Liberties = 16
	Contraction Liberties = 1 << 16 // AllowContract
)

// Allows reports whether op may be computed with all the given liberties.
func (e *Evaluator) Allows(op *ir.Op, liberties Liberties) bool {
	if own := op.Attr(fastMathAttr); own != nil {
		mode := Liberties(own.Enum())
		return mode&fast != 0 || mode&liberties == liberties
	}
	return e.lax
}

// Fold is an [opdef.Folder] for any op.
func (e *Evaluator) Fold(op *ir.Op, constants []*ir.Attr) (same *ir.Value, value *ir.Attr) {
	row := opdef.Of(op)
	if !op.Has(ir.Pure) || len(constants) == 0 || op.NumResults() != 1 || row.Syntax == opdef.SyntaxUniform || MarksOf(op)&Unknown != 0 {
		return nil, nil
	}
	if row.Fold != nil {
		same, value = row.Fold(op, constants)
	}
	if same == nil && value == nil {
		value = e.compute(op, constants)
	}
	if value != nil && !greedy.MayBeConstant(op) {
		return nil, nil
	}
	return same, value
}

func (e *Evaluator) compute(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	if op.Opcode() != spec.OpVectorShuffle && slices.Contains(constants, nil) || opdef.TouchesUnmodelledType(op) {
		return nil
	}
	switch op.Opcode() {
	case spec.OpCopyObject:
		return constants[0]
	case spec.OpVectorShuffle:
		return shuffled(op, constants)
	case spec.OpCompositeConstruct:
		return constructed(op, constants)
	case spec.OpCompositeInsert:
		return inserted(op, constants)
	case spec.OpVectorExtractDynamic, spec.OpVectorInsertDynamic:
		return indexed(op, constants)
	case spec.OpBitcast:
		return recast(op, constants[0])
	case spec.OpAny, spec.OpAll:
		return reduced(op, constants[0])
	}
	if componentOf(op.Type()).IsFloat() || componentOf(op.Operand(0).Type()).IsFloat() {
		return e.withFloats(op, constants)
	}
	return withIntegers(op, constants)
}

// componentOf returns the scalar type of a scalar, a vector or a matrix.
func componentOf(t *ir.Type) *ir.Type {
	if t.Kind() == ir.TypeMatrix {
		t = t.Elem()
	}
	return t.Scalar()
}

// ForFunctionsIn returns the evaluators for the functions in root, by the op that holds them.
func ForFunctionsIn(root *ir.Op) map[*ir.Op]*Evaluator {
	evaluators := map[*ir.Op]*Evaluator{}
	for _, function := range walk.OpsWith(root, ir.FunctionLike) {
		if module := function.Parent(); evaluators[module] == nil {
			evaluators[module] = ForModule(module)
		}
	}
	return evaluators
}
