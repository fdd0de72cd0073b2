package ir

import "github.com/spvir/spvir/diag"

// A Builder creates ops at an insertion point, taking their memory in chunks. It checks
// nothing. The zero Builder creates ops that are in no block.
type Builder struct {
	Block  *Block   // where new ops go
	Before *Op      // the op in Block that they precede; nil for the end
	Pos    diag.Pos // given to new ops
	Loc    *Attr    // given to new ops

	ops   chunk[Op]
	uses  chunk[Use]
	rests chunk[opRest]
	edges chunk[Edge]
}

// chunk hands out elements of arrays that double in size, so small modules stay small.
type chunk[T any] struct {
	free []T
	size int
}

func (c *chunk[T]) take(n int) []T {
	const smallest, largest = 16, 2048
	if n > len(c.free) {
		if n > smallest {
			return make([]T, n)
		}
		c.size = min(max(2*c.size, smallest), largest)
		c.free = make([]T, c.size)
	}
	taken := c.free[:n:n]
	c.free = c.free[n:]
	return taken
}

// clone returns nil for no elements.
func (c *chunk[T]) clone(elements []T) []T {
	if len(elements) == 0 {
		return nil
	}
	return append(c.take(len(elements))[:0], elements...)
}

// AtEnd makes new ops go to the end of block.
func (b *Builder) AtEnd(block *Block) { b.Block, b.Before = block, nil }

// At makes new ops go before op, and take its position and location.
func (b *Builder) At(op *Op) { b.Block, b.Before, b.Pos, b.Loc = op.block, op, op.pos, op.loc }

// An OpSpec describes an op to create. The builder keeps none of its slices.
type OpSpec struct {
	Info     *OpInfo
	Operands []*Value
	Results  []*Type
	Attrs    *Attr // a dictionary, or nil
	Targets  []Target
	Regions  []*Region
}

// Create inserts the op that s describes.
func (b *Builder) Create(s OpSpec) *Op {
	op := &b.ops.take(1)[0]
	op.info, op.pos, op.loc, op.attrs = s.Info, b.Pos, b.Loc, nonEmpty(s.Attrs)
	if len(s.Targets) > 0 || len(s.Regions) > 0 {
		op.rest = &b.rests.take(1)[0]
	}
	op.connect(b.uses.take(countOperands(s.Operands, s.Targets)), b.edges.take(len(s.Targets)), s.Operands, s.Targets)
	if len(s.Results) > 0 {
		op.result.typ, op.result.op = s.Results[0], op
	}
	if len(s.Results) > 1 {
		op.more().results = make([]Value, len(s.Results)-1)
		details := make([]valueDetails, len(s.Results)-1)
		for i, t := range s.Results[1:] {
			details[i].index = uint32(i + 1)
			op.rest.results[i] = Value{typ: t, op: op, details: &details[i]}
		}
	}
	for _, region := range s.Regions {
		op.AddRegion(region)
	}
	if b.Block != nil {
		b.Block.link(op, b.Before)
	}
	return op
}

// Simple inserts an op without edges or regions. result and attrs may be nil.
func (b *Builder) Simple(info *OpInfo, result *Type, attrs *Attr, operands ...*Value) *Op {
	op, uses := &b.ops.take(1)[0], b.uses.take(len(operands))
	op.info, op.pos, op.loc, op.attrs, op.operands = info, b.Pos, b.Loc, nonEmpty(attrs), uses
	op.result.typ, op.result.op = result, op
	for i, v := range operands {
		uses[i].op = op
		uses[i].attach(v)
	}
	if b.Block != nil {
		b.Block.link(op, b.Before)
	}
	return op
}
