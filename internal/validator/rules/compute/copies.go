package compute

import (
	"cmp"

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
	} else if forms := *logicalForms.Of(c); forms[to.Result] == 0 || forms[to.Result] != forms[from.Result] {
		c.Errorf(in, "OpCopyLogical needs arrays or structs that differ only in decorations, not %v and %v", from, to)
	}
}

// logicalForms gives for each array and struct the first that is the same but for decorations.
var logicalForms = check.Memo[map[stream.ID]stream.ID]{Compute: func(c *check.Context) map[stream.ID]stream.ID {
	forms, first := map[stream.ID]stream.ID{}, map[string]stream.ID{}
	for i := range c.Insts {
		in := &c.Insts[i]
		if in.Opcode != spec.OpTypeArray && in.Opcode != spec.OpTypeStruct {
			continue
		}
		words := []uint32{uint32(in.Opcode)}
		for _, id := range in.Args {
			words = append(words, cmp.Or(uint32(forms[stream.ID(id)]), id))
		}
		key := string(stream.AppendBytes(nil, words))
		first[key] = cmp.Or(first[key], in.Result)
		forms[in.Result] = first[key]
	}
	return forms
}}
