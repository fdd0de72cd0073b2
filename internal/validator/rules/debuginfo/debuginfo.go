// Package debuginfo checks the extended sets that describe a module's source.
//
// OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo share their instructions and the names of
// their operands, but the latter has the id of a constant wherever the former has a literal.
package debuginfo

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

const (
	firstOperand = 2 // in Args
	shaderStem   = "NonSemantic.Shader.DebugInfo."
)

var (
	kernelSet = spec.FindExtSet("OpenCL.DebugInfo.100")
	shaderSet = spec.FindExtSet(shaderStem + "100")
	graphSet  = spec.FindExtSet("NonSemantic.Graph.DebugInfo.1")
)

// Register adds the family's rules.
func Register(t *check.Table) {
	for _, set := range []*spec.ExtSet{kernelSet, shaderSet, graphSet} {
		for i := range set.Instructions {
			t.OnExtended(checkOperands, &set.Instructions[i])
		}
	}
	t.OnExtended(checkComponentCount, kernelSet.Find("DebugTypeVector"), shaderSet.Find("DebugTypeVector"), shaderSet.Find("DebugTypeMatrix"))
	t.OnExtended(checkDefinition, shaderSet.Find("DebugFunctionDefinition"))
	t.OnExtended(checkNewType, shaderSet.Find("DebugTypeVectorIdEXT"), shaderSet.Find("DebugTypeCooperativeMatrixKHR"))
	t.On(checkImport, spec.OpExtInstImport)
	t.OnExtended(checkOperation, graphSet.Find("DebugOperation"))
	t.OnExtended(checkTensor, graphSet.Find("DebugTensor"))
	registerPositions(t)

	legacy := spec.FindExtSet("DebugInfo")
	for i := range legacy.Instructions {
		t.Exempt("the set is superseded, and its producers never agreed on its operands", &legacy.Instructions[i])
	}
}

// nameOf returns the name of an instruction of these sets, and "" for any other.
func nameOf(c *check.Context, in *stream.Inst) string {
	if extended := c.Extended(in); extended != nil && (extended.Set() == shaderSet || extended.Set() == kernelSet || extended.Set() == graphSet) {
		return extended.Name
	}
	return ""
}

// number returns an operand that is a literal in one set and a constant in the other.
func number(c *check.Context, in *stream.Inst, operand int) (value uint64, known bool) {
	if c.Set(in.ID(0)) == kernelSet {
		return uint64(in.Arg(firstOperand + operand)), true
	}
	return c.Integer(in.ID(firstOperand + operand))
}

func checkComponentCount(c *check.Context, in *stream.Inst) {
	if count, known := number(c, in, 1); known && (count == 0 || count > 4) {
		c.Errorf(in, "the count of %s must be from 1 to 4, not %d", nameOf(c, in), count)
	}
}

func checkDefinition(c *check.Context, in *stream.Inst) {
	switch block, defined := c.BlockOf(in), in.ID(firstOperand+1); {
	case block == nil:
	case block.Function.Result != defined:
		c.Errorf(in, "DebugFunctionDefinition must name the function that it is in, %v, not %v", block.Function, defined)
	case block.Number != 0:
		c.Errorf(in, "DebugFunctionDefinition must be in the first block of its function")
	}
}

const firstVersion = 100

// shaderVersion returns the version that an import of the shaders' set names, or 0 if it names none.
func shaderVersion(imported *stream.Inst) (version int, isShaderSet bool) {
	name, _ := imported.String(0)
	suffix, isShaderSet := strings.CutPrefix(name, shaderStem)
	version, _ = strconv.Atoi(suffix)
	return version, isShaderSet
}

func checkImport(c *check.Context, in *stream.Inst) {
	if version, isShaderSet := shaderVersion(in); isShaderSet && version < firstVersion {
		name, _ := in.String(0)
		c.Errorf(in, "%.80q must end in a version from %d on", name, firstVersion)
	}
}

func checkNewType(c *check.Context, in *stream.Inst) {
	if version, _ := shaderVersion(c.Def(in.ID(0))); version == firstVersion {
		c.Errorf(in, "%s is new in version %d of its set, but the module imports version %d", nameOf(c, in), firstVersion+1, version)
	}
}
