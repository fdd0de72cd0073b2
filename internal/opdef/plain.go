package opdef

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// IsPlain reports whether op has no decoration that would be missed if its result were
// computed another way. A promise not to overflow may be forgotten.
func IsPlain(op *ir.Op) bool {
	for _, entry := range op.Attrs().Entries() {
		decoration, found := DecorationNamed(entry.Name)
		if found && decoration != spec.DecorationNoSignedWrap && decoration != spec.DecorationNoUnsignedWrap && Of(op).Field(entry.Name) == nil {
			return false
		}
	}
	return true
}

// PlainSource returns the op that defines v if it has the given code and [IsPlain], or nil.
func PlainSource(v *ir.Value, code spec.Opcode) *ir.Op {
	if op := v.Op(); op.Opcode() == code && IsPlain(op) {
		return op
	}
	return nil
}
