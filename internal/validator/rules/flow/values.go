package flow

import (
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkPhiTypes(c *check.Context, in *stream.Inst) {
	t := c.Type(in.Type)
	handle := t.Opcode == spec.OpTypeSampledImage || c.Can(spec.CapabilityShader) && (t.Opcode == spec.OpTypeImage || t.Opcode == spec.OpTypeSampler)
	if t.Opcode == spec.OpTypeVoid || handle && !c.BeforeHLSLLegalization && !c.Can(spec.CapabilityBindlessTextureNV) {
		c.Errorf(in, "a phi cannot choose between values of %v", t)
	}
	for i := 0; i < len(in.Args); i += 2 {
		if got := c.TypeOf(in.ID(i)); got != t {
			c.Errorf(in, "the phi is %v, but its value %v is %v", t, in.ID(i), got)
		}
	}
}

// checkInstructions checks what must open a block, and that each value is defined wherever it is used.
func (b *body) checkInstructions() {
	c := b.c
	for n := range b.Blocks {
		block, opening := &b.Blocks[n], true
		for i := 1; i < len(block.Insts); i++ {
			in := &block.Insts[i]
			switch {
			case in.Opcode == spec.OpPhi:
				b.checkPhi(in, int32(n), opening)
				continue
			case in.IsVariable():
				if (n > 0 || !opening) && spec.StorageClass(in.Arg(0)) == spec.StorageClassFunction {
					c.Errorf(in, "a function's variables must come first in its first block, and %v does not", in)
				}
			case opening && in.Opcode != spec.OpLine && in.Opcode != spec.OpNoLine:
				opening = c.IsDebugInfo(in) && !c.IsNonSemantic(in)
			}
			for _, at := range c.IDOperands(in) {
				// What is global, or earlier in the block, is the common case.
				def := c.Def(stream.ID(in.Args[at]))
				if def.Index > c.Functions[0].Index && (def.Index < block.Insts[0].Index || def.Index > in.Index) {
					b.checkReach(in, def, int32(n))
				}
			}
		}
	}
}

// checkReach checks that a definition has run when a block ends.
func (b *body) checkReach(user, def *stream.Inst, n int32) {
	switch owner, home := b.c.FunctionOf(def), b.c.BlockOf(def); {
	case owner == nil || def.Opcode == spec.OpLabel || def.Opcode == spec.OpFunction:
	case owner != b.Function:
		b.c.Errorf(user, "%v belongs to another function, %v", def, owner).Notef(def, "defined here")
	case home != nil && !b.dominators.Dominates(int32(home.Number), n):
		b.c.Errorf(user, "%v is not defined on every path to %v", def, &b.Blocks[n]).Notef(def, "defined here")
	}
}

func (b *body) checkPhi(in *stream.Inst, n int32, opening bool) {
	c, sources := b.c, b.sources.Edges(n)
	switch {
	case n == 0:
		c.Errorf(in, "the first block of a function cannot have a phi")
		return
	case !opening:
		c.Errorf(in, "phis must come first in their block")
		return
	case len(in.Args)/2 != len(sources):
		c.Errorf(in, "the phi has %d values, but %d blocks branch to %v", len(in.Args)/2, len(sources), &b.Blocks[n])
		return
	}
	b.stamp += 2
	awaited, given := b.stamp-1, b.stamp
	for _, source := range sources {
		b.marks[source] = awaited
	}
	for i := 0; i < len(in.Args); i += 2 {
		switch source := b.number(in.ID(i + 1)); {
		case source == graph.None || b.marks[source] < awaited:
			c.Errorf(in, "the phi has a value for %v, which is no block that branches to %v", in.ID(i+1), &b.Blocks[n])
		case b.marks[source] == given:
			c.Errorf(in, "the phi has two values for %v", in.ID(i+1))
		default:
			b.marks[source] = given
			b.checkReach(in, c.Def(in.ID(i)), source)
		}
	}
}
