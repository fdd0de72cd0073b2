package structure

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// fold moves the current construct into a region. The merge block keeps its ops and gets
// the region's op in front of them; its label and arguments go to the region's last block.
func (f *folder) fold() {
	c := &f.current
	outer, at := c.header.Region(), f.place(c.merge)
	outer.Insert(c.merge, after(c.header, c.merge))
	at.order = f.place(c.header).order
	for _, block := range c.blocks {
		at.height = max(at.height, f.place(block).height+1)
	}

	region, end := new(ir.Region), f.takeLabel(c.merge)
	entry := f.newBlock()
	region.Insert(entry, nil)
	op := f.createOp(region, end)
	if c.isLoop() {
		f.enterLoop(entry, op)
	} else {
		f.enterSelection(entry)
	}
	for _, block := range c.blocks {
		region.Insert(block, nil)
	}
	region.Insert(end, nil)
}

// after returns the block that follows header, other than the one about to be put there.
func after(header, moved *ir.Block) *ir.Block {
	if header.Next() == moved {
		return moved.Next()
	}
	return header.Next()
}

func (f *folder) newBlock() *ir.Block {
	block := new(ir.Block)
	f.index.Set(block, f.index.Get(f.current.header))
	return block
}

// takeLabel returns a new block with the name, the incoming edges and copies of the arguments of block.
func (f *folder) takeLabel(block *ir.Block) *ir.Block {
	label := f.newBlock()
	label.Name, label.Attrs, block.Name, block.Attrs = block.Name, block.Attrs, "", nil
	for edge := range block.References() {
		edge.SetBlock(label)
	}
	for _, phi := range block.Args() {
		arg := label.AddArg(phi.Type(), phi.Pos())
		arg.SetName(phi.Name())
		arg.SetAttrs(phi.Attrs())
		arg.SetLoc(phi.Loc())
	}
	return label
}

// createOp makes the op that holds region, whose results are the phis and the escaping values.
func (f *folder) createOp(region *ir.Region, end *ir.Block) *ir.Op {
	c, b := &f.current, f.builder
	yielded := slices.Concat(end.Args(), c.escaping)
	types := make([]*ir.Type, len(yielded))
	for i, v := range yielded {
		types[i] = v.Type()
	}
	code := opdef.OpSelection
	if c.isLoop() {
		code = opdef.OpLoop
	}
	b.At(c.marker)
	b.Block, b.Before = c.merge, c.merge.First()
	op := b.Create(ir.OpSpec{Info: ops.Info(code), Results: types, Regions: []*ir.Region{region}, Attrs: c.marker.Attrs()})

	next := len(end.Args()) - 1
	for _, use := range c.outside { // grouped by value, in the order of c.escaping
		if next < len(end.Args()) || use.Value() != yielded[next] {
			next++
		}
		use.Set(op.ResultAt(next))
	}
	for i, phi := range c.merge.Args() {
		phi.ReplaceUsesWith(op.ResultAt(i))
	}
	c.merge.RemoveArgs(func(*ir.Value) bool { return true })
	b.AtEnd(end)
	b.Create(ir.OpSpec{Info: ops.Info(opdef.OpMerge), Operands: yielded})
	return op
}

func (f *folder) branch(from, to *ir.Block, args []*ir.Value) *ir.Op {
	f.builder.AtEnd(from)
	return f.builder.Create(ir.OpSpec{Info: ops.Info(spec.OpBranch), Targets: []ir.Target{{Block: to, Args: args}}})
}

// enterSelection makes the header's terminator the region's entry, and the rest lead up to it.
func (f *folder) enterSelection(entry *ir.Block) {
	c := &f.current
	header := c.header
	c.blocks = slices.Delete(c.blocks, 0, 1)
	c.marker.Erase()
	entry.Insert(header.Last(), nil)

	edge := header.OnlyReference()
	if header.First() == nil && len(header.Args()) == 0 && edge != nil && edge.Op().Opcode() == spec.OpBranch {
		c.merge.Name, c.merge.Attrs = header.Name, header.Attrs
		edge.SetBlock(c.merge)
		header.Detach()
		return
	}
	f.branch(header, c.merge, nil).SetLoc(nil)
}

// enterLoop passes the header's first arguments through the block that holds the loop, as MLIR does.
func (f *folder) enterLoop(entry *ir.Block, loop *ir.Op) {
	c := &f.current
	for _, phi := range c.header.Args() {
		loop.Block().AddArg(phi.Type(), phi.Pos())
	}
	c.entry.SetBlock(loop.Block())
	f.branch(entry, c.header, loop.Block().Args())

	continued := c.marker.Edges()[1].Block()
	if continued == c.header || c.marker.Attr("parameters") != nil || !f.isOnlyBackEdge(continued, entry) {
		// The marker stays, and says the rest.
		loop.SetAttrs(f.ctx.With(nil, "loop_control", f.ctx.EnumAttr(spec.KindLoopControl, 0)))
		return
	}
	c.marker.Erase()
	at := slices.Index(c.blocks, continued)
	c.blocks = append(slices.Delete(c.blocks, at, at+1), continued)
}

// isOnlyBackEdge reports whether block, and no other in the loop, branches to the header.
func (f *folder) isOnlyBackEdge(block, entry *ir.Block) bool {
	found := false
	for edge := range f.current.header.References() {
		switch from := edge.Op().Block(); {
		case from == block && edge.IsBranch():
			found = true
		case from != entry:
			return false
		}
	}
	return found
}
