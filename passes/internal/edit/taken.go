package edit

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// TakenEdge returns the index of the edge that a conditional branch or a switch takes for the bits of its operand.
func TakenEdge(branch *ir.Op, bits uint64) int {
	if branch.Opcode() == spec.OpBranchConditional {
		return int(1 - bits&1)
	}
	literals := branch.Attr("literals")
	for i := 1; i < len(branch.Edges()); i++ {
		if literals.BitsAt(int64(i-1)) == bits {
			return i
		}
	}
	return 0
}
