// Package normalize puts the ops of a module, and the blocks, phis and constants of its
// functions, in an order that follows from their content and their uses alone: never from
// the order they had, a made-up symbol or the number of a type.
//
// What is reached from an entry point is ordered by where it is first used. Hashes order only
// the rest; where they tie, the old order stays, so arranging twice changes nothing.
package normalize

import "github.com/spvir/spvir/ir"

// arrange orders a valid spirv.module.
func arrange(ctx *ir.Context, module *ir.Op) {
	w := newWeb(ctx, module)
	for op := range module.Body().Ops() {
		if op.Has(ir.FunctionLike) && op.Body() != nil {
			w.arrangeBlocks(op)
			w.arrangePhis(op)
			w.arrangeConstants(op)
		}
	}
	w.arrangeGlobals(module)
}

// blocksIn returns the blocks inside op, each before those that its ops hold.
func blocksIn(op *ir.Op, blocks []*ir.Block) []*ir.Block {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			blocks = append(blocks, block)
			for inner := block.First(); inner != nil; inner = inner.Next() {
				blocks = blocksIn(inner, blocks)
			}
		}
	}
	return blocks
}
