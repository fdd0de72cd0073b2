package dialect

import (
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// If creates a selection. otherwise may be nil, and either arm may end in a return.
func (b *Builder) If(condition *ir.Value, then, otherwise func()) {
	region := b.construct(OpSelection, "selection_control", spec.KindSelectionControl, nil).Region()
	defer b.restore()()
	header, merge := region.AddBlock(), region.AddBlock()
	targets := []ir.Target{{Block: merge}, {Block: merge}}
	for i, arm := range [...]func(){then, otherwise} {
		if arm == nil {
			continue
		}
		targets[i].Block = new(ir.Block)
		region.Insert(targets[i].Block, merge)
		b.AtEnd(targets[i].Block)
		if arm(); !b.ended() {
			b.end(b.Block, spec.OpBranch, nil, ir.Target{Block: merge})
		}
	}
	b.end(header, spec.OpBranchConditional, []*ir.Value{condition}, targets...)
	b.end(merge, OpMerge, nil)
}

// While creates a loop that carries values from one round to the next. They start as
// initial, and body gives those of the next round. It returns those for which condition failed.
func (b *Builder) While(initial []*ir.Value, condition func(carried []*ir.Value) *ir.Value,
	body func(carried []*ir.Value) []*ir.Value) []*ir.Value {
	if slices.Contains(initial, nil) {
		return slices.Repeat([]*ir.Value{b.fail("a loop's initial value is nil")}, len(initial))
	}
	types := make([]*ir.Type, len(initial))
	for i, v := range initial {
		types[i] = v.Type()
	}
	loop := b.construct(OpLoop, "loop_control", spec.KindLoopControl, types)
	defer b.restore()()
	region := loop.Region()
	entry, header := region.AddBlock(), b.addBlock(region, types)
	round, next, merge := region.AddBlock(), region.AddBlock(), region.AddBlock()

	b.end(entry, spec.OpBranch, nil, ir.Target{Block: header, Args: initial})
	b.AtEnd(header)
	b.end(header, spec.OpBranchConditional, []*ir.Value{condition(header.Args())}, ir.Target{Block: round}, ir.Target{Block: merge})
	b.AtEnd(round)
	b.end(next, spec.OpBranch, nil, ir.Target{Block: header, Args: body(header.Args())})
	b.end(round, spec.OpBranch, nil, ir.Target{Block: next})
	b.end(merge, OpMerge, header.Args())

	results := make([]*ir.Value, len(initial))
	for i, result := range loop.Results() {
		results[i] = result
	}
	return results
}

// For creates a loop in which an integer counts from start up to, but not including, limit.
func (b *Builder) For(start, limit *ir.Value, body func(index *ir.Value)) {
	b.While([]*ir.Value{start}, func(index []*ir.Value) *ir.Value {
		return b.Op(spec.OpSLessThan, index[0], limit)
	}, func(index []*ir.Value) []*ir.Value {
		body(index[0])
		return []*ir.Value{b.Op(spec.OpIAdd, index[0], b.Constant(b.module.Context.NumberAttr(start.Type(), 1)))}
	})
}

func (b *Builder) construct(code spec.Opcode, control string, kind spec.Kind, results []*ir.Type) *ir.Op {
	return b.Create(ir.OpSpec{Info: Info(code), Results: results, Regions: []*ir.Region{new(ir.Region)},
		Attrs: b.dict(control, b.module.Context.EnumAttr(kind, 0))})
}

// restore returns the function that brings the builder back to where it is now.
func (b *Builder) restore() func() {
	block, before := b.Block, b.Before
	return func() { b.Block, b.Before = block, before }
}

func (b *Builder) addBlock(region *ir.Region, args []*ir.Type) *ir.Block {
	block := region.AddBlock()
	for _, t := range args {
		block.AddArg(t, b.Pos)
	}
	return block
}

func (b *Builder) ended() bool { return b.Block.Last().Has(ir.Terminator) }

func (b *Builder) end(block *ir.Block, code spec.Opcode, operands []*ir.Value, targets ...ir.Target) {
	if slices.Contains(operands, nil) || slices.ContainsFunc(targets, func(t ir.Target) bool { return slices.Contains(t.Args, nil) }) {
		b.fail("'%s' op has a nil operand", Info(code).Name)
		return
	}
	b.AtEnd(block)
	b.Create(ir.OpSpec{Info: Info(code), Operands: operands, Targets: targets})
}
