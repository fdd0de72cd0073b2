package stage

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkEntryPoints(c *check.Context) {
	type identity struct {
		model spec.ExecutionModel
		name  string
	}
	type stage struct {
		model  spec.ExecutionModel
		target stream.ID
	}
	named, checked := map[identity]*stream.Inst{}, map[stage]bool{}
	for i := range c.EntryPoints {
		e := &c.EntryPoints[i]
		if first := named[identity{e.Model, e.Name}]; first != nil {
			c.Errorf(e.Inst, "there are two %v entry points named %q", e.Model, e.Name).Notef(first, "the other")
		} else if e.Opcode == spec.OpEntryPoint { // conditional ones are alternatives
			named[identity{e.Model, e.Name}] = e.Inst
		}
		if e.Function == nil {
			c.Errorf(e.Inst, "an entry point must be a function, and %v is an %v", e.Target, c.Def(e.Target).Opcode)
		} else if !checked[stage{e.Model, e.Target}] {
			checked[stage{e.Model, e.Target}] = true
			checkSignature(c, e)
			checkHomes(c, e)
			checkChoices(c, e)
			checkWorkgroup(c, e)
			checkInVulkan(c, e)
		}
	}
	checkMeshFamilies(c)
}

func checkSignature(c *check.Context, e *check.EntryPoint) {
	const vuid = "StandaloneSpirv-None-04633"
	if t := c.Type(e.Function.Type); t.Opcode != spec.OpTypeVoid {
		c.Errorf(e.Inst, "the entry point %q cannot return a value, but returns %v", e.Name, t).VUID(vuid)
	} else if signature := c.Type(e.Function.ID(1)); e.Model != kernel && signature.Opcode == spec.OpTypeFunction && len(signature.Args) > 1 {
		c.Errorf(e.Inst, "the %v entry point %q cannot have parameters", e.Model, e.Name).VUID(vuid)
	}
}

func checkHomes(c *check.Context, e *check.EntryPoint) {
	for _, in := range e.Modes {
		if h := homeOf(modeOf(in)); h.models != nil && !slices.Contains(h.models, e.Model) && (h.vuid == "" || c.Vulkan()) {
			c.Errorf(in, "the execution mode %v is for %s, but %q is a %v entry point", modeOf(in), check.Or(h.models), e.Name, e.Model).VUID(h.vuid)
		}
	}
}

func checkChoices(c *check.Context, e *check.EntryPoint) {
	for _, choice := range choices {
		if choice.models != nil && !slices.Contains(choice.models, e.Model) {
			continue
		}
		first := e.Mode(choice.modes...)
		if first == nil && choice.required {
			c.Lackf(e.Inst, "the %v entry point %q needs the execution mode %s", e.Model, e.Name, check.Or(choice.modes))
		}
		for _, in := range e.Modes {
			if slices.Contains(choice.modes, modeOf(in)) && modeOf(in) != modeOf(first) {
				c.Errorf(in, "%q cannot have both the execution modes %v and %v", e.Name, modeOf(first), modeOf(in)).Notef(first, "the other")
			}
		}
	}
}

// sizeConstant is what the built-in WorkgroupSize decorates, or nil.
var sizeConstant = check.Memo[*stream.Inst]{Compute: func(c *check.Context) *stream.Inst {
	for _, d := range c.AllDecorations() {
		if d.Kind == spec.DecorationBuiltIn && spec.BuiltIn(d.Value()) == spec.BuiltInWorkgroupSize {
			return c.Def(d.Target)
		}
	}
	return nil
}}

func checkWorkgroup(c *check.Context, e *check.EntryPoint) {
	in, tiles := e.Mode(localSizes...), e.Mode(spec.ExecutionModeTileShadingRateQCOM)
	if size := *sizeConstant.Of(c); size != nil && size.Opcode == spec.OpConstantComposite {
		checkDerivativeGroups(c, e, size)
	} else if in != nil {
		checkDerivativeGroups(c, e, in)
	}
	if in == nil {
		if c.Vulkan() && slices.Contains(models{compute, task, mesh, taskNV, meshNV}, e.Model) && tiles == nil && *sizeConstant.Of(c) == nil {
			c.Lackf(e.Inst, "the %v entry point %q needs a workgroup size: the execution mode LocalSize or LocalSizeId, or a WorkgroupSize constant",
				e.Model, e.Name).VUID("StandaloneSpirv-None-10685")
		}
		return
	}
	if tiles != nil && c.Vulkan() {
		c.Errorf(in, "TileShadingRateQCOM sets the workgroup size of %q, so it cannot have %v", e.Name, modeOf(in)).VUID("StandaloneSpirv-TileShadingRateQCOM-10692")
	}
}

func checkDerivativeGroups(c *check.Context, e *check.EntryPoint, in *stream.Inst) {
	switch size, known := localSize(c, in); {
	case known != [3]bool{true, true, true}:
	case e.Mode(spec.ExecutionModeDerivativeGroupQuadsKHR) != nil && (size[0]|size[1])%2 != 0:
		c.Errorf(in, "with DerivativeGroupQuadsKHR, a workgroup's x and y must be even, not %d and %d", size[0], size[1]).VUID("StandaloneSpirv-DerivativeGroupQuadsKHR-10151")
	case e.Mode(spec.ExecutionModeDerivativeGroupLinearKHR) != nil && size[0]*size[1]*size[2]%4 != 0:
		c.Errorf(in, "with DerivativeGroupLinearKHR, a workgroup must have a multiple of 4 invocations, not %d", size[0]*size[1]*size[2]).
			VUID("StandaloneSpirv-DerivativeGroupLinearKHR-10152")
	}
}

func checkInVulkan(c *check.Context, e *check.EntryPoint) {
	if !c.Vulkan() {
		return
	}
	if c.Can(spec.CapabilityTileShadingQCOM) && e.Model != compute && e.Model != fragment {
		c.Errorf(e.Inst, "the capability TileShadingQCOM is for compute and fragment shaders, but %q is a %v entry point", e.Name, e.Model).
			VUID("StandaloneSpirv-TileShadingQCOM-10686")
	}
	if in := e.Mode(spec.ExecutionModeOutputVertices); e.Model == mesh && in != nil && in.Arg(2) == 0 {
		c.Errorf(in, "a mesh shader's OutputVertices must be above 0").VUID("StandaloneSpirv-MeshEXT-07330")
	}
	if in := e.Mode(spec.ExecutionModeOutputPrimitivesEXT); e.Model == mesh && in != nil && in.Arg(2) == 0 {
		c.Errorf(in, "a mesh shader's OutputPrimitivesEXT must be above 0").VUID("StandaloneSpirv-MeshEXT-07331")
	}
}

func checkMeshFamilies(c *check.Context) {
	find := func(a, b spec.ExecutionModel) int {
		return slices.IndexFunc(c.EntryPoints, func(e check.EntryPoint) bool { return e.Model == a || e.Model == b })
	}
	if ext, nv := find(task, mesh), find(taskNV, meshNV); ext >= 0 && nv >= 0 {
		later, earlier := &c.EntryPoints[max(ext, nv)], &c.EntryPoints[min(ext, nv)]
		c.Errorf(later.Inst, "a module cannot have both %v and %v entry points", earlier.Model, later.Model).
			VUID("StandaloneSpirv-MeshEXT-07102").Notef(earlier.Inst, "the other")
	}
}
