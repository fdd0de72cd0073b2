package condense

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// labelRegion calls blocks after their parts in constructs, which it numbers through the
// function. A block with several parts is called after that in the first.
func (p *Printer) labelRegion(region *ir.Region) {
	p.names.NameBlocks(region)
	for block := region.First(); block != nil; block = block.Next() {
		for op := block.First(); op != nil; op = op.Next() {
			switch edges := op.Edges(); {
			case isConstruct(op) && op.Body() != nil:
				p.labelConstruct(op)
				p.labelRegion(op.Region())
			case op.Region() != nil:
				p.labelRegion(op.Region())
			case op.Opcode() == spec.OpSelectionMerge && len(edges) == 1:
				p.constructs++
				p.label(edges[0].Block(), "merge")
				p.labelBranches(block.Last())
			case op.Opcode() == spec.OpLoopMerge && len(edges) == 2 && !isLoopHeader(block):
				p.constructs++
				p.labelLoop(block, edges[0].Block(), edges[1].Block())
			}
		}
	}
}

func isLoopHeader(block *ir.Block) bool {
	return block.Parent().Opcode() == opdef.OpLoop && block.Prev() == block.Region().First()
}

func (p *Printer) label(block *ir.Block, part string) { p.names.Propose(block, part, p.constructs) }

func (p *Printer) labelConstruct(op *ir.Op) {
	p.constructs++
	header, merge := op.Body().Next(), op.Region().Last()
	p.label(merge, "merge")
	switch {
	case op.Opcode() == opdef.OpSelection:
		p.labelBranches(op.Body().Last())
	case header == nil:
	case header.Marker().Opcode() == spec.OpLoopMerge && len(header.Marker().Edges()) == 2:
		p.labelLoop(header, merge, header.Marker().Edges()[1].Block())
	default:
		p.labelLoop(header, merge, opdef.ImpliedContinue(op))
	}
}

func (p *Printer) labelBranches(branch *ir.Op) {
	for i := range branch.Edges() {
		switch to := branch.Edges()[i].Block(); {
		case branch.Opcode() != spec.OpSwitch:
			p.label(to, [...]string{"then", "else"}[min(i, 1)])
		case i == 0:
			p.label(to, "default")
		default:
			p.label(to, "case"+strconv.Itoa(i))
		}
	}
}

func (p *Printer) labelLoop(header, merge, continued *ir.Block) {
	p.label(merge, "merge")
	p.label(header, "header")
	p.label(continued, "continue")
	from := header
	if edges := header.Successors(); len(edges) == 1 && leavesTo(edges[0].Block(), merge) {
		from = edges[0].Block()
		p.label(from, "test")
	}
	for i := range from.Successors() {
		if to := from.Successors()[i].Block(); to != merge && to != continued && to != header {
			p.label(to, "body")
			return
		}
	}
}

// leavesTo reports whether block ends with the condition of a loop.
func leavesTo(block, merge *ir.Block) bool {
	edges := block.Successors()
	return len(edges) == 2 && block.Marker() == nil && (edges[0].Block() == merge || edges[1].Block() == merge)
}
