package check

import (
	"cmp"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// MatchLogically reports whether two types are the same, or are arrays or structs that differ only in decorations.
func (c *Context) MatchLogically(a, b stream.Type) bool {
	forms := *logicalForms.Of(c)
	return cmp.Or(forms[a.Result], a.Result) == cmp.Or(forms[b.Result], b.Result)
}

// logicalForms gives for each array and struct the first that is the same but for decorations.
var logicalForms = Memo[map[stream.ID]stream.ID]{func(c *Context) map[stream.ID]stream.ID {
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
