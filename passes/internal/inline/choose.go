package inline

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A weight is what a copy of a function adds, with the calls in it inlined as chosen.
type weight struct {
	ops          int
	instructions int // once variables are promoted, at a guess
	// accesses are those through its parameters and to Private variables, which are promoted only if it is inlined.
	accesses int
}

// choose decides which functions to inline: in a shader all, within a budget, and otherwise
// those by which the module shrinks. Only in a shader does that count on variables being promoted.
func (in *flatInliner) choose(forSize bool) {
	isShader := in.allowed.Structured
	forSize = forSize || !isShader || len(in.calls.Entries()) == 0
	budget := inlinedOpsAtLeast + inlinedOpsPerOp*walk.CountOps(in.module)
	in.chosen = map[*ir.Op]bool{}
	weights := map[*ir.Op]weight{}
	for _, function := range in.calls.BottomUp() {
		calls := len(in.calls.Callers(function))
		if calls == 0 || function.Opcode() != spec.OpFunction || function.Body() == nil || in.calls.IsRecursive(function) {
			continue
		}
		w, movable := weigh(function, isShader)
		if !movable || !allowsInlining(in.ctx, function) {
			continue
		}
		for _, call := range in.calls.Calls(function) {
			inner := weights[call.Symbol]
			w = weight{w.ops + inner.ops, w.instructions + inner.instructions, w.accesses + inner.accesses}
		}
		perCall, frame := overheads(function, isShader)
		copies, saved := calls, calls*perCall
		if in.mayGo(function) {
			copies, saved = calls-1, saved+frame+w.accesses
		}
		if copies*w.ops <= budget && (!forSize || copies*w.instructions <= saved || copies == 0) {
			budget -= copies * w.ops
			in.chosen[function], weights[function] = true, w
		}
	}
}

// overheads returns the instructions that each call of a function costs, and that its being one does.
func overheads(function *ir.Op, promoting bool) (perCall, frame int) {
	perCall, frame = 1, 3 // the call; OpFunction, the return and OpFunctionEnd
	for _, parameter := range function.Body().Args() {
		if frame++; promoting && parameter.Type().Storage() == spec.StorageClassFunction && parameter.Type().Kind() == ir.TypePointer {
			perCall += 3 // a variable, a store and a load
		}
	}
	return perCall, frame
}

// weigh also reports whether all the ops of a function mean the same in another.
func weigh(function *ir.Op, promoting bool) (w weight, movable bool) {
	for block := range function.Region().Blocks() {
		w.instructions += len(block.Args())
		for op := block.First(); op != nil; op = op.Next() {
			if !op.Has(ir.Terminator) && !canLeaveFunction(op) || op.Has(ir.Unregistered) {
				return w, false
			}
			switch w.ops++; {
			case promoting && op.Opcode() == spec.OpVariable || op.Has(ir.ConstantLike) || edit.DebugName(op) != "":
			case !promoting || promotableAt(op) == nil:
				w.instructions++
			case promotableAt(op).Op().Opcode() != spec.OpVariable:
				w.accesses++
			}
		}
	}
	w.instructions -= len(function.Body().Args()) + 1 // the parameters and the return
	return w, true
}

// promotableAt returns the Function or Private variable, or the parameter, of which op loads, stores
// or addresses a constant part. For any other op it is nil.
func promotableAt(op *ir.Op) *ir.Value {
	pointer := op.Result()
	if op.Opcode() == spec.OpLoad || op.Opcode() == spec.OpStore {
		pointer = op.Operand(0)
	} else if op.Opcode() != spec.OpAccessChain {
		return nil
	}
	if chain := pointer.Op(); chain.Opcode() == spec.OpAccessChain {
		for i := 1; i < chain.NumOperands(); i++ {
			if chain.Operand(i).Op().Opcode() != spec.OpConstant {
				return nil
			}
		}
	}
	if storage := pointer.Type().Storage(); storage != spec.StorageClassFunction && storage != spec.StorageClassPrivate {
		return nil
	}
	return alias.Root(pointer)
}
