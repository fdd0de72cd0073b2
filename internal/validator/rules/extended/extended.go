// Package extended checks the instructions of the extended sets, but for those of debug information.
package extended

import (
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerGLSL(set{t, spec.FindExtSet("GLSL.std.450")})
	registerOpenCL(set{t, spec.FindExtSet("OpenCL.std")})
	registerOpenCLMemory(set{t, spec.FindExtSet("OpenCL.std")})
	registerAMD(t)
	registerClspv(set{t, spec.FindExtSet("NonSemantic.ClspvReflection.1")})
	set{t, spec.FindExtSet("NonSemantic.DebugPrintf")}.on(checkDebugPrintf, "DebugPrintf")
	for name, reason := range map[string]string{
		"NonSemantic.DebugBreak":         "it has no operands",
		"NonSemantic.VkspReflection.1":   "it is one tool's record, and has no specification",
		"TOSA.001000.1":                  "the driver checks a graph's operators against its profile",
		"Arm.MotionEngine.100":           "the driver checks a graph's operators against its profile",
		"Arm.ExperimentalMLOperations.1": "the driver defines the operators",
	} {
		set{t, spec.FindExtSet(name)}.exempt(reason)
	}
}

// A set adds rules for the instructions of one extended set.
type set struct {
	table *check.Table
	*spec.ExtSet
}

// on adds a rule for some names, which spaces part.
func (s set) on(rule check.Rule, names string) {
	for name := range strings.FieldsSeq(names) {
		s.table.OnExtended(rule, s.Find(name))
	}
}

func (s set) exempt(reason string) {
	for i := range s.Instructions {
		s.table.Exempt(reason, &s.Instructions[i])
	}
}

const (
	result       = shape.Result
	firstOperand = 2 // in Args
)

var (
	floats     = shape.Float.OrVector()
	ints       = shape.Int.OrVector()
	likeResult = shape.Same(result)
	anySign    = shape.Signature(ints, ints.Like(result, shape.Lanes|shape.Width).Repeated())
)

// alike is the rule that all operands have the result's type.
func alike(s shape.Shape) check.Rule { return shape.Signature(s, likeResult.Repeated()) }

func operandType(c *check.Context, in *stream.Inst, slot shape.Slot) stream.Type {
	return c.TypeOf(in.ID(firstOperand + int(slot)))
}

// isTyped is the rule that a pointer operand says what it points to.
func isTyped(slot shape.Slot) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if t := operandType(c, in, slot); t.Opcode == spec.OpTypeUntypedPointerKHR {
			c.Errorf(in, "%s needs a typed pointer, not %v", c.InstructionName(in), t)
		}
	}
}
