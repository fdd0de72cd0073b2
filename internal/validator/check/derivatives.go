package check

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

var withoutDerivatives = Memo[[]*EntryPoint]{func(c *Context) []*EntryPoint {
	return c.Reach(func(e *EntryPoint) bool {
		return e.Model != spec.ExecutionModelFragment &&
			e.Mode(spec.ExecutionModeDerivativeGroupQuadsKHR, spec.ExecutionModeDerivativeGroupLinearKHR) == nil
	})
}}

// DerivativeStages is the part of [NeedsDerivatives] that does not look at execution modes.
var DerivativeStages = Stages(spec.ExecutionModelFragment, spec.ExecutionModelGLCompute, spec.ExecutionModelMeshEXT, spec.ExecutionModelTaskEXT)

// NeedsDerivatives is the rule for an instruction that looks at neighbouring invocations.
func NeedsDerivatives(c *Context, in *stream.Inst) {
	DerivativeStages(c, in)
	if f := c.FunctionOf(in); f != nil {
		if e := (*withoutDerivatives.Of(c))[f.Number]; e != nil {
			c.Errorf(in, "%v takes derivatives, so the %v entry point %q needs the execution mode DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR",
				in.Opcode, e.Model, e.Name).Notef(e.Inst, "the entry point")
		}
	}
}
