package declare

import (
	"slices"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func registerFunctions(t *check.Table) {
	t.On(checkFunction, spec.OpFunction)
	t.On(checkCall, spec.OpFunctionCall)
	t.On(checkFunctionPointer, spec.OpConstantFunctionPointerINTEL)
	t.On(checkPointerCall, spec.OpFunctionPointerCallINTEL)
	t.ExemptCore("the rule of its function judges it", spec.OpFunctionParameter, spec.OpFunctionEnd)
	t.OnModule(checkRecursion)
}

func checkFunction(c *check.Context, in *stream.Inst) {
	signature, parameters := c.Type(in.ID(1)), c.FunctionOf(in).Parameters
	switch {
	case signature.Opcode != spec.OpTypeFunction:
		c.Errorf(in, "the type of %v must be a function type, but %v is an %v", in, signature.Inst, signature.Opcode)
	case signature.ID(0) != in.Type:
		c.Errorf(in, "%v returns %v, but its type says %v", in, c.Type(in.Type), c.Type(signature.ID(0)))
	case len(parameters) > len(signature.Args)-1:
		c.Errorf(in, "%v has %d parameters, but its type has only %d", in, len(parameters), len(signature.Args)-1)
	default:
		for i, parameter := range parameters {
			if want := signature.ID(i + 1); parameter.Type != want {
				c.Errorf(parameter, "parameter %d of %v is %v, but the function's type says %v", i, in, c.Type(parameter.Type), c.Type(want))
			}
		}
	}
}

func checkCall(c *check.Context, in *stream.Inst) {
	if callee := c.Def(in.ID(0)); callee.Opcode != spec.OpFunction {
		c.Errorf(in, "only a function can be called, and %v is an %v", callee, callee.Opcode)
	} else if signature := c.Type(callee.ID(1)); signature.Opcode == spec.OpTypeFunction && signature.ID(0) == callee.Type {
		checkArguments(c, in, signature).Notef(callee, "the function")
		// Missing parameters do harm only if an argument is lost.
		if f := c.FunctionOf(callee); len(f.Blocks) > 0 && len(f.Parameters) < len(signature.Args)-1 {
			c.Errorf(callee, "%v has %d parameters, but its type has %d", f, len(f.Parameters), len(signature.Args)-1)
		}
	}
}

// checkArguments compares a call with the type of what it calls.
func checkArguments(c *check.Context, in *stream.Inst, signature stream.Type) *check.Finding {
	if in.Type != signature.ID(0) {
		return c.Errorf(in, "the call gives %v, but %v returns %v", c.Type(in.Type), in.ID(0), c.Type(signature.ID(0)))
	}
	if len(in.Args) != len(signature.Args) {
		return c.Errorf(in, "%v takes %d arguments, not %d", in.ID(0), len(signature.Args)-1, len(in.Args)-1)
	}
	for i := 1; i < len(in.Args); i++ {
		got, want := c.TypeOf(in.ID(i)), c.Type(signature.ID(i))
		if got != want && !(c.BeforeHLSLLegalization && got.IsPointer() && want.IsPointer() && c.MatchLogically(got.Pointee(), want.Pointee())) {
			return c.Errorf(in, "argument %d of the call to %v must be %v, but %v is %v", i-1, in.ID(0), want, in.ID(i), got)
		}
	}
	return nil
}

func checkFunctionPointer(c *check.Context, in *stream.Inst) {
	t, function := c.Type(in.Type), c.Def(in.ID(0))
	switch {
	case function.Opcode != spec.OpFunction:
		c.Errorf(in, "%v takes the address of a function, and %v is an %v", in.Opcode, function, function.Opcode)
	case !t.IsPointer() || t.Opcode == spec.OpTypePointer && t.ID(1) != function.ID(1):
		c.Errorf(in, "the result of %v must point to the type of %v, and %v does not", in.Opcode, function, t)
	}
}

func checkPointerCall(c *check.Context, in *stream.Inst) {
	switch t := c.TypeOf(in.ID(0)); {
	case t.Pointee().Opcode == spec.OpTypeFunction:
		checkArguments(c, in, t.Pointee())
	case t.Opcode != spec.OpTypeUntypedPointerKHR:
		c.Errorf(in, "%v needs a pointer to a function, not %v", in.Opcode, t)
	}
}

func checkRecursion(c *check.Context) {
	if !c.Vulkan() || !slices.ContainsFunc(c.Functions, func(f check.Function) bool { return len(f.Callees) > 0 }) {
		return
	}
	component, reach := graph.Components(c.Calls()), c.Reach(func(*check.EntryPoint) bool { return true })
	reported := make([]bool, len(component))
	for i, f := range c.Functions {
		for _, callee := range f.Callees {
			if cycle := component[i]; cycle == component[callee.Number] && reach[i] != nil && !reported[cycle] {
				reported[cycle] = true
				c.Errorf(f.Inst, "Vulkan allows no recursion, but %v reaches itself by calling %v", f.Inst, callee).
					VUID("StandaloneSpirv-None-04634").Notef(reach[i].Inst, "the entry point that runs it")
			}
		}
	}
}
