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
	for ; c.graph(block.Region()).Reachable(block); block = block.Parent().Block() {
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
	return structure.IsConstruct(construct) && (block == block.Region().Last() || block == opdef.ImpliedContinue(construct) ||
		construct.Opcode() == opdef.OpLoop && block.Prev() == construct.Body())
}

// A mergeGraph knows the blocks of one region.
type mergeGraph struct {
	*ir.DomTree // by branches and markers
	// leavesConstruct has the blocks whose two-way branch has a target that is accounted for.
	leavesConstruct map[*ir.Block]bool
}

func newMergeGraph(region *ir.Region) *mergeGraph {
	g := &mergeGraph{ir.NewDomTree(region, ir.BranchesAndMarkers), map[*ir.Block]bool{}}
	// A branch that has one target accounted for accounts for the other.
	accounted, seen := accountedBlocks(region), map[*ir.Block]bool{}
	for i := 0; i < len(accounted); i++ {
		if seen[accounted[i]] {
			continue
		}
		seen[accounted[i]] = true
		for from := range accounted[i].Predecessors() {
			if from.Last().Opcode() == spec.OpBranchConditional {
				g.leavesConstruct[from] = true
				accounted = appendTargets(accounted, from.Last())
			}
		}
	}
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

// appendTargets appends the blocks that an op, which may be nil, names.
func appendTargets(blocks []*ir.Block, op *ir.Op) []*ir.Block {
	if op != nil {
		for _, edge := range op.Edges() {
			blocks = append(blocks, edge.Block())
		}
	}
	return blocks
}
