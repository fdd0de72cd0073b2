package ops

import (
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func TestEveryPatternDecidesSomeInstruction(t *testing.T) {
	check := func(lines []effectsLine, instructions []spec.Instruction) {
		left := slices.Clone(instructions)
		for _, line := range lines {
			for pattern := range strings.FieldsSeq(line.patterns) {
				before := len(left)
				left = slices.DeleteFunc(left, func(inst spec.Instruction) bool { return matches(pattern, inst.Name) })
				if len(left) == before {
					t.Errorf("%s matches nothing that is left", pattern)
				}
			}
		}
	}
	check(coreEffects, spec.Instructions())
	var unknown []string
	for _, set := range spec.ExtSets() {
		if check(setEffects(set.Name), set.Instructions); effectsOf(&set.Instructions[0]) == opdef.Anything {
			unknown = append(unknown, set.Name)
		}
	}
	if len(unknown) != 3 { // two of reflection, and one of calls
		t.Errorf("the sets without effects are %q", unknown)
	}
}

func TestTraitsPromiseNoMoreThanEffects(t *testing.T) {
	for row := range opdef.Rows() {
		e := row.Effects()
		if row.Traits&ir.Pure != 0 && !e.Merges() || row.Traits&ir.Removable != 0 && !e.Removable() {
			t.Errorf("%s has the traits %b and the effects %+v", row.Name, row.Traits, e)
		}
		if isMarker := strings.HasSuffix(row.Name, "Merge"); (row.Traits&ir.Terminator != 0 || isMarker) != e.Has(opdef.Branches) {
			t.Errorf("%s: being a terminator and branching differ", row.Name)
		}
		if row.Inst != nil && row.Result.Name == "" && e.Removable() && row.Opcode != spec.OpNop {
			t.Errorf("%s has neither a result nor an effect", row.Name)
		}
	}
}

// freedom names the most that a pass may do with an op.
func freedom(e opdef.Effects) string {
	switch {
	case e.Speculatable():
		return "speculate"
	case e.Merges():
		return "merge"
	case e.MergesInBlock():
		return "merge in block"
	case e.Removable():
		return "remove"
	}
	return "keep"
}

func TestWhatPassesMayDo(t *testing.T) {
	for want, names := range map[string]string{
		"speculate": "FDiv Select GL.Sqrt CL.select CL.ilogb KHR.Fma EXT.CompositeConstructReplicate mlir.addressof OpIAdd " +
			"AMD_shader_trinary_minmax.FMid3AMD INTEL.ConvertFToBF16",
		"merge":          "UDiv SRem AccessChain KHR.UntypedAccessChain ImageSampleExplicitLod ImageSparseFetch ImageQuerySize",
		"merge in block": "DPdx ImageSampleImplicitLod ImageQueryLod GroupNonUniformIAdd GroupNonUniformQuadSwap KHR.CooperativeMatrixMulAdd",
		"remove": "Load Variable ImageRead GL.InterpolateAtSample CL.vloadn KHR.ReadClock EXT.IsHelperInvocation " +
			"KHR.RayQueryGetIntersectionT KHR.CooperativeMatrixLoad AMD_gcn_shader.TimeAMD",
		"keep": "Store AtomicLoad ControlBarrier FunctionCall GL.Modf CL.sincos CL.printf ImageWrite KHR.RayQueryProceed KHR.TraceRay " +
			"DemoteToHelperInvocation EmitVertex Kill GroupAsyncCopy ReadPipe Shader.DebugValue DebugPrintf.DebugPrintf " +
			"EXT.CooperativeMatrixPerElementOp NV.CooperativeMatrixLoadTensor mlir.loop GlobalVariable",
	} {
		for name := range strings.FieldsSeq(names) {
			if row := opdef.Lookup("spirv." + name); row == nil {
				t.Errorf("no op %s", name)
			} else if got := freedom(row.Effects()); got != want {
				t.Errorf("%s: %s, want %s", name, got, want)
			}
		}
	}
}

func TestEffectsOfOneOp(t *testing.T) {
	c := ir.NewContext()
	unit, volatile := c.UnitAttr(), c.EnumAttr(spec.KindMemoryAccess, uint32(spec.MemoryAccessVolatile))
	with := func(name string, value *ir.Attr) *ir.Attr { return c.DictAttr(ir.NamedAttr{Name: name, Value: value}) }
	listing := func(arguments ...*ir.Attr) *ir.Attr { return with(opdef.Arguments, c.ArrayAttr(arguments...)) }
	for _, test := range []struct {
		name  string
		attrs *ir.Attr
		want  opdef.Effects
	}{
		{"CopyMemory", nil, opdef.Effects{Reads: second, Writes: first}},
		{"Load", with("memory_access", volatile), opdef.Effects{Effect: opdef.Volatile, Reads: first}},
		{"OpLoad", listing(unit, volatile), opdef.Effects{Effect: opdef.Volatile, Reads: first}},
		{"OpLoad", listing(c.SymbolAttr("v")), opdef.Anything},
		{"CL.vstoren", nil, opdef.Effects{Writes: third}},
		{"CL.vstoren", listing(unit, c.I32Attr(4), unit), opdef.Effects{Writes: second}},
		{"IAdd", nil, opdef.Effects{Effect: opdef.Commutes}},
		{"ISub", with("no_signed_wrap", unit), opdef.Effects{Effect: opdef.Partial}},
		{"ExtInst", listing(c.StringAttr("Vendor.set"), c.I32Attr(1)), opdef.Anything},
	} {
		op := new(ir.Builder).Simple(opdef.Lookup("spirv."+test.name).Info(), c.I32(), test.attrs)
		if got := opdef.EffectsOf(op); got != test.want {
			t.Errorf("%s %v: %+v, want %+v", test.name, test.attrs, got, test.want)
		}
	}
}
