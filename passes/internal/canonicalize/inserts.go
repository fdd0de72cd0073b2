package canonicalize

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Inserts turns each chain of inserts that fills a composite into one construct.
func Inserts(job *frame.Job) error {
	for op := range job.Op.Walk() {
		chain := fillingInserts(op)
		if chain == nil {
			continue
		}
		parts := make([]*ir.Value, len(chain))
		for i, insert := range chain {
			parts[len(chain)-1-i] = insert.Operand(0)
		}
		// The last insert becomes the construct, and so keeps its name and decorations.
		op.SetInfo(dialect.Info(spec.OpCompositeConstruct))
		op.SetAttr(job.Module.Context, "indices", nil)
		op.SetOperands(parts)
		for _, insert := range chain[1:] {
			if !insert.Result().IsUsed() {
				insert.Erase()
			}
		}
	}
	return nil
}

// fillingInserts returns, last first, the inserts that end in op and set each part in turn; or nil.
func fillingInserts(op *ir.Op) []*ir.Op {
	if op.Opcode() != spec.OpCompositeInsert || walk.InSpecConstantOp(op) || op.Type().Kind() == ir.TypeTensorARM {
		return nil
	}
	const mostParts = limit.InstructionWords - 3 // the opcode, the type and the result take a word each
	if op.Type().Len() > mostParts {
		return nil
	}
	var chain []*ir.Op
	for part := op.Type().Len() - 1; part >= 0; part-- {
		if op.Opcode() != spec.OpCompositeInsert {
			return nil
		}
		if indices := op.Attr("indices").Elems(); len(indices) != 1 || indices[0].Int() != part {
			return nil
		}
		chain, op = append(chain, op), op.Operand(1).Op()
	}
	return chain
}
