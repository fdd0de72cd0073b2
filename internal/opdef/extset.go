package opdef

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ImportOf returns the name of the set of an extended instruction, and "" for any other op.
func ImportOf(op *ir.Op) string {
	switch inst := Of(op).Inst; {
	case inst == nil:
	case inst.Set() != nil:
		if name := op.Attr(ImportName); name != nil {
			return name.Text()
		}
		return inst.Set().Name
	case inst.Opcode == spec.OpExtInst && op.Attr(Arguments).Len() > 0:
		return op.Attr(Arguments).Elems()[0].Text()
	}
	return ""
}

// IsNonSemantic reports whether op is an instruction of a set that consumers may ignore.
func IsNonSemantic(op *ir.Op) bool { return strings.HasPrefix(ImportOf(op), "NonSemantic.") }

// IsDebugInfo reports whether op is an instruction of a set that describes the source.
func IsDebugInfo(op *ir.Op) bool {
	switch strings.TrimRight(ImportOf(op), ".0123456789") {
	case "DebugInfo", "OpenCL.DebugInfo", "NonSemantic.Shader.DebugInfo", "NonSemantic.Graph.DebugInfo":
		return true
	}
	return false
}
