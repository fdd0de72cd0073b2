// Package synchronize checks atomic instructions and barriers.
package synchronize

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerAtomics(t)

	t.On(checkControlBarrier, spec.OpControlBarrier, spec.OpControlBarrierArriveEXT, spec.OpControlBarrierWaitEXT)
	t.On(semanticsAt(0), spec.OpMemoryBarrier)
	named := shape.Of(spec.OpTypeNamedBarrier)
	t.On(shape.Signature(named, shape.I32), spec.OpNamedBarrierInitialize)
	t.On(shape.Signature(shape.Any, named), spec.OpMemoryNamedBarrier)
	t.On(semanticsAt(1), spec.OpMemoryNamedBarrier)
}

// semanticsAt checks the memory scope at a place in Args, and the semantics after it.
func semanticsAt(scope int) check.Rule {
	return func(c *check.Context, in *stream.Inst) { access.Semantics(c, in, in.ID(scope), in.ID(scope+1)) }
}

func checkControlBarrier(c *check.Context, in *stream.Inst) {
	if in.Opcode != spec.OpControlBarrier {
		c.OnlyIn(in, "a split barrier", spec.ExecutionModelGLCompute, spec.ExecutionModelKernel).VUID("StandaloneSpirv-SplitBarrierEXT-13552")
	} else if c.Version() < spec.V1_3 {
		c.OnlyIn(in, "before SPIR-V 1.3, OpControlBarrier", spec.ExecutionModelTessellationControl, spec.ExecutionModelGLCompute,
			spec.ExecutionModelKernel, spec.ExecutionModelTaskNV, spec.ExecutionModelMeshNV)
	}
	access.ExecutionScope(c, in, in.ID(0))
	access.Semantics(c, in, in.ID(1), in.ID(2))
}
