package structure

import (
	"cmp"

	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Flatten replaces the selections and loops of a verified function by blocks with merge markers:
// those that its binary has. It moves the builder.
func Flatten(builder *ir.Builder, ctx *ir.Context, function *ir.Op) {
	if !holdsRegionOp(function.Region()) {
		return
	}
	f := flattener{builder: builder, ctx: ctx, body: function.Region()}
	Trace(function, &f)
	f.findAliases(f.body)
	for _, pair := range f.aliases {
		f.replace(pair.value, pair.source.Operand(pair.index))
	}
	for _, flat := range f.blocks {
		f.body.Insert(flat.block, nil)
	}
	start := 0
	for _, flat := range f.blocks {
		f.finish(flat, f.fill(flat.block, f.ops[start:flat.endOp]))
		start = flat.endOp
	}
	for _, op := range f.spent {
		op.Erase()
	}
	for f.body.First() != f.blocks[0].block { // the blocks that were joined
		f.body.First().Erase()
	}
}

func holdsRegionOp(body *ir.Region) bool {
	if body == nil {
		return false
	}
	for block := body.First(); block != nil; block = block.Next() {
		for op := block.First(); op != nil; op = op.Next() {
			if IsRegionOp(op) {
				return true
			}
		}
	}
	return false
}

// A flattener notes the whole flat form before it changes anything, since a block's role
// follows from its place.
type flattener struct {
	builder *ir.Builder
	ctx     *ir.Context
	body    *ir.Region
	blocks  []flatBlock
	ops     []*ir.Op // the bodies of the blocks, one after another
	aliases []alias
	spent   []*ir.Op // the selections and loops with their spirv.mlir.merge, and the branches to joined blocks
}

type flatBlock struct {
	block                       *ir.Block
	mergeOp, terminator         *ir.Op
	mergeTarget, continueTarget *ir.Block
	endOp                       int
}

// An alias is a value that stands for an operand of a branch or of a spirv.mlir.merge.
type alias struct {
	value  *ir.Value
	source *ir.Op
	index  int
}

func (f *flattener) Open(source *ir.Block) {
	if source == nil {
		source = new(ir.Block)
	}
	f.blocks = append(f.blocks, flatBlock{block: source})
}

func (f *flattener) Op(op *ir.Op) { f.ops = append(f.ops, op) }

func (f *flattener) Close(merge, terminator *ir.Op) {
	flat := &f.blocks[len(f.blocks)-1]
	flat.mergeOp, flat.terminator, flat.endOp = merge, terminator, len(f.ops)
	if merge != nil {
		flat.mergeTarget, flat.continueTarget = Targets(merge)
	}
}

// findAliases lists the aliases, each after those that it may stand for, so that no use moves twice.
func (f *flattener) findAliases(region *ir.Region) {
	for block := range region.Blocks() {
		if joinsPrevious(block) {
			branch := block.Prev().Last()
			f.spent = append(f.spent, branch)
			for i, arg := range block.Args() {
				f.aliases = append(f.aliases, alias{arg, branch, i})
			}
		}
		for op := block.First(); op != nil; op = op.Next() {
			if !IsRegionOp(op) {
				continue
			}
			f.findAliases(op.Region())
			if op.Body() != nil {
				f.spent = append(f.spent, op.Region().Last().Last())
			}
			f.spent = append(f.spent, op)
			for i, result := range op.Results() {
				if op.Body() == nil {
					f.replace(result, result)
				} else {
					f.aliases = append(f.aliases, alias{result, op.Region().Last().Last(), i})
				}
			}
		}
	}
}

// replace makes a value that stands only for itself undefined. Such is the result of an empty
// region, or a value in a cycle that nothing reaches.
func (f *flattener) replace(v, with *ir.Value) {
	if v == with {
		f.builder.At(f.blocks[0].block.First())
		with = f.builder.Simple(ops.Info(spec.OpUndef), v.Type(), nil).Result()
	}
	v.ReplaceUsesWith(with)
}

// fill brings its ops into a block. Those that are there already are its first.
// It returns the last that is an instruction there, or nil.
func (f *flattener) fill(block *ir.Block, body []*ir.Op) (last *ir.Op) {
	for _, op := range body {
		if IsConstruct(op) {
			f.addLabel(block, op.Body())
			continue
		}
		if op.Block() != block {
			block.Insert(op, nil)
		}
		if !op.Has(ir.ConstantLike) {
			last = op
		}
	}
	return last
}

// addLabel gives what is written on a region's entry block to the block that it becomes part of.
func (f *flattener) addLabel(block, entry *ir.Block) {
	if block.Name != "" && entry.Name != "" {
		block.Name += "\x00"
	}
	block.Name += entry.Name
	for _, decoration := range entry.Attrs.Entries() {
		block.Attrs = f.ctx.With(block.Attrs, decoration.Name, decoration.Value)
	}
}

// finish ends a block with its marker and its terminator.
func (f *flattener) finish(flat flatBlock, last *ir.Op) {
	b := f.builder
	switch {
	case IsRegionOp(flat.mergeOp):
		code, targets := spec.OpSelectionMerge, []ir.Target{{Block: flat.mergeTarget}, {Block: flat.continueTarget}}[:1]
		if IsLoop(flat.mergeOp) {
			code, targets = spec.OpLoopMerge, targets[:2]
		}
		b.At(flat.mergeOp)
		b.AtEnd(flat.block)
		b.Create(ir.OpSpec{Info: ops.Info(code), Attrs: flat.mergeOp.Attrs(), Targets: targets})
	case flat.mergeOp != nil:
		flat.block.Insert(flat.mergeOp, nil)
	}
	if flat.terminator != nil {
		flat.block.Insert(flat.terminator, nil)
		return
	}
	// An added branch stays on the line that is in force.
	b.Pos, b.Loc = f.body.Parent().Pos(), nil
	if last = cmp.Or(flat.mergeOp, last); last != nil {
		b.At(last)
	}
	b.AtEnd(flat.block)
	b.Create(ir.OpSpec{Info: ops.Info(spec.OpBranch), Targets: []ir.Target{{Block: flat.block.Next()}}})
}
