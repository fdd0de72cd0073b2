package encode

import (
	"slices"

	"github.com/spvir/spvir/dialect"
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

func isConstructOp(op *ir.Op) bool {
	return op.Opcode() == dialect.OpSelection || op.Opcode() == dialect.OpLoop
}

func (g *flatGraph) flatten(function *ir.Op) {
	*g = flatGraph{g.blocks[:0], g.ops[:0], g.variables[:0], g.targets[:0], g.incoming[:0], g.order[:0], g.starts}
	g.starts.Reset(function)
	g.open(function.Body())
	g.addRegion(function.Region())
}

func (g *flatGraph) open(source *ir.Block) {
	g.blocks = appendDoubling(g.blocks, flatBlock{source: source, firstOp: int32(len(g.ops))})
}

// appendDoubling is for a list that may get long: append would grow it by only a quarter at a time.
func appendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

func (g *flatGraph) close(merge, terminator *ir.Op) {
	current := &g.blocks[len(g.blocks)-1]
	current.merge, current.terminator, current.endOp = merge, terminator, int32(len(g.ops))
}

// cut ends the current block with a branch to a new one.
func (g *flatGraph) cut(merge *ir.Op) {
	g.close(merge, nil)
	g.open(nil)
}

// addRegion continues the current block with the region's entry block, and leaves its merge
// block open for what follows the region.
func (g *flatGraph) addRegion(region *ir.Region) {
	for block := range region.Blocks() {
		if implied.IsVacant(block) {
			continue
		}
		if block.Prev() != nil && !joinsPrevious(block) {
			g.open(block)
		}
		g.starts.Set(block, int32(len(g.blocks)-1))
		g.addBlock(block)
	}
}

func (g *flatGraph) addBlock(block *ir.Block) {
	merge, terminator := mergeOpOf(block), block.Last()
	if isLoopMerge(merge) && !fitsLoopHeader(block) {
		g.cut(merge)
		merge = nil
	}
	marker := block.Marker()
	for op := block.First(); op != terminator; op = op.Next() {
		switch {
		case op == marker:
		case isConstructOp(op):
			g.addConstruct(op)
		default:
			g.addOp(op)
		}
	}
	if terminator.Opcode() != dialect.OpMerge && !joinsPrevious(block.Next()) {
		g.close(merge, terminator)
	}
}

func (g *flatGraph) addOp(op *ir.Op) {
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

func (g *flatGraph) addConstruct(op *ir.Op) {
	beginsLabel := op.Prev() == nil && op.Block().Prev() != nil
	if op.Opcode() == dialect.OpSelection && op.Body() != nil && !beginsLabel {
		g.cut(nil)
	}
	g.ops = appendDoubling(g.ops, op)
	g.addRegion(op.Region())
}

// mergeOpOf returns the op that gives a block its merge instruction, or nil.
func mergeOpOf(block *ir.Block) *ir.Op {
	if marker := block.Marker(); marker != nil {
		return marker
	}
	switch construct, branch := block.Parent(), block.Last().Opcode(); construct.Opcode() {
	case dialect.OpSelection:
		if block.Prev() == nil && (branch == spec.OpBranchConditional || branch == spec.OpSwitch) {
			return construct
		}
	case dialect.OpLoop:
		if block.Prev() == construct.Body() {
			return construct
		}
	}
	return nil
}

func isLoopMerge(merge *ir.Op) bool {
	return merge.Opcode() == dialect.OpLoop || merge.Opcode() == spec.OpLoopMerge
}

// fitsLoopHeader reports whether a block stays in one piece, and ends as OpLoopMerge demands.
func fitsLoopHeader(block *ir.Block) bool {
	for op := range block.Ops() {
		if isConstructOp(op) {
			return false
		}
	}
	branch := block.Last().Opcode()
	return branch == spec.OpBranch || branch == spec.OpBranchConditional
}

// joinsPrevious reports whether a block, which may be nil, is only the cut that MLIR's form
// has before a selection or a loop. Undoing it keeps repeated round trips from growing.
func joinsPrevious(block *ir.Block) bool {
	if block == nil || !isConstructOp(block.First()) || block.Name != "" || block.Attrs != nil {
		return false
	}
	edge := block.OnlyReference()
	return edge != nil && edge.Op().Opcode() == spec.OpBranch && edge.Op().Block() == block.Prev() &&
		mergeOpOf(block.Prev()) == nil && !isLoopMerge(mergeOpOf(block)) && !isImpliedContinue(block) &&
		!slices.ContainsFunc(block.Args(), func(arg *ir.Value) bool { return arg.Name() != "" || arg.Attrs() != nil })
}

func isImpliedContinue(block *ir.Block) bool {
	loop := block.Parent()
	return loop.Opcode() == dialect.OpLoop && block.Next() == loop.Region().Last() && mergeOpOf(loop.Body().Next()) == loop
}
