package normalize

import "github.com/spvir/spvir/ir"

// arrangeConstants moves each constant of a function as near to its first use as its block
// allows. The unused ones go to the end of theirs.
func (w *web) arrangeConstants(function *ir.Op) {
	type move struct{ constant, before *ir.Op }
	var moves []move
	var unused []*ir.Op
	moved := map[*ir.Op]bool{}
	current := map[*ir.Block]*ir.Op{} // the op that is or holds the one being visited, or the last that did
	for op := range function.Walk() {
		if isMovable(op) {
			if !op.Result().IsUsed() {
				unused = append(unused, op)
			}
			continue
		}
		current[op.Block()] = op
		for _, operand := range op.Operands() {
			if constant := operand.Op(); isMovable(constant) && !moved[constant] {
				moved[constant] = true
				moves = append(moves, move{constant, current[constant.Block()]})
			}
		}
	}
	sortByKey(unused, func(op *ir.Op) sortKey { return sortKey{rank: uint64(w.outlineOfOp(op))} })
	for _, constant := range unused {
		moves = append(moves, move{constant, constant.Block().Last()})
	}
	for _, m := range moves {
		block := m.constant.Block()
		if m.before == block.Last() && block.Marker() != nil {
			m.before = block.Marker()
		}
		if m.before != nil { // else it is used from an earlier block, which never runs
			block.Insert(m.constant, m.before)
		}
	}
}

func isMovable(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) && op.Block().Last().Has(ir.Terminator)
}
