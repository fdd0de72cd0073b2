package availability

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A mergeCheck finds the reachable branches that open a selection without saying where it
// ends. A two-way branch opens none if one of its targets is accounted for: it is where a
// construct merges, continues or loops, or another well-formed branch goes there.
type mergeCheck struct {
	graphs  map[*ir.Region]*mergeGraph // only of regions that raise a doubt
	lacking []*ir.Op
}

func (c *mergeCheck) region(region *ir.Region) {
	for block := range region.Blocks() {
		if mayLackMerge(block) && !c.graph(region).leavesConstruct[block] && c.isReachable(block) {
			c.lacking = append(c.lacking, block.Last())
		}
	}
}

func (c *mergeCheck) graph(region *ir.Region) *mergeGraph {
	if c.graphs[region] == nil {
		c.graphs[region] = newMergeGraph(region)
	}
	return c.graphs[region]
}

func (c *mergeCheck) isReachable(block *ir.Block) bool {
	for ; c.graph(block.Region()).reachable[block]; block = block.Parent().Block() {
		if block.Parent().Has(ir.Isolated) {
			return true
		}
	}
	return false
}

// mayLackMerge judges the terminator of a block by what is at hand.
func mayLackMerge(block *ir.Block) bool {
	edges := block.Successors()
	if len(edges) == 0 || block.Last().Opcode() == spec.OpBranch {
		return false
	}
	switch merge := structure.MergeOp(block); {
	case merge != nil && !structure.IsLoop(merge):
		return false
	case block.Last().Opcode() != spec.OpBranchConditional:
		return block.Last().Opcode() == spec.OpSwitch
	}
	yes, no := edges[0].Block(), edges[1].Block()
	return yes != no && !hasRoleInRegion(yes) && !hasRoleInRegion(no)
}

// hasRoleInRegion reports whether a block's place makes it a merge block, a continue target
// or a loop's header.
func hasRoleInRegion(block *ir.Block) bool {
	construct := block.Parent()
	return structure.IsConstruct(construct) && (block == block.Region().Last() || block == structure.ImpliedContinue(construct) ||
		construct.Opcode() == opdef.OpLoop && block.Prev() == construct.Body())
}

// A mergeGraph knows the blocks of one region.
type mergeGraph struct {
	reachable map[*ir.Block]bool // by branches and markers
	// leavesConstruct has the blocks whose two-way branch has a target that is accounted for.
	leavesConstruct map[*ir.Block]bool
}

func newMergeGraph(region *ir.Region) *mergeGraph {
	g := &mergeGraph{map[*ir.Block]bool{}, map[*ir.Block]bool{}}
	flood(g.reachable, []*ir.Block{region.First()}, func(next []*ir.Block, block *ir.Block) []*ir.Block {
		return appendTargets(appendTargets(next, block.Marker()), block.Last())
	})
	flood(map[*ir.Block]bool{}, accountedBlocks(region), func(next []*ir.Block, target *ir.Block) []*ir.Block {
		for from := range target.Predecessors() {
			if from.Last().Opcode() == spec.OpBranchConditional {
				g.leavesConstruct[from] = true
				next = appendTargets(next, from.Last())
			}
		}
		return next
	})
	return g
}

// accountedBlocks returns what markers name, and the targets of the branches that are beyond
// doubt or go back to the header of a loop.
func accountedBlocks(region *ir.Region) []*ir.Block {
	var blocks []*ir.Block
	headers := map[*ir.Block]bool{} // so far
	for block := range region.Blocks() {
		blocks = appendTargets(blocks, block.Marker())
		if block.Marker().Opcode() == spec.OpLoopMerge {
			headers[block] = true
		}
		goesBack := slices.ContainsFunc(block.Successors(), func(edge ir.Edge) bool { return headers[edge.Block()] })
		if block.Last().Opcode() != spec.OpBranch && (goesBack || !mayLackMerge(block)) {
			blocks = appendTargets(blocks, block.Last())
		}
	}
	return blocks
}

// flood adds to seen the pending blocks, and all that more leads to from them.
func flood(seen map[*ir.Block]bool, pending []*ir.Block, more func(pending []*ir.Block, from *ir.Block) []*ir.Block) {
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !seen[block] {
			seen[block] = true
			pending = more(pending, block)
		}
	}
}

// appendTargets appends the blocks that an op, which may be nil, names.
func appendTargets(blocks []*ir.Block, op *ir.Op) []*ir.Block {
	if op != nil {
		for _, edge := range op.Edges() {
			blocks = append(blocks, edge.Block())
		}
	}
	return blocks
}
