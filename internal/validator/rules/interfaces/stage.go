package interfaces

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkStageVariable judges an input or output by the stage that has it.
func checkStageVariable(c *check.Context, e *check.EntryPoint, v *stream.Inst) {
	input, t := storageOf(v) == spec.StorageClassInput, c.DataType(v)
	fragment, mesh := e.Model == spec.ExecutionModelFragment, e.Model == spec.ExecutionModelMeshEXT
	switch {
	case c.HasBuiltInMembers(t) && !c.Has(t.Result, spec.DecorationBlock):
		c.Errorf(v, "the struct of built-ins in %v must be decorated with Block", v).VUID("StandaloneSpirv-Location-04919")
	case mesh && !input && !t.IsArray() && !c.Has(v.Result, spec.DecorationBuiltIn) && !holdsIndices(c, t):
		c.Errorf(v, "the output %v of a mesh shader must be an array, with an element for each vertex or primitive", v)
	case c.OnAnyMember(t, spec.DecorationOffset) != nil && !checkOffsets(c, v, t):
	case !c.Vulkan():
	case (c.Has(v.Result, spec.DecorationLocation) || c.Has(v.Result, spec.DecorationComponent)) && (c.Has(v.Result, spec.DecorationBuiltIn) || c.HasBuiltInMembers(t)):
		c.Errorf(v, "%v is built in, so it cannot have a Location or Component", v).VUID("StandaloneSpirv-Location-04915")
	case c.Has(v.Result, spec.DecorationPerVertexKHR) && !fragment:
		c.Errorf(v, "PerVertexKHR is for a fragment shader's inputs, but %v belongs to the %v entry point %q", v, e.Model, e.Name).VUID("StandaloneSpirv-PerVertexKHR-06777")
	case c.Has(v.Result, spec.DecorationPerVertexKHR):
		if !t.IsArray() {
			c.Errorf(v, "%v is PerVertexKHR, so it must be an array", v).VUID("StandaloneSpirv-Input-06778")
		}
	case c.Has(v.Result, spec.DecorationIndex) && !fragment:
		c.Errorf(v, "Index is for a fragment shader's outputs, but %v belongs to the %v entry point %q", v, e.Model, e.Name)
	case fragment && input:
		checkFlat(c, v, t)
	case fragment:
		checkNotInterpolated(c, v, "a fragment shader's output").VUID("StandaloneSpirv-Flat-06201")
	case input && e.Model == spec.ExecutionModelVertex:
		checkNotInterpolated(c, v, "a vertex shader's input").VUID("StandaloneSpirv-Flat-06202")
	}
}

// holdsIndices tells a block that has the array of each primitive's vertices as a member.
var holdsIndices = check.Holds(func(c *check.Context, t stream.Type) bool {
	for i := 0; c.HasBuiltInMembers(t) && i < len(t.Args); i++ {
		switch spec.BuiltIn(c.MemberDecoration(t.Result, stream.Member(i), spec.DecorationBuiltIn).Value()) {
		case spec.BuiltInPrimitivePointIndicesEXT, spec.BuiltInPrimitiveLineIndicesEXT, spec.BuiltInPrimitiveTriangleIndicesEXT:
			return true
		}
	}
	return false
})

// checkOffsets reports whether the members of an input or output have a reason for their offsets.
func checkOffsets(c *check.Context, v *stream.Inst, t stream.Type) bool {
	switch {
	case c.Can(spec.CapabilityMeshShadingNV): // a task's data is laid out
		return true
	case storageOf(v) == spec.StorageClassInput:
		c.Errorf(v, "the members of the input %v cannot have offsets", v).VUID("StandaloneSpirv-Offset-12509")
	case !c.Can(spec.CapabilityTransformFeedback):
		c.Errorf(v, "the members of the output %v can have offsets only for transform feedback", v).VUID("StandaloneSpirv-Offset-04716")
	}
	return !c.Faulty(v)
}

func checkPerPrimitive(c *check.Context, e *check.EntryPoint, v *stream.Inst) {
	if e.Model == spec.ExecutionModelMeshEXT && storageOf(v) != spec.StorageClassOutput || e.Model == spec.ExecutionModelFragment && storageOf(v) != spec.StorageClassInput {
		c.Errorf(v, "PerPrimitiveEXT is for a mesh shader's outputs and a fragment shader's inputs, but %v is in %v for the %v entry point %q", v, storageOf(v), e.Model, e.Name)
	}
}

func checkNotInterpolated(c *check.Context, v *stream.Inst, what string) *check.Finding {
	for _, kind := range [...]spec.Decoration{spec.DecorationFlat, spec.DecorationNoPerspective, spec.DecorationSample, spec.DecorationCentroid} {
		if c.Has(v.Result, kind) {
			return c.Errorf(v, "%v is %s, which is not interpolated, so it cannot be %v", v, what, kind)
		}
	}
	return nil
}

func checkFlat(c *check.Context, v *stream.Inst, t stream.Type) {
	if (t.Component().IsInt() || t.IsFloat() && t.Width() == 64) && !c.Has(v.Result, spec.DecorationFlat) {
		c.Errorf(v, "the fragment shader's input %v must be decorated with Flat, since %v cannot be interpolated", v, t).VUID("StandaloneSpirv-Flat-04744")
	}
}

var holdsAddress = check.Holds(func(_ *check.Context, t stream.Type) bool {
	return t.IsPointer() && t.Storage() == spec.StorageClassPhysicalStorageBuffer
})

func checkNoAddresses(c *check.Context) {
	for _, v := range c.Globals {
		if isStageInterface(v) && holdsAddress(c, c.DataType(v)) {
			c.Errorf(v, "the %v variable %v cannot hold a PhysicalStorageBuffer pointer; pass the address as integers", storageOf(v), v).VUID("StandaloneSpirv-Input-09557")
		}
	}
}
