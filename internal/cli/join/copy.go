package join

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
)

// A copier brings the ops of one input into the context and the positions of the joined module.
type copier struct {
	*Files
	ctx     *ir.Context
	source  *diag.Source
	builder ir.Builder
	last    diag.Pos // the highest of the input

	types  map[*ir.Type]*ir.Type
	attrs  map[*ir.Attr]*ir.Attr
	values map[*ir.Value]*ir.Value // a placeholder, for what is used before it is copied
	blocks map[*ir.Block]*ir.Block
}

func newCopier(f *Files, source *diag.Source) *copier {
	return &copier{Files: f, ctx: f.Module.Context, source: source, types: map[*ir.Type]*ir.Type{}, attrs: map[*ir.Attr]*ir.Attr{},
		values: map[*ir.Value]*ir.Value{}, blocks: map[*ir.Block]*ir.Block{}}
}

func (c *copier) op(op *ir.Op, into *ir.Block) *ir.Op {
	s := ir.OpSpec{Info: op.Info(), Attrs: c.attr(op.Attrs()), Operands: mapped(op.AppendOperands(nil)[:op.NumOwnOperands()], c.use),
		Regions: mapped(op.Regions(), c.region)}
	for _, result := range op.Results() {
		s.Results = append(s.Results, c.typ(result.Type()))
	}
	for i := range op.Edges() {
		target := op.Edges()[i].Target()
		s.Targets = append(s.Targets, ir.Target{Block: c.blocks[target.Block], Args: mapped(target.Args, c.use)})
	}
	c.builder.AtEnd(into)
	c.builder.Pos, c.builder.Loc = c.pos(op.Pos()), c.location(op.Loc(), op.Pos())
	clone := c.builder.Create(s)
	for i, result := range op.Results() {
		c.define(result, clone.ResultAt(i))
	}
	return clone
}

func (c *copier) region(r *ir.Region) *ir.Region {
	clone := new(ir.Region)
	for block := range r.Blocks() {
		to := clone.AddBlock()
		to.Name, to.Attrs, c.blocks[block] = block.Name, c.attr(block.Attrs), to
		for _, arg := range block.Args() {
			v := to.AddArg(c.typ(arg.Type()), c.pos(arg.Pos()))
			v.SetAttrs(c.attr(arg.Attrs()))
			v.SetLoc(c.location(arg.Loc(), arg.Pos()))
			c.define(arg, v)
		}
	}
	for block := range r.Blocks() {
		for op := range block.Ops() {
			c.op(op, c.blocks[block])
		}
	}
	return clone
}

func (c *copier) use(v *ir.Value) *ir.Value {
	if c.values[v] == nil {
		c.values[v] = ir.Placeholder(c.typ(v.Type()))
	}
	return c.values[v]
}

func (c *copier) define(original, clone *ir.Value) {
	if original.Name() != "" {
		clone.SetName(original.Name())
	}
	if early := c.values[original]; early != nil {
		early.ReplaceUsesWith(clone)
	}
	c.values[original] = clone
}

func (c *copier) pos(pos diag.Pos) diag.Pos {
	c.last = max(c.last, pos)
	return c.next + pos
}

func (c *copier) location(written *ir.Attr, pos diag.Pos) *ir.Attr {
	if written != nil || !c.Locate || c.source.IsBinary() {
		return c.attr(written)
	}
	at := c.source.Position(pos)
	return c.ctx.FileLocation(at.File, uint32(at.Line), uint32(at.Column))
}

func (c *copier) attr(a *ir.Attr) *ir.Attr {
	if a != nil && c.attrs[a] == nil {
		entries := mapped(a.Entries(), func(e ir.NamedAttr) ir.NamedAttr { return ir.NamedAttr{Name: e.Name, Value: c.attr(e.Value)} })
		c.attrs[a] = c.ctx.Remake(a, c.typ(a.Type()), mapped(a.Elems(), c.attr), entries)
	}
	return c.attrs[a]
}

func (c *copier) typ(t *ir.Type) *ir.Type {
	if t == nil || c.types[t] != nil {
		return c.types[t]
	}
	s := t.Spec()
	if t.IsIdentified() { // first, since its members may point to it
		if s.Distinct = c.structs[s.Name]; s.Name == "" {
			s.Distinct++
		}
		c.structs[s.Name]++
		c.types[t] = c.ctx.IdentifiedStruct(s.Name, s.Distinct)
	}
	s.Elem, s.Inputs, s.Results = c.typ(s.Elem), mapped(s.Inputs, c.typ), mapped(s.Results, c.typ)
	s.Params, s.Decorations = mapped(s.Params, c.attr), mapped(s.Decorations, c.decoration)
	s.Members = mapped(s.Members, func(member ir.Member) ir.Member {
		member.Type, member.Decorations = c.typ(member.Type), mapped(member.Decorations, c.decoration)
		return member
	})
	c.types[t] = c.ctx.Type(s)
	return c.types[t]
}

func (c *copier) decoration(d ir.Decoration) ir.Decoration {
	return ir.Decoration{Kind: d.Kind, Args: mapped(d.Args, c.attr)}
}

func mapped[T any](list []T, change func(T) T) (changed []T) {
	for _, item := range list {
		changed = append(changed, change(item))
	}
	return changed
}
