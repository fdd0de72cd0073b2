package edit

import (
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// RepeatHandles gets each image and sampler of a function again in every other block that uses it,
// since a handle may not leave its block. A pass calls it after it has cut blocks.
func RepeatHandles(builder *ir.Builder, function *ir.Op) {
	r := repeater{builder: builder, inBlock: map[*ir.Value]*ir.Value{}}
	r.region(function.Region())
	for len(r.repeated) > 0 {
		if op := lists.Pop(&r.repeated); op.Block() != nil && !op.Result().IsUsed() {
			for _, operand := range op.Operands() {
				if canRepeat(operand) {
					r.repeated = append(r.repeated, operand.Op())
				}
			}
			op.Erase()
		}
	}
}

type repeater struct {
	builder  *ir.Builder
	inBlock  map[*ir.Value]*ir.Value // what stands for each handle in the present block of the binary
	repeated []*ir.Op
}

func (r *repeater) region(region *ir.Region) {
	for block := range region.Blocks() {
		r.startBlock()
		for op := range block.Ops() {
			if op.Result() != nil && canRepeat(op.Result()) {
				r.inBlock[op.Result()] = op.Result()
			}
			if !op.Has(ir.Terminator) {
				r.operandsOf(op)
			}
			if structure.IsConstruct(op) {
				r.region(op.Region())
				r.startBlock()
			}
		}
	}
}

func (r *repeater) startBlock() {
	if len(r.inBlock) > 0 {
		r.inBlock = map[*ir.Value]*ir.Value{} // clearing costs as much as the fullest block did
	}
}

func (r *repeater) operandsOf(user *ir.Op) {
	for i := range user.NumOwnOperands() {
		handle := user.Operand(i)
		if !canRepeat(handle) {
			continue
		}
		if r.inBlock[handle] == nil {
			r.builder.At(user)
			again := r.builder.Clone(handle.Op())
			r.inBlock[handle], r.inBlock[again.Result()] = again.Result(), again.Result()
			r.repeated = append(r.repeated, handle.Op())
			r.operandsOf(again)
		}
		user.SetOperand(i, r.inBlock[handle])
	}
}

// canRepeat reports whether v is a handle whose op would give the same anywhere later.
func canRepeat(v *ir.Value) bool {
	op := v.Op()
	switch {
	case !walk.StaysInBlock(v.Type()) || op == nil || op.Has(ir.ConstantLike) || op.Region() != nil:
		return false
	case op.Opcode() == spec.OpLoad:
		pointer := op.Operand(0).Type()
		if pointer.Kind() == ir.TypeInstruction && len(pointer.Params()) > 0 { // an untyped one
			return spec.StorageClass(pointer.Params()[0].Enum()) == spec.StorageClassUniformConstant
		}
		return pointer.Storage() == spec.StorageClassUniformConstant
	}
	effects := opdef.EffectsOf(op)
	return effects.MergesInBlock() && !effects.Has(opdef.Convergent)
}
