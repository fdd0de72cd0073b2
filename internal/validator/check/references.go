package check

import "github.com/spvir/spvir/internal/stream"

// references lists the id operands of all instructions, and on demand the reverse.
type references struct {
	operands []uint32 // places in Args, instruction after instruction
	ends     []uint32 // by Inst.Index
	uses     []Use
	useEnds  []uint32 // by the definition's Inst.Index
}

// A Use is an id among the Args of an instruction.
type Use struct {
	*stream.Inst
	Operand int // the place in Args
}

// RecordOperands notes which operands of the next instruction are ids.
func (c *Context) RecordOperands(operands []stream.Operand) {
	r := &c.references
	if r.ends == nil {
		r.ends, r.operands = make([]uint32, 0, len(c.Insts)), make([]uint32, 0, 2*len(c.Insts))
	}
	for i := range operands {
		if stream.IsID(operands[i].Kind) {
			r.operands = append(r.operands, uint32(operands[i].At))
		}
	}
	r.ends = append(r.ends, uint32(len(r.operands)))
}

// IDOperands returns the places in an instruction's Args that hold ids.
func (c *Context) IDOperands(in *stream.Inst) []uint32 {
	return span(c.references.operands, c.references.ends, in)
}

// Uses returns the operands that name an id, in order. Being a result type is no such use.
func (c *Context) Uses(id stream.ID) []Use {
	if c.references.useEnds == nil {
		c.indexUses()
	}
	return span(c.references.uses, c.references.useEnds, c.Def(id))
}

func span[T any](all []T, ends []uint32, in *stream.Inst) []T {
	switch {
	case !in.Exists():
		return nil
	case in.Index == 0:
		return all[:ends[0]]
	}
	return all[ends[in.Index-1]:ends[in.Index]]
}

func (c *Context) indexUses() {
	next := make([]uint32, len(c.Insts))
	for i := range c.Insts {
		for _, at := range c.IDOperands(&c.Insts[i]) {
			next[c.Def(stream.ID(c.Insts[i].Args[at])).Index]++
		}
	}
	var total uint32
	for i, count := range next {
		next[i], total = total, total+count
	}
	uses := make([]Use, total)
	for i := range c.Insts {
		in := &c.Insts[i]
		for _, at := range c.IDOperands(in) {
			def := c.Def(stream.ID(in.Args[at])).Index
			uses[next[def]] = Use{in, int(at)}
			next[def]++
		}
	}
	c.references.uses, c.references.useEnds = uses, next
}
