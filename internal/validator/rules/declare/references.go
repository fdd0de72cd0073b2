package declare

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkReferences limits who may name a function, a function's type, or a non-semantic result.
func checkReferences(c *check.Context) {
	for i := range c.Insts {
		in := &c.Insts[i]
		if in.Type != 0 && c.Def(in.Type).Opcode == spec.OpTypeFunction {
			c.Errorf(in, "no value has a function type such as %v", in.Type)
		}
		for _, at := range c.IDOperands(in) {
			switch def := c.Def(stream.ID(in.Args[at])); def.Opcode {
			case spec.OpFunction:
				if !takesFunction(in.Opcode) && !describes(c, in) {
					c.Errorf(in, "%s cannot take the function %v as an operand", c.InstructionName(in), def)
				}
			case spec.OpTypeFunction:
				if !takesFunctionType(c, in.Opcode) && !describes(c, in) {
					c.Errorf(in, "%s cannot take the function type %v as an operand", c.InstructionName(in), def)
				}
			case spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
				if c.IsNonSemantic(def) && !describes(c, in) {
					c.Errorf(in, "%s cannot use %v: a non-semantic instruction may be dropped", c.InstructionName(in), def)
				}
			}
		}
	}
}

// describes reports whether an instruction only tells about its operands.
func describes(c *check.Context, in *stream.Inst) bool {
	class := in.Opcode.Instruction().Class
	return class == spec.ClassDebug || class == spec.ClassAnnotation || c.IsNonSemantic(in) || c.IsDebugInfo(in)
}

func takesFunction(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpFunctionCall, spec.OpEntryPoint, spec.OpConditionalEntryPointINTEL, spec.OpExecutionMode, spec.OpExecutionModeId,
		spec.OpCooperativeMatrixPerElementOpEXT, spec.OpCooperativeMatrixReduceEXT, spec.OpCooperativeMatrixLoadTensorNV,
		spec.OpConstantFunctionPointerINTEL, spec.OpTaskSequenceCreateALTERA:
		return true
	}
	return opcode.Instruction().Class == spec.ClassDeviceSideEnqueue
}

func takesFunctionType(c *check.Context, opcode spec.Opcode) bool {
	return opcode == spec.OpFunction || opcode == spec.OpAsmINTEL || opcode == spec.OpTypePointer && c.Can(spec.CapabilityFunctionPointersINTEL)
}
