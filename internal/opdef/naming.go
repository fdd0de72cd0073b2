package opdef

import (
	"strings"

	"github.com/spvir/spvir/spec"
)

// vendors end the names of instructions, and begin those of ops: TraceRayKHR is KHR.TraceRay.
var vendors = [...]string{"KHR", "EXT", "INTEL", "ALTERA", "NV", "AMDX", "AMD", "ARM", "QCOM", "GOOGLE", "HUAWEI", "VALVE"}

// setPrefixes shortens the names of the commonest extended sets. That of any other is
// made from its import name.
var setPrefixes = [...]struct{ prefix, set string }{
	{"GL", "GLSL.std.450"},
	{"CL", "OpenCL.std"},
	{"Shader", "NonSemantic.Shader.DebugInfo.100"},
	{"CLDebug", "OpenCL.DebugInfo.100"},
	{"Tosa", "TOSA.001000.1"},
}

func setPrefix(set *spec.ExtSet) string {
	for _, known := range setPrefixes {
		if known.set == set.Name {
			return known.prefix
		}
	}
	name := strings.TrimPrefix(strings.TrimPrefix(set.Name, "NonSemantic."), "SPV_")
	return strings.ReplaceAll(strings.TrimRight(name, ".0123456789"), ".", "")
}

func setWithPrefix(prefix string) *spec.ExtSet {
	for _, known := range setPrefixes {
		if known.prefix == prefix {
			return spec.FindExtSet(known.set)
		}
	}
	sets := spec.ExtSets()
	for i := range sets {
		if setPrefix(&sets[i]) == prefix {
			return &sets[i]
		}
	}
	return nil
}

// opName names an instruction's op. asSpecified picks the second name, with "Op", which
// stays free when a hand-written row has the first.
func opName(inst *spec.Instruction, asSpecified bool) string {
	prefix := "spirv."
	if set := inst.Set(); set != nil {
		prefix += setPrefix(set) + "."
	}
	if asSpecified {
		return prefix + "Op" + inst.Name
	}
	for _, vendor := range vendors {
		if base, found := strings.CutSuffix(inst.Name, vendor); found && inst.Set() == nil {
			return prefix + vendor + "." + base
		}
	}
	return prefix + inst.Name
}

// instructionNamed is the reverse of opName, and takes aliases too.
func instructionNamed(name string) (inst *spec.Instruction, asSpecified bool) {
	name, found := strings.CutPrefix(name, "spirv.")
	if !found {
		return nil, false
	}
	find := spec.FindInstruction
	if prefix, base, found := strings.Cut(name, "."); found {
		for _, vendor := range vendors {
			if vendor == prefix {
				return find(base + vendor), false
			}
		}
		set := setWithPrefix(prefix)
		if set == nil {
			return nil, false
		}
		find, name = set.Find, base
	}
	if inst := find(name); inst != nil {
		return inst, false
	}
	if base, found := strings.CutPrefix(name, "Op"); found {
		return find(base), true
	}
	return nil, false
}
