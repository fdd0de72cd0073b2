package opdef

import (
	"iter"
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
	if asSpecified {
		return respelled(inst, "Op"+inst.Name, false)
	}
	return respelled(inst, inst.Name, true)
}

// opNames yields the names that the hand-written row of an instruction may have.
func opNames(inst *spec.Instruction) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, name := range append([]string{inst.Name}, inst.Aliases...) {
			if !yield(respelled(inst, name, true)) || !yield(respelled(inst, name, false)) {
				return
			}
		}
	}
}

// respelled makes an op's name of one of an instruction's.
func respelled(inst *spec.Instruction, name string, vendorFirst bool) string {
	if set := inst.Set(); set != nil {
		return "spirv." + setPrefix(set) + "." + name
	}
	for _, vendor := range vendors {
		if base, found := strings.CutSuffix(name, vendor); found && vendorFirst {
			return "spirv." + vendor + "." + base
		}
	}
	return "spirv." + name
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
