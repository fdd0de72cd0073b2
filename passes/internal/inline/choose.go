package inline

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A weight is what a copy of a function adds, with the calls in it inlined as chosen.
type weight struct {
	ops          int
	instructions int // once its variables are promoted, at a guess
}

// choose decides which functions to inline: in a shader all, within a budget, and otherwise
// those by which the module shrinks.
func (in *flatInliner) choose(forSize bool) {
	forSize = forSize || !in.allowed.Structured || len(in.calls.Entries()) == 0
	budget := inlinedOpsAtLeast + inlinedOpsPerOp*walk.CountOps(in.module)
	in.chosen = map[*ir.Op]bool{}
	weights := map[*ir.Op]weight{}
	for _, function := range in.calls.BottomUp() {
		calls := len(in.calls.Callers(function))
		if calls == 0 || function.Opcode() != spec.OpFunction || function.Body() == nil || in.calls.IsRecursive(function) {
			continue
		}
		w, movable := weigh(function)
		if !movable || !allowsInlining(in.ctx, function) {
			continue
		}
		for _, call := range in.calls.Calls(function) {
			w.ops, w.instructions = w.ops+weights[call.Symbol].ops, w.instructions+weights[call.Symbol].instructions
		}
		perCall, frame := overheads(function)
		copies, saved := calls, calls*perCall
		if in.mayGo(function) {
			copies, saved = calls-1, saved+frame
		}
		if copies*w.ops <= budget && (!forSize || copies*w.instructions <= saved || copies == 0) {
			budget -= copies * w.ops
			in.chosen[function], weights[function] = true, w
		}
	}
}

// overheads returns the instructions that each call of a function costs, and that its being one does.
func overheads(function *ir.Op) (perCall, frame int) {
	perCall, frame = 1, 3 // the call; OpFunction, the return and OpFunctionEnd
	for _, parameter := range function.Body().Args() {
		if frame++; parameter.Type().Storage() == spec.StorageClassFunction && parameter.Type().Kind() == ir.TypePointer {
			perCall, frame = perCall+2, frame+1 // a variable and a store; a load
		}
	}
	return perCall, frame
}

// weigh also reports whether all the ops of a function mean the same in another.
func weigh(function *ir.Op) (w weight, movable bool) {
	for block := range function.Region().Blocks() {
		w.instructions += len(block.Args())
		for op := block.First(); op != nil; op = op.Next() {
			if !op.Has(ir.Terminator) && !canLeaveFunction(op) || op.Has(ir.Unregistered) {
				return w, false
			}
			if w.ops++; !vanishes(op) {
				w.instructions++
			}
		}
	}
	w.instructions-- // the return
	return w, true
}

// vanishes reports whether op is no instruction, or will be none once local variables are promoted.
func vanishes(op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpVariable:
		return true
	case spec.OpLoad, spec.OpStore:
		pointer := op.Operand(0)
		return pointer.Type().Storage() == spec.StorageClassFunction && (pointer.Op() == nil || pointer.Op().Opcode() == spec.OpVariable)
	}
	return op.Has(ir.ConstantLike) || op.Opcode() == spec.OpExtInst && opdef.IsDebugInfo(op)
}
