package encode

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/implied"
)

// A flatGraph is a function as a binary has it: blocks without regions. It only points
// into the IR. Its memory serves one function after another.
type flatGraph struct {
	blocks    []flatBlock
	ops       []*ir.Op // the bodies of the blocks, one after another
	variables []int32  // indices into ops
	targets   []int32  // indices into blocks
	incoming  []flatEdge
	order     []int32
	starts    ir.BlockTable[int32] // the flat block that each of the IR begins in
}

type flatBlock struct {
	label  uint32
	source *ir.Block // gives the name, decorations and phis; nil for an added block
	// merge is a merge marker, or the selection or loop whose header this is, or nil.
	merge *ir.Op
	// terminator is nil for an added branch: to the next block, or along detour.
	terminator *ir.Op
	detour     *ir.Edge
	// leading and trailing are debug instructions that stand outside the body.
	leading, trailing []*ir.Op

	firstOp, endOp         int32
	firstTarget, endTarget int32
	firstIncoming          int32 // the list of edges that bring values for phis, plus one
	lastIncoming           int32
	flatPlacement
}

func (g *flatGraph) trace(function *ir.Op) {
	*g = flatGraph{g.blocks[:0], g.ops[:0], g.variables[:0], g.targets[:0], g.incoming[:0], g.order[:0], g.starts}
	g.starts.Reset(function)
	structure.Trace(function, g)
}

// Open, Op and Close make g a [structure.Tracer].
func (g *flatGraph) Open(source *ir.Block) {
	if source != nil {
		g.starts.Set(source, int32(len(g.blocks)))
	}
	g.blocks = appendDoubling(g.blocks, flatBlock{source: source, firstOp: int32(len(g.ops))})
}

// appendDoubling is for a list that may get long: append would grow it by only a quarter at a time.
func appendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

func (g *flatGraph) Close(merge, terminator *ir.Op) {
	current := &g.blocks[len(g.blocks)-1]
	current.merge, current.terminator, current.endOp = merge, terminator, int32(len(g.ops))
	if current.source != nil && implied.IsVacant(current.source) {
		g.blocks = g.blocks[:len(g.blocks)-1]
	}
}

func (g *flatGraph) Op(op *ir.Op) {
	switch current, isExtended := &g.blocks[len(g.blocks)-1], op.Opcode() == spec.OpExtInst; {
	case isExtended && op.Attr(opdef.BeforeArgument) != nil:
		current.leading = append(current.leading, op)
	case isExtended && op.Attr(opdef.AfterTerminator) != nil:
		current.trailing = append(current.trailing, op)
	default:
		if isVariableOp(op) {
			g.variables = append(g.variables, int32(len(g.ops)))
		}
		g.ops = appendDoubling(g.ops, op)
	}
}
