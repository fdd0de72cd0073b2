package ir

import "slices"

// Clone inserts a copy of op and of all inside it, with their positions, locations and names.
// The copy shares the values and blocks that op takes from outside. The rest is only read.
func (b *Builder) Clone(op *Op) *Op {
	c := cloner{builder: b}
	if len(op.Regions()) > 0 {
		c.values, c.blocks = map[*Value]*Value{}, map[*Block]*Block{}
	}
	return c.op(op, b.Block, b.Before)
}

// CloneRegion is [Builder.Clone] for a region. The copy has no op yet.
func (b *Builder) CloneRegion(r *Region) *Region {
	c := cloner{b, map[*Value]*Value{}, map[*Block]*Block{}}
	return c.region(r)
}

// CloneBlocks is [Builder.Clone] for some blocks. It returns their copies, which are in no region
// yet, and the copy of each value that is defined in them and has a use.
func (b *Builder) CloneBlocks(blocks []*Block) ([]*Block, map[*Value]*Value) {
	c := cloner{b, map[*Value]*Value{}, make(map[*Block]*Block, len(blocks))}
	clones := c.copyBlocks(blocks)
	return clones, c.values
}

// A cloner has maps and not tables, so that it costs by the size of the copy alone, and
// several goroutines may copy one function.
type cloner struct {
	builder *Builder
	values  map[*Value]*Value // a placeholder, for what is used before it is copied
	blocks  map[*Block]*Block
}

func (c *cloner) region(r *Region) *Region {
	clone := new(Region)
	for _, block := range c.copyBlocks(slices.Collect(r.Blocks())) {
		clone.Insert(block, nil)
	}
	return clone
}

func (c *cloner) copyBlocks(blocks []*Block) []*Block {
	clones := make([]*Block, len(blocks))
	for i, block := range blocks {
		clones[i] = &Block{Name: block.Name, Attrs: block.Attrs}
		c.blocks[block] = clones[i]
		for _, arg := range block.args {
			c.define(arg, clones[i].AddArg(arg.typ, arg.Pos()))
		}
	}
	for i, block := range blocks {
		for op := block.first; op != nil; op = op.next {
			c.op(op, clones[i], nil)
		}
	}
	return clones
}

func (c *cloner) op(op *Op, into *Block, before *Op) *Op {
	operands := op.AppendOperands(make([]*Value, 0, 8))
	for i, v := range operands {
		operands[i] = c.use(v)
	}
	s := OpSpec{Info: op.info, Attrs: op.attrs, Operands: operands[:op.NumOwnOperands()], Results: make([]*Type, 0, 1)}
	for i := range op.NumResults() {
		s.Results = append(s.Results, op.ResultAt(i).typ)
	}
	for _, edge := range op.Edges() {
		target := Target{c.blocks[edge.block], slices.Clone(operands[edge.first:][:edge.count])}
		if target.Block == nil {
			target.Block = edge.block
		}
		s.Targets = append(s.Targets, target)
	}
	for _, region := range op.Regions() {
		s.Regions = append(s.Regions, c.region(region))
	}
	clone := c.builder.Create(s)
	clone.pos, clone.loc = op.pos, op.loc
	if into != nil {
		into.Insert(clone, before)
	}
	for i := range op.NumResults() {
		c.define(op.ResultAt(i), clone.ResultAt(i))
	}
	return clone
}

// use returns what stands for v in the copy.
func (c *cloner) use(v *Value) *Value {
	clone := c.values[v]
	switch {
	case clone != nil:
	case c.blocks[v.Block()] == nil:
		return v
	default:
		clone = Placeholder(v.typ)
		c.values[v] = clone
	}
	return clone
}

func (c *cloner) define(original, clone *Value) {
	if from := original.details; from != nil {
		to := clone.write()
		to.name, to.attrs, to.loc = from.name, from.attrs, from.loc
	}
	if c.values == nil || !original.IsUsed() {
		return
	}
	if placeholder := c.values[original]; placeholder != nil {
		placeholder.ReplaceUsesWith(clone)
	}
	c.values[original] = clone
}
