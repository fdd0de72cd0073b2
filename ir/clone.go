package ir

// Clone inserts a copy of op and of all inside it, with their positions, locations and names.
// The copy shares the values and blocks that op takes from outside. It only reads op.
func (b *Builder) Clone(op *Op) *Op {
	c := cloner{builder: b, values: map[*Value]*Value{}, blocks: map[*Block]*Block{}}
	clone := c.op(op, b.Block, b.Before)
	c.relink()
	return clone
}

// CloneRegion is [Builder.Clone] for a region. The copy has no op yet.
func (b *Builder) CloneRegion(r *Region) *Region {
	c := cloner{builder: b, values: map[*Value]*Value{}, blocks: map[*Block]*Block{}}
	clone := c.region(r)
	c.relink()
	return clone
}

// A cloner first copies ops as users of the originals, since a use may precede its definition.
type cloner struct {
	builder *Builder
	values  map[*Value]*Value // maps, so that the cost is by the size of the copy alone
	blocks  map[*Block]*Block
	ops     []*Op
}

func (c *cloner) region(r *Region) *Region {
	clone := new(Region)
	for block := r.first; block != nil; block = block.next {
		into := clone.AddBlock()
		into.Name, into.Attrs = block.Name, block.Attrs
		c.blocks[block] = into
		for _, arg := range block.args {
			c.value(arg, into.AddArg(arg.typ, arg.Pos()))
		}
		for op := block.first; op != nil; op = op.next {
			c.op(op, into, nil)
		}
	}
	return clone
}

func (c *cloner) op(op *Op, into *Block, before *Op) *Op {
	s := OpSpec{Info: op.info, Attrs: op.attrs}
	s.Operands = op.AppendOperands(make([]*Value, 0, 8))[:op.NumOwnOperands()]
	s.Results = make([]*Type, 0, 1)
	for i := range op.NumResults() {
		s.Results = append(s.Results, op.ResultAt(i).typ)
	}
	for i := range op.Edges() {
		s.Targets = append(s.Targets, op.Edges()[i].Target())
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
		c.value(op.ResultAt(i), clone.ResultAt(i))
	}
	c.ops = append(c.ops, clone)
	return clone
}

func (c *cloner) value(original, clone *Value) {
	if from := original.details; from != nil {
		to := clone.write()
		to.name, to.attrs, to.loc = from.name, from.attrs, from.loc
	}
	if original.IsUsed() {
		c.values[original] = clone
	}
}

func (c *cloner) relink() {
	for _, op := range c.ops {
		for i := range op.operands {
			use := &op.operands[i]
			if clone := c.values[use.value]; clone != nil {
				use.Set(clone)
			}
		}
		for i := range op.Edges() {
			edge := &op.Edges()[i]
			if clone := c.blocks[edge.block]; clone != nil {
				edge.SetBlock(clone)
			}
		}
	}
}
