package memory

import (
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// UnsignIndices gives the negative constants that index logical pointers an unsigned type, as validity asks. Folding
// leaves them where a test at run time guards the access. An index counts as signed whatever its type, so none changes.
func UnsignIndices(job *frame.Job) error {
	m, evaluator := newModule(job), exact.ForModule(job.Op)
	return m.eachFunction(job, func(e *editor) {
		for block := range e.function.Region().Blocks() {
			for op := block.First(); op != nil; op = op.Next() {
				if first := firstIndexOperand(op); first > 0 && op.Type().Storage() != spec.StorageClassPhysicalStorageBuffer {
					e.unsignIndices(op, first, evaluator)
				}
			}
		}
	})
}

// firstIndexOperand returns 0 for an op that is no access chain.
func firstIndexOperand(op *ir.Op) int {
	switch op.Opcode() {
	case spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR:
		return 1
	case spec.OpPtrAccessChain, spec.OpUntypedPtrAccessChainKHR:
		return 2
	}
	return 0
}

func (e *editor) unsignIndices(chain *ir.Op, first int, evaluator *exact.Evaluator) {
	for i := first; i < chain.NumOperands(); i++ {
		t := chain.Operand(i).Type()
		if t.Sign() != ir.Signed {
			continue
		}
		if bits, known := constant.Uniform(evaluator.Constant(chain.Operand(i))); known && constant.Signed(bits, t.Width()) < 0 {
			unsigned := e.ctx.Int(t.Width(), ir.Signless)
			e.At(chain)
			chain.SetOperand(i, e.constant(unsigned, constant.Splat(unsigned, bits)))
		}
	}
}
