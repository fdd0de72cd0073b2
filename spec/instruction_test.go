package spec

import (
	"reflect"
	"regexp"
	"testing"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestVersion(t *testing.T) {
	equal(t, V1_3, 0x00010300)
	equal(t, V1_6.String(), "v1.6")
}

func TestCoreInstruction(t *testing.T) {
	equal(t, Opcode(61).Instruction(), &Instruction{
		Name: "Load", Opcode: OpLoad, Class: ClassMemory,
		Operands: []Operand{
			{KindIdResultType, One, "result_type"}, {KindIdResult, One, "result"},
			{KindIdRef, One, "pointer"}, {KindMemoryAccess, Optional, "memory_access"},
		},
		Availability: Availability{MinVersion: V1_0},
	})
	equal(t, OpAtomicCompareExchangeWeak.Instruction().Availability,
		Availability{MinVersion: V1_0, MaxVersion: V1_3, Capabilities: []Capability{CapabilityKernel}})
	equal(t, OpTraceRayKHR.Instruction().Availability,
		Availability{Capabilities: []Capability{CapabilityRayTracingKHR}, Extensions: []string{"SPV_KHR_ray_tracing"}})
	equal(t, OpFAdd.String(), "OpFAdd")
	equal(t, FindInstruction("SDotKHR").Opcode, OpSDot)
	equal(t, FindInstruction("OpFAdd"), nil)
	equal(t, Opcode(9).Instruction(), nil)
	equal(t, Opcode(65535).String(), "65535")
}

func TestExtSets(t *testing.T) {
	equal(t, FindExtSet("GLSL.std.450").Lookup(49).Name, "SmoothStep")
	equal(t, FindExtSet("GLSL.std.450").Lookup(1<<16+49), nil)
	equal(t, FindExtSet("OpenCL.std").Find("printf").Opcode, 184)
	equal(t, FindExtSet("NonSemantic.ClspvReflection.6").Lookup(1).Name, "Kernel")
	equal(t, FindExtSet("NonSemantic.Shader.DebugInfo.101").Name, "NonSemantic.Shader.DebugInfo.100")
	for _, name := range []string{"", "7", "GLSL.std.451", "NonSemantic.ClspvReflection."} {
		equal(t, FindExtSet(name), nil)
	}
}

func TestSetsKeepKindsThatDisagree(t *testing.T) {
	for set, want := range map[string]string{"DebugInfo": "Float", "OpenCL.DebugInfo.100": "Signed"} {
		encoding := FindExtSet(set).Find("DebugTypeBasic").Operands[2]
		equal(t, encoding.Kind.Lookup(4).Name, want)
	}
}

func TestEveryInstructionIsFound(t *testing.T) {
	for _, inst := range Instructions() {
		equal(t, inst.Opcode.Instruction(), &inst)
		equal(t, inst.Set(), nil)
		for _, name := range append([]string{inst.Name}, inst.Aliases...) {
			equal(t, FindInstruction(name), &inst)
		}
		checkOperandNames(t, inst.Name, inst.Operands)
	}
	for _, set := range ExtSets() {
		equal(t, FindExtSet(set.Name).Name, set.Name)
		for _, inst := range set.Instructions {
			equal(t, set.Lookup(uint32(inst.Opcode)), &inst)
			equal(t, set.Find(inst.Name), &inst)
			equal(t, inst.Set().Name, set.Name)
			checkOperandNames(t, inst.Name, inst.Operands)
		}
	}
}

var snakeIdentifier = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)

func checkOperandNames(t *testing.T, owner string, operands []Operand) {
	t.Helper()
	seen := map[string]bool{}
	for _, o := range operands {
		if seen[o.Name] || !snakeIdentifier.MatchString(o.Name) {
			t.Errorf("%s: operand name %q is repeated or malformed", owner, o.Name)
		}
		seen[o.Name] = true
	}
}
