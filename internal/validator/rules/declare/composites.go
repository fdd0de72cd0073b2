package declare

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkComposite(c *check.Context, in *stream.Inst) {
	t := c.Type(in.Type)
	replicated := in.Opcode == spec.OpConstantCompositeReplicateEXT || in.Opcode == spec.OpSpecConstantCompositeReplicateEXT
	count, known := t.Count()
	switch {
	case t.IsCooperativeMatrix():
		count, known = 1, true
	case t.Opcode == spec.OpTypeTensorARM && len(t.Args) == 3:
		count, known = extent(c, t, 0)
	case !t.IsVector() && !t.IsMatrix() && !t.IsStruct() && t.Opcode != spec.OpTypeArray:
		c.Errorf(in, "the result of %v must be a composite of known shape, not %v", in.Opcode, t)
		return
	}
	if known && !replicated && count != uint64(len(in.Args)) {
		c.Errorf(in, "%v has %d constituents, but %d are given", t, count, len(in.Args))
		return
	}
	for i := 0; i < len(in.Args) && len(t.Args) > 0 && !c.Faulty(in); i++ {
		checkConstituent(c, in, t, i, c.Def(in.ID(i)))
	}
	if replicated && c.OddMember(t) > 0 {
		checkConstituent(c, in, t, c.OddMember(t), c.Def(in.ID(0)))
	}
}

func checkConstituent(c *check.Context, in *stream.Inst, whole stream.Type, i int, part *stream.Inst) {
	got, want := c.Type(part.Type), whole.Element()
	if whole.IsStruct() {
		want = whole.Member(i)
	}
	rank, ranked := uint64(1), true
	if whole.Opcode == spec.OpTypeTensorARM {
		rank, ranked = c.Integer(whole.ID(1))
	}
	switch {
	case !part.IsConstant() && part.Opcode != spec.OpUndef && part.Opcode != spec.OpPoisonKHR && !(part.IsVariable() && in.IsSpecConstant() && c.Can(spec.CapabilityAddresses)):
		c.Errorf(in, "constituent %d must be a constant, but %v is an %v", i, part, part.Opcode)
	case part.IsSpecConstant() && !in.IsSpecConstant():
		c.Errorf(in, "constituent %d, %v, can be specialized, so the whole must be an OpSpec%s", i, part, in.Opcode.Instruction().Name)
	case !ranked || rank > 1:
		if ranked && !isSlice(c, got, whole, rank) {
			c.Errorf(in, "constituent %d must be a tensor like %v without its first dimension, and %v is not", i, whole.Inst, part)
		}
	case got != want:
		c.Errorf(in, "constituent %d of %v must be %v, but %v is %v", i, whole, want, part, got)
	}
}

// extent returns the length of one of a shaped tensor's dimensions.
func extent(c *check.Context, tensor stream.Type, dimension int) (length uint64, known bool) {
	if lengths := c.Def(tensor.ID(2)); lengths.Opcode == spec.OpConstantComposite {
		return c.Integer(lengths.ID(dimension))
	} else if lengths.Opcode == spec.OpConstantCompositeReplicateEXT {
		return c.Integer(lengths.ID(0))
	}
	return 0, false
}

// isSlice reports whether a type can be what indexing a tensor's first dimension gives.
func isSlice(c *check.Context, slice, tensor stream.Type, rank uint64) bool {
	if slice.Opcode != spec.OpTypeTensorARM || len(slice.Args) < 3 || slice.Element() != tensor.Element() {
		return false
	}
	if sliceRank, known := c.Integer(slice.ID(1)); known && sliceRank != rank-1 {
		return false
	}
	for i := range c.Def(slice.ID(2)).Args {
		got, known := extent(c, slice, i)
		if want, fixed := extent(c, tensor, i+1); known && fixed && got != want {
			return false
		}
	}
	return true
}
