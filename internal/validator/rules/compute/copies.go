package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerCopies(t *check.Table) {
	t.On(alike(shape.Any), spec.OpCopyObject, spec.OpFreezeKHR, spec.OpFPGARegALTERA)
	t.On(notVoid, spec.OpCopyObject)
	t.On(checkLogicalCopy, spec.OpCopyLogical)
	t.On(computable, spec.OpCopyLogical)
	t.ExemptCore("it has no operands and no effect", spec.OpNop)
}

func notVoid(c *check.Context, in *stream.Inst) {
	if c.Type(in.Type).Opcode == spec.OpTypeVoid {
		c.Errorf(in, "the result of %v cannot be void", in.Opcode)
	}
}

func checkLogicalCopy(c *check.Context, in *stream.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.ID(0))
	if to == from {
		c.Errorf(in, "OpCopyLogical copies between two types, but both are %v; use OpCopyObject", to)
	} else if !c.MatchLogically(to, from) {
		c.Errorf(in, "OpCopyLogical needs arrays or structs that differ only in decorations, not %v and %v", from, to)
	}
}
