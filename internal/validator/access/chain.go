package access

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// ChainForm says whether an access chain names its base's type, and whether it first steps along an array that holds the base.
func ChainForm(opcode spec.Opcode) (untyped, steps bool) {
	switch opcode {
	case spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain:
		return false, true
	case spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR:
		return true, false
	case spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR:
		return true, true
	}
	return false, false
}

// Indexes returns those of an access chain, and the type that the first one indexes. Other instructions have none.
func Indexes(c *check.Context, in *stream.Inst) (stream.Type, []uint32) {
	if Base(in) == 0 || in.Opcode == spec.OpCopyObject || in.Opcode == spec.OpRawAccessChainNV {
		return c.Type(0), nil
	}
	untyped, steps := ChainForm(in.Opcode)
	first := 1
	if steps {
		first++
	}
	if untyped {
		return c.Type(in.ID(0)), in.From(first + 1)
	}
	return c.TypeOf(in.ID(0)).Pointee(), in.From(first)
}

// Base returns the pointer that an access chain or a copy starts from, or else 0.
func Base(in *stream.Inst) stream.ID {
	switch in.Opcode {
	case spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain, spec.OpRawAccessChainNV, spec.OpCopyObject:
		return in.ID(0)
	case spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR:
		return in.ID(1)
	}
	return 0
}

// roots holds, by Inst.Index, the id at the start of each access chain and copy.
var roots = check.Memo[[]stream.ID]{Compute: func(c *check.Context) []stream.ID {
	roots := make([]stream.ID, len(c.Insts))
	for i := range c.Insts {
		roots[i] = c.Insts[i].Result
		if base := Base(&c.Insts[i]); base != 0 && int(c.Def(base).Index) < i {
			roots[i] = roots[c.Def(base).Index]
		}
	}
	return roots
}}

// Root returns what a pointer is derived from through all access chains and copies.
func Root(c *check.Context, pointer stream.ID) *stream.Inst {
	const near = 4 // most chains are short, and spare the module a table
	def := c.Def(pointer)
	for range near {
		if Base(def) == 0 {
			return def
		}
		def = c.Def(Base(def))
	}
	return c.Def((*roots.Of(c))[def.Index])
}
